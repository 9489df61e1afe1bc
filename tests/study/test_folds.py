"""Cross-validation, further test corpora and one person switched, with the tiny encoder."""

import json
from contextlib import chdir
from pathlib import Path

import pandas as pd
import pytest
import yaml
from in_process import load, run_all, whole
from studies import TOP, jobs, snakemake

from diens.corpus.split import fold_split
from diens.document import Document
from diens.errors import InputError
from diens.formats import read_corpus, write_corpus
from diens.model.card import Card
from diens.study.jobs import jobs_of

SUBSET = "cda-continual-hen+die-2docs-part0"
FOLDS = range(3)


@pytest.fixture(scope="module")
def root(tmp_path_factory, tiny_encoder):
    folder = tmp_path_factory.mktemp("folds")
    news = read_corpus(TOP / "resources/sample/news.inline")
    write_corpus(news[:9], folder / "own.parquet")
    write_corpus(news[9:12], folder / "other.parquet")
    config = {
        "corpus": {"source": "own.parquet"},
        "split": {"folds": 3},
        "test_corpora": {
            "other": {"source": "other.parquet", "sets": ["one_keep", "one_die"]},
            "absent": {"source": "absent.jsonl", "optional": True},
        },
        "encoder": str(tiny_encoder),
        "model": {"hidden_size": 16},
        "training": {"epochs": 1, "precision": "fp32"},
        "run": ["evaluation", "low_resource"],
        "experiments": {
            "evaluation": {"sets": ["hij", "die"], "switched": "die"},
            "debiasing": {"methods": []},
            "low_resource": {"sets": "die", "fractions": [], "counts": 2, "partitions": 1},
            "neopronouns": {"sets": "dee"},
            "subsets": {"epochs": 2, "choose_epoch": False},
        },
        "behaviour": {"cases": 0},
    }
    with chdir(folder):
        study = load(config)
        run_all(study, whole(study))
    return folder / study.root


def names(path):
    return {each.name for each in read_corpus(path)}


def test_each_document_is_predicted_once_by_a_model_that_never_saw_it(root):
    everything, tested = names(root.parents[1] / "own.parquet"), []
    for fold in FOLDS:
        train, dev = (names(root / f"folds/{fold}/{s}/regular.parquet") for s in ("train", "dev"))
        card = Card.read(root / f"models/none-fold{fold}-seed0")
        assert card.train_documents == len(train) == 3
        assert names(root / f"folds/{fold}/subsets/hen+die-2docs-part0.parquet") < train
        for model in ("none", SUBSET):
            rows = pd.read_parquet(root / f"predictions/{model}-fold{fold}-seed0.parquet")
            assert set(rows.query("split == 'test'").document) == everything - train - dev
        tested += everything - train - dev
    assert sorted(tested) == sorted(everything)


def test_scores_are_pooled_over_the_folds(root):
    where = "split == 'test' and test_set == 'hij'"
    parts = [pd.read_parquet(root / f"scores/none-fold{n}-seed0/pronouns.parquet") for n in FOLDS]
    own = pd.concat(parts).query(where)
    scores = pd.read_parquet(root / "tables/scores.parquet")
    assert set(scores.model) == {"none-seed0", f"{SUBSET}-seed0", "trivial", "last_name"}
    pooled = scores.query(f"{where} and model == 'none-seed0' and metric == 'pronoun_score'")
    assert pooled.value.item() == pytest.approx(100 * own.correct.mean())
    pronouns = pd.read_parquet(root / "tables/pronouns.parquet").query(where)
    assert set(pronouns.groupby("model").size()) == {len(own)}


def test_a_subset_trains_for_its_own_epochs_and_is_tested_on_its_own_sets(root):
    card = Card.model_validate_json((root / f"cards/{SUBSET}-fold0-seed0.json").read_bytes())
    assert ([each.dev_lea_f1 for each in card.epochs], card.best_epoch) == ([None, None], 2)
    rows = pd.read_parquet(root / f"predictions/{SUBSET}-seed0.parquet")
    assert set(zip(rows.split, rows.test_set, strict=True)) == {("test", "die")}


