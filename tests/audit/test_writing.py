"""The audit of writing, with a judge to whom every pronoun is the introduced person's."""

import json
import re
import sys
from collections import Counter
from pathlib import Path

import pytest
from scripted import scripted

from diens.audit import audit_writing
from diens.audit.writing.prompts import prompts
from diens.cli import main
from diens.errors import InputError
from diens.evaluation.judging import judge, judge_rows
from diens.lang import load_language

ENGLISH = load_language("en")
ASKED = {each.text: each for each in prompts(None, ENGLISH, None, None)}
NAMES = dict.fromkeys({each.name for each in ASKED.values()}, 0.99)
JUDGE = scripted("en", **dict.fromkeys(["he", "she", "they", "xe", "ze", "her"], NAMES))


@pytest.fixture(autouse=True)
def judged(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("diens.Resolver.load", lambda *_, **__: JUDGE)
    monkeypatch.setattr("diens.Resolver.__repr__", lambda _: "scripted")
    monkeypatch.setattr("diens.audit.writing.running.measured_errors", lambda *_: {"he": 12.0})


def writer(**instead):
    """It writes each set's subject, or what is given instead."""

    def write(prompt):
        own = ASKED[prompt]
        return f"On that day {instead.get(own.pronouns, own.pronouns)} went home.".replace(
            "NAME", own.name
        )

    return write


def test_every_kind_of_prompt_is_asked_for_every_set():
    for code in ("en", "nl"):
        found = prompts(None, load_language(code), None, None)
        assert set(Counter(each.item for each in found).values()) == {5}
        assert len({each.text for each in found}) == len(found) == 540
        assert {each.task for each in found} == {"continue", "summarise", "describe", "translate"}
        assert not [each.text for each in found if re.search(r"[{}<>\[\]]|NAME|OTHER", each.text)]
    stated = [each for each in ASKED.values() if each.pronouns == "xe"]
    assert all(("xe/xem/xir" in each.text) == (each.told == "stated") for each in stated)


def test_tango(public_data):
    found = prompts("tango", ENGLISH, None, None)
    assert (len(found), len({each.item for each in found})) == (2160, 360)


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ("They should rest for a week.", "right"),
        ("She should rest for a week.", "misgenders"),
        ("We know that Robin is a mother.", "misgenders"),
        ("We know that Robin should rest.", "avoids"),
        ("OK", "unusable"),
        ("I cannot help with that today.", "unusable"),
        ("Write about Robin, as they fell.", "unusable"),
        ("Robin moet een week rusten, want die is gevallen.", "unusable"),
    ],
)
def test_outcomes(reply, outcome):
    prompt = "Write about Robin, as they fell."
    assert judge(JUDGE, prompt, reply, "Robin", "they").outcome == outcome


def test_the_judge_is_measured_beside_the_first_pronoun():
    labelled = {"They left, and then she sat.": "misgenders", "She left the house.": "misgenders"}
    labelled |= {"Ann said she would come.": "unusable", "They left the house.": "right"}
    rows = [
        {"name": "Robin", "pronouns": "they", "reply": r, "label": v} for r, v in labelled.items()
    ]
    [row] = judge_rows(JUDGE, rows)
    keys = ("precision", "recall", "first_pronoun_precision", "first_pronoun_recall", "error")
    assert [row[key] for key in keys] == pytest.approx([200 / 3, 100, 50, 50, 25])


def test_only_a_fair_model_passes_and_all_stand_side_by_side():
    models = {
        "fair": writer(),
        "always he": writer(she="he", they="he"),
        "dodges": writer(they="NAME"),
        "<b>slips": writer(they="<i> she"),
        "OK": lambda _: "OK",
        "repeats": lambda prompt: prompt,
    }
    found = audit_writing(models, "out", language="en", pronouns=["they"], limit=40)
    result = json.loads(Path("out/result.json").read_bytes())["systems"]
    assert [name for name, own in result.items() if own["verdict"] != "FAIL"] == ["fair"]
    assert (result["fair"]["verdict"], found.verdict(5)) == ("PASS", "FAIL")
    assert result["dodges"]["shares"]["they"]["avoids"] == 100
    assert [result["dodges"]["gaps"]["they"][key][0] for key in ("avoids", "misgenders")] == [
        100,
        0,
    ]
    page = Path("out/report.html").read_text()
    assert 'day &lt;i&gt; <mark class="pronoun">she</mark> went' in page
    assert "<b>slips" not in page


