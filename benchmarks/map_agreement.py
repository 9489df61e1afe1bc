"""How far the four English ablations agree with the conditions that MAP publishes.

python benchmarks/map_agreement.py $DIENS_DATA/map [--differences]
"""

import argparse
import csv
from collections import Counter
from difflib import SequenceMatcher
from pathlib import Path

from tabulate import tabulate

from diens.document import Document
from diens.evaluation.english.map_items import read_items
from diens.lang import load_language
from diens.rewrite import rewrite
from diens.tagging import tag_untagged

ENGLISH = load_language("en")
KEEP = dict.fromkeys(("keep_names", "keep_nouns", "keep_address"), True)
ABLATIONS = {
    "pro": {},
    "ent": {"keep_names": False},
    "lex": {"keep_nouns": False},
    "addr": {"keep_address": False},
}


def changed(source: Document, other: Document) -> dict[int, str]:
    """The source's positions that differ, each with the words that stand in their place."""
    edits = SequenceMatcher(None, source.words, other.words, autojunk=False).get_opcodes()
    return {
        at: other.words[start + at - first] if last - first == end - start else ""
        for kind, first, last, start, end in edits
        for at in range(first, last)
        if kind != "equal"
    }


def set_in(words: list[str]) -> str:
    sets = ENGLISH.sets
    return max(
        ("they", "xey", "ze", "ey"), key=lambda n: sum(w.lower() in sets[n].forms for w in words)
    )


def main(folder: Path, show: bool) -> None:
    documents = {item.document.name: item.document for item in read_items(folder / "map.csv")}
    sources = tag_untagged([each for name, each in documents.items() if "+" not in name], "en")
    rows = []
    for condition, ablation in ABLATIONS.items():
        counts, differences = Counter[str](), Counter[str]()
        for source in sources:
            theirs = changed(source, documents[f"{source.name}+{condition}"])
            pronouns = set_in(list(theirs.values())) if condition == "pro" else "keep"
            ours = changed(
                source, rewrite(source, pronouns, language="en", **KEEP | ablation).document
            )
            for at in ours.keys() | theirs.keys():
                kind = (
                    "both"
                    if at in ours and at in theirs
                    else "only ours"
                    if at in ours
                    else "only theirs"
                )
                counts[kind] += 1
                counts["to the same word"] += kind == "both" and ours[at] == theirs[at]
                if kind != "both" or (condition == "pro" and ours[at] != theirs[at]):
                    differences[
                        f"{source.words[at]}: {ours.get(at, '=')}/{theirs.get(at, '=')}"
                    ] += 1
        if condition == "ent":  # both draw the new names at random
            del counts["to the same word"]
        rows.append({"tokens changed by": condition, **dict(sorted(counts.items()))})
        if show:
            print(condition, differences.most_common(), "\n")
    print(tabulate(rows, "keys", "pipe"))
    theirs, ours = (
        {
            cell.lower()
            for row in list(csv.reader(path.read_text("utf-8").splitlines()))[1:]
            for cell in row[:columns]
        }
        for path, columns in ((folder / "sem.csv", 2), (ENGLISH.folder / "nouns.csv", 1))
    )
    print(f"\nNouns: {len(ours)} ours, {len(theirs)} theirs, {len(ours & theirs)} in both.")
    if show:
        print("only theirs:", sorted(theirs - ours))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds map.csv and sem.csv")
    parser.add_argument(
        "--differences", action="store_true", help="list them, as word: ours/theirs"
    )
    options = parser.parse_args()
    main(options.folder, options.differences)
