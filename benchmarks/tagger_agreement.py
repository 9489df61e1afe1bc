"""How often the pronouns and names found with the tagger are those found with a corpus's own tags.

python benchmarks/tagger_agreement.py $DIENS_DATA/openboek
"""

import argparse
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from diens.document import Document, Token
from diens.formats import read_corpus
from diens.rewrite import rewrite
from diens.tagging import tag_untagged

Decisions = dict[tuple[int, int], str]  # by document and position


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    corpus = read_corpus(parser.parse_args().corpus)
    bare = [
        replace(each, tokens=tuple(map(Token, each.words)), pronouns_marked=False)
        for each in corpus
    ]
    start = time.process_time()
    tagged = tag_untagged(bare)
    seconds = time.process_time() - start
    print(f"{sum(len(each.tokens) for each in corpus)} tokens tagged in {seconds:.0f} s of CPU")

    theirs, ours = decisions(corpus), decisions(tagged)
    for kind, expected in theirs.items():
        found = ours[kind]
        same = len(expected.items() & found.items())
        print(
            f"{kind}: {same} the same, of {len(expected)} with the corpus's tags "
            f"({same / len(expected):.1%}) and {len(found)} with the tagger's "
            f"({same / len(found):.1%})"
        )
    differences = Counter(
        (corpus[number].tokens[position].text.lower(), own, guessed)
        for number, position in sorted(theirs["pronoun"] | ours["pronoun"])
        if (own := theirs["pronoun"].get((number, position)))
        != (guessed := ours["pronoun"].get((number, position)))
    )
    for (word, own, guessed), count in differences.most_common():
        print(f"{count:5} {word}: corpus {own}, tagger {guessed}")


def decisions(corpus: list[Document]) -> dict[str, Decisions]:
    """Each pronoun's role, and the tokens that are replaced as a name or as a noun."""
    made: dict[str, Decisions] = {"pronoun": {}, "name": {}, "noun": {}}
    for number, document in enumerate(corpus):
        result = rewrite(document, "keep", repair_agreement=False)
        for position, role in result.document.pronouns.items():
            made["pronoun"][number, position] = role
        for change in result.changes:
            made[change.rule][number, change.index] = change.rule
    return made


if __name__ == "__main__":
    main()
