"""The Arabic branch through Snakemake, on its sample with a tiny encoder; then its model in use."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest
from studies import TOP, jobs, snakemake

from diens.arabic.corpus import read_sample, write_outputs, write_split
from diens.cli import main


def run(folder, *arguments, **given):
    return snakemake(folder, *arguments, "--configfile", "own.yaml", **given)


@pytest.fixture(scope="module")
def folder(tmp_path_factory, tiny_encoder):
    """The sample as a user's copy of the corpus, with a blind set and a rival that is perfect."""
    folder = tmp_path_factory.mktemp("arabic")
    for split in ("train", "dev", "test"):
        write_split(read_sample(split), folder / "apgc", split)
    write_split(read_sample("train"), folder / "apgc", "secret")
    write_outputs(read_sample("dev").targets, folder / "rival")
    config = {
        "language": "ar",
        "corpus": {"folder": "apgc", "blind": "secret"},
        "encoder": str(tiny_encoder),
        "model": {"hidden_size": 64, "dropout": 0},
        "training": {"epochs": 40, "learning_rate": 0.02, "precision": "fp32"},
        "systems": {"rival": {"dev": "rival"}},
        "resources": {"threads": 1, "memory_mb": 1000},
    }
    (folder / "own.yaml").write_text(json.dumps(config))
    assert "| rival (outside)" in run(folder)
    return folder


def test_the_scores(folder, capsys):
    results = folder / "results/own"
    scores = pd.read_parquet(results / "tables/scores.parquet")
    f05 = scores.query("target == 'all' and punctuation == 'kept' and metric == 'f05'")
    f05 = f05.set_index(["split", "system"]).value
    assert f05["dev", "rival (outside)"] == 100
    assert f05["dev", "do-nothing"] == f05["test", "do-nothing"] == 0
    assert f05["blind", "rewriter"] > 80  # these are its training sentences
    assert f05["dev", "gold-labels+table+rules"] > f05["dev", "word-list"] > 0
    arguments = [folder / "apgc", results / "outputs/test/rewriter", "--split", "test", "--json"]
    assert main(["score-rewrite", *map(str, arguments)]) == 0
    assert json.loads(capsys.readouterr().out)["f05"] == f05["test", "rewriter"]
    page = (results / "report.html").read_text("utf-8")
    assert f"F0.5 {f05['test', 'rewriter']:.2f} on the test set" in page
    assert "Cairo Team" in page
    assert (results / "report/statistics-1.csv").exists()


def test_only_what_changed_runs_again(folder, tmp_path):
    folder = shutil.copytree(folder, tmp_path / "copy")
    assert jobs(run(folder, "-n")) == {}
    (folder / "rival/arin.to.FF").write_text("other\n" * 20)
    assert jobs(run(folder, "-n")) == {"score": 1, "aggregate": 1, "write_report": 1, "all": 1}


def test_the_bundled_config_with_and_without_the_corpus(tmp_path):
    config = ("--configfile", TOP / "configs/arabic.yaml")
    assert "name your copy in corpus.folder" in snakemake(
        tmp_path, *config, status=2, DIENS_DATA=""
    )
    output = snakemake(tmp_path, *config, status=2, DIENS_DATA=str(tmp_path))
    assert "apgc/train.arin.tokens: is missing" in output
    snakemake(tmp_path, "statistics", *config, "--config", "corpus={source: sample}")
    counts = pd.read_parquet(tmp_path / "results/arabic/tables/statistics.parquet")
    assert counts.query("split == 'dev' and unit == 'sentences'")["count"].iloc[0] == 20


def test_rewriting_plain_text(folder, tmp_path, monkeypatch, capsys, fitted_model):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("diens.arabic.rewriter.THRESHOLD", 0.5)  # a tiny model is seldom sure
    assert main(["export", str(folder / "results/own/model"), "-o", "model"]) == 0
    Path("in.txt").write_bytes("أنا سَعِيدٌ بهذه  الزيارة.\r\nهل تريدين كوبا من الشاي؟".encode())
    command = "rewrite in.txt --language ar --model model --speaker f --listener M"
    assert main(f"{command} -o out.txt".split()) == 0
    assert Path("out.txt").read_bytes().decode() == (
        "أنا سَعِيدَةٌ بهذه  الزيارة.\r\nهل تريد كوبا من الشاي؟"
    )
    for wrong, message in {
        f"{command} -o in.txt": "would be overwritten",
        f"{command} -o out.conll": "from and to plain text",
        f"{command} --pronouns die": "--pronouns does not go with --language ar",
        "rewrite in.txt --language ar --model model": "--speaker is required with",
        "rewrite in.txt": "--pronouns is required with",
        command.replace("model model", f"model {fitted_model}"): "is for coreference, not for",
        "predict model in.txt": "is for gender rewriting, not for coreference",
    }.items():
        assert main(wrong.split()) == 2
        assert message in capsys.readouterr().err
