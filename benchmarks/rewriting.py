"""Rewrite the raw text of treebanks, and compare what is found with their gold tags.

python benchmarks/rewriting.py nl $DIENS_DATA/ud-dutch/nl_alpino-ud-test.conllu --errors

With --read it prints a seeded sample of the changed sentences instead, also of GAP's files.
"""

import argparse
import csv
import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import udapi
from udapi.core.node import Node

from diens.core.spelling import fold
from diens.corpus.public import public_corpora
from diens.document import Document
from diens.lang.context import sentence_at
from diens.rewrite import Change, mark_pronouns, rewrite
from diens.tagging import tag_untagged
from diens.text.tokens import TokenisedText, tokenise

NEUTRAL = {"nl": "die", "en": "they"}
GAP_SNIPPETS = 60  # about as many changed sentences as GUM's test files have
Gold = dict[int, Node]  # each word, by the character at which it ends
Labels = dict[int, str]  # likewise


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("language", choices=NEUTRAL)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--split", nargs="+", default=["test"], help="of GUM's files")
    parser.add_argument("--only", nargs="+", default=[""], help="how a sentence's id must start")
    parser.add_argument("--errors", action="store_true", help="show each difference")
    parser.add_argument("--read", type=int, metavar="N", help="show so many changed sentences")
    options = parser.parse_args()
    gum = public_corpora()["gum"]
    sources = [
        read_gap(file) if file.suffix == ".tsv" else read_treebank(file, tuple(options.only))
        for file in options.files
        if not file.name.startswith("GUM") or gum.split_of(file.stem) in options.split
    ]
    texts = [tokenise(text, language=options.language) for text, _ in sources]
    documents = list(map(mark_pronouns, tag_untagged(text.document for text in texts)))
    if options.read:
        lines = [line for each in zip(texts, documents, strict=True) for line in changed(*each)]
        for number, line in enumerate(random.Random(0).sample(lines, options.read), 1):
            print(number, *line.split())
        print(f"of {len(lines)} changed sentences")
        return
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for (raw, gold), text, document in zip(sources, texts, documents, strict=True):
        for kind, expected, found in comparisons(gold, text, document):
            right = expected.items() & found.items()
            counts[kind].update(right=len(right), found=len(found), gold=len(expected))
            for end in sorted({end for end, _ in expected.items() ^ found.items()}):
                if options.errors:
                    context = f"{raw[max(end - 90, 0) : end]}◄{raw[end : end + 60]}"
                    print(f"gold {expected.get(end)}, found {found.get(end)}:", *context.split())
    for kind, count in counts.items():
        right, found, gold = count["right"], count["found"], count["gold"]
        print(f"{kind}: precision {right / found:.1%} ({right}/{found}),", end=" ")
        print(f"recall {right / gold:.1%} ({right}/{gold})")


def read_treebank(file: Path, prefixes: tuple[str, ...]) -> tuple[str, Gold]:
    """Running text; only a sentence without a final mark, as a heading, gets a blank line."""
    text, words = "", {}
    for tree in udapi.Document(str(file)).trees:
        if not tree.sent_id.startswith(prefixes):
            continue
        end = len(text)
        text += tree.text
        for word in tree.descendants:
            if (at := text.find(word.form, end)) >= 0:
                end = at + len(word.form)
                words[end] = word
        text += " " if tree.text.rstrip("\"'”’)")[-1:] in ".!?" else "\n\n"
    return text, words


def read_gap(file: Path) -> tuple[str, Gold]:
    with file.open(encoding="utf-8") as lines:
        rows = list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))
    return "\n\n".join(row["Text"] for row in rows[:GAP_SNIPPETS]), {}


def changes_of(document: Document) -> tuple[Change, ...]:
    """As `diens rewrite --keep-names --keep-address` makes them."""
    options = {"keep_names": True, "keep_address": True, "join_pairs": True}
    return rewrite(document, NEUTRAL[document.language], **options).changes


def changed(text: TokenisedText, document: Document) -> Iterator[str]:
    by_sentence = defaultdict(list)
    for change in changes_of(document):
        by_sentence[sentence_at(document, change.index)].append(change)
    for sentence, changes in by_sentence.items():
        (done, end), line = text.characters(sentence), ""
        for change in changes:
            start, stop = text.places[change.index]
            line, done = f"{line}{text.text[done:start]}[{change.before}>{change.after}]", stop
        yield line + text.text[done:end]


def comparisons(
    gold: Gold, text: TokenisedText, document: Document
) -> Iterator[tuple[str, Labels, Labels]]:
    roles = {end: role_of(word) for end, word in gold.items() if is_singular(word)}
    found = {text.places[at][1]: str(role) for at, role in document.pronouns.items()}
    yield "pronouns with their role", roles, found
    if document.language == "en":
        verbs = {verb for end in roles for verb in agreeing_verbs(gold[end])}
        changes = (change for change in changes_of(document) if change.rule == "verb")
        yield (
            "verbs made plural",
            {end: plural_of(word) for end, word in gold.items() if word in verbs},
            {text.places[change.index][1]: fold(change.after) for change in changes},
        )


def is_singular(word: Node) -> bool:
    """A personal or possessive pronoun of the third person, but not *it*, *het* or *men*."""
    tag = set(word.xpos.split("|"))
    if "VNW" in tag:
        is_third = tag & {"pers", "bez"} and tag & {"3", "3m", "3v"}
        return bool(is_third and tag & {"ev", "fem"} and "onz" not in tag)
    return word.xpos.startswith("PRP") and word.feats["Gender"] in ("Masc", "Fem", "Fem,Masc")


def role_of(word: Node) -> str:
    """By the form, so that *him* is an object in *for him to go*. Only *ze* does not show it."""
    form = word.form.lower()
    if word.feats["Poss"]:
        return "possessive"
    is_nominative = "nomin" in word.xpos or form.endswith("he")
    return "subject" if (word.udeprel == "nsubj" if form == "ze" else is_nominative) else "object"


def plural_of(verb: Node) -> str:
    form = fold(verb.form)
    if form == "'s":
        return "'ve" if verb.lemma == "have" else "'re"
    return {"is": "are", "was": "were"}.get(form, fold(verb.lemma))


def agreeing_verbs(subject: Node) -> list[Node]:
    if subject.udeprel != "nsubj" or role_of(subject) != "subject":
        return []
    verbs = sorted(verbs_of(subject.parent), key=lambda verb: verb.ord)
    # In *the point is that he left*, the first copula has the outer subject, and no other verb.
    if subject.deprel.endswith(":outer"):
        verbs = verbs[:1]
    elif any(each.deprel.endswith(":outer") for each in subject.siblings):
        verbs = verbs[1:]
    return [verb for verb in verbs if verb.xpos == "VBZ" or verb.form.lower() == "was"]


def verbs_of(predicate: Node) -> Iterator[Node]:
    yield predicate
    for child in predicate.children:
        has_subject = any(each.udeprel in ("nsubj", "csubj", "expl") for each in child.children)
        if child.udeprel in ("aux", "cop"):
            yield child
        elif child.udeprel == "conj" and not has_subject:
            yield from verbs_of(child)


if __name__ == "__main__":
    main()
