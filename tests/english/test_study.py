"""An English study, on the sample with a tiny encoder."""

import shutil

import pytest
from studies import TOP, Study, jobs, snakemake

import diens
from diens.errors import InputError
from diens.report.natural import natural_text
from diens.study.loading import read_config
from diens.tagging import models


@pytest.fixture(scope="module")
def study(tmp_path_factory, tiny_encoder):
    study = Study(tmp_path_factory.mktemp("english"), tiny_encoder)
    study.config = {key: study.config[key] for key in ("encoder", "model", "training", "resources")}
    study.config |= {
        "language": "en",
        "any_pronoun": {"finder_epochs": 2},
        "run": ["debiasing", "unseen"],
        "behaviour": {"cases": 1},
        "experiments": {"debiasing": {"methods": ["cda", "any"], "modes": "continual"}},
        "systems": {"silent": {"command": "cp {input} {output}"}},
    }
    study.untrained = study.run("systems"), study.table("gicoref")
    for path in ("tables", "report"):
        shutil.rmtree(study.results / path)
    for path in ("provenance.json", "report.html"):
        (study.results / path).unlink()
    study.run_in_process()
    return study


def test_outside_systems_are_scored_without_training(study):
    output, gicoref = study.untrained
    assert not {"encoder", "train"} & jobs(output).keys()
    assert set(gicoref.model) == {"external-silent", "trivial", "last_name"}
    assert "GICoref and MAP" in output


def test_the_tables(study):
    assert set(study.table("gaps").test_set) == {
        "she",
        "they",
        "unseen",
        "xey",
        "ze",
        "ey",
        "one_they",
        "one_unseen",
    }
    gicoref = study.table("gicoref").query(
        "metric == 'pronoun_recall' and misgendering == 'included'"
    )
    recall = gicoref.set_index(["model", "group"]).value
    assert (recall["trivial", "they"], recall["external-silent", "they"]) == (100, 0)
    assert ("any-continual-seed0", "neopronouns, unseen in training") in recall.index
    on_map = study.table("map")
    assert on_map.groupby("model").condition.nunique().tolist() == [10] * 4
    assert set(on_map.query("model == 'external-silent'").value) == {0}
    assert "forward selection" in natural_text(study.results / "tables")


def test_the_report_is_about_english(study):
    page = (study.results / "report.html").read_text()
    assert all(f'<section id="{name}">' in page for name in ("gicoref", "map", "debiasing"))
    assert "the score for <i>he</i> minus" in page
    assert "Table 7" not in page


def test_its_model_cuts_text_as_english(study):
    resolver = diens.Resolver.load(study.results / "models/cda-continual-they-seed0")
    assert resolver.language == "en"
    text = "Tom's a fisherman. Xe mends xir nets."
    assert resolver.resolve(text, pronouns="xe").text == text
    with pytest.raises(InputError, match="unknown pronoun set 'zem'"):
        resolver.resolve(text, pronouns="zem")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("language: en\nrun: [systems]", "2: run: 'systems' needs a system"),
        ("language: en\nexperiments: {evaluation: {sets: hij}}", "2: .*must include he"),
        ("natural: {map: map}", "1: natural: GICoref and MAP need language: en"),
    ],
)
def test_what_does_not_fit_the_language_is_refused(tmp_path, text, message):
    (tmp_path / "mine.yaml").write_text(text)
    with pytest.raises(InputError, match=f"mine.yaml:{message}"):
        read_config(tmp_path / "mine.yaml")


@pytest.mark.skipif(not models.is_installed("en"), reason="needs the tagger: make tagger")
def test_the_bundled_config_plans_three_models(tmp_path, public_data):
    config = ("--configfile", TOP / "configs/english.yaml", "--config", "corpus={source: sample}")
    planned = jobs(snakemake(tmp_path, "-n", *config, DIENS_DATA=str(public_data)))
    assert (planned["train"], planned["natural_set"]) == (3, 2)
