import csv
import json
import random

import pytest

from diens.core.clusters import drop_singletons, has_only_pairs
from diens.corpus.preparation import read_documents
from diens.errors import InputError

HEADER = "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL\n"
ROW = (
    'one\t"Hi," said Ann Lee to Bo\'s aunt. She left.'
    "\tShe\t33\tAnn Lee\t11\tTRUE\tBo\t22\tFALSE\t-\n"
)


def texts(document):
    return [[document.text(span) for span in cluster] for cluster in document.clusters]


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")]
)
def test_pairs_keep_their_wrong_answer(tmp_path, encoding, newline):
    (tmp_path / "a.tsv").write_text(HEADER + ROW + "\n", encoding, newline=newline)
    [document] = read_documents([tmp_path / "a.tsv"], "en")
    assert has_only_pairs(document)
    assert texts(drop_singletons(document)) == [["Ann Lee", "She"], ["Bo"]]


@pytest.mark.parametrize(
    ("name", "delimiter", "quoting"),
    [("a.tsv", "\t", csv.QUOTE_MINIMAL), ("a.tsv", "\t", csv.QUOTE_ALL), ("a.CSV", ";", 0)],
)
def test_pairs_as_a_spreadsheet_saves_them(tmp_path, name, delimiter, quoting):
    header, row = (line.strip().split("\t")[::-1] for line in (HEADER.upper(), ROW))
    with (tmp_path / name).open("w", newline="") as file:
        rows = [["My pairs"], header, [""] * 11, row]
        csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(rows)
    [document] = read_documents([tmp_path / name], "en")
    assert (document.name, texts(document)) == ("one", [["Ann Lee", "She"], ["Bo"]])


@pytest.mark.parametrize(
    ("content", "cause"),
    [(HEADER, " is empty"), (HEADER + ROW * 2, "3: the id 'one' is used twice")],
)
def test_each_pair_is_there_once(tmp_path, content, cause):
    (tmp_path / "a.tsv").write_text(content)
    with pytest.raises(InputError, match=f"a.tsv:{cause}"):
        read_documents([tmp_path / "a.tsv"], "en")


@pytest.mark.parametrize(("start", "end"), [(8, 10), (9, 12), (7, 10), (4, 11)])
def test_offsets_that_are_counted_otherwise_are_refused(tmp_path, start, end):
    people = [{"mentions": [[0, 3]], "pronouns": [[start, end, "subject"]]}]
    line = {"id": 1, "text": "Sam zei die kwam", "people": people}
    (tmp_path / "a.jsonl").write_text(json.dumps(line))
    with pytest.raises(InputError, match=f"a.jsonl:1: characters {start} to {end} .* whole word"):
        read_documents([tmp_path / "a.jsonl"], "nl")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\t11\t", "\t12\t", "the text does not have 'Ann Lee' at offset 12"),
        ("TRUE", "maybe", "A-coref"),
        ("\tBo\t22\tFALSE\t-", "", "B"),
    ],
)
def test_a_wrong_pair_names_its_line(tmp_path, old, new, message):
    (tmp_path / "a.tsv").write_text(HEADER + ROW + ROW.replace(old, new).replace("one", "two"))
    with pytest.raises(InputError, match=f"a.tsv:3: {message}"):
        read_documents([tmp_path / "a.tsv"], "en")


@pytest.mark.parametrize("seed", range(10))
def test_people_stay_on_their_characters(tmp_path, seed):
    generator, text, people = random.Random(seed), "", []
    for name in ("Zoë", "Jan de Wit", "Al-Amin"):
        places = []
        for word in (name, "die"):
            text += generator.choice(["\n", " 🎉 ", ",  ", " zei ", ". "])
            places.append([len(text), len(text := text + word)])
        people.append({"mentions": places[:1], "pronouns": [[*places[1], "subject"]]})
    (tmp_path / "a.jsonl").write_text(json.dumps({"id": "a", "text": text, "people": people}))
    [document] = read_documents([tmp_path / "a.jsonl"], "nl")
    assert texts(document) == [["Zoë", "die"], ["Jan de Wit", "die"], ["Al-Amin", "die"]]
    assert [document.words[at] for at in document.pronouns] == ["die"] * 3


def test_a_mention_outside_the_text_is_refused(tmp_path):
    people = [{"mentions": [[9, 12]], "pronouns": []}]
    (tmp_path / "a.jsonl").write_text(
        "\n" + json.dumps({"id": "a", "text": "Sam", "people": people})
    )
    with pytest.raises(InputError, match=r"a.jsonl:2: there is no word from character 9 to 12"):
        read_documents([tmp_path / "a.jsonl"], "nl")


def test_gaps_own_file(public_data):
    documents = read_documents([public_data / "gap/gap-development.tsv"], "en")
    assert len(documents) == 2000
    assert texts(documents[0]) == [["Cheryl Cassidy", "her"], ["Pauline"]]
