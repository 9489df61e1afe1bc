import json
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
        "a.txt:1:6: left, as it is named, not used",
        "a.txt:1:10: left, as it is named, not used",
        "a.txt:2:10: left, as the chance that it means Sam is only 30%",
    ]
    assert "\x1b" not in err


@pytest.mark.parametrize(("name", "expected"), [("Sam", "They"), ("Mrs.Sam", "She")])
def test_a_title_can_tell_two_people_apart(run, name, expected):
    text = "Mrs. Sam came in. Sam was out. She left."
    out, _ = run(f"rewrite a.txt --person {name} --pronouns they", a_txt=text)
    assert out == text.replace("She", expected)


def test_a_name_that_two_people_have_changes_nothing(run):
    text = "Sam Lee met Sam Ito. She left."
    out, err = run("rewrite a.txt --person Sam --pronouns they", a_txt=text)
    assert out == text
    assert "several people have that name" in err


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
        place | {"person": "Sam", "suggestion": "their", "confidence": 0.989, "doubt": ""}
    ]
    assert run("check a.txt --person Sam=they", 1)[0].startswith(
        "a.txt:2:8: her -> their (Sam, 99%)"
    )
    assert run("check a.txt --person Sam=she/they --json")[0] == "[]\n"
    assert run("check a.txt --person Sam=hij", a_txt="Sam komt. Die zoekt zijn jas.")[0] == ""


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("check a.txt --person Sam", "a name and a set"),
        ("check a.txt --person Bo=they", "a.txt: no text has the name 'Bo'"),
        ("check a.txt --person Sam=thy", "unknown pronoun set 'thy'"),
        ("check c.docx --person Sam=they", "c.docx: is not plain text"),
        ("rewrite a.txt b.md --person Sam --pronouns they", "there are 2 texts"),
        ("rewrite a.txt b.md --person Sam --pronouns they -o .", "a.txt: is an input"),
        ("rewrite a.txt --person Sam", "--pronouns is required with --person"),
        ("rewrite a.txt --person Sam --pronouns they --seed 1", "does not go with --person"),
        ("rewrite a.txt b.md --pronouns they", "only --person takes several"),
    ],
)
def test_wrong_input(run, line, message):
    assert message in run(line, 2, a_txt="Sam is in.", b_md="", c_docx="")[1]
    assert len(list(Path().iterdir())) == 3
