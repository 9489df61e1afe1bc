"""A corpus that comes as train, dev and test files needs no list."""

from dataclasses import replace
from pathlib import Path

import pytest
from in_process import jobs_of, load, run_all

from diens.cli import main
from diens.core.files import RESOURCES
from diens.errors import InputError
from diens.formats import read_corpus, write_corpus

PLACES = {"train": slice(0, 6), "dev": slice(6, 8), "test": slice(8, 12)}


@pytest.fixture
def published(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    documents = read_corpus(RESOURCES / "sample/news.inline")
    for split, place in PLACES.items():
        write_corpus(documents[place], f"ud/nl_x-corefud-{split}.conllu")
    return {split: names(f"ud/nl_x-corefud-{split}.conllu") for split in PLACES}


def names(path):
    return {each.name for each in read_corpus(path)}


def divided(**config):
    study = load({"corpus": {"source": "ud"}, **config})
    run_all(study, jobs_of(study.split()))
    return {split: names(Path(study.split().output).with_stem(split)) for split in PLACES}


def test_a_study_takes_the_files_as_they_are(published):
    assert divided() == published


def test_a_split_in_the_config_goes_first(published):
    dev, test = sorted(published["train"])[:2]
    found = divided(split={"dev": dev, "test": test})
    assert (found["dev"], found["test"]) == ({dev}, {test})


def test_a_missing_split_is_drawn_from_train(published):
    Path("ud/nl_x-corefud-test.conllu").unlink()
    found = divided()
    assert (found["dev"], len(found["test"])) == (published["dev"], 1)
    assert found["train"] == published["train"] - found["test"]


def test_a_blind_test_file_is_refused(published):
    path = "ud/nl_x-corefud-test.conllu"
    write_corpus([replace(each, clusters=()) for each in read_corpus(path)], path)
    with pytest.raises(InputError, match=r"test\.conllu: the test split has no clusters"):
        load({"corpus": {"source": "ud"}})


def test_a_mix_never_gets_the_test_file(published):
    study = load({"mix": {"ud": {"source": "ud", "use": ["train", "dev"]}}})
    for split in ("train", "dev"):
        assert names(study.mix("ud", split).places["sources"]) == published[split]
    with pytest.raises(InputError, match=r"mix\.ud\.use: .* has no split of its own"):
        load({"mix": {"ud": {"source": "ud/*-dev.conllu", "use": ["train", "dev"]}}})


def test_training_takes_the_train_file_and_chooses_on_dev(published, tiny_encoder, monkeypatch):
    def train(card, trainer, documents, dev, *_, **__):
        assert {"train": {d.name for d in documents}, "dev": {d.name for d in dev}} == {
            split: published[split] for split in ("train", "dev")
        }
        raise SystemExit

    monkeypatch.setattr("diens.training.job.train", train)
    with pytest.raises(SystemExit):
        main(["train", "ud", "-o", "model", "--encoder", str(tiny_encoder), "--language", "nl"])
