"""The versions of a corpus: what is trained on, and what is tested on."""

from collections.abc import Sequence
from itertools import cycle

from diens.document import Document
from diens.rewrite import Rewritten, rewrite
from diens.rewrite.any_pronoun import AnyPronouns
from diens.rewrite.typos import mistype
from diens.settings import AnyPronounSettings
from diens.study.config import RewritingSettings

_PRONOUNS = {"baseline": "keep", "unseen_named": "unseen", "declared": "unseen"}
DRAWN = {"unseen", "unseen_named", "declared", "mixed", "typos", "any", "invented"}


def make_version(
    documents: Sequence[Document], version: str, settings: RewritingSettings, language: str = "nl"
) -> list[Rewritten]:
    """One of `config.SPECIAL_SETS`, or pronoun sets joined by `+`, which take turns."""
    if version == "regular":
        return [Rewritten(document, ()) for document in documents]
    if version == "typos":
        return [mistype(document, settings.seed) for document in documents]
    if version in ("any", "invented"):
        # With the default mixture, so that models that differ in theirs share a dev set.
        method = AnyPronouns(
            documents,
            AnyPronounSettings(),
            language=language,
            repair_agreement=settings.repair_agreement,
            for_dev=True,
        )
        draw = method.for_resolver if version == "any" else method.all_invented
        return [draw(document, str(settings.seed)) for document in documents]
    forms = _PRONOUNS | settings.pronoun_sets
    return [
        rewrite(
            document,
            forms.get(name, name),
            language=language,
            keep_names=settings.train_with_names or name == "unseen_named",
            keep_address=settings.train_with_names or name == "unseen_named",
            keep_nouns=name == "unseen_named",
            repair_agreement=settings.repair_agreement,
            seed=settings.seed,
            draw=settings.unseen_draw,
        )
        for document, name in zip(documents, cycle(version.split("+")))
    ]
