"""A coreference study: its stages and its targets."""

EXPERIMENTS = study.config.experiment_names
SMALL_JOB_MB = 400 + sum(file.stat().st_size for file in study.sources) // 50_000


wildcard_constraints:
    split="train|dev|test",
    version=r"[\w+]+",
    model=one_of(study.plan.models),
    encoder=one_of(study.plan.encoders),
    documents=r"\d+",
    partition=r"\d+",


def requested_experiments():
    """The targets are not known while the Snakefile is read: call this in input functions only."""
    return study.experiments_for(workflow.dag_settings.targets)


def print_or_refuse(compute):
    try:
        print(compute())
    except InputError as error:
        print(f"diens: {error}", file=sys.stderr, flush=True)
        os._exit(2)


def print_headline():
    from diens.report.text import headline

    if done := [each for each in requested_experiments() if Path(study.summary(each)).exists()]:
        if study.natural and "debiasing" in done:
            from diens.report.english import natural_text

            print(natural_text(study.root / "tables"))
        print(headline(done, study.root / "tables"))


include: "corpus.smk"
include: "rewrite.smk"
include: "train.smk"
include: "predict.smk"
include: "score.smk"
include: "report.smk"


if study.natural:

    include: "english.smk"


BESIDES_THE_REPORT = study.all_test_sets()


rule test_sets:
    """Every test set, without training anything."""
    input:
        study.all_test_sets(),


# A target each: evaluation, debiasing, low_resource, unseen, neopronouns, sweep_NAME, sweeps.
for experiment in [*EXPERIMENTS, *(["sweeps"] if study.config.sweeps else [])]:

    rule:
        name:
            experiment
        input:
            rules.write_report.output,
