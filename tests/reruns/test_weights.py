"""Weights are whole, and the same however they came about."""

import logging
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from tiny import DOCUMENTS

from diens import Resolver
from diens.cli import main
from diens.errors import InputError
from diens.evaluation.predictions import read_predictions
from diens.formats import write_corpus
from diens.study.loading import check_config
from diens.study.steps.models import predict
from diens.training.finding import FinderLoop

ANY = "results/tiny/models/any-continual-seed0"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def zero_second_half(path):
    content = path.read_bytes()
    path.write_bytes(content[: len(content) // 2].ljust(len(content), b"\0"))


@pytest.mark.parametrize("name", ["model.safetensors", "finder.safetensors"])
def test_damaged_weights_are_neither_loaded_nor_exported(finished, capsys, name):
    shutil.copytree(finished.folder / ANY, "model")
    zero_second_half(Path("model", name))
    with pytest.raises(InputError, match=f"{name}: damaged"):
        Resolver.load("model")
    assert main(["export", "model", "-o", "exported"]) == 2
    assert f"{name}: damaged" in capsys.readouterr().err


@pytest.fixture
def train(tiny_encoder):
    def run(output, processes=1):
        write_corpus(DOCUMENTS[:2], "corpus.parquet")
        Path("c.yaml").write_text(
            "model: {hidden_size: 16}\nany_pronoun: {finder_epochs: 3}\n"
            f"training: {{epochs: 1, precision: fp32, processes: {processes}}}"
        )
        flags = ["--config", "c.yaml", "--method", "any", "--encoder", str(tiny_encoder)]
        return main(["train", "corpus.parquet", "-o", output, *flags])

    return run


@pytest.fixture
def interrupted(train, monkeypatch):
    """The checkpoint of a run that stopped in the finder's second epoch."""
    train_epoch = FinderLoop.train_epoch

    def first_only(loop, number):
        if number == 2:
            raise KeyboardInterrupt
        return train_epoch(loop, number)

    with monkeypatch.context() as patch:
        patch.setattr(FinderLoop, "train_epoch", first_only)
        assert train("resumed") == 130
    [checkpoint] = Path("resumed.checkpoints").iterdir()
    return checkpoint


def test_the_finder_resumes_to_the_same_weights(train, interrupted, caplog):
    assert train("resumed") == train("unbroken") == 0
    assert "resuming after the finder's epoch 1" in caplog.text
    for name in ("finder.safetensors", "model.safetensors"):
        assert Path("resumed", name).read_bytes() == Path("unbroken", name).read_bytes()


def test_a_damaged_checkpoint_is_refused(train, interrupted, capsys):
    zero_second_half(interrupted)
    assert train("resumed") == 2
    assert f"{interrupted.name}: damaged (its checksum" in capsys.readouterr().err


def test_two_processes_share_one_finder(train, caplog):
    assert train("two", processes=2) == 0
    assert caplog.text.count("the finder's epoch 3:") == 1
    assert train("one") == 0
    assert (
        Path("two/finder.safetensors").read_bytes() == Path("one/finder.safetensors").read_bytes()
    )


def test_a_long_sentence_is_divided_by_study_and_resolver_alike(finished):
    tokens = tuple(token for each in DOCUMENTS * 2 for token in each.tokens)[:700]
    long = replace(DOCUMENTS[0], tokens=tokens, sentence_ends=(700,), clusters=())
    divided = replace(long, name="divided", sentence_ends=(500, 700))
    model, test_set = finished.folder / "results/tiny/models/none-seed0", Path("test/long.parquet")
    write_corpus([long, divided], test_set)
    predict(model, [test_set], Path("predictions.parquet"), False, Path("subwords"), Path("frozen"))
    whole, in_parts = read_predictions(Path("predictions.parquet")).values()
    assert whole.clusters == in_parts.clusters != ()
    resolver = Resolver.load(model)
    assert resolver.annotate(long).clusters == resolver.annotate(divided).clusters != ()


def test_keys_that_an_arabic_study_ignores_warn(caplog):
    path = Path("ar.yaml")
    path.write_text("language: ar\nmodel:\n  window: 64\n  antecedents: 9")
    with caplog.at_level(logging.WARNING):
        check_config({"language": "ar", "model": {"window": 64, "antecedents": 9}}, [path])
    assert caplog.messages == ["ar.yaml:4: model.antecedents: has no effect on a rewriter"]
