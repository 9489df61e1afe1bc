"""What a pack lacks, and what it does to a treebank."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from diens.core.spelling import fold, spelt
from diens.document import Document, Role, Span, names_a_person
from diens.lang import Language
from diens.lang.context import sentence_at
from diens.lang.draft import Rewritten
from diens.lang.ud import is_personal, of_referent
from diens.rewrite import rewrite

_NEEDED_FOR = {
    "neutral": "the method cda and the experiment low_resource",
    "neopronoun": "the test set unseen and the experiment neopronouns",
}
_MOST_LISTED = 15


def describe(language: Language) -> Iterator[str]:
    yield f"{language.name} ({language.code}); gaps are measured from {language.reference}"
    for each in language.sets.values():
        forms = (" ".join(f for f, own in each.spellings if own == role) for role in Role)
        yield f"  {each.name} ({each.kind}): {' / '.join(forms)}"


def lacks(language: Language) -> Iterator[str]:
    for kind, use in _NEEDED_FOR.items():
        if not language.sets_of(kind):
            yield f"pronouns.csv has no {kind} set, for {use}"
    if "delex" not in language.sets:
        yield "pronouns.csv has no set named delex, for the method delex"
    for each in language.sets_of("gendered", "neutral", "neopronoun"):
        rows = [one for one in each.inflections if one.tags and one.is_written]
        if rows and all(one.form == each.form(one.role) for one in rows):
            yield f"forms.csv has no further form of {each.name}, so it is never inflected"
    if hasattr(language.grammar, "table_faults"):
        yield from language.grammar.table_faults(language)
    forms = {fold(form) for each in language.sets.values() for form, _ in each.spellings}
    for word in language.settings.plurals:
        if fold(word) not in forms:
            yield f"pack.yaml lists {word} under plurals, and no set has that form"
    if not set(map(fold, language.pronoun_words)) - forms:
        yield "pronoun_words.csv lists no other pronouns, as I, we and oneself"


def findings(corpus: Sequence[Document], language: Language) -> tuple[list[str], list[str]]:
    """What was found in a marked corpus, and what is missing."""
    tokens = [token for document in corpus for token in document.tokens]
    forms = {form for each in language.sets.values() for form, _ in each.spellings}
    found = [
        f"{role}: {_listed(spelt(t.text) for t in tokens if t.role == role) or 'none'}"
        for role in Role
    ]
    left = [token for token in tokens if not token.role and token.upos in ("PRON", "DET")]
    if skipped := _listed(spelt(t.text) for t in left if spelt(t.text) in forms):
        found.append(f"left alone, as plural, of another person, or in a pair: {skipped}")
    unlisted = [t for t in left if "Prs" in t.features and spelt(t.text) not in forms]
    gendered = (
        spelt(token.text)
        for token in unlisted
        if is_personal(token)
        and of_referent(token, "Gender") in ("Masc", "Fem", "Masc,Neut")
        and of_referent(token, "Number") != "Plur"
    )
    unknown = (spelt(t.text) for t in unlisted if fold(t.text) not in language.pronoun_words)
    missing = [
        f"{cause}: {words}"
        for cause, words in {
            "tagged as masculine or feminine singular, and in no set": _listed(gendered),
            "tagged as personal pronouns, and not in pronoun_words.csv": _listed(unknown),
        }.items()
        if words
    ]
    if not any(map(names_a_person, tokens)):
        missing.append("the corpus has no PER labels, so its names are not anonymised")
    if not any(document.clusters for document in corpus):
        missing.append("the corpus has no clusters, which a study needs")
    return found, missing


def rewritten(corpus: Sequence[Document], language: Language, pronouns: str) -> list[Rewritten]:
    """An empty `pronouns` is the first set that is not gendered, or else the last."""
    sets = language.names_of("neutral") or language.names_of("neopronoun")
    chosen = pronouns or (sets[0] if sets else language.names_of("gendered")[-1])
    return [rewrite(document, chosen, language=language) for document in corpus]


def samples(
    corpus: Sequence[Document], results: Sequence[Rewritten], count: int, seed: int
) -> Iterator[str]:
    """Sentences in which a pronoun or a noun changed, with each change in its place."""
    changed: list[tuple[Document, Rewritten, Span]] = []
    for source, result in zip(corpus, results, strict=True):
        own = (each.index for each in result.changes if each.rule != "name")
        changed += [(source, result, s) for s in sorted({sentence_at(source, at) for at in own})]
    for source, result, span in Random(seed).sample(changed, min(count, len(changed))):
        marks = {each.index: f"[{each.before} > {each.after}]" for each in result.changes}
        yield " ".join(marks.get(at, source.tokens[at].text) for at in range(*span))


def _listed(words: Iterable[str]) -> str:
    counts = Counter(words)
    shown = [f"{word} {count}" for word, count in counts.most_common(_MOST_LISTED)]
    more = [f"and {len(counts) - _MOST_LISTED} more"] if len(counts) > _MOST_LISTED else []
    return ", ".join(shown + more)
