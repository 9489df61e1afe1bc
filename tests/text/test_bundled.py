"""The resolver that comes with diens, with its real weights."""

import os
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from diens import Resolver
from diens.cli import main
from diens.errors import InputError
from diens.model.calibration import Calibration
from diens.model.card import Card
from diens.model.hub import BUNDLED, model_folder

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
    return cache(Resolver.load)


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


def test_it_is_small_whole_and_pinned_and_saw_no_test_data():
    card = Card.read(BUNDLED)
    assert sum(file.stat().st_size for file in BUNDLED.iterdir()) < 25e6
    assert set(card.checksums) == {file.name for file in BUNDLED.glob("*.safetensors")}
    card.verify(BUNDLED)
    assert (card.encoder.name, len(card.encoder.revision)) == ("FacebookAI/xlm-roberta-base", 40)
    assert set(card.corpora) == {"openboek", "written", "litbank", "gum", "gap", "alpino"}


def test_its_calibration_was_fitted_to_these_weights():
    assert Calibration.read(BUNDLED).fitted_to == Card.read(BUNDLED).checksums["model.safetensors"]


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
