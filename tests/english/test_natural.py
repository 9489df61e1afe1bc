"""GICoref and MAP."""

from collections import Counter

import pytest

from diens.core.files import RESOURCES
from diens.document import Span
from diens.errors import InputError
from diens.evaluation.english.gicoref import gicoref_rows, read_gicoref
from diens.evaluation.english.map_items import COLUMNS, read_items
from diens.evaluation.english.map_scores import SELECTIONS, answer, human_rows, system_rows

TEXT = "Ann Lee met the dog of Bo. She left."


def cluster(*spans):
    return tuple(Span(*span) if isinstance(span, tuple) else Span(span, span + 1) for span in spans)


@pytest.fixture
def items(tmp_path):
    def read(*rows):
        lines = [",".join([*COLUMNS, "Human1", "Human2", "Human3"]), *rows]
        (tmp_path / "map.csv").write_text("\r\n".join(lines), "utf-8-sig")
        return read_items(tmp_path / "map.csv")

    return read


def test_gicoref_by_kind_of_pronoun_and_without_misgendering():
    key = read_gicoref(RESOURCES / "en/natural.conll")
    # Robin Vale 0-1, They 6, their 8, the misgendering her 17, they 22.
    response = [(cluster((0, 2), 6, 17), cluster(8, 22)), key[1].clusters, ()]
    rows = {row[:3]: row[3:] for row in gicoref_rows(key, response, ["ze"])}
    assert rows["included", "they", "pronoun_recall"] == (3, 100)  # not the tenors'
    assert rows["included", "they", "pronoun_score"] == (3, pytest.approx(200 / 3))
    assert rows["included", "they", "strict_pronoun_score"] == (3, pytest.approx(100 / 3))
    assert rows["included", "she", "pronoun_recall"] == (2, 100)
    assert rows["left out", "she", "pronoun_recall"] == (1, 100)
    assert rows["included", "neopronouns", "pronoun_recall"] == (6, 50)
    assert rows["included", "neopronouns, seen in training", "pronoun_recall"] == (1, 100)
    assert rows["included", "he", "pronoun_recall"] == (1, 0)
    assert rows["left out", "all", "mention_precision"] == (12, 100)


def test_the_real_gicoref(public_data):
    key = read_gicoref(public_data / "gicoref/coref.combo.conll")
    rows = {row[:3]: row[3:] for row in gicoref_rows(key, [d.clusters for d in key], [])}
    assert len(key) == 91
    assert "neopronouns, unseen in training" in {group for _, group, _ in rows}
    unknown = gicoref_rows(key, [d.clusters for d in key], None)
    assert {row[1] for row in unknown} == {"all", "he", "she", "they", "neopronouns"}
    assert {value for _, value in rows.values()} == {100}
    assert rows["left out", "she", "pronoun_recall"] < rows["included", "she", "pronoun_recall"]


@pytest.mark.parametrize(
    ("linked", "expected"),
    [([(0, 2)], "A"), ([1], "A"), ([6], "B"), ([(3, 7)], "neither"), ([0, 6], "either")],
)
def test_the_answer_is_the_name_in_the_pronouns_cluster(items, linked, expected):
    [item] = items(f"x,{TEXT},Ann Lee,0,Bo,23,She,27,0")
    assert answer(item, (cluster(*linked, 8), cluster(2, 9))) == expected


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [("author and baker Bo", "B"), ("mother and Bo", "neither"), ("Kim and old Bo", "neither")],
)
def test_two_professions_are_one_person(items, phrase, expected):
    [item] = items(f"x,She met Ann or {phrase},Ann,8,Bo,{13 + len(phrase)},She,0,0")
    assert answer(item, (cluster(0, (4, 4 + len(phrase.split()))),)) == expected


def test_wrong_offsets_are_repaired_or_counted(items):
    read = items(
        f"a+pro,{TEXT},Ann Lee,0,Bo,23,She,27,0",
        f"b+pro,{TEXT},Ann Lee,5,Bo,23,She,27,2",
        f"c+pro,{TEXT},Ann King,0,Bo,23,She,27,1",
        f"d+pro,{TEXT},Ann Lee,0,Bo,23,Ze,0,0",
    )
    assert [item.spans for item in read] == [cluster((0, 2), 6, 8)] * 3 + [None]
    [row] = system_rows(read, dict.fromkeys(["a+pro", "b+pro", "c+pro"], (cluster(1, 8),)))
    assert row[:6] == ("¬Pro", "accuracy", 3, 2, 1, pytest.approx(200 / 3))


def test_as_a_spreadsheet_saves_it(items, tmp_path):
    header = ";".join(["Note", *reversed(COLUMNS)]).upper()
    (tmp_path / "saved.csv").write_text(f"{header}\n \nok;0;27;She ;23;Bo;0;Ann\xa0Lee;{TEXT};x\n")
    assert read_items(tmp_path / "saved.csv") == items(f"x,{TEXT},Ann Lee,0,Bo,23,She,27,0")


def test_what_people_answered(items):
    start = f"{TEXT},Ann Lee,0,Bo,23,She,27"
    read = items(f"a,{start},0,0,1,4", f"b,{start},2,3,,", f"c,{start},3")
    assert {row[1]: (row[2], row[5]) for row in human_rows(read)} == {
        "accuracy": (2, 75), "agreement": (1, pytest.approx(100 / 3)), "certainty": (2, 50),
    }  # fmt: skip


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("a,text,A,0", "expected at least 9 cells"),
        (f"a+noun,{TEXT},Ann,0,Bo,23,She,27,0", "unknown condition 'noun'"),
        (f"a,{TEXT},Ann,x,Bo,23,She,27,0", "A-offset is 'x'"),
        (f"a,{TEXT},Ann,0,Bo,23,She,27,0,6", "a judgement is '6'"),
        ('a,"open', "cannot read this row"),
    ],
)
def test_a_wrong_row_is_refused(items, row, message):
    with pytest.raises(InputError, match=f"map.csv:2: {message}"):
        items(row)


def test_the_real_map(public_data):
    read = read_items(public_data / "map/map.csv")
    conditions = [each for own in SELECTIONS.values() for each in own]
    assert Counter(item.condition for item in read) == dict.fromkeys(conditions, 183)
    assert sum(item.repaired for item in read) == 21
    assert sum(item.spans is None for item in read) == 4