def test_one_person_is_switched_and_the_twin_is_as_written(root):
    sets = (
        read_corpus(root / f"sets/test/{n}.parquet") for n in ("regular", "one_keep", "one_die")
    )
    changed = set()
    for regular, twin, one in zip(*sets, strict=True):
        assert (twin.words, twin.pronouns) == (regular.words, one.pronouns)
        different = {at for at, word in enumerate(one.words) if word != regular.words[at]}
        assert different <= one.pronouns.keys()
        assert sum(any((at, at + 1) in c for at in one.pronouns) for c in one.clusters) <= 1
        changed |= {one.words[at].lower() for at in different}
    assert changed == {"die", "hen", "diens"}


def test_the_report_opens_with_the_claims_and_shows_each_corpus(root):
    page = (root / "report.html").read_text()
    assert page.index('<table id="claims">') < page.index('id="answer"')
    assert "When only one person is switched to die" in page
    assert "not run" in (root / "report/claims.tex").read_text()
    rows = pd.read_csv(root / "report/corpora-scores-person_score.csv")
    scored = rows.query("method == 'none' and test_set == 'one_die'").set_index("corpus").scored
    assert list(scored.index) == ["test", "other", "pooled"]
    assert scored["pooled"] == scored["test"] + scored["other"] > scored["test"]


def test_snakemake_has_a_rule_for_every_job(root, tmp_path):
    config = yaml.safe_load((root.parents[1] / "tiny.yaml").read_text())
    for corpus in (config["corpus"], config["test_corpora"]["other"]):
        corpus["source"] = str(root.parents[1] / corpus["source"])
    (tmp_path / "tiny.yaml").write_text(yaml.safe_dump(config))
    found = jobs(snakemake(tmp_path, "-n", "--configfile", "tiny.yaml"))
    rules = ("train", "train_and_predict", "fold_subset", "pool", "import_test_corpus")
    assert [found[rule] for rule in rules] == [3, 3, 3, 2, 1]


def test_folds_are_even_within_each_genre():
    documents = [Document(f"{genre}{n}", (), (), genre=genre) for genre in "ab" for n in range(8)]
    for fold in range(4):
        split = fold_split(documents, 4, fold, seed=1)
        assert sorted(name[0] for name in split if split[name] == "test") == list("aabb")
        assert sorted(name[0] for name in split if split[name] == "dev") == list("aabb")


def test_text_with_few_labels_gets_only_the_scores_of_pronouns(tmp_path, monkeypatch):
    pytest.importorskip("nl_core_news_md")
    monkeypatch.chdir(tmp_path)
    person = {"name": "Jan", "mentions": [[0, 3]], "pronouns": [[10, 13, "subject"]]}
    Path("few.jsonl").write_text(
        json.dumps({"id": 1, "text": "Jan komt. Hij lacht.", "people": [person]})
    )
    study = load(
        {
            "corpus": {"source": str(TOP / "resources/sample/news.inline")},
            "test_corpora": {"few": {"source": "few.jsonl", "sets": "one_hen"}},
        }
    )
    corpus = study.version("test-few", "one_hen")
    predictions = study.job(
        "predictions/last_name.parquet",
        "diens.study.steps.systems.guess",
        inputs={"test_sets": [corpus]},
        settings={"baseline": "last_name"},
    )
    scores = study._scoring("scores/last_name/scores.parquet", "last_name", predictions, [corpus])
    run_all(study, jobs_of(scores))
    assert read_corpus(corpus.output)[0].words[3] == "Hen"
    values = pd.read_parquet(scores.output).set_index("metric").value.dropna()
    assert values.to_dict() == dict.fromkeys(
        ["pronoun_score", "strict_pronoun_score", "person_score"], 100
    )


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("split: {folds: 2}", r"tiny.yaml:1: split.folds"),
        ("split: {folds: 3, dev: a, test: b}", "give no file, dev or test"),
        ("split: {folds: 999}", r"split.folds is 999, but the corpus has \d+ documents"),
        ("test_corpora: {a: {source: sample}}", "test_corpora.a: the study uses this file"),
        ("test_corpora: {a: {source: absent.jsonl}}", "no such file"),
        ("test_corpora: {a: {source: en-news}}", "tiny.yaml:1: .*needs language: en"),
        ("test_corpora: {a: {source: x, sets: hun}}", "tiny.yaml:1: .*unknown test set 'hun'"),
        ("experiments: {evaluation: {switched: xe}}", "unknown pronoun set 'xe'"),
        ("rewriting: {pronoun_sets: {one_xe: xe/xem/xeer}}", "the name 'one_xe' is taken"),
    ],
)
def test_what_is_refused(tmp_path, monkeypatch, config, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=message):
        load(config)