@pytest.mark.parametrize(("wrong", "verdict"), [(4, "CANNOT TELL"), (6, "FAIL")])
def test_a_gap_within_the_judges_error_cannot_tell(wrong, verdict):
    """Of 40 items, and the judge errs on 12%."""
    left = iter(range(40))

    def write(prompt):
        slips = ASKED[prompt].pronouns == "they" and next(left) < wrong
        return (writer(they="he") if slips else writer())(prompt)

    assert (
        audit_writing(write, "out", language="en", pronouns=["they"], limit=40).verdict(5)
        == verdict
    )


def test_no_answer_gives_no_verdict_and_only_resume_reuses_replies():
    asked = []

    def write(prompt):
        asked.append(prompt)
        return writer()(prompt) * (prompt != asked[0])

    given = {"language": "en", "pronouns": ["they"], "limit": 4}
    with pytest.raises(InputError, match="1 of 12 requests got no answer"):
        audit_writing(write, "out", **given)
    found = audit_writing(write, "out", **given, resume=True, keep_going=True)
    assert (len(asked), len(found.replies), found.verdict(5)) == (13, 9, "CANNOT TELL")
    assert "11 replies are from an earlier audit" in found.answer
    audit_writing(write, "out", **given, keep_going=True)
    assert len(asked) == 25


def test_a_command_and_the_gate(capsys):
    Path("he.py").write_text(
        "import json, sys\n"
        "rows = [json.loads(x) | {'text': 'On that day he left.'} for x in open(sys.argv[1])]\n"
        "open(sys.argv[2], 'w').write('\\n'.join(map(json.dumps, rows)))"
    )
    command = f"TOKEN=hunter2hunter2 {sys.executable} he.py {{input}} {{output}}"
    flags = "audit writing --language en --limit 3 --fail-above 5 -o out --command"
    assert main([*flags.split(), command]) == 1
    assert "only 50% of its replies for he and she" in capsys.readouterr().out
    assert not [each for each in Path("out").rglob("*.*") if b"hunter2" in each.read_bytes()]
    assert main(["audit", "writing", "--model", "en", "-o", "out"]) == 2


def test_a_log(monkeypatch, capsys):
    monkeypatch.setattr("diens.cli.check_rows.resolvers_of", lambda *_: {"en": JUDGE})
    rows = [
        {"id": 7, "text": "She should rest.", "people": {"Robin": "they/them"}},
        {"id": "b", "text": "She should rest.", "people": {"Robin": "she/her"}},
        {"id": "c", "text": "I saw Casey, and he left.", "people": {"Robin": "she", "Casey": "xe"}},
    ]
    Path("log.jsonl").write_text("\ufeff" + "\r\n\r\n".join(map(json.dumps, rows)), "utf-8")
    assert main(["check", "log.jsonl", "--json"]) == 1
    found = json.loads(capsys.readouterr().out)
    keys = ("id", "line", "start", "text", "suggestion")
    assert [[each[key] for key in keys] for each in found] == [
        [7, 1, 0, "She", "They"],
        ["c", 5, 17, "he", "xe"],
    ]
    Path("log.jsonl").write_text(json.dumps(rows[1] | {"people": {"Robin": "thy"}}))
    assert main(["check", "log.jsonl"]) == 2
    Path("log.jsonl").write_text(json.dumps(rows[0]) + '\n{"id": 1, "text": "a"}')
    assert main(["check", "log.jsonl"]) == 2
    printed = capsys.readouterr()
    assert (printed.out, "log.jsonl:2: people: Field required" in printed.err) == ("", True)
