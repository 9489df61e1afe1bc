"""The whole DAG, through Snakemake, on the sample with a tiny encoder."""

import hashlib
import os
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from studies import TOP, Study, jobs, snakemake, trainings
from tiny import DOCUMENTS

from diens.evaluation.predictions import read_predictions
from diens.formats import read_corpus, write_corpus
from diens.metrics import score
from diens.model.card import Card
from diens.study.config import EXPERIMENTS

CDA = "cda-continual-hen+die-seed0"
SUBSETS = [f"cda-continual-hen+die-4docs-part{partition}-seed0" for partition in (0, 1)]
TABLES = {"aggregate": 1, "summarise": 5, "write_report": 1, "all": 1}


@pytest.fixture(scope="module")
def finished(tmp_path_factory, tiny_encoder):
    """First one experiment, then all."""
    study = Study(tmp_path_factory.mktemp("a user's {x} study"), tiny_encoder)
    study.first_output = study.run("evaluation")
    study.output = study.run()
    return study


@pytest.fixture
def study(finished, tmp_path):
    return finished.copy(tmp_path / finished.folder.name)


def test_each_model_is_trained_once(finished, study):
    assert (trainings(finished.first_output), trainings(finished.output)) == (1, 7)
    assert set(study.table("scores").model) == {
        "trivial", "last_name", "none-seed0", "cda-scratch-hen+die-seed0", "delex-scratch-seed0",
        CDA,
        "delex-continual-seed0", *SUBSETS, "cda-continual-xe-1docs-part0-seed0",
    }  # fmt: skip
    assert len(list((study.results / "models").iterdir())) == 5  # and not the subsets'
    assert not list((study.results / "checkpoints").iterdir())
    card = Card.model_validate_json((study.results / f"cards/{SUBSETS[0]}.json").read_bytes())
    assert (card.continual, card.train_documents, len(card.epochs)) == (True, 4, 1)
    assert "epoch 6: loss" in (study.results / "logs/train/none-seed0.log").read_text()


def test_the_long_table(study):
    scores = study.table("scores")
    assert " ".join(scores.columns) == (
        "model encoder method mode variant pronouns fraction train_docs partition seed "
        "split test_set metric value"
    )
    assert not scores.duplicated(["model", "split", "test_set", "metric"]).any()
    unlisted = (scores.test_set == "xe") & (scores.metric == "authors_pronoun_score")
    assert scores.value.between(0, 100).equals(~unlisted)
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


def test_summaries_and_the_headline(finished, study):
    assert all(len(study.table(experiment)) for experiment in EXPERIMENTS)
    where = "train_docs == 4 and test_set == 'hen' and metric == 'lea_f1'"
    first, second = study.table("scores").query(where).value
    (row,) = study.table("low_resource").query(where).itertuples()
    assert (row.mean, row.std) == pytest.approx(
        ((first + second) / 2, abs(first - second) / 2**0.5)
    )
    assert "| CDA, continual" in finished.output
    assert "results/tiny/tables" in finished.output.partition("The results are in")[2]


def test_the_report_and_the_model_cards(study):
    page = (study.results / "report.html").read_text()
    assert all(f'<section id="{name}">' in page for name in (*EXPERIMENTS, "roles", "behaviour"))
    assert "on another corpus (Table 7)" in page
    cost = pd.read_csv(study.results / "report/cost.csv", index_col="rule")
    assert cost.jobs.to_dict() == {"predict": 5, "train": 5, "train_and_predict": 3, "all": 13}
    timed = (pd.read_csv(path, sep="\t").s[0] for path in study.results.glob("benchmarks/*/*"))
    assert cost.hours["all"] == pytest.approx(sum(timed) / 3600)
    assert '<table id="cost">' in page
    news = hashlib.sha256((TOP / "resources/sample/news.inline").read_bytes()).hexdigest()
    assert f"news.inline: {news}" in page
    charts = {path.stem for path in (study.results / "report").glob("*.pdf")}
    curves = {"low_resource", "neopronouns"}
    assert charts == {"scores", "gaps", *curves, *(f"{c}-authors_pronoun_score" for c in curves)}
    rates = study.table("behaviour").query("test == 'all'")
    assert (len(rates), set(rates.cases)) == (7 * 5, {6 * 2})

    where = f"model == '{CDA}' and test_set == 'die' and metric == 'person_score'"
    card = " ".join((study.results / f"cards/{CDA}.md").read_text().split())
    assert f"| test | die | {study.table('scores').query(where).value.item():.1f} |" in card
    assert "with hen and die, continuing from another model" in card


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
    assert len({tuple(word for d in each for word in d.words) for each in test_sets}) == 17
    (clusters,) = {tuple(c for d in each for c in d.clusters) for each in test_sets}
    assert min(map(len, clusters)) == 2


