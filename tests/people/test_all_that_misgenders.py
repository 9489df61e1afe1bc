"""Titles, nouns, labels and names. In these texts `[old>new]` marks a change."""

import json
import re
from pathlib import Path

import pytest
from editing_commands import runner, save
from scripted import scripted

from diens import Listed
from diens.errors import InputError

CHANGE = re.compile(r"\[([^>\]]*)>([^\]]*)\]")
LINKS = dict.fromkeys(["she", "her", "herself", "zij", "haar", "hij", "Lee"], "Sam")


def revised(language, marked, pronouns, person="Sam", **options):
    before, after = (CHANGE.sub(side, marked) for side in (r"\1", r"\2"))
    links = LINKS | {"Lee": {"Lee": 0.5, "Sam": 0.49}}
    found = scripted(language, **links).rewrite(before, person, pronouns, **options)
    assert found.text == after
    return found


@pytest.mark.parametrize(
    ("pronouns", "text"),
    [
        ("they", "We saw Sam Lee, and thank [Ms>Mx] Lee and Ms Ito."),
        ("he", "We saw [Mrs.>Mr.] Sam Lee, our [chairwoman>chairman]."),
        ("they", "Our [chairwoman>chair], Sam, met the chairman."),
        ("they", "We saw Sam. [She>They] [is>are] also a proud [mother>parent] of two."),
        ("they", "Sam has been a nurse and a [mother>parent] for years."),
        ("they", "Sam lives in Leeds and is a [wife>spouse] too."),
        ("they", "As a [mother>parent], Sam knows."),
        ("they", "Sam is [a>an] [sportswoman>athlete], says an actress."),
        ("they", "We saw Sam, [her>their] mother and Sam's sister. Sam's aunt is a widow."),
        ("they", "A friend of Sam is a mother."),
        ("they", "Sam is not a woman, and Sam has a son."),
        ("she/they", "Sam ([he/him>she/they]) is a woman."),
        ("they", "We saw Sam ([She/Her/Hers>They/Them/Theirs]) and Kim (she/her)."),
        ("name", "We saw Sam. [She>Sam] lost [her>Sam's] keys, and hurt herself."),
    ],
)  # fmt: skip
def test_english(pronouns, text):
    revised("en", text, pronouns, everything=True)


@pytest.mark.parametrize(
    ("pronouns", "text"),
    [
        ("die", "Wij zagen Sam Lee. [Mevrouw >]Lee is onze [docente>docent]."),
        ("zij", "Wij danken [de heer>mevrouw] Sam Lee ([hij/hem>zij/haar])."),
        ("hen", "Sam ([zij/haar>hen/hun]) is [de>het] oudste [dochter>kind] [die>dat] er is."),
        ("die", "Sam is een erg [lieve>lief] [dochter>kind]."),
        ("hij", "Sam is een [klein>kleine] [meisje>jongen]."),
        ("die", "Sinds mei is Sam [voorzitster>voorzitter], en Sam is mijn [vrouw>partner]."),
        ("die", "Wij weten dat Sam een goede [moeder>ouder] is."),
        ("die", "Sam is geen vrouw, en Sam heeft een zoon."),
    ],
)
def test_dutch(pronouns, text):
    revised("nl", text, pronouns, everything=True)


def test_without_all_they_are_listed_and_so_is_what_has_no_neutral_word():
    text = "We saw Ms Sam Lee (she/her), our aunt. [She>They] [is>are] a mother."
    left = revised("en", text, "they").left
    assert [(each.kind, each.text, each.suggestion) for each in left if each.kind != "noun"] == [
        ("title", "Ms", "Mx"),
        ("label", "she/her", "they/them"),
    ]
    [aunt] = revised("en", "Sam is our aunt.", "they", everything=True).left
    assert (aunt.text, aunt.edits, aunt.doubt) == ("aunt", (), "there is no neutral word for it")


@pytest.mark.parametrize(
    ("language", "old", "new", "text"),
    [
        ("en", "Sam Lee", "Ray Lee", "We saw [Sam>Ray] Lee, [S.>R.] Lee, [SAM>RAY], [Sam>Ray]'s."),
        ("en", "Sam Lee", "Ray Ito", "We saw [Sam>Ray] [Lee>Ito], Dr [Lee>Ito], and Kim Oh."),
        ("en", "Sam", "Ray Lee", "We saw [Sam>Ray] Lee there."),
        ("en", "Sam Lee", "Ray", "We saw [Sam>Ray] Lee and Sam Oh."),
        ("en", "Sam Ann Lee", "Ray Lee", "We saw [Sam>Ray] [Ann >]Lee there."),
        ("nl", "Sam de Wit", "Noa Smit", "Wij zagen [Sam>Noa] [de Wit>Smit] en [Sams>Noa's] kat."),
    ],
)  # fmt: skip
def test_a_new_name_part_for_part(language, old, new, text):
    revised(language, text, "name", old, rename=new)


