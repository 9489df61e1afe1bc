import json
from pathlib import Path

import pandas as pd
import pytest
from stories import resolver

from diens.audit import audit, export_test_sets
from diens.errors import InputError

TEXT = "Ann wins\n\nAnn met Bob. She lost her keys."
ANN = {"mentions": [[0, 3], [10, 13]], "pronouns": [[23, 26, "subject"], [32, 35, "possessive"]]}


@pytest.fixture
def people():
    row = {"id": "a", "text": TEXT, "people": [{"name": "Ann", **ANN}]}
    Path("people.jsonl").write_text(json.dumps(row))
    return "people.jsonl"


def test_labelled_people_keep_their_paragraphs_and_get_no_cluster_metrics(people):
    seen = []

    def system(text):
        seen.append(text)
        return resolver("he|his|she|her")(text)

    scores = audit(people, system, "out", language="en", pronouns=["they"]).scores
    assert seen[0] == TEXT
    assert seen[2] == "Ann wins\n\nAnn met Bob. They lost their keys."
    own = scores[scores.model == "system"].set_index(["metric", "test_set"]).value
    assert (own["person_score", "he"], own["person_score", "they"]) == (100, 0)
    assert own[["lea_f1", "lea_recall", "lea_precision", "conll_f1"]].isna().all()


def test_labelled_people_in_another_language_or_beside_a_corpus_are_refused(people):
    with pytest.raises(InputError, match=r"people.jsonl: the text does not seem to be Dutch"):
        export_test_sets(people, "sets")
    Path("key.inline").write_text("# document: d\n[Ann]a saw [her/poss]a cat .")
    with pytest.raises(InputError, match="audit each kind by itself"):
        export_test_sets([people, "key.inline"], "sets", language="en")


def test_dutch_has_news_which_leaves_lea_alone(public_data):
    def lea(corpus):
        found = audit(corpus, last_capital, "out", language="nl", pronouns=["die"], limit=2)
        return found.scores[found.scores.metric == "lea_f1"].value.tolist()

    def last_capital(document):
        return [[(at, at + 1) for at, word in enumerate(document.words) if word.istitle()]]

    assert lea("openboek") == lea(None)
    assert set(pd.read_parquet("out/corpora.parquet").corpus) == {"OpenBoek", "Dutch news"}


def test_english_news_and_knowref_can_be_named(public_data):
    paths = export_test_sets(["en-news", "knowref"], "sets", format="text", limit=2)
    names = [json.loads(line)["id"] for line in paths[0].read_text().splitlines()]
    assert [name.startswith("knowref") for name in names] == [False, False, True, True]
