"""Which language a text is in."""

from collections.abc import Iterable
from functools import cache
from typing import Any

FEWEST_WORDS = 5
ENOUGH_CHARACTERS = 2000
RULED_OUT = 0.005  # a language's chance, against the likeliest's


def likeliest(text: str, codes: Iterable[str]) -> str:
    chances = _chances(text)
    return max(codes, key=lambda code: chances.get(code, 0))


def other_language(text: str, code: str) -> str | None:
    """The text's language, if that is clearly not this one."""
    if len(text.split(maxsplit=FEWEST_WORDS)) < FEWEST_WORDS:
        return None
    chances = _chances(text)
    best = max(chances, key=chances.__getitem__)
    is_other = chances[best] > 0.5 and chances.get(code, 1) < RULED_OUT * chances[best]
    return best if is_other else None


def _chances(text: str) -> dict[str, float]:
    return dict(_identifier().rank(text[:ENOUGH_CHARACTERS]))


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
