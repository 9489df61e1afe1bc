"""The two steps: mark the pronouns of a source, then rewrite it any number of times."""

from dataclasses import replace

from diens.document import Document
from diens.errors import InputError
from diens.lang import Language, Named, language_of
from diens.lang.draft import Draft, Rewritten
from diens.lang.pack import Steps
from diens.rewrite.pairs import as_single_pronouns, find_pairs, with_words_of, without_marks
from diens.rewrite.pronouns import KEEP, chooser, swap_pronouns


def mark_pronouns(document: Document, language: Named | None = None) -> Document:
    """Decide which tokens are third-person singular pronouns, and set their `Token.role`.

    A document that is already marked comes back unchanged, and so does one without the tags that
    its language needs, which stays unmarked. Clusters are evidence: mark before cutting a document
    into passages or dropping its singletons.

    Args:
        language: A code, or a pack's folder. Without it: the document's own, or else the default.

    Raises:
        InputError: The language is unknown, or it is not the document's.
    """
    pack = language_of([document], language)
    can_mark = pack.settings.marks_without_tags or pack.grammar.is_tagged(document)
    if document.pronouns_marked or not can_mark:
        return document
    roles = pack.grammar.find_pronouns(document, pack)
    tokens = tuple(
        token if token.role == roles.get(index) else replace(token, role=roles.get(index))
        for index, token in enumerate(document.tokens)
    )
    return replace(document, tokens=tokens, pronouns_marked=True, language=pack.code)


def rewrite(
    document: Document,
    pronouns: str,
    *,
    language: Named | None = None,
    keep_names: bool = False,
    keep_nouns: bool = False,
    keep_address: bool = False,
    repair_agreement: bool = True,
    more_nouns: bool = False,
    seed: int = 0,
    draw: str = "entity",
    join_pairs: bool = False,
) -> Rewritten:
    """Swap the pronouns, anonymise the names and replace the gendered nouns.

    Mostly only the text of tokens changes. Where a language's names become two tokens and its
    terms of address none, mentions move with them.

    Args:
        pronouns: A set's name, its forms (`xe/xem/xeer`), `keep`, or `unseen`, which draws from
            the neopronoun sets.
        language: As for `mark_pronouns`.
        keep_address: Leave terms such as *Mrs.* in, where the language drops them.
        repair_agreement: Adapt determiners, adjectives and relative pronouns to a noun whose
            grammatical gender changes.
        more_nouns: Also replace the nouns that only the code of van Boven et al. (2024) lists.
        seed: With the document's label, it fixes what `unseen` draws.
        draw: Whether `unseen` draws a set per `entity` or per `token`, or for each token one of
            the distinct forms of its role (`form`).
        join_pairs: Make one pronoun of a pair such as *he or she*, which takes tokens away.
            Otherwise a pair stays, and is no longer marked as pronouns.

    Raises:
        InputError: An argument is unknown, or the document lacks the tags that are needed.
    """
    pack = language_of([document], language)
    document = mark_pronouns(replace(document, language=pack.code), pack)
    pairs = [] if pronouns == KEEP else find_pairs(document, pack)
    joined, left = (pairs, []) if join_pairs else ([], pairs)
    swapped = Draft(as_single_pronouns(without_marks(document, left), joined))
    if choose := chooser(swapped.source, pronouns, pack, seed, draw):
        require_marked(document)
        swap_pronouns(swapped, choose, pack)
    draft = with_words_of(document, swapped, joined)
    steps = Steps(keep_names, keep_nouns, keep_address, repair_agreement, more_nouns)
    neutralise(draft, pack, steps)
    return replace(draft.finish(), pairs_left=tuple(pair.span for pair in left))


def require_marked(document: Document) -> None:
    if not document.pronouns_marked:
        raise InputError(
            f"cannot identify the pronouns of document {document.label}: "
            "it has no part-of-speech tags; diens.tagging.tag_untagged adds them"
        )


def neutralise(draft: Draft, language: Language, steps: Steps) -> None:
    if not (steps.keep_names and steps.keep_nouns) and not language.grammar.is_tagged(draft.source):
        raise InputError(
            f"cannot find the names and nouns of document {draft.source.label}: "
            "it has no part-of-speech tags; add tags, or keep both names and nouns"
        )
    language.grammar.neutralise(draft, language, steps)
