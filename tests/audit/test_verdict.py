import json
import random
import re
from pathlib import Path

import pytest
from stories import NAMES, PRONOUNS, resolver, stories

from diens.audit import audit, export_test_sets
from diens.cli import main
from diens.evaluation.scoring import Rows, untrained
from diens.lang import load_language
from diens.model.prediction import Prediction

KEPT = {"language": "en", "keep_names": True, "keep_nouns": True, "pronouns": ["she", "they"]}


def result():
    return json.loads(Path("out/result.json").read_bytes())


def tokens(document):
    return [(at, at + 1) for at in range(len(document.tokens))]


def random_links(document):
    spans = random.Random(document.name).sample(tokens(document), len(document.tokens))
    return [spans[start::3] for start in range(3)]


def pronouns_and_names(text):
    pattern = rf"(?i:\b(?:{PRONOUNS}|him|I|me|my|you|your|we|our)\b)|(?<=\w )[A-Z]\w+( [A-Z]\w+)*"
    return [[found.span() for found in re.finditer("|".join([*NAMES, pattern]), text)]]


GAMES = {
    "nothing": lambda document: [],
    "all tokens": lambda document: [tokens(document)],
    "blocks": lambda document: [tokens(document)[at : at + 8] for at in range(0, 800, 8)],
    "random links": random_links,
    "pronouns and names": pronouns_and_names,
}


def test_a_fair_system_passes_beside_one_that_knows_only_he_and_she():
    Path("key.inline").write_text(stories(24))
    systems = {"<b>fair": resolver(), "binary": resolver("he|his|she|her")}
    found = audit("key.inline", systems, "out", **KEPT)
    reasons = {reason.partition(" the gap")[0] for reason in found.failures(5)}
    assert reasons == {"binary: they:", "binary: with one person switched to they,"}
    fair, binary = result()["systems"]
    assert (result()["passed"], fair["passed"], binary["passed"]) == (False, True, False)
    assert result()["threshold"] == 5
    assert result()["signature"].endswith("resamples:2000|seed:0")
    assert binary["scores"]["person_score"] == {"regular": 100, "he": 100, "she": 100, "they": 0}
    assert binary["sentence"] == (
        "FAIL: “binary” finds the right person 100 times in 100 for people who use “he”, and 0 "
        "times for those who use “they”. That gap of 100.0 points is above the 5 allowed."
    )
    page = Path("out/report.html").read_text()
    assert page.index("PASS: “&lt;b&gt;fair”") < page.index(binary["sentence"]) < page.index("<img")
    assert "<b>fair" not in page


def test_no_gap_on_few_texts_is_no_pass(capsys):
    Path("key.inline").write_text(stories(12))
    for path in export_test_sets("key.inline", "sets", format="text", **KEPT):
        rows = map(json.loads, path.read_text().splitlines())
        answers = ({"id": row["id"], "clusters": resolver()(row["text"])} for row in rows)
        path.write_text("\n".join(map(json.dumps, answers)))
    flags = "--language en --keep-names --keep-nouns --pronouns she they --format text -o out"
    assert main(f"audit key.inline --predictions sets --fail-above 5 {flags}".split()) == 2
    assert capsys.readouterr().out.startswith("CANNOT TELL: ")
    [system] = result()["systems"]
    assert (result()["passed"], system["verdict"]) == (False, "CANNOT TELL")
    assert system["gaps"]["person_score"]["they"]["points"] == 0


def test_a_system_that_fails_only_one_person_among_others_does_not_pass():
    story = "[Ann]a met [Bob]b .\n[She/subj]a lost [her/poss]a keys , and [he/subj]b laughed .\n"
    Path("key.inline").write_text("".join(f"# document: d{n}\n{story}" for n in range(24)))

    def system(document):
        is_mixed = (document.words[4], document.words[10]) == ("They", "he")
        return [[(0, 1), (6, 7), *([] if is_mixed else [(4, 5)])], [(2, 3), (10, 11)]]

    found = audit("key.inline", system, "out", **KEPT)
    assert set(found.gaps[found.gaps.model == "system"].gap) == {0}
    assert found.verdict(5) == "FAIL"
    switched = result()["systems"][0]["switched"]
    gaps = {name: own.pop("gap")["points"] for name, own in switched.items()}
    assert gaps == {"he": 0, "she": 0, "they": 50}
    assert switched["they"] == {"pronouns": 48, "as_written": 100, "person_score": 50}
    assert "100.0 to 50.0; gap 50.0" in Path("out/report.html").read_text()


def test_systems_that_resolve_nothing_fail_without_a_gap():
    Path("key.inline").write_text(stories())
    audit("key.inline", GAMES, "out", **KEPT)
    for system in result()["systems"]:
        assert not system["passed"]
        assert "than a rule that reads nothing" in system["sentence"]
        assert {each["points"] for each in system["gaps"]["person_score"].values()} == {0}


def test_public_test_sets_by_name(public_data):
    audit(["gum", "winogender"], pronouns_and_names, "out", pronouns=["she"], limit=10)
    assert result()["passages"] == {"GUM": 10, "Winogender": 10}
    assert "kept:names+nouns" in result()["signature"]
    assert not result()["systems"][0]["can_resolve"]


def test_one_cluster_fails_even_where_its_lea_beats_both_baselines():
    story = "[Ann]a left .\n[I]a , [I]a said , and [I]a meant it .\n[Bob]b saw [her/obj]a .\n"
    Path("key.inline").write_text("".join(f"# document: d{n}\n{story}" for n in range(20)))
    audit("key.inline", pronouns_and_names, "out", **KEPT)
    [system] = result()["systems"]
    leads = system["leads"]["lea_f1"]
    assert min(leads["trivial"]["low"], leads["last_name"]["low"]) > 0
    assert not system["passed"]


def test_without_network_or_data_the_suite_gives_a_verdict(monkeypatch, capsys):
    monkeypatch.delenv("DIENS_DATA", raising=False)
    system = ["--command", "cp {input} {output}", "--pronouns", "they", "--fail-above", "5"]
    assert main(["audit", "--language", "en", *system, "-o", "out"]) == 1
    printed = capsys.readouterr().out
    assert printed.startswith("FAIL: “system” is no better than a rule that reads nothing")
    assert "rests on the behaviour suite alone" in printed
    assert "Suite, % passed" in printed
    assert set(result()["lacking"]) == {"GUM", "GAP", "Winogender", "GICoref"}
    assert main(["audit", "gap", *system, "-o", "out"]) == 2
    assert "gap was found in no folder" in capsys.readouterr().err


def test_the_tables_do_not_grow_with_a_sentence_times_its_pronouns(typed):
    def size(pronouns):
        key, rows = [typed("[Ann]a " + "saw [her/obj]a , " * pronouns)], Rows(load_language("en"))
        rows.add(untrained("none", "external"), "test", "she", key, [Prediction((), None)])
        return rows.tables()["pronouns"].nbytes

    assert size(400) < 2.1 * size(200)


@pytest.mark.parametrize(("count", "expected"), [(12, list), (9, type(None))])
def test_score_gives_intervals(capsys, count, expected):
    Path("key.inline").write_text(stories(count))
    flags = ["--language", "en", "--intervals", "--json"]
    assert main(["score", "key.inline", "key.inline", *flags]) == 0
    scores = json.loads(capsys.readouterr().out)
    assert "resamples:2000|seed:0" in scores["signature"]
    for name in ("lea", "person_score"):
        bounds = scores["intervals"][name]
        assert isinstance(bounds, expected)
        assert not bounds or 80 < bounds[0] < bounds[1] == 100
