import json
import re
from pathlib import Path
from types import SimpleNamespace

import pytest
from scripted import scripted

from diens.cli import main
from diens.lang import load_language

SAM = [
    "she",
    "her",
    "hers",
    "herself",
    "they",
    "them",
    "their",
    "hij",
    "zijn",
    "die",
    "diens",
    "hen",
]
LINKS = dict.fromkeys(SAM, "Sam") | {"he": "Tom", "his": {"Tom": 0.6, "Sam": 0.3}, "haar": "Kim"}


@pytest.fixture
def run(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)
    card = SimpleNamespace(packs={code: load_language(code) for code in ("nl", "en")})
    monkeypatch.setattr("diens.model.card.Card.read", lambda _: card)
    monkeypatch.setattr("diens.Resolver.load", lambda _, language: scripted(language, **LINKS))

    def command(line, status=0, **files):
        for name, text in files.items():
            Path(name.replace("_", ".")).write_bytes(text.encode())
        assert main(line.split()) == status
        return [each.decode() for each in capsysbinary.readouterr()]

    return command


@pytest.mark.parametrize(
    ("text", "pronouns", "expected"),
    [
        (
            "Sam met Tom. She says he is  HER friend.\r\nIt's hers, and she tells herself so.",
            "they",
            "Sam met Tom. They say he is  THEIR friend.\r\nIt's theirs, and they tell themself so.",
        ),
        ("Sam is in. They are sure we saw them.", "he/him", "Sam is in. He is sure we saw him."),
        ("Sam is in. She has her bag.", "fae/faer/faer", "Sam is in. Fae has faer bag."),
        ("Sam belt Kim. Hij mist haar.", "die/diens", "Sam belt Kim. Die mist haar."),
        ("Sam komt. Die zoekt diens jas.", "zij", "Sam komt. Zij zoekt haar jas."),
    ],
)
def test_only_that_persons_pronouns_change(run, text, pronouns, expected):
    assert run(f"rewrite a.txt --person Sam --pronouns {pronouns}", a_txt=text)[0] == expected


def test_changes_are_shown_and_doubts_are_left_and_listed(run):
    text = "Sam (she/her) met Tom.\nShe took his\x1b pen."
    out, err = run("rewrite a.txt --person Sam --pronouns they", a_txt=text)
    assert out == text.replace("She", "They")
    assert [line.rpartition(": ")[0] for line in err.splitlines() if line.startswith("a.txt")] == [
        "a.txt:2:1: She -> They",
        "a.txt:1:6: left, as that takes --all",
        "a.txt:2:10: left, as the chance that it means Sam is only 30%",
    ]
    assert "\x1b" not in err


@pytest.mark.parametrize(("name", "expected"), [("Sam", "They"), ("Mrs.Sam", "She")])
def test_a_title_can_tell_two_people_apart(run, name, expected):
    text = "Mrs. Sam came in. Sam was out. She left."
    out, _ = run(f"rewrite a.txt --person {name} --pronouns they", a_txt=text)
    assert out == text.replace("She", expected)


@pytest.mark.parametrize(
    "line", ["rewrite in --pronouns they -o out --person Sam", "check in --person Sam=they"]
)
@pytest.mark.parametrize("between", [" met ", "|"])
def test_a_name_that_two_people_have_is_refused_also_across_files(run, line, between):
    Path("in").mkdir()
    for number, text in enumerate(f"Sam Lee{between}Sam Ito".split("|")):
        Path(f"in/{number}.txt").write_text(f"We saw {text} there. She left.")
    assert "'Sam' can be several people: Sam Lee (in/0.txt), Sam Ito (in/" in run(line, 2)[1]
    assert not Path("out").exists()


def test_a_full_name_leaves_a_namesake_in_another_file(run):
    files = {"a_txt": "We saw Sam Lee. She left.", "b_txt": "We saw Sam Ito. She left."}
    run("rewrite a.txt b.txt --person Sam.Lee --pronouns they -o out", **files)
    assert [Path("out", name).read_text()[-10:] for name in ("a.txt", "b.txt")] == [
        "They left.",
        " She left.",
    ]


