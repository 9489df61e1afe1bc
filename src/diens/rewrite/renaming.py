"""Give a corpus's people each other's names, so that a model cannot learn a text by heart."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from random import Random

from diens.core.spelling import fold
from diens.document import Document, names_a_person
from diens.lang import Language

SURNAME = "surname"
_GENITIVES = ("'s", "s", "'")


def renamed(documents: Sequence[Document], language: Language, seed: int) -> Iterator[Document]:
    """A surname stays one, and a first name keeps its bearer's pronouns."""
    ordinary = {word for document in documents for word in document.words}  # as a name's *van*
    kinds = [
        {
            name: kind
            for name, kind in _kinds(each, language).items()
            if name.lower() not in ordinary and not name.isupper()  # as in Karel V
        }
        for each in documents
    ]
    pools: dict[str, dict[str, None]] = defaultdict(dict)
    for name, kind in (each for own in kinds for each in own.items()):
        pools[kind][name] = None
    for document, own in zip(documents, kinds, strict=True):
        generator, taken = Random(f"{seed}\n{document.label}"), set(document.words)
        names: dict[str, str] = {}
        for name, kind in own.items():
            new = generator.choice([each for each in pools[kind] if each not in taken] or [name])
            taken.add(new)
            names |= {name + ending: _genitive(new, ending) for ending in _GENITIVES} | {name: new}
        tokens = (
            replace(token, text=names.get(token.text, token.text))
            if names_a_person(token)
            else token
            for token in document.tokens
        )
        yield replace(document, tokens=tuple(tokens))


def _genitive(name: str, ending: str) -> str:
    return name + ("'" if name.endswith(("s", "x", "z")) else "s" if ending == "s" else "'s")


def _kinds(document: Document, language: Language) -> dict[str, str]:
    """Of each word in a name, if the text shows it: `SURNAME`, or else its bearer's pronoun set."""
    tokens = document.tokens
    kinds: dict[str, str] = {}
    names = {token.text for token in tokens if names_a_person(token) and token.text[0].isupper()}
    names -= {name + ending for name in names for ending in _GENITIVES}
    for cluster in document.clusters:
        said = Counter(
            each.name
            for start, _ in cluster
            for each in language.sets_of("gendered")
            if tokens[start].role and fold(tokens[start].text) in each.forms
        )
        for start, end in cluster:
            runs = groupby(tokens[start:end], names_a_person)
            words = [[token.text for token in run] for is_name, run in runs if is_name]
            if len(words) == 1 and names_a_person(tokens[end - 1]):
                first, *rest = words[0]
                kinds |= dict.fromkeys(rest[-1:], SURNAME)
                if said and (rest or end - start == 1):
                    kinds.setdefault(
                        first,
                        f"{said.most_common(1)[0][0]}, {'before a surname' if rest else 'alone'}",
                    )
    return {name: kind for name, kind in kinds.items() if name in names and name.isalpha()}
