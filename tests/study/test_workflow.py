"""The whole DAG, through Snakemake, on the sample with a tiny encoder."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
import yaml

from diens.formats import read_corpus
from diens.metrics import score
from diens.model.card import Card
from diens.study.config import EXPERIMENTS
from diens.study.predictions import read_predictions

TOP = Path(__file__).parents[2]
CDA = "cda-continual-hen+die-seed0"
SUBSETS = [f"cda-continual-hen+die-4docs-part{partition}-seed0" for partition in (0, 1)]


def snakemake(folder, *arguments, status=0, **environment):
    command = [
        sys.executable,
        "-m",
        "snakemake",
        "-s",
        TOP / "Snakefile",
        "--cores",
        "2",
        *arguments,
    ]
    done = subprocess.run(
        command, cwd=folder, capture_output=True, text=True, env=os.environ | environment
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def jobs(output):
    table = output.partition("Job stats:")[2].partition("total")[0]
    return {rule: int(count) for rule, count in re.findall(r"^(\w+) +(\d+)$", table, re.M)}


class Study:
    def __init__(self, folder, encoder):
        self.folder = folder
        self.results = folder / "results" / "tiny"
        self.config = {
            "corpus": {"source": str(TOP / "resources/sample/n*.inline")},
            "encoder": str(encoder),
            "rewriting": {"pronoun_sets": {"xe": "xe/xem/xeer"}},
            "model": {"hidden_size": 32},
            "training": {
                "epochs": 6,
                "continual_epochs": 1,
                "learning_rate": 0.005,
                "precision": "fp32",
            },
            "experiments": {
                "low_resource": {"fractions": [1, "20%"], "partitions": 2},
                "neopronouns": {"sets": "xe", "fractions": "1%", "partitions": 1},
            },
            "resources": {"threads": 1},
        }

    def run(self, *arguments, status=0, **changes):
        (self.folder / "tiny.yaml").write_text(yaml.safe_dump(self.config | changes))
        return snakemake(self.folder, *arguments, "--configfile", "tiny.yaml", status=status)

    def table(self, name):
        return pd.read_parquet(self.results / "tables" / f"{name}.parquet")


@pytest.fixture(scope="module")
def study(tmp_path_factory, tiny_encoder):
    """First one experiment, then all."""
    study = Study(tmp_path_factory.mktemp("a user's study"), tiny_encoder)
    study.first_output = study.run("evaluation")
    study.output = study.run()
    return study


def test_each_model_is_trained_once(study):
    assert (jobs(study.first_output)["train"], jobs(study.output)["train"]) == (1, 7)
    assert set(study.table("scores").model) == {
        "trivial", "none-seed0", "cda-scratch-hen+die-seed0", "delex-scratch-seed0", CDA,
        "delex-continual-seed0", *SUBSETS, "cda-continual-xe-1docs-part0-seed0",
    }  # fmt: skip
    card = Card.read(study.results / "models" / SUBSETS[0])
    assert (card.continual, card.train_documents, len(card.epochs)) == (True, 4, 1)
    assert "epoch 6: loss" in (study.results / "logs/train/none-seed0.log").read_text()


def test_the_long_table(study):
    scores = study.table("scores")
    assert " ".join(scores.columns) == (
        "model encoder method mode variant pronouns fraction train_docs partition seed "
        "split test_set metric value"
    )
    assert not scores.duplicated(["model", "split", "test_set", "metric"]).any()
    assert scores.value.between(0, 100).all()
    subset = scores[scores.model == SUBSETS[1]].iloc[0]
    assert subset.iloc[2:10].tolist() == ["cda", "continual", "", "hen+die", 0.2, 4, 1, 0]
    assert (
        scores.query("method == 'trivial' and metric == 'strict_pronoun_score'").value == 0
    ).all()


def test_a_figure_can_be_traced_to_predictions_and_pronouns(study):
    where = f"model == '{CDA}' and test_set == 'die'"
    values = study.table("scores").query(where).set_index("metric").value
    key = read_corpus(study.results / "sets/test/die.parquet")
    stored = read_predictions(study.results / f"predictions/{CDA}.parquet")
    again = score(
        key, [replace(d, clusters=stored["test", "die", d.name, 0].clusters) for d in key]
    )
    assert 0 < again.lea.f1 == values["lea_f1"]
    pronouns = study.table("pronouns").query(where)
    assert set(pronouns.pronoun.str.lower()) == {"die", "hen", "diens"}
    assert 100 * pronouns.correct.mean() == pytest.approx(values["pronoun_score"])
    hij = (
        study.table("scores")
        .query(f"model == '{CDA}' and test_set == 'hij'")
        .set_index("metric")
        .value
    )
    for row in study.table("gaps").query(where).itertuples():
        assert row.low <= row.gap == pytest.approx(hij[row.metric] - values[row.metric])


def test_summaries_and_the_headline(study):
    assert all(len(study.table(experiment)) for experiment in EXPERIMENTS)
    where = "train_docs == 4 and test_set == 'hen' and metric == 'lea_f1'"
    first, second = study.table("scores").query(where).value
    (row,) = study.table("low_resource").query(where).itertuples()
    assert (row.mean, row.std) == pytest.approx(
        ((first + second) / 2, abs(first - second) / 2**0.5)
    )
    assert "| CDA, continual" in study.output
    assert "results/tiny/tables" in study.output.partition("The results are in")[2]


def test_the_sets_hold_what_their_names_say(study):
    def forms(document):
        return {document.words[position].lower() for position in document.pronouns}

    subset = read_corpus(study.results / "subsets/hen+die-4docs-part0.parquet")
    assert [forms(document) <= {"hen", "hun"} for document in subset] == [True, False] * 2
    assert forms(read_corpus(study.results / "sets/dev/xe.parquet")[0]) <= {"xe", "xem", "xeer"}
    names = [
        {d.name for d in read_corpus(study.results / f"sets/{s}/regular.parquet")}
        for s in ("train", "dev", "test")
    ]
    assert sum(map(len, names)) == len(set.union(*names)) == 30
    test_sets = [read_corpus(path) for path in (study.results / "sets/test").glob("*.parquet")]
    assert len({tuple(word for d in each for word in d.words) for each in test_sets}) == 14
    (clusters,) = {tuple(c for d in each for c in d.clusters) for each in test_sets}
    assert min(map(len, clusters)) == 2


def test_only_what_changed_runs_again(study):
    assert "Nothing to be done" in study.run("-n")
    assert "Nothing to be done" in study.run("-n", "unseen", resources={"threads": 2})
    longer = {"training": study.config["training"] | {"continual_epochs": 2}}
    assert jobs(study.run("-n", **longer)) == {
        "train": 5, "predict": 5, "score": 5, "aggregate": 1, "summarise": 5, "all": 1,
    }  # fmt: skip
    assert "train" not in jobs(study.run("-n", "evaluation", **longer))


def test_results_without_snakemakes_records_are_not_mixed_with_other_settings(study, tmp_path):
    copy = Study(tmp_path, study.config["encoder"])
    shutil.copytree(study.results, copy.results)
    assert "made with another split" in copy.run("-n", status=2, split={"seed": 1})
    assert "train" not in jobs(copy.run("-n"))


def test_a_corpus_counts_as_changed_by_its_content_not_its_date(tmp_path):
    corpus = Path(shutil.copy(TOP / "resources/sample/news.inline", tmp_path))
    (tmp_path / "own.yaml").write_text("corpus: {source: news.inline}")
    arguments = ("import_corpus", "--configfile", "own.yaml")
    snakemake(tmp_path, *arguments)
    corpus.touch()
    assert jobs(snakemake(tmp_path, "-n", *arguments)) == {}
    corpus.write_text(corpus.read_text().partition("# document: news-30")[0])
    os.utime(corpus, (1e9, 1e9))
    assert jobs(snakemake(tmp_path, "-n", *arguments)) == {"import_corpus": 1}


def test_a_misspelt_key_stops_the_run(study):
    output = study.run("-n", status=2, encodr="x")
    assert re.search(r"tiny.yaml:\d+: encodr: unknown key; the nearest is 'encoder'", output)
    assert "Traceback" not in output


def test_the_default_study(tmp_path):
    assert jobs(snakemake(tmp_path, "-n"))["train"] == 5 + 3 * 2 + 2 * 3 * 2


def test_openboek_trains_two_models_and_takes_no_key_from_the_sample(tmp_path, public_data):
    config = ("--configfile", TOP / "configs/openboek.yaml")
    output = snakemake(tmp_path, "-n", *config, DIENS_DATA=str(public_data))
    assert jobs(output)["train"] == 2
    assert "results/openboek/" in output
    assert (
        jobs(snakemake(tmp_path, "-n", "low_resource", *config, DIENS_DATA=str(public_data)))[
            "subset"
        ]
        == 15
    )


def test_jobs_are_capped_by_memory_and_gpus(tmp_path, tiny_encoder):
    (tmp_path / "nvidia-smi").write_text("#!/bin/sh\necho 'GPU 0: stand-in'\n")
    (tmp_path / "nvidia-smi").chmod(0o755)
    (tmp_path / "capped.yaml").write_text(f"encoder: {tiny_encoder}")
    machine = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}", "CUDA_VISIBLE_DEVICES": "0"}
    config = ("--configfile", "capped.yaml")
    output = snakemake(tmp_path, "encoder", *config, **machine)
    assert re.search(r"Provided resources: (?=.*mem_mb\D+\d+)(?=.*gpu\D+1\b)", output)
    planned = snakemake(tmp_path, "-n", "evaluation", *config, **machine).partition("rule train:")[
        2
    ]
    assert re.search(r"resources: (?=.*mem_mb=1\d\d\d\b)(?=.*gpu=1)", planned)
    output = snakemake(tmp_path, "encoder", "-f", *config, "--resources", "mem_mb=1234")
    assert re.search(r"Provided resources: mem_mb\D+1234\b", output)


def test_a_summary_does_not_outlive_its_scores(study):
    """Last, because it changes the study."""
    longer = {"training": study.config["training"] | {"continual_epochs": 2}}
    study.run("evaluation", **longer)
    assert set(study.table("scores").method) == {"trivial", "none", "cda", "delex"}
    assert set(study.table("scores")["mode"]) == {"scratch"}
    assert [path.name for path in (study.results / "tables").glob("*.md")] == ["evaluation.md"]
