"""Choose the resolver and the language for an editor's files."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from diens.core.spelling import fold
from diens.errors import InputError
from diens.lang import Language, load_language
from diens.lang.lexicon import lexicon
from diens.model.card import Card
from diens.model.hub import LARGE, bundled_language, model_folder, model_language
from diens.people.declared import sets_said
from diens.resolver.resolver import Resolver
from diens.text.identification import likeliest
from diens.text.source import Source

Place = tuple[Path, int]  # of a set in a table


def resolver_for(
    sources: Sequence[Source],
    specs: Mapping[str, Place | None],
    model: str | None,
    named: str | None,
) -> Resolver:
    """Unless the language is named, the pronoun sets tell it, or else the texts."""
    folder = model_folder(model) if model else LARGE  # the smaller size leaves too much undone
    packs = Card.read(folder).packs
    if named or (model and bundled_language(model)):
        if not model and (code := load_language(str(named)).code) not in packs:
            raise InputError(f"no resolver for '{code}' comes with diens; name one with --model")
        language = model_language(model or folder, folder, named)
    else:
        text = " ".join(each.prose[: 200 + 2000 // len(sources)] for each in sources)
        language = language_for(text, specs, packs)
    for spec in filter(None, specs):  # refused before the weights are loaded
        try:
            sets_said(spec, language)
        except InputError as error:
            raise InputError(error.cause, *(specs[spec] or ())) from error
    return Resolver.load(folder, language=language)


def language_for(text: str, specs: Iterable[str], packs: Mapping[str, Language]) -> Language:
    subjects = {fold(spec.partition("/")[0].strip()) for spec in specs}
    known = {c: len(subjects & {*lexicon(own).forms, *own.sets}) for c, own in packs.items()}
    best = [code for code in packs if known[code] == max(known.values())]
    return packs[best[0] if len(best) == 1 else likeliest(text, best)]


def resolvers_of(model: str | None, device: str) -> dict[str, Resolver]:
    """One for each of the model's languages, which share its weights."""
    folder = model_folder(model) if model else LARGE
    first = Resolver.load(folder, device=device)
    return {code: first.in_language(pack) for code, pack in Card.read(folder).packs.items()}
