"""The versions of a corpus: what is trained on, and what is tested on."""

from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from diens.document import Document
from diens.lang import Language
from diens.lang.draft import Rewritten
from diens.rewrite.any_pronoun import AnyPronouns
from diens.rewrite.pipeline import rewrite
from diens.rewrite.typos import mistype
from diens.settings import AnyPronounSettings, RewritingSettings


class Version(NamedTuple):
    pronouns: str = ""  # as `rewrite` takes them, if that is not the version's name
    paired: bool = True  # else it keeps names or pronouns, and has no gap to the reference set
    drawn: bool = False  # it depends on the seed
    named: bool = False  # names and nouns stay
    invented: bool = False  # by the any-pronoun method


# Besides these, each pronoun set is a version, and so are several joined by +, which take turns.
VERSIONS = {
    "regular": Version(paired=False),
    "baseline": Version("keep", paired=False),
    "delex": Version(),
    "unseen": Version(drawn=True),
    "unseen_named": Version("unseen", paired=False, drawn=True, named=True),
    "declared": Version("unseen", drawn=True),
    "mixed": Version(drawn=True),
    "typos": Version(paired=False, drawn=True),
    "any": Version(drawn=True, invented=True),
    "invented": Version(drawn=True, invented=True),
}
UNPAIRED = [name for name, version in VERSIONS.items() if not version.paired]
# Starts the test sets in which one person is switched, as one_hen. Only that person is scored.
ONE = "one_"
AS_WRITTEN = ONE + "keep"


def measured_against(version: str, reference: str) -> str | None:
    """The test set from whose score this one's gap is taken, if any."""
    if version.startswith(ONE):
        return AS_WRITTEN
    return None if version in UNPAIRED else reference


def make_version(
    documents: Sequence[Document],
    language: Language,
    version: str,
    rewriting: RewritingSettings,
    mixture: AnyPronounSettings | None = None,
) -> list[Rewritten]:
    """`mixture` is given for the versions with invented pronouns."""
    if version == "regular":
        return [Rewritten(document, ()) for document in documents]
    if version == "typos":
        return [mistype(document, rewriting.seed) for document in documents]
    if mixture:
        repair = rewriting.repair_agreement
        method = AnyPronouns(documents, mixture, language, repair_agreement=repair, for_dev=True)
        draw = method.for_resolver if version == "any" else method.all_invented
        return [draw(document, str(rewriting.seed)) for document in documents]
    own = VERSIONS.get(version, Version())
    return [
        rewrite(
            document,
            own.pronouns or rewriting.pronoun_sets.get(name, name),
            language=language,
            keep_names=rewriting.train_with_names or own.named,
            keep_address=rewriting.train_with_names or own.named,
            keep_nouns=own.named,
            repair_agreement=rewriting.repair_agreement,
            more_nouns=rewriting.more_nouns,
            seed=rewriting.seed,
            draw=rewriting.unseen_draw,
        )
        for document, name in zip(documents, cycle(version.split("+")))
    ]
