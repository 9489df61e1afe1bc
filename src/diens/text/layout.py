"""What is noted while a text with markup is parsed."""

import regex

from diens.text.fillers import INSIDE, REST
from diens.text.source import Edit

BREAK = "\u2029"  # ends a sentence
OBJECT = "\ufffc"  # the one word that code is read as: *she edits, and `make` builds*
_LETTER = rf"[\p{{L}}\p{{N}}\p{{M}}{REST}]"
_BESIDE_A_WORD = regex.compile(
    rf"(?:(?<={_LETTER}['’]?){INSIDE}++(?=['’]?{_LETTER}))(*SKIP)(*FAIL)|{INSIDE}++"
)


class Layout:
    """Nothing is prose until it is put in."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.characters = list(blanked(text))
        self.addresses: list[tuple[int, int]] = []  # where a link's target may stand
        self.headings: list[range] = []
        self.emphases: list[tuple[Edit, Edit]] = []  # what removes each pair of marks
        # Prose that is also what a link goes by, with the edit that keeps the link if it changes.
        self.labels: list[tuple[int, int, Edit]] = []

    def put(self, start: int, prose: str) -> None:
        self.characters[start : start + len(prose)] = prose

    def hide(self, start: int, end: int, first: str = " ") -> None:
        self.put(start, first + blanked(self.text[start + 1 : end]))

    def mark(self, start: int, end: int) -> None:
        """Markup that does not part the letters on its two sides."""
        self.put(start, INSIDE * (end - start))

    def is_in_heading(self, offset: int) -> bool:
        return any(offset in each for each in self.headings)

    def prose(self) -> str:
        return _BESIDE_A_WORD.sub(lambda found: " " * len(found[0]), "".join(self.characters))


def blanked(text: str, filler: str = " ") -> str:
    return regex.sub(r"[^\r\n]+", lambda found: filler * len(found[0]), text)
