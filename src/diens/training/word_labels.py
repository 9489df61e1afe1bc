"""What the word head should say of each word of a training text."""

from collections.abc import Collection, Mapping

import torch
from torch import Tensor

from diens.core.clusters import has_only_pairs
from diens.core.spelling import fold, has_word
from diens.corpus.heads import is_nominal, mention_heads
from diens.document import Document, Role, names_a_person
from diens.lang import Language
from diens.lang.lexicon import lexicon, nouns_for_one
from diens.model.prediction import CITED, NAME_CLASSES, PRONOUN_CLASSES

UNKNOWN = -100  # which the loss passes over


def word_labels(
    source: Document, language: Language, invented: Mapping[int, Role], cited: Collection[int] = ()
) -> Tensor:
    """[outputs, words]. `source` is the text before its pronouns were rewritten."""
    pronouns = _pronouns(source, language) | {**invented} | dict.fromkeys(cited, CITED)
    classes = [pronouns.get(at, "other") for at in range(len(source.tokens))]
    return torch.tensor(
        [
            [NAME_CLASSES.index(each) if each else UNKNOWN for each in _names(source, language)],
            [PRONOUN_CLASSES.index(each) if each else UNKNOWN for each in classes],
            _people(source, language),
        ]
    )


def _names(document: Document, language: Language) -> list[str]:
    """Corpora differ on whether a title is a part of the name. Empty where they do not tell."""
    titles, found = lexicon(language).lists.titles, ["other"] * len(document.tokens)
    for at, token in reversed(list(enumerate(document.tokens))):
        goes_on = found[at + 1 : at + 2] in (["first"], ["title"])
        if fold(token.text).removesuffix(".") in titles and goes_on:
            found[at] = "title"
        elif names_a_person(token) and not token.role:
            found[at] = "first"
            if goes_on and document.tokens[at + 1].named_entity.startswith("I"):
                found[at + 1] = found[at + 1].replace("first", "further")
        elif goes_on and has_word(token.text) and not token.role:
            found[at] = _before_a_name(document, at, language)
    return found


def _before_a_name(document: Document, at: int, language: Language) -> str:
    """A noun is an epithet if it is in the name's mention, or in one of the same person."""
    token = document.tokens[at]
    around = [{n for n, own in enumerate(document.clusters) for a, b in own if a <= word < b}
              for word in (at, at + 1)]  # fmt: skip
    if not is_nominal(token, language.settings) and (token.tag or token.upos):
        return "other"
    if around[1] and around[1] <= around[0]:
        return "epithet" if is_nominal(token, language.settings) else ""
    return "other" if around[1] and not has_only_pairs(document) else ""


def _pronouns(document: Document, language: Language) -> dict[int, str]:
    """Empty where the corpus does not tell whether it is said of one person."""
    own, starts = lexicon(language), {start for start, _ in document.sentences}
    alone = {start for cluster in document.clusters for start, end in cluster if end == start + 1}
    found: dict[int, str] = dict(document.pronouns)
    for at, word in enumerate(map(fold, document.words)):
        is_demonstrative = at in alone and (at in starts or word not in own.lists.relatives)
        if at not in found and word in own.lists.anyones and is_demonstrative:
            found[at] = ""
    return found


def _people(document: Document, language: Language) -> list[int]:
    """A named entity is one person; one without a singular pronoun or noun for one is not."""
    own, heads = lexicon(language), mention_heads(document, language)
    singular = {*own.lists.first_person, *own.lists.second_person, *nouns_for_one(language)}
    labels = [UNKNOWN] * len(document.tokens)
    for cluster in () if has_only_pairs(document) else document.clusters:
        tokens = {heads[s]: document.tokens[heads[s]] for s in cluster if s in heads}
        is_named = any(map(names_a_person, tokens.values()))
        may_be_one = any(each.role or fold(each.text) in singular for each in tokens.values())
        for at, token in tokens.items():
            if not token.role and (is_named or not may_be_one):
                labels[at] = is_named
    return labels
