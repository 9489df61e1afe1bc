"""Builds tagged Dutch documents from a compact notation.

`[de dochter/n]a slaapt/sg .` has a mention of entity `a`; a suffix is a key of TAGS or a CGN tag,
and `|` ends a sentence. Words in LEXICON need no suffix; other words stay untagged.
"""

import re
from collections import defaultdict

from diens.document import Document, Span, Token
from diens.rewrite import rewrite

TAGS = {
    "n": "N[soort,ev,basis,zijd,stan]",
    "ns": "N[soort,mv,basis]",
    "name": "N[eigen,ev,basis,zijd,stan]",
    "adj": "ADJ[prenom]",
    "adv": "BW[]",
    "sg": "WW[pv,verl,ev]",
    "pl": "WW[pv,verl,mv]",
    "inf": "WW[inf,vrij,zonder]",
    "poss": "VNW[bez,det,stan,vol,3,ev,prenom,zonder,agr]",
    "obj": "VNW[pers,pron,obl,vol,3,getal,fem]",
    "one": "VNW[pers,pron,stan,red,3,ev,fem]",
    "many": "VNW[pers,pron,stan,red,3,mv]",
    "any": "VNW[pers,pron,stan,red,3,getal]",
    "rel": "VNW[betr,pron,stan,vol,persoon,getal]",
    "dem": "VNW[aanw,det,stan,prenom,zonder,rest]",
    "conj": "VG[onder]",
}
LABELS = {"per": "B-PER", "more": "I-PER", "loc": "B-LOC"}
LEXICON = {
    **dict.fromkeys(("de", "den", "het", "een"), "LID[bep,stan]"),
    **dict.fromkeys(("in", "van", "met", "na", "te", "naar"), "VZ[init]"),
    **dict.fromkeys(".,!?", "LET[]"),
    "en": "VG[neven]",
    "hij": "VNW[pers,pron,nomin,vol,3,ev,masc]",
    "hem": "VNW[pers,pron,obl,vol,3,ev,masc]",
    "zijn": TAGS["poss"],
}
_TOKEN = re.compile(r"(\[*)([^/\]]+)((?:/(?:[A-Z]+\[.*?\]|\w+))*)((?:\]\w+)*)")


def dutch(notation, name="test"):
    tokens, ends, opened, clusters = [], [], [], defaultdict(list)
    for piece in f"{notation} |".split():
        if piece == "|":
            ends.append(len(tokens))
            continue
        brackets, text, suffixes, labels = _TOKEN.fullmatch(piece).groups()
        opened += [len(tokens)] * len(brackets)
        tag, label = LEXICON.get(text.lower(), ""), ""
        for suffix in suffixes.split("/")[1:]:
            if suffix in LABELS:
                tag, label = tag or TAGS["name"], LABELS[suffix]
            else:
                tag = TAGS.get(suffix, suffix)
        tokens.append(Token(text, tag, named_entity=label))
        for entity in labels.split("]")[1:]:
            clusters[entity].append(Span(opened.pop(), len(tokens)))
    mentions = tuple(tuple(sorted(spans)) for spans in clusters.values())
    return Document(name, tuple(tokens), tuple(ends), mentions)


def rewritten(notation, pronouns="keep", **options):
    return " ".join(rewrite(dutch(notation), pronouns, **options).document.words)