def test_only_what_changed_runs_again(study):
    assert "Nothing to be done" in study.run("-n")
    assert "Nothing to be done" in study.run(
        "-n", "unseen", "--cores", "7", resources={"threads": 2}
    )
    longer = {"training": study.config["training"] | {"continual_epochs": 2}}
    assert jobs(study.run("-n", **longer)) == {
        "train": 2, "train_and_predict": 3, "predict": 2, "score": 5, "describe": 2, **TABLES,
    }  # fmt: skip
    assert "train" not in jobs(study.run("-n", "evaluation", **longer))


def test_a_new_seed_or_fraction_adds_only_its_own_jobs(study):
    assert jobs(study.run("-n", seeds=[0, 1])) == {
        "train": 5, "predict": 5, "score": 5, "describe": 5, **TABLES,
    }  # fmt: skip
    more = study.config["experiments"] | {
        "low_resource": {"fractions": [1, 0.2, 0.1], "partitions": 2}
    }
    assert jobs(study.run("-n", experiments=more)) == {
        "subset": 2, "train_and_predict": 2, "score": 2, **TABLES,
    }  # fmt: skip


def test_a_new_test_set_trains_only_the_deleted_models_that_need_it(study):
    more = study.config["experiments"] | {
        "evaluation": {"sets": ["hij", "zij", "hen", "die", "zem"]}
    }
    output = study.run("-n", experiments=more)
    assert jobs(output) == {
        "behaviour_suite": 1, "predict": 5, "train_and_predict": 2, "trivial_baseline": 1,
        "last_name_baseline": 1, "score": 9, "describe": 5, **TABLES,
    }  # fmt: skip
    assert "predictions/cda-continual-xe-1docs-part0-seed0.parquet" not in output


def test_a_new_learning_rate_trains_again_on_the_same_corpora(study):
    faster = study.config["training"] | {"learning_rate": 0.006}
    assert jobs(study.run("-n", training=faster)) == {
        "train": 5, "train_and_predict": 3, "predict": 5, "score": 8, "describe": 5, **TABLES,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("file", "addition", "trained", "rewritten"),
    [
        ("src/diens/metrics/muc.py", "assert True", 0, False),
        ("src/diens/metrics/lea.py", "assert True", 8, False),  # it picks the epoch
        ("src/diens/lang/nl/agreement.py", "assert True", 7, True),  # all but the undebiased model
        ("src/diens/lang/nl/nouns.csv", "", 7, True),
        ("src/diens/lang/nl/marking.py", "assert True", 8, True),
    ],
)
def test_changed_code_redoes_what_used_it(study, tmp_path, file, addition, trained, rewritten):
    shutil.copytree(TOP / "src", tmp_path / "src")
    for folder in ("resources", "workflow"):
        (tmp_path / folder).symlink_to(TOP / folder)
    with (tmp_path / file).open("a") as changed:
        changed.write(addition + "\n")
    path = os.pathsep.join([str(tmp_path / "src"), str(TOP / "tests/warm")])
    output = study.run("-n", environment={"PYTHONPATH": path})
    assert (trainings(output), jobs(output)["score"]) == (trained, 10)
    assert ("predict" in jobs(output), "test_set" in jobs(output)) == (bool(trained), rewritten)


def test_one_experiment_model_or_evaluation_can_be_forced(study):
    assert trainings(study.run("-n", "evaluation", "--forcerun", "train")) == 1
    assert jobs(study.run("-n", f"--forcerun=results/tiny/models/{CDA}")) == {
        "train": 1, "predict": 1, "score": 1, "describe": 1, **TABLES,
    }  # fmt: skip
    planned, extra = (
        f"results/tiny/evaluations/{CDA}/{split}/die.parquet" for split in ("test", "dev")
    )
    output = study.run(planned, extra)
    assert jobs(output) == {"evaluate": 2, "test_set": 1, "predict_one": 1}
    tabled = study.table("scores").query(f"model == '{CDA}' and test_set == 'die'")
    assert pd.read_parquet(study.folder / planned).equals(tabled.reset_index(drop=True))
    assert set(pd.read_parquet(study.folder / extra).split) == {"dev"}
    assert jobs(study.run("-n", planned, "--force")) == {"evaluate": 1}


