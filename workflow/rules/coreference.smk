"""A coreference study: its stages and its targets."""

from functools import partial

from diens.corpus.split import SPLITS
from diens.evaluation.english import NATURAL
from diens.evaluation import SCORED, STUDY_TABLES
from diens.evaluation.baselines import BASELINES

EXPERIMENTS = study.config.experiment_names
SMALL_JOB_MB = 400 + sum(file.stat().st_size for file in study.sources) // 50_000
TEACHER_MB = 5000  # enough for the large size


wildcard_constraints:
    split=one_of([*SPLITS, *study.further]),
    version=r"[^/.]+",
    model=one_of(study.plan.named),
    encoder=one_of(study.plan.encoders),
    documents=r"\d+",
    partition=r"\d+",
    fold=r"\d+",


def print_headline():
    from diens.report.text import headline

    if done := [each for each in study.experiments if (study.root / f"tables/{each}.parquet").exists()]:
        if study.natural and {"debiasing", "systems"} & set(done):
            from diens.report.natural import natural_text

            print(natural_text(study.root / "tables"))
        print(headline(done, study.root / "tables"))


include: "corpus.smk"
include: "rewrite.smk"
include: "train.smk"
include: "predict.smk"
include: "calibrate.smk"
include: "score.smk"
include: "report.smk"
include: "doctor.smk"


if study.config.split.folds:

    include: "folds.smk"


if study.natural:

    include: "english.smk"


BESIDES_THE_REPORT = [*study.all_test_sets(), model_tables]


rule test_sets:
    """Every test set, without training anything."""
    input:
        study.all_test_sets(),


# A target each: evaluation, debiasing, low_resource, unseen, neopronouns, systems, sweep_NAME, sweeps.
for experiment in [*EXPERIMENTS, *(["sweeps"] if study.config.sweeps else [])]:

    rule:
        name:
            experiment
        input:
            rules.write_report.output,
            study.provenance,
            model_tables,  # without its records, Snakemake takes an old report for the one wanted