def test_an_address_with_the_old_name_is_listed_and_a_new_name_holds_no_markup():
    [left] = revised("en", "Ask [Sam>Ray]: sam.lee@example.org", "they", rename="Ray").left
    assert (left.text, left.edits) == ("sam.lee@example.org", ())
    with pytest.raises(InputError, match="may have only letters"):
        revised("en", "Sam", "they", rename="<b>Ray")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    return runner(tmp_path, monkeypatch, capsys)


@pytest.mark.parametrize(
    ("table", "encoding"),
    [
        ("name,pronouns,other_names,former_names\nZoë Lee,they,Sam; Zo,Ann Lee\nBo,he", "utf-8"),
        ('Staff;;\r\n\r\nRole;Pronouns;Name;Other names;Former names\r\n'
         ';They/Them;Zoë Lee;"Sam, Zo";Ann Lee\r\n;he;Bo\r\ncook;;Al', "cp1252"),
        ("Naam\tVoornaamwoorden\tAndere namen\tVorige namen\nZoë Lee\tthey\tSam\tAnn", "utf-16"),
    ],
)  # fmt: skip
def test_a_table_of_people_as_a_spreadsheet_saves_it(run, table, encoding):
    Path("staff.csv").write_bytes(table.encode(encoding))
    save({"a.txt": "We saw Sam. She is in.", "b.txt": "We saw Ann Lee.", "c.txt": "No one."})
    found = json.loads(run("check a.txt b.txt c.txt --people staff.csv --json", 1))
    assert [(e["file"], e["kind"], e["text"], e["suggestion"], e["person"]) for e in found] == [
        ("a.txt", "pronoun", "She", "They", "Zoë Lee"),
        ("b.txt", "name", "Ann", "Zoë", "Zoë Lee"),
    ]
    assert run("check c.txt --people staff.csv --language en") == ""


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("who,what\nSam,they", "staff.csv:1: expected a header"),
        ("name,pronouns\nSam,they\nKim,thy", "staff.csv:3: unknown pronoun set 'thy'"),
        ("name,pronouns\nSam,they\nsam,he", "staff.csv:3: sam is listed twice"),
        ("name,pronouns\nLee, Sam,they", "staff.csv:2: this row has more cells"),
        ("name,pronouns\n,they", "staff.csv:2: '' is not a name"),
        ("name,pronouns\n", "staff.csv: lists nobody"),
    ],
)
def test_a_wrong_table(run, table, message):
    save({"staff.csv": table, "a.txt": "We saw Sam, and she is in."})
    assert message in run("check a.txt --people staff.csv", 2)


def test_a_first_name_that_two_listed_people_have_is_not_sure():
    people = [Listed("Sam Lee", "they"), Listed("Sam Ito", "she")]
    [found] = scripted("en", she="Sam").check("We saw Sam, and she is in.", people)
    assert (found.is_sure, found.doubt) == (False, "someone else may have that name")


def test_only_what_is_sure_fails_and_a_flag_moves_that_line(run, monkeypatch):
    resolver = scripted("en", she={"Sam": 0.3, "Kim": 0.69})
    monkeypatch.setattr("diens.Resolver.load", lambda *_, **__: resolver)
    save({"a,b.txt": "We saw Sam and Kim.\nSo she left."})
    assert "she -> they (Sam, 30%; not sure)" in run("check a,b.txt --person Sam=they")
    place = "file=a%2Cb.txt,line=2,endLine=2,col=4,endColumn=7,title=diens"
    assert run("check a,b.txt --person Sam=they --github").startswith(f"::warning {place}::")
    found = run("check a,b.txt --person Sam=they --github --fail-from 0.2", 1)
    assert found == f"::error {place}::she -> they (Sam, 30%25)\n"


def test_a_comment_silences_one_line(run):
    comment = "<!-- diens: ignore -->"
    text = (
        f"We saw Sam.\nShe left. {comment}\n[She>They] sat.\n\n{comment}\nShe ran.\n[She>They] ate."
    )
    save({"a.md": CHANGE.sub(r"\1", text)})
    found = json.loads(run("check a.md --person Sam=they --json", 1))
    assert [each["line"] for each in found] == [3, 7]
    assert run("rewrite a.md --person Sam --pronouns they") == CHANGE.sub(r"\2", text)


@pytest.mark.parametrize("title", ["", "Ms "])
@pytest.mark.parametrize("between", [" ", "|"])
def test_a_spouse_with_the_same_surname_is_only_listed(title, between):
    text = f"We saw {title}Sam Lee, and she is in.{between}We know that Mr Lee says he is out."
    resolver = scripted("en", she="Sam", he="Lee")
    found = resolver.rewrite_all(text.split("|"), "Sam Lee", "they", everything=True)
    expected = text.replace("she is", "they are").replace("Ms", "Mx")
    assert "|".join(each.text for each in found) == expected
    assert [each.text for each in found[-1].left] == ["Mr", "he"]