def test_the_plan_counts_models_and_disk(study):
    sweeps = {"other": {"encoder": "nobody/nothing"}}
    output = study.run("plan", sweeps=sweeps, environment={"HF_HUB_OFFLINE": "1"})
    assert re.search(r"everything +9 +8 +unknown", output)
    assert "Not in these sizes: encoder 'nobody/nothing'" in output
    output = study.run("plan")
    assert re.search(r"low_resource +4 +4 ", output)
    assert re.search(r"everything +8 +8 +0.0 GB", output)
    assert f"  {SUBSETS[1]}\n" in output


def test_results_without_snakemakes_records_are_not_mixed_with_other_settings(study, tmp_path):
    copy = Study(tmp_path, study.config["encoder"])
    shutil.copytree(study.results, copy.results)
    assert "made with another split" in copy.run("-n", status=2, split={"seed": 1})
    assert "train" not in jobs(copy.run("-n"))


def test_a_corpus_counts_as_changed_by_its_content_not_its_date(tmp_path):
    corpus = Path(shutil.copy(TOP / "resources/sample/news.inline", tmp_path / "news{x}.inline"))
    (tmp_path / "own.yaml").write_text("corpus: {source: 'news{x}.inline'}")
    arguments = ("import_corpus", "--configfile", "own.yaml")
    snakemake(tmp_path, *arguments)
    corpus.touch()
    assert jobs(snakemake(tmp_path, "-n", *arguments)) == {}
    corpus.write_text(corpus.read_text().partition("# document: news-30")[0])
    os.utime(corpus, (1e9, 1e9))
    assert jobs(snakemake(tmp_path, "-n", *arguments)) == {"import_corpus": 1}


def test_a_corpus_of_more_files_than_an_argument_can_name(tmp_path):
    (tmp_path / "many").mkdir()
    for number in range(700):
        text = f"# document: d{number}\n[Bo/per]a lacht . [Hij/subj]a zingt .\n"
        (tmp_path / f"many/{number:0200}.inline").write_text(text)
    (tmp_path / "own.yaml").write_text("corpus: {source: many}")
    assert "700 documents" in snakemake(tmp_path, "import_corpus", "--configfile", "own.yaml")


def test_a_misspelt_key_stops_the_run(study):
    output = study.run("-n", status=2, encodr="x")
    assert re.search(r"tiny.yaml:\d+: encodr: unknown key; the nearest is 'encoder'", output)
    assert "Traceback" not in output


@pytest.mark.parametrize(
    ("config", "targets"),
    [
        (
            "sweeps: {rates: {training: {epochs: [1, 2]}}}",
            "all evaluation debiasing low_resource unseen neopronouns behaviour sweeps sweep_rates "
            "test_sets statistics plan finished train train_and_predict",
        ),
        ("language: ar\ncorpus: {source: sample}", "all dev statistics"),
    ],
    ids=["coreference", "Arabic"],
)
def test_the_targets_and_rules_that_the_docs_name_exist(tmp_path, config, targets):
    (tmp_path / "own.yaml").write_text(config)
    listed = snakemake(tmp_path, "--list-rules", "--configfile", "own.yaml")
    assert set(re.findall(r"^\w+", listed, re.M)) >= set(targets.split())


def test_the_default_study(tmp_path):
    assert trainings(snakemake(tmp_path, "-n")) == 4 + 3 + 2 * 2


def test_openboek_trains_its_models_and_takes_no_key_from_the_sample(tmp_path, public_data):
    config = ("--configfile", TOP / "configs/openboek.yaml")
    output = snakemake(tmp_path, "-n", *config, DIENS_DATA=str(public_data))
    assert (jobs(output)["train"], jobs(output)["subset"]) == (2 * 3 + 3, 4 * 3 + 2 * 2)
    assert "results/openboek/" in output


