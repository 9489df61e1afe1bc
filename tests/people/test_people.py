import json
import pickle
import tomllib
from importlib import import_module
from pathlib import Path

import pytest
from scripted import scripted

from diens.errors import InputError
from diens.lang import load_language
from diens.lang.lexicon import lexicon
from diens.model.calibration import Calibration
from diens.people.confidence import Features, weighed
from diens.people.declared import sets_said
from diens.text.prose import Prose


def outline(found):
    return {each.name: [pronoun.text for pronoun in each.pronouns] for each in found.people}


def test_people_have_names_roles_sets_and_chances():
    text = "Sam Lee met Kim. She lent them her pen. Lee thanked her."
    resolver = scripted("en", she={"Lee": 0.7, "Kim": 0.2}, them="Kim", her="She")
    found = resolver.resolve(text)
    sam, kim = found.people
    assert (sam.name, sam.sets, kim.name, kim.sets) == ("Sam Lee", ("she",), "Kim", ("they",))
    assert [each.text for each in sam.mentions] == ["Sam Lee", "She", "her", "Lee", "her"]
    assert [each.role for each in sam.pronouns] == ["subject", "possessive", "object"]
    chances = [each.confidence for each in sam.pronouns]
    assert chances == pytest.approx([0.7, 0.7 * 0.99, 0.7 * 0.99], abs=0.002)
    assert [found.person_at(at) for at in (17, 19, 20, 26, 99)] == [sam, sam, None, kim, None]
    assert json.loads(json.dumps(found.as_dict()))["people"][1]["pronouns"] == [
        {"start": 26, "end": 30, "text": "them", "role": "object", "confidence": 0.989}
    ]
    assert found.with_names() == pickle.loads(pickle.dumps(found)).with_names()


def test_a_wrong_link_between_two_names_does_not_make_them_one_person():
    found = scripted("en", Kim="Sam", he="Sam", she="Kim").resolve("Sam met Kim. He left. She too.")
    assert outline(found) == {"Sam": ["He"], "Kim": ["She"]}


def test_things_and_relatives_are_no_people():
    assert not scripted("en", they="keys").resolve("I lost my keys. They are gone.").people
    assert not scripted("nl", die="fiets").resolve("Ik zoek mijn fiets. Die is weg.").people
    found = scripted("nl", die="Sam").resolve("Ik zag Sam, die lachte. Die had haast.")
    assert outline(found) == {"Sam": ["Die"]}


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "Sam ran. She has her bag and hers.", "Sam ran. Sam has Sam's bag and Sam's."),
        ("en", "Sam is in. They are sure they have.", "Sam is in. Sam is sure Sam has."),
        ("en", "Sam (she/her) hurt herself. I saw her.", "Sam (she/her) hurt herself. I saw Sam."),
        ("nl", "Sam zoekt diens jas,\r\n zei-ie.", "Sam zoekt Sams jas,\r\n zei Sam."),
    ],
)  # fmt: skip
def test_names_in_the_place_of_pronouns(language, text, expected):
    forms = ["she", "her", "hers", "herself", "they", "diens", "-ie"]
    assert scripted(language, **dict.fromkeys(forms, "Sam")).resolve(text).with_names() == expected


def test_dutch_genitives():
    names = ["Anna", "Anne", "Kees", "Max", "René", "Otto", "Maurice", "Kai", "Roy", "Betty"]
    assert " ".join(map(lexicon(load_language("nl")).genitive, names)) == (
        "Anna's Annes Kees' Max' Renés Otto's Maurice' Kais Roys Betty's"
    )


def test_a_declaration_is_evidence_and_no_law():
    resolver = scripted("en", she={"Sam": 0.6, "Kim": 0.35})
    declared = {"Sam": "they/them", "Kim": "she/her"}
    assert outline(resolver.resolve("Sam met Kim. She left.")) == {"Sam": ["She"]}
    found = resolver.resolve("Sam met Kim. She left.", pronouns=declared)
    assert outline(found) == {"Sam": [], "Kim": ["She"]}
    assert [each.text for each in found.clusters[0]] == ["Kim", "She"]
    assert outline(resolver.resolve("Sam came. She left.", pronouns=declared)) == {"Sam": ["She"]}


