"""The two steps: mark the pronouns of a source, then rewrite it any number of times."""

import logging
from collections.abc import Iterable
from dataclasses import replace

from diens.document import Document
from diens.errors import InputError
from diens.rewrite.draft import Draft, Rewritten
from diens.rewrite.languages import rules_for
from diens.rewrite.nl.name_labels import names_a_person
from diens.rewrite.pronouns import chooser, swap_pronouns

logger = logging.getLogger(__name__)


def mark_pronouns(document: Document, language: str = "nl") -> Document:
    """Decide which tokens are third-person singular pronouns, and set their `Token.role`.

    A document that is already marked comes back unchanged, and so does a Dutch one without
    usable tags, which stays unmarked. Clusters are evidence: mark before cutting a document into
    passages or dropping its singletons.

    Raises:
        InputError: The language is unknown.
    """
    rules = rules_for(language)
    if document.pronouns_marked or not (rules.MARKS_WITHOUT_TAGS or rules.is_tagged(document)):
        return document
    roles = rules.find_pronouns(document)
    tokens = tuple(
        token if token.role == roles.get(index) else replace(token, role=roles.get(index))
        for index, token in enumerate(document.tokens)
    )
    return replace(document, tokens=tokens, pronouns_marked=True)


def rewrite(
    document: Document,
    pronouns: str,
    *,
    language: str = "nl",
    keep_names: bool = False,
    keep_nouns: bool = False,
    keep_address: bool = False,
    repair_agreement: bool = True,
    seed: int = 0,
    draw: str = "entity",
) -> Rewritten:
    """Swap the pronouns, anonymise the names and replace the gendered nouns.

    In Dutch only the text of tokens changes: their number, their tags and the clusters stay.
    In English a name becomes two tokens and a term of address none, and mentions move with them.

    Args:
        pronouns: A set's name (`die`), its forms (`xe/xem/xeer`), `keep`, or `unseen`, which
            draws from the neopronoun sets.
        keep_address: In English, leave terms such as *Mrs.* in.
        repair_agreement: Adapt determiners, adjectives and relative pronouns to a noun whose
            grammatical gender changes.
        seed: With the document's label, it fixes what `unseen` draws.
        draw: Whether `unseen` draws a set per `entity` or per `token`.

    Raises:
        InputError: An argument is unknown, or the document lacks the tags that are needed.
    """
    document = mark_pronouns(document, language)
    draft = Draft(document)
    if choose := chooser(document, pronouns, language, seed, draw):
        require_marked(document)
        swap_pronouns(draft, choose, language)
    neutralise(
        draft,
        language,
        keep_names=keep_names,
        keep_nouns=keep_nouns,
        keep_address=keep_address,
        repair_agreement=repair_agreement,
    )
    return draft.finish()


def require_marked(document: Document) -> None:
    if not document.pronouns_marked:
        raise InputError(
            f"cannot identify the pronouns of document {document.label}: "
            "it has no part-of-speech tags; diens.tagging.tag_untagged adds them"
        )


def neutralise(
    draft: Draft,
    language: str,
    *,
    keep_names: bool,
    keep_nouns: bool,
    keep_address: bool,
    repair_agreement: bool,
) -> None:
    rules = rules_for(language)
    if not (keep_names and keep_nouns) and not rules.is_tagged(draft.source):
        raise InputError(
            f"cannot find the names and nouns of document {draft.source.label}: "
            "it has no part-of-speech tags; add tags, or keep both names and nouns"
        )
    rules.neutralise(
        draft,
        keep_names=keep_names,
        keep_nouns=keep_nouns,
        keep_address=keep_address,
        repair_agreement=repair_agreement,
    )


def warn_if_nameless(corpus: Iterable[Document]) -> None:
    """One document may well name nobody; a whole corpus has lost its labels."""
    if not any(names_a_person(token.named_entity) for each in corpus for token in each.tokens):
        logger.warning("the corpus has no PER labels, so its names are not anonymised")
