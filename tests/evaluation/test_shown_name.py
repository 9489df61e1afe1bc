"""The yardstick for what users get. Expected figures are counted from the texts below."""

import json
import math

import pytest
from scripted import scripted

from diens.cli import main
from diens.corpus.heads import head_of
from diens.document import Span
from diens.evaluation.calibrating import best_threshold, best_weights
from diens.evaluation.editing import Verdict, cases, editing_rows
from diens.evaluation.resolving import Yardstick
from diens.evaluation.shown_name import Claim, calibration_error, meant_by
from diens.evaluation.switching import switched
from diens.evaluation.texts import read_texts
from diens.lang import load_language
from diens.people.confidence import Features
from diens.text.tokens import tokenise

ENGLISH = load_language("en")
TEXT = "We saw Ann Lee with Tom Ito. She says that he has her pen, and she is sure."


def place(word, after=0):
    start = TEXT.index(word, after)
    return [start, start + len(word)]


@pytest.fixture
def labelled(tmp_path):
    ann = [[*place("She"), "subject"], [*place("her"), "possessive"], [*place("she"), "subject"]]
    people = [
        {"name": "Ann Lee", "mentions": [place("Ann Lee")], "pronouns": ann},
        {
            "name": "Tom Ito",
            "mentions": [place("Tom Ito")],
            "pronouns": [[*place("he", 40), "subject"]],
        },
    ]
    path = tmp_path / "people.jsonl"
    path.write_text(json.dumps({"id": "a", "text": TEXT, "people": people}))
    return path


def test_a_shown_name_stands_for_those_with_whom_it_shares_most_words():
    names = {"a": "Ann Lee", "b": "Bo Lee"}
    shown = ["Ms Ann Lee's", "Lee", "Kim", None]
    assert [meant_by(each, names) for each in shown] == [["a"], ["a", "b"], [], []]


@pytest.mark.parametrize(
    ("count", "expected", "scored"),
    [
        (1, "They say that he has their pen , and they are sure .", 3),
        (2, "They say that they have their pen , and they are sure .", 4),
        (3, "She says that he has her pen , and she is sure .", 0),
    ],
)
def test_only_the_people_with_most_pronouns_are_switched(labelled, count, expected, scored):
    [key] = read_texts(str(labelled), ENGLISH)
    found = switched(key.text.document, "they", ENGLISH, count, named=key.names).document
    assert " ".join(found.words) == f"We saw Ann Lee with Tom Ito . {expected}"
    assert len(found.pronouns) == scored


def test_the_score_its_baseline_and_the_gaps(labelled):
    resolver = scripted("en", she="Lee", he="Ito", her="Ito", they="Ito", their="Ito")
    rows = Yardstick(resolver, read_texts(str(labelled), ENGLISH), ENGLISH).rows(["they"])
    found = [
        (r["switched"], r["pronouns"], r["shown_name"], r["last_name"], r.get("gap")) for r in rows
    ]
    assert found == [(0, 4, 75, 25, None), (1, 3, 0, 0, pytest.approx(200 / 3)), (2, 4, 25, 25, 50)]


def test_rewriting_is_scored_on_what_it_changes(labelled):
    resolver = scripted("en", she="Lee", he="Ito", her="Ito")
    found = cases(resolver, read_texts(str(labelled), ENGLISH), ENGLISH)
    row = next(editing_rows(list(found)))
    assert (row["to_find"], row["precision"], row["recall"]) == (4, 75, 75)
    assert (row["last_name_precision"], row["last_name_recall"]) == (25, 25)


def test_the_command_prints_it(labelled, monkeypatch, capsys):
    monkeypatch.setattr("diens.Resolver.load", lambda *_, **__: scripted("en", she="Lee"))
    assert main(["evaluate", "en", str(labelled), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)[0]["shown_name"] == 50


def test_calibration_error():
    claims = [Claim(0.95, True), Claim(0.95, False), Claim(0.2, False), Claim(0.5, True)]
    assert calibration_error(claims) == pytest.approx(100 * (0.9 + 0.2 + 0.5) / 4)


def test_a_weight_is_fitted_to_the_odds():
    pair = [Features(named=1), Features()]
    choices = [(pair, [True, False])] * 3000 + [(pair, [False, True])] * 1000
    assert best_weights(choices)["named"] == pytest.approx(math.log(3), abs=0.01)


def test_a_threshold_parts_right_from_wrong():
    found = [Verdict(0.72, True, True)] * 5 + [Verdict(0.68, True, False)] * 5
    assert (best_threshold(found, 50), best_threshold(found, 98)) == (0.5, 0.69)


def test_a_genitive_stands_for_its_name_without_tags_too():
    document = tokenise("We saw Ann Lee’s cat.", language="en").document
    assert document.words[head_of(document, Span(2, 5), ENGLISH)] == "Lee"
