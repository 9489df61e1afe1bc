"""A document as the English rules read it: with Penn tags, whichever tags it came with."""

from pathlib import Path

from diens.document import Document, Token
from diens.lang.context import Words, most_tags_understood
from diens.lang.en.verbs import possible_tags
from diens.lang.tables import read_lists

_TAGS = read_lists(Path(__file__).with_name("tags.yaml"))


def penn(token: Token) -> str:
    """Empty for a token without a tag that is understood."""
    if _TAGS.penn.fullmatch(token.tag):
        return token.tag
    features = token.features.split("|")
    if token.upos in ("VERB", "AUX"):
        if "VerbForm=Fin" not in features:
            return "VBN" if "VerbForm=Part" in features else "VB"
        if "Tense=Past" in features:
            return "VBD"
        return "VBZ" if {"Person=3", "Number=Sing"} <= set(features) else "VBP"
    if token.upos == "PRON":
        return "PRP$" if "Poss=Yes" in features else "PRP"
    inline = token.tag.partition("[")[0]
    return str(_TAGS.from_upos.get(token.upos) or _TAGS.from_inline.get(inline, ""))


def is_tagged(document: Document) -> bool:
    return most_tags_understood(document, penn)


class Text(Words):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.tags = list(map(penn, document.tokens))

    def is_adverb(self, index: int) -> bool:
        """Or another word that may stand between a subject and its verb, as *herself*."""
        form, tag = self.forms[index], self.tags[index]
        if form in _TAGS.adverbs or form.endswith(("self", "selves")):
            return True
        if form in _TAGS.function_words or "VBZ" in (possible := possible_tags(form)):
            return False
        is_derived = not tag and form.endswith("ly") and possible <= {"RB", "JJ"}
        return tag == "RB" or possible == {"RB"} or is_derived

    def may_be_noun(self, index: int) -> bool:
        """Or a name or a number."""
        form, tag = self.forms[index], self.tags[index]
        if tag:
            return tag.startswith(("NN", "CD"))
        if form in _TAGS.function_words or self.is_adverb(index):
            return False
        possible = possible_tags(form)
        return bool(possible & {"NN", "NNS"} and "JJ" not in possible) or (
            not possible and form.isalnum()
        )
