"""The resolver that comes with diens, with its real weights."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from diens import Resolver
from diens.cli import main
from diens.errors import InputError
from diens.evaluation.resolving import Yardstick
from diens.evaluation.texts import read_texts
from diens.lang import load_language
from diens.model.calibration import Calibration
from diens.model.card import Card
from diens.model.hub import BUNDLED, model_folder
from diens.people.findings import edits_of
from diens.resolver.marking import with_people
from diens.tagging import models
from diens.text.inputs import opened
from diens.text.markdown import Markdown

TESTS = Path(__file__).parents[1]
SIZES = {"": 43, "-large": 43}  # with how many of the 47 cases must hold
# Gender gives no help, and the last name before each pronoun is the wrong one.
TEXTS = {
    "nl": (
        "Noor werkt sinds mei als arts in de praktijk van Lotte. {} woont in Delft en "
        "gaat elke dag met de trein naar {} werk."
    ),
    "en": (
        "Noor has worked as a doctor in the practice of Lotte since May. {} moved to Delft and "
        "took the train to {} work every day."
    ),
}


@pytest.fixture(scope="module")
def bundled():
    sizes = cache(lambda size: Resolver.load(f"en{size}"))
    return lambda name: sizes(name[2:]).in_language(load_language(name[:2]))


@pytest.mark.parametrize(
    ("language", "subject", "possessive"),
    [
        ("nl", "Ze", "haar"),
        ("nl", "Die", "diens"),
        ("nl", "Hen", "hun"),
        ("nl", "Xe", "xeer"),
        ("en", "She", "her"),
        ("en", "They", "their"),
        ("en", "Xe", "xyr"),
    ],
)
def test_any_pronoun_goes_to_the_right_person(bundled, language, subject, possessive):
    found = bundled(language).resolve(TEXTS[language].format(subject, possessive))
    assert ["Noor", subject, possessive] in [[each.text for each in own] for own in found]


def test_without_the_finder_a_new_pronoun_can_be_declared(tmp_path, capsys):
    story = tmp_path / "story.txt"
    story.write_text(TEXTS["nl"].format("Xe", "xeer"))
    assert main(["predict", "nl", str(story), "--no-finder", "--pronouns", "xe/xem/xeer"]) == 0
    assert "Noor [0:4], Xe [56:58], xeer [" in capsys.readouterr().out


@pytest.mark.parametrize("size", SIZES)
def test_it_is_small_whole_and_pinned_and_saw_no_test_data(size):
    folder = model_folder(f"en{size}")
    card = Card.read(folder)
    assert sum(file.stat().st_size for file in folder.iterdir()) < 25e6
    assert set(card.checksums) == {file.name for file in folder.glob("*.safetensors")}
    card.verify(folder)
    assert card.encoder.name == f"FacebookAI/xlm-roberta{size or '-base'}"
    assert len(card.encoder.revision) == 40
    open_to_training = {"openboek", "written", "litbank", "gum", "gap", "alpino", "winogrande"}
    assert set(card.corpora) <= open_to_training
    assert Calibration.read(folder).fitted_to == card.checksums["model.safetensors"]


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        (", die met pensioen ging.", ", die met pensioen ging."),
        (", die Kim nog kende.", ", die Kim nog kende."),
        (", die me had gebeld.", ", die me had gebeld."),
        (", die 60 werd.", ", die 60 werd."),
        (", omdat die met pensioen ging.", ", omdat Sam met pensioen ging."),
        (". Die gaat met pensioen.", ". Sam gaat met pensioen."),
    ],
)
def test_a_relative_far_from_its_noun_is_no_pronoun(bundled, rest, expected):
    opening = "Ik volg Sam sinds mei op"
    assert bundled("nl").resolve(opening + rest).with_names() == opening + expected


@pytest.mark.parametrize("language", ["nl", "en"])
def test_its_score_on_news_has_a_floor(bundled, public_data, language):
    pack = load_language(language)
    texts = read_texts(f"{language}-news", pack)[::4]
    [row] = Yardstick(bundled(language), texts, pack).rows(())
    assert row["pronouns"] > 70
    assert row["shown_name"] >= max(85, row["last_name"] + 5)


THINGS = {  # each text's one pronoun is for what stands before the bar
    "en": [
        "Acme Corp| reported a loss on Monday. It blamed the dollar.",
        "Acme Corp| opened a plant in Leeds. It employs 300 people.",
        "The council| approved the plan. It will meet again in May.",
        "Siemens| bought a rival last year. Its profits have doubled since.",
        "The bridge| was closed on Monday. It will reopen in June.",
        "Greenpeace| criticised the deal, and said it would go to court.",
        "The university| raised its fees.",
        "Norway| found oil in 1969. It is now among the richest countries.",
        "The bank| said it had cut 200 jobs.",
        "I bought a laptop|. It was broken.",
    ],
    "nl": [
        "Yibbi Okafor kocht een tafel|. Hij is van eiken.",
        "Sanne kocht een fiets|. Hij is rood.",
        "Piet heeft een nieuwe auto|. Hij rijdt op stroom en is blauw geverfd.",
        "De trein| was te laat. Hij stond stil bij Utrecht, zegt Anna.",
        "Lisa zocht een sleutel|. Hij lag onder de mat.",
        "Karin las de brief|. Hij was in het Frans geschreven.",
        "De regering| zegt dat ze geen geld heeft. Mark Smit is boos.",
        "Eva zette de computer| aan. Hij startte niet op.",
    ],
}


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("language", THINGS)
def test_most_things_are_linked_and_are_no_people(bundled, language, size):
    wrong = []
    for text in THINGS[language]:
        found, end = bundled(language + size).resolve(text.replace("|", "")), text.index("|")
        if found.people or not any(own[0].end == end for own in found):
            wrong.append(text)
    assert len(wrong) < len(THINGS[language]) / 2, wrong


def outcome(resolver, case):
    text = Markdown(case["text"]) if case.get("suffix") else case["text"]
    if case["job"] == "with_names":
        return resolver.resolve(text).with_names()
    if case["job"] == "check":
        return [each.text for each in resolver.check(text, {case["person"]: case["pronouns"]})]
    if case["job"] == "rewrite_person":
        return resolver.rewrite(text, case["person"], case["pronouns"]).text
    clusters = [[[start, end] for start, end, _ in each] for each in resolver.resolve(text)]
    return next((case["expected"] for own in clusters if all(map(own.count, case["expected"]))), [])


@pytest.mark.parametrize(("size", "floor"), SIZES.items())
def test_small_inputs_of_each_kind_that_went_wrong(bundled, size, floor):
    lines = (TESTS / "people/cases.jsonl").read_text("utf-8").splitlines()
    wrong = [
        case["text"]
        for case in map(json.loads, lines)
        if outcome(bundled(case["language"] + size), case) != case["expected"]
    ]
    assert len(lines) - len(wrong) >= floor, wrong


def test_a_folder_goes_before_a_language_code(tmp_path, monkeypatch, fitted_model):
    monkeypatch.chdir(tmp_path)
    Path("en").symlink_to(fitted_model)
    assert (model_folder("en").resolve(), model_folder("nl")) == (fitted_model, BUNDLED)


def test_the_code_and_the_language_must_agree():
    with pytest.raises(InputError, match="the model 'nl' is not for the language 'en'"):
        Resolver.load("nl", language="en")


def test_offline_it_says_what_is_missing(tmp_path):
    (tmp_path / "story.txt").write_text("Sam lacht.")
    offline = {"HF_HUB_CACHE": str(tmp_path / "empty"), "HF_HUB_OFFLINE": "1"}
    done = subprocess.run(
        [sys.executable, "-m", "diens", "predict", "nl", tmp_path / "story.txt"],
        env=os.environ | offline,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2
    assert "FacebookAI/xlm-roberta-base" in done.stderr
    assert "run `diens export` on a machine that can" in done.stderr


def test_rewriting_plain_text_leaves_things_and_finds_names(tmp_path, capsys):
    if not models.is_installed("nl"):
        pytest.skip("needs the tagger: make tagger")
    story = tmp_path / "story.txt"
    story.write_text("Yibbi Okafor las de brief. Hij was getypt. Okafor zegt dat ze blij is.")
    assert main(["rewrite", str(story), "--pronouns", "die"]) == 0
    expected = "ANON_0 ANON_1 las de brief. Hij was getypt. ANON_1 zegt dat die blij is."
    assert capsys.readouterr().out == expected


def test_a_verb_that_was_tagged_as_a_pronoun_is_not_rewritten(typed):
    tagged = typed("Miljoenen mensen zijn/poss gevlucht .", "[Sam/per]s zoekt [zijn/poss]s fiets .")
    assert list(tagged.pronouns) == [2, 7]
    [document] = with_people([tagged], load_language("nl"))
    assert list(document.pronouns) == [7]


@pytest.mark.parametrize(
    "key", sorted((TESTS / "people/documents").glob("*.json")), ids=lambda p: p.stem
)
def test_an_editors_document_is_corrected_and_what_is_left_is_listed(bundled, key):
    given, path = json.loads(key.read_bytes()), key.with_suffix("")
    source, resolver = opened(path.read_bytes(), path), bundled(f"{path.name[:2]}-large")
    asked = given["person"], given["pronouns"]
    [found] = resolver.rewrite_all([source], *asked, everything=True, rename=given["rename"])
    wanted = [range(each["start"], each["end"]) for each in given["edits"]]
    made, listed = edits_of(found.changed), edits_of(found.left)
    assert all(any(edit.start in each for each in wanted) for edit in made)
    assert all(any(edit.start in each for edit in (*made, *listed)) for each in wanted)
    assert len(made) >= 0.6 * len(wanted)
