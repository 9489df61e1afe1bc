"""What a word head would say, for a model that has none: a study's, or a user's own."""

import numpy as np

from diens.core.spelling import fold, has_word
from diens.document import Document, Role
from diens.lang.context import sentence_at
from diens.lang.lexicon import Lexicon, nouns_for_one
from diens.model.prediction import CITED, NAME_CLASSES, PRONOUN_CLASSES, Evidence, WordClasses

SURE_ROLE = 0.85  # given to a role that the next word chose


def guessed(document: Document, evidence: Evidence, own: Lexicon) -> WordClasses:
    forms, names = list(map(fold, document.words)), _names(document, evidence, own)
    for_one = {*nouns_for_one(own.language), *own.lists.first_person}
    pronouns = np.zeros((len(forms), len(PRONOUN_CLASSES)), np.float32)
    for at, form in enumerate(forms):
        is_one = form in own.forms or at in evidence.new_pronouns
        for kind, chance in (_pronoun(document, forms, at, own) if is_one else {}).items():
            pronouns[at, PRONOUN_CLASSES.index(kind)] = chance
    return WordClasses(
        np.eye(len(NAME_CLASSES), dtype=np.float32)[list(map(NAME_CLASSES.index, names))],
        pronouns,
        np.array([form in for_one for form in forms], np.float32),
    )


def may_determine(document: Document, forms: list[str], at: int, own: Lexicon) -> bool:
    """Whether a noun can follow: *her book*, against *saw her in May* and *it is his*."""
    following = range(at + 1, min(at + 3, sentence_at(document, at).end))
    after = next((forms[n] for n in following if forms[n] not in "\"'“‘„"), "")
    return has_word(after) and after not in own.lists.after_an_object


def _names(document: Document, evidence: Evidence, own: Lexicon) -> list[str]:
    """A capital within a sentence makes a name; at its start, so does a mention that has one."""
    words, starts = document.words, {start for start, _ in document.sentences}
    opens = [at in starts or not (has_word(before) or before == ",")
             for at, before in enumerate(["", *words[:-1]])]  # fmt: skip
    within = {word for at, word in enumerate(words) if not opens[at]}
    mentions = {head.span.start for at, head in evidence.heads.items() if words[at][0].isupper()}
    common = {*words, *own.lists.articles, *nouns_for_one(own.language)}
    found = []
    for at, word in enumerate(words):
        is_other = (
            not word[0].isupper() or own.is_pronoun(fold(word)) or at in evidence.new_pronouns
        )
        is_name = word in within or (at in mentions and word.lower() not in common)
        if word.istitle() and fold(word).removesuffix(".") in own.lists.titles:
            found.append("title")
        else:
            found.append("further" if is_name and not is_other else "other")
    for at in reversed(range(1, len(words) - 1)):
        follows_name = "further" in found[max(0, at - 2) : at]
        if fold(words[at]) in own.lists.particles and follows_name and found[at + 1] == "further":
            found[at] = "further"
    return found


def _pronoun(document: Document, forms: list[str], at: int, own: Lexicon) -> dict[str, float]:
    sides = (forms[at + 1 : at + 3], forms[max(at - 2, 0) : at][::-1])
    if any(len(side) == 2 and side[0] == "/" and side[1] in own.forms for side in sides):
        return {CITED: 1}
    before = document.words[at - 1] if at > sentence_at(document, at).start else ""
    if forms[at] in own.lists.relatives and (before == "," or before.istitle()):
        return {}
    possessive = SURE_ROLE if may_determine(document, forms, at, own) else 0.01
    rest = (1 - possessive) / 2
    return {Role.SUBJECT: rest, Role.OBJECT: rest, Role.POSSESSIVE: possessive}
