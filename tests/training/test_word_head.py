"""What the word head learns from, and the step that bundles a model with it."""

import json
from random import Random

import pytest
from in_process import load, run_all
from studies import Study

from diens import Resolver
from diens.document import Role
from diens.lang import load_language
from diens.model.calibration import PLAIN, Calibration
from diens.model.card import Card
from diens.model.prediction import NAME_CLASSES, PRONOUN_CLASSES
from diens.people.declared import Declarations
from diens.rewrite import mark_pronouns
from diens.study.calibration import bundled, calibration
from diens.study.jobs import jobs_of
from diens.text.prose import Prose
from diens.training import look_alikes
from diens.training.word_labels import word_labels

DUTCH = load_language("nl")


def test_labels(typed):
    document = mark_pronouns(
        typed(
            "[keeper/n Lily/per Fenn/per]a zag [de club/n]c bij [mevrouw/n Oost/per]b",
            "[Zij/subj]a kent [de club/n]c",
        )
    )
    names, pronouns, people = word_labels(document, DUTCH, {}).tolist()
    assert [NAME_CLASSES[each] for each in names[:9]] == [
        "epithet", "first", "further", "other", "other", "other", "other", "title", "first",
    ]  # fmt: skip
    assert {at: PRONOUN_CLASSES[own] for at, own in enumerate(pronouns) if own} == {9: "subject"}
    assert (people[2], people[5]) == (1, 0)


def test_look_alikes_are_no_pronouns(typed, monkeypatch):
    monkeypatch.setattr(look_alikes, "GENITIVES", 1)
    document = mark_pronouns(typed("Wij zien [zijn/poss]a broer/n en [hem/obj]a"))
    found = look_alikes.with_plurals(document, DUTCH, Random(0))
    found = look_alikes.with_genitives(found, [["Koen", "Smid"]], DUTCH, Random(0))
    assert (found.words[0] in ("Ze", "Zij"), found.words[2]) == (True, "Koens")
    assert found.pronouns == {5: Role.OBJECT}


@pytest.fixture(scope="module")
def bundle(tmp_path_factory, tiny_encoder):
    return bundle_of(Study(tmp_path_factory.mktemp("bundle"), tiny_encoder))


def bundle_of(study):
    study.config |= {"any_pronoun": {"finder_epochs": 1}, "word_head": {"words": {"corpus": 3000}}}
    study.config["experiments"] |= {"debiasing": {"methods": ["any"], "modes": "scratch"}}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(study.folder)
        planned = load(study.config, "bundle")
        [name] = bundled(planned)
        run_all(planned, jobs_of(job := calibration(planned, name)))
    return study.folder / job.output


def test_running_text_is_calibrated_on_as_it_is_scored(tmp_path, tiny_encoder, monkeypatch):
    text = "Kop.\n\nSam zoekt zijn jas, zegt hij."
    sam = {"name": "Sam Lee", "mentions": [[6, 9]], "pronouns": [[16, 20, "possessive"]]}
    row = {"id": "a", "text": text, "people": [sam], "unsure": [[31, 34]]}
    (tmp_path / "news.jsonl").write_text(json.dumps(row))
    study, seen = Study(tmp_path, tiny_encoder), []
    study.config["training"]["epochs"] = 1
    study.config["mix"] = {"news": {"source": "news.jsonl", "use": "dev"}}
    monkeypatch.setattr(
        "diens.study.steps.calibration.calibrated", lambda start, dev, _: seen.extend(dev) or start
    )
    bundle_of(study)
    key = seen[0].key
    assert (key.text.text, [*key.names.values()], len(key.unsure)) == (text, ["Sam Lee"], 1)


def test_a_bundle_has_a_head_and_a_calibration_for_its_own_weights(bundle):
    card, fitted = Card.read(bundle), Calibration.read(bundle)
    assert bundle.name == "any-scratch-seed0"
    assert set(card.checksums) == {"model.safetensors", "words.safetensors"}
    assert fitted.fitted_to == card.checksums["model.safetensors"]
    assert fitted.weights["linked"] != PLAIN["linked"]
    trained = bundle.parents[1] / "models" / bundle.name / "model.safetensors"
    assert (bundle / "model.safetensors").stat().st_size < 0.6 * trained.stat().st_size
    text = Prose.of("Sam zoekt zijn jas.", DUTCH)
    [reading] = Resolver.load(bundle).read([text], Declarations())
    assert reading.evidence.words.pronoun.shape == (5, len(PRONOUN_CLASSES))
    assert reading.calibration == fitted
