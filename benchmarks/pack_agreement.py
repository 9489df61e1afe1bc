"""Hold a pack's pronouns against the columns of a treebank that it does not read.

python benchmarks/pack_agreement.py sv 'sv_*-ud-test.conllu' --lemmas han hon
"""

import argparse
from collections import Counter

from diens.corpus.preparation import read_marked
from diens.document import Role, Token
from diens.formats.conllu.row import current_row
from diens.rewrite import rewrite

RELATIONS = {"nsubj": Role.SUBJECT, "obj": Role.OBJECT, "iobj": Role.OBJECT, "obl": Role.OBJECT}


def gold_role(token: Token) -> Role | None:
    """None where its relation does not tell, as for a conjunct."""
    relation = current_row(token).relation
    return Role.POSSESSIVE if relation.endswith(":poss") else RELATIONS.get(relation.split(":")[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("pack")
    parser.add_argument("treebank")
    parser.add_argument("--lemmas", nargs="+", required=True, help="of he and she, and his and her")
    options = parser.parse_args()
    corpus, pack = read_marked(options.treebank, options.pack)

    def is_gold(token: Token) -> bool:
        tags = token.features.split("|")
        return (
            token.upos in ("PRON", "DET")
            and current_row(token).lemma in options.lemmas
            and not {"Person=2", "Number[psor]=Plur"}.intersection(tags)
            and ("Poss=Yes" in tags or "Number=Plur" not in tags)
        )

    tokens = [token for document in corpus for token in document.tokens]
    found = [token for token in tokens if token.role]
    print(f"{sum(map(is_gold, tokens))} by their lemmas, {len(found)} found")
    print("missed:", Counter(t.text.lower() for t in tokens if is_gold(t) and not t.role))
    print("not by their lemmas:", Counter(t.text.lower() for t in found if not is_gold(t)))
    roles = [token.role == gold for token in found if (gold := gold_role(token))]
    print(f"the role of their relation: {sum(roles)} of {len(roles)}")

    # A set with few forms forgets case and agreement, which the tags must then bring back.
    kept = {"language": pack, "keep_names": True, "keep_nouns": True}
    same = []
    for document in corpus:
        direct = rewrite(document, pack.reference, **kept).document.words
        back = rewrite(rewrite(document, "a/b/c", **kept).document, pack.reference, **kept)
        same += [back.document.words[at].lower() == direct[at].lower() for at in document.pronouns]
    print(f"the same form from tags alone: {sum(same)} of {len(same)}")


if __name__ == "__main__":
    main()
