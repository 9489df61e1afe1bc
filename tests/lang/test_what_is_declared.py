"""Pronouns as people write them down, and texts in another language than theirs."""

from pathlib import Path

import pytest
from editing_commands import LINKS, runner, save
from scripted import scripted
from toy import pronoun, write_stories

from diens.errors import InputError
from diens.lang import load_language
from diens.people.declared import sets_said


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    return runner(tmp_path, monkeypatch, capsys)


@pytest.mark.parametrize(
    ("language", "said", "meant"),
    [
        *(("en", each, "they/them/their") for each in ("they/their/them", "Them/They")),
        *(("en", f"they/{each}", "they/them/their") for each in ("theirs/them", "them/themselves")),
        ("en", "he/his/him", "he/him/his"),
        ("en", "xe/xir/xir", "xe/xir/xir"),
        ("en", "she/they/them", "she/her/her they/them/their"),
        ("en", "she/her/they/them", "she/her/her they/them/their"),
        ("en", "she/he/they", "she/her/her he/him/his they/them/their"),
        ("nl", "die/diens/hen", "die/hen/diens"),
        ("nl", "hij/zijn/hem", "hij/hem/zijn"),
        ("nl", "die/die/diens", "die/die/diens"),
        ("nl", "die/hen/hun", "die/hen/hun"),
    ],
)
def test_forms_in_another_order_are_understood(language, said, meant):
    sets = sets_said(said, load_language(language))
    assert " ".join("/".join(each.forms[:3]) for each in sets) == meant


@pytest.mark.parametrize(
    "said",
    ["xe/xyr/xem", "they/them/them", "fae/faers/faer", "fae/faer/faerself", "a/b/c/bself/cs"],
)
def test_or_else_they_are_refused(said):
    with pytest.raises(InputError, match="give the forms in the order subject/object/possessive"):
        sets_said(said, load_language("en"))


@pytest.mark.parametrize("typed", ["’", "'"])
def test_a_form_with_an_apostrophe_is_written_and_found(typed):
    resolver, own = scripted("en", **LINKS), f"zo/zor/zors/zor{typed}s/zorself"
    text = "Sam is a florist. {} says the van is {}."
    before, after = text.format("She", "hers"), text.format("Zo", "zor’s")
    assert resolver.rewrite(before, "Sam", own).text == after.replace("’", typed)
    assert resolver.rewrite(after, f"Sam={own}", "she").text == before


@pytest.mark.parametrize(
    ("text", "pronouns"),
    [
        ("Sam is arts. Hij werkt in het ziekenhuis van Delft.", "they"),
        ("Sam komt. Hij lacht.", "they"),
        ("Sam ist da. Sie lacht.", "they"),
        ("Sam is a doctor, and she works at the hospital.", "die/diens"),
        ("Sam left. She ran.", "die/diens"),
    ],
)
def test_a_text_in_another_language_is_refused(run, text, pronouns):
    save({"a.txt": text})
    language = "en" if pronouns == "they" else "nl"
    for line in (
        f"check a.txt --person Sam={pronouns}",
        f"rewrite a.txt --person Sam --pronouns {pronouns}",
        f"rewrite a.txt --pronouns {pronouns} --language {language}",
    ):
        assert "a.txt: the text seems to be in the language" in run(line, 2)
    with pytest.raises(InputError, match="seems to be in the language"):
        scripted(language).check(text, {"Sam": pronouns})


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Sam won"),
        ("en", "Sam likes ham."),
        ("en", "Sam Hans van der Meer is in."),
        ("nl", "Sam is Head of Customer Success."),
        (
            "nl",
            "This is the abstract of it. " * 80 + "Sam werkt al jaren in het ziekenhuis. " * 400,
        ),
    ],
    ids=range(5),
)
def test_a_few_foreign_words_are_no_other_language(language, text):
    assert scripted(language).check(text, {"Sam": "xe/xem/xyr"}) == []


@pytest.mark.parametrize("rest", ["ga ham ikke boka", "sov"])
def test_a_little_tagged_norwegian_is_not_rewritten_as_dutch(run, rest):
    she = pronoun("Hun", "Case=Nom|Gender=Fem|Number=Sing|Person=3", "a")
    write_stories(Path("a.conllu"), [[[she, *((word, "VERB", "_", "") for word in rest.split())]]])
    assert "not seem to be Dutch" in run("rewrite a.conllu --pronouns die -o b.conllu", 2)


def test_nor_is_a_language_that_has_no_pack(run):
    words = "hat ihm das Buch gestern nicht gegeben"
    she = pronoun("Sie", "Case=Nom|Gender=Fem|Number=Sing|Person=3", "a")
    write_stories(Path("a.conllu"), [[[she, *((word, "VERB", "_", "") for word in words.split())]]])
    assert "in the language 'de'" in run("rewrite a.conllu --pronouns die -o b.conllu", 2)