def test_jobs_are_capped_by_memory_and_gpus(tmp_path, tiny_encoder):
    (tmp_path / "nvidia-smi").write_text("#!/bin/sh\necho 'GPU 0: stand-in'\n")
    (tmp_path / "nvidia-smi").chmod(0o755)
    (tmp_path / "capped.yaml").write_text(f"encoder: {tiny_encoder}")
    machine = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}", "CUDA_VISIBLE_DEVICES": "0"}
    config = ("--configfile", "capped.yaml")
    encoder = f"results/capped/encoders/{tiny_encoder.name}/source.json"
    arguments = (encoder, "results/capped/corpus/dev.parquet", "--jobs", "3")
    output = snakemake(tmp_path, *arguments, *config, **machine)
    assert re.search(r"Provided resources: (?=.*mem_mb\D+\d+)(?=.*gpu\D+1\b)", output)
    model = ("-np", "results/capped/models/none-seed0")
    planned = snakemake(tmp_path, *model, *config, **machine).partition("rule train:")[2]
    assert re.search(r"resources: (?=.*mem_mb=1\d\d\d\b)(?=.*gpu=1)", planned)
    assert "DIENS_GPUS=$((1 + 0)) " in planned
    with (tmp_path / "capped.yaml").open("a") as file:
        file.write("""\nsystems: {own: {command: 'echo "[$CUDA_VISIBLE_DEVICES]" >"$SEEN"; """)
        file.write("cp {input} {output}'}}\nrun: unseen\nbehaviour: {cases: 0}")
        file.write("\nexperiments: {evaluation: {sets: hij}}")
    target, seen = "results/capped/predictions/external-own.parquet", tmp_path / "seen"
    limits = ("--resources", "mem_mb=1234", "gpu=0")
    output = snakemake(tmp_path, target, *config, *limits, **machine, SEEN=str(seen))
    assert re.search(r"Provided resources: .*mem_mb\D+1234\b", output)
    assert seen.read_text() == "[]\n"


def test_a_sweep_with_a_cell_that_fails(study):
    sweeps = {"depth": {"training": {"frozen_layers": [0, 1, 9]}}}
    study.run("sweep_depth", status=1, sweeps=sweeps)
    log = study.results / "logs/train/none-frozen_layers.9-seed0.log"
    assert "frozen_layers is 9, but" in log.read_text()
    output = study.run("finished", sweeps=sweeps)
    assert "debiasing: complete" in output
    assert "sweep_depth: lacks none-frozen_layers.9-seed0" in output
    finished = study.results / "finished"
    assert pd.read_parquet(finished / "missing.parquet").values.tolist() == [
        ["sweep_depth", "none-frozen_layers.9-seed0", "dev", "regular"]
    ]
    assert "Incomplete" in (finished / "sweep_depth.md").read_text()
    assert pd.read_parquet(finished / "debiasing.parquet").equals(study.table("debiasing"))

    sweeps["depth"]["training"]["frozen_layers"].pop()
    assert trainings(study.run("sweeps", sweeps=sweeps)) == 0
    rows = study.table("sweep_depth").query("metric == 'lea_f1' and method == 'none'")
    assert rows.variant.tolist() == ["", "frozen_layers=1"]
    assert rows.vs_undebiased.tolist() == [0, rows["mean"].iloc[1] - rows["mean"].iloc[0]]
    assert (
        Card.read(study.results / "models/none-frozen_layers.1-seed0").training.frozen_layers == 1
    )


def test_the_paper_on_a_stand_in_corpus(tmp_path):
    """As many documents as SoNaR-1's published split has for training."""
    splits = ["train"] * 625 + ["dev", "test"]
    documents = [replace(DOCUMENTS[0], name=f"d{n}") for n in range(len(splits))]
    write_corpus(documents, tmp_path / "data/SONAR1/all.parquet")
    rows = (f"d{n},{split}\n" for n, split in enumerate(splits))
    (tmp_path / "data/sonar_split.csv").write_text("".join(rows))
    config = ("--configfile", TOP / "configs/paper.yaml")
    planned = jobs(snakemake(tmp_path, "-n", *config))
    assert (planned["train"], planned["train_and_predict"]) == (25 + 6, 20 + 120)
    planned = jobs(snakemake(tmp_path, "-n", "sweeps", *config))
    assert (planned["train"], planned["encoder"]) == (3 + 12 + 7 - 2, 3)  # two cells are shared
    assert "training_set" not in planned


def test_a_summary_does_not_outlive_its_scores(study):
    longer = {"training": study.config["training"] | {"continual_epochs": 2}}
    study.run("evaluation", **longer)
    assert set(study.table("scores").method) == {"trivial", "last_name", "none", "cda", "delex"}
    assert set(study.table("scores")["mode"]) == {"scratch"}
    assert [path.name for path in (study.results / "tables").glob("*.md")] == ["evaluation.md"]