def test_a_name_is_not_the_word_that_is_spelt_so(run, monkeypatch):
    resolver = scripted("en", she={"Anna": 0.5, "will": 0.45}, he="Will")
    monkeypatch.setattr("diens.Resolver.load", lambda *_, **__: resolver)
    files = {"a_txt": "Ask Will, as he knows.", "b_txt": "So Anna will chair. She is early."}
    run("rewrite a.txt b.txt --person Will --pronouns they -o out", **files)
    assert Path("out/a.txt").read_text() == "Ask Will, as they know."
    assert Path("out/b.txt").read_text() == files["b_txt"]


@pytest.mark.parametrize("name", ["Sam.Jnoes", "Sam.Smith", "Sma.Jones", "Jnoes"])
def test_a_mistyped_name_is_refused_with_the_nearest(run, name):
    err = run(f"check a.txt --person {name}=they", 2, a_txt="We saw Sam Jones. She knows.")[1]
    assert f"no text has the name '{name}'" in err
    assert name == "Sam.Smith" or re.search("the nearest is '(Sam )?Jones'", err)


def test_check_says_where_each_person_is_and_what_was_judged(run, caplog):
    files = {"a_txt": "Ask Sam. They saw their cat.", "b_txt": "Ask Tom, or Sam.", "c_txt": "No."}
    run("check a.txt b.txt c.txt --person Sam=they --person Tom=he", **files)
    assert caplog.messages[:2] == [
        "Sam is named in, with the pronouns judged: a.txt (2), b.txt (0)",
        "Tom is named in, with the pronouns judged: b.txt (0)",
    ]


MARKDOWN = """---
about: she
---
# Sam

- _{She}_ wrote [{her} book](https://x.org/her "her") and `her` <img alt="her"> notes
- **{She}** {is} here

```
she = 1
```

    her code

| Sam | {her} part |
|---|---|
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_markdown_stays_byte_for_byte_in_its_folders(run, encoding, newline):
    def saved(*words):
        text = MARKDOWN.format(**dict(zip(("She", "her", "is"), words, strict=True)))
        return f"{text}café".replace("\n", newline).encode(encoding)

    Path("in/old").mkdir(parents=True)
    Path("in/old/a.md").write_bytes(saved("She", "her", "is"))
    Path("in/b.txt").write_bytes(b"She is not named.")
    Path("in/c.png").write_bytes(b"\x89\0")
    run("rewrite in --person Sam --pronouns they -o out")
    assert {str(path): path.read_bytes() for path in Path("out").rglob("*.*")} == {
        "out/old/a.md": saved("They", "their", "are"),
        "out/b.txt": b"She is not named.",
    }


def test_check(run):
    text = "Sam met Tom. They left.\r\nHe saw her dog and his cat."
    out, _ = run("check a.txt --person Sam=they/them --person Tom=he --json", 1, a_txt=text)
    place = {"file": "a.txt", "line": 2, "start": 32, "end": 35, "text": "her", "kind": "pronoun"}
    assert json.loads(out) == [
        place
        | {"person": "Sam", "suggestion": "their", "confidence": 0.99, "doubt": "", "is_sure": True}
    ]
    assert run("check a.txt --person Sam=they", 1)[0].startswith(
        "a.txt:2:8: her -> their (Sam, 99%)"
    )
    [doubtful] = json.loads(run("check a.txt --person Sam=she/they --json")[0])
    assert (doubtful["text"], doubtful["is_sure"]) == ("his", False)
    assert run("check a.txt --person Sam=hij", a_txt="Sam komt. Die zoekt zijn jas.")[0] == ""


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("check a.txt --person Sam", "a name and a set"),
        ("check a.txt --person Bo=they", "a.txt: no text has the name 'Bo'"),
        ("check a.txt --person Sam=thy", "unknown pronoun set 'thy'"),
        ("check c.odt --person Sam=they", "c.odt: is not plain text"),
        ("rewrite a.txt b.md --person Sam --pronouns they", "there are 2 texts"),
        ("rewrite a.txt b.md --person Sam --pronouns they -o .", "a.txt: is an input"),
        ("rewrite a.txt --person Sam", "--pronouns is required with --person"),
        ("rewrite a.txt --person Sam --pronouns they --seed 1", "does not go with --person"),
        ("rewrite a.txt b.md --pronouns they", "only --person takes several"),
    ],
)
def test_wrong_input(run, line, message):
    assert message in run(line, 2, a_txt="Sam is in.", b_md="", c_odt="")[1]
    assert len(list(Path().iterdir())) == 3
