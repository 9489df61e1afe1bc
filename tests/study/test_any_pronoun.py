"""The any-pronoun method in a study, with a tiny encoder."""

import pandas as pd
import pytest
from in_process import load, whole
from studies import Study, jobs

from diens.formats import read_corpus
from diens.model.card import Card
from diens.report.text import headline

ANY = "any-continual-seed0"


@pytest.fixture(scope="module")
def study(tmp_path_factory, tiny_encoder):
    study = Study(tmp_path_factory.mktemp("any"), tiny_encoder)
    study.config["any_pronoun"] = {"finder_epochs": 2}
    study.config["experiments"] |= {
        "debiasing": {"methods": ["cda", "any"], "modes": "continual"},
        "unseen": {"detail": True},
    }
    study.run_in_process("debiasing", "unseen")
    return study


def test_it_is_in_the_tables(study):
    rows = study.table("scores").query(f"model == '{ANY}'")
    assert set(zip(rows.method, rows["mode"], strict=True)) == {("any", "continual")}
    assert set(rows.test_set) == {
        "regular", "hij", "zij", "hen", "die", "unseen", "unseen_named", "mixed", "typos",
        "declared", "dee", "dij", "nij", "vij", "zhij", "zem",
        "one_keep", "one_hen", "one_die", "one_unseen",
    }  # fmt: skip
    assert "| any-pronoun, continual" in headline(["debiasing"], study.results / "tables")
    assert not {"typos", "unseen_named"} & set(study.table("gaps").test_set)
    assert Card.read(study.results / "models" / ANY).any_pronoun.fresh_draw


def test_singletons_are_dropped(study):
    def smallest(name):
        return min(len(c) for d in read_corpus(study.results / name) for c in d.clusters)

    assert smallest("sets/train/hen+die.parquet") == 2
    assert smallest("sets/dev/any.parquet") == smallest("sets/test/mixed.parquet") == 2
    assert jobs(study.run("-n", "low_resource"))["subset"] == 2


def test_the_report_compares_it_and_counts_its_price(study):
    page = (study.results / "report.html").read_text()
    assert all(f'<section id="{name}">' in page for name in ("contrasts", "price"))
    scores = study.table("scores").query("metric == 'pronoun_score' and test_set == 'die'")
    by_method = scores.set_index("method").value
    contrasts = pd.read_csv(study.results / "report/contrasts-pronoun_score.csv")
    row = contrasts.set_index(["label", "test_set"]).loc[
        "any-pronoun, continual minus CDA, continual", "die"
    ]
    assert row.points == pytest.approx(by_method["any"] - by_method["cda"])
    assert pd.isna(row.low)  # the passages are too few
    assert {"rare word", "typing error"} <= set(study.table("confusions").kind)


def test_its_settings_train_no_other_model_again(study, monkeypatch):
    monkeypatch.chdir(study.folder)
    before, after = (
        whole(load(study.config | change, "other", ["debiasing"]))
        for change in ({}, {"any_pronoun": {"finder_epochs": 2, "decoys": 0.1}})
    )
    changed = [output for output, job in after.items() if job.stamp != before[output].stamp]
    made = [output for output in changed if "/models/" in output or "/sets/" in output]
    assert made == [f"results/other/models/{ANY}"]