@pytest.mark.parametrize(
    ("language", "said", "names"),
    [
        ("nl", "die/diens", ["die"]),
        ("nl", "Hen / Hun", ["hen"]),
        ("nl", "ze/haar", ["zij"]),
        ("en", "They/Them", ["they"]),
        ("en", "she/her/hers", ["she"]),
        ("en", "ze/zir", ["zir"]),
        ("en", "she/they", ["she", "they"]),
        ("en", "fae/faer/faer", ["fae/faer/faer"]),
    ],
)
def test_sets_as_people_say_them(language, said, names):
    assert [each.name for each in sets_said(said, load_language(language))] == names


def test_a_chat_has_speakers_and_no_sentence_across_turns():
    text = "Lisa: ik kom\n[10:02] Tom: ik zie jou\nLisa: ik weet het"
    document = Prose.of(text, load_language("nl")).text.document
    assert [document.text(each).split()[-1] for each in document.sentences] == ["kom", "jou", "het"]
    found = scripted("nl", ik="ik").resolve(text)  # a model that takes all for one
    assert [[each.start for each in cluster] for cluster in found] == [
        [0, 6, 33, 37, 43],
        [21, 26],
    ]
    assert [each.name for each in found.people] == ["Lisa", "Tom"]
    assert not scripted("nl").resolve("Datum: 3 mei\nOnderwerp: wat ik wil").people


def test_words_speakers_and_singletons():
    resolver, sentences = (
        scripted("en", he="Tom", it="Rome"),
        [["I", "saw", "Tom"], [], ["I", "like", "Rome"]],
    )
    found = resolver.resolve_words(
        [*sentences, ["He", "saw", "me"]], speakers=["Al", "", "Bo", "Al"]
    )
    assert found.clusters == (((0, 1, "I"), (8, 9, "me")), ((2, 3, "Tom"), (6, 7, "He")))
    assert outline(found) == {"Al": [], "Tom": ["He"], "Bo": []}
    alone = resolver.resolve_words(sentences, singletons=True)
    assert alone.clusters == (((2, 3, "Tom"),), ((5, 6, "Rome"),))
    with pytest.raises(TypeError, match="list of words"):
        resolver.resolve_words(["I", "saw"])
    with pytest.raises(InputError, match="3 sentences, and 1 speakers"):
        resolver.resolve_words(sentences, speakers=["Al"])


def test_another_language_gets_one_warning(caplog):
    resolver = scripted("nl")
    resolver.resolve("Sam zoekt diens fiets. Die heeft haast.")
    assert not caplog.messages
    resolver.resolve_all(["Sam has lost their keys, and they are late."] * 2)
    [message] = caplog.messages
    assert "language 'en', but is read as Dutch" in message


def test_candidates_share_one_softmax_and_a_damaged_calibration_is_refused(tmp_path):
    path = tmp_path / "calibration.json"
    path.write_text('{"format_version": 2, "weights": {"linked": 0.5, "named": -1}}')
    candidates = {"a": Features(linked=4, named=1), "b": Features(same_set=9)}
    expected = {"a": 0.73106, "b": 0.26894}  # e / (e + 1)
    assert weighed(candidates, Calibration.read(tmp_path)) == pytest.approx(expected, abs=1e-5)
    path.write_text("{")
    with pytest.raises(InputError, match=r"calibration\.json: damaged"):
        Calibration.read(tmp_path)


def test_the_spacy_component(monkeypatch):
    spacy = pytest.importorskip("spacy", reason="needs spaCy: run `make tagger`")
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    import_module(project["entry-points"]["spacy_factories"]["diens"].partition(":")[0])
    monkeypatch.setattr("diens.Resolver.load", lambda model, **_: scripted(model, she="Sam"))
    nlp = spacy.blank("en")
    nlp.add_pipe("diens", config={"pronouns": {"Sam": "she/her"}})
    first, second = nlp.pipe(["Sam is in. She's early.", "It rains."])
    stored = spacy.tokens.Doc(nlp.vocab).from_bytes(first.to_bytes())
    assert [span.text for span in stored.spans["coref_clusters_1"]] == ["Sam", "She"]
    assert (stored._.people[0]["name"], dict(second.spans)) == ("Sam", {})
