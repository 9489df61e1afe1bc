"""The study. `snakemake --cores all [TARGET] [--configfile FILE]`; see docs/study.md."""

from snakemake.utils import min_version

min_version("9.27")

# Snakemake would merge a given config over this one, and the sample's keys would leak into it.
if not workflow.overwrite_configfiles:

    configfile: f"{workflow.basedir}/config.yaml"


include: "workflow/rules/common.smk"
include: "workflow/rules/corpus.smk"
include: "workflow/rules/rewrite.smk"
include: "workflow/rules/train.smk"
include: "workflow/rules/predict.smk"
include: "workflow/rules/score.smk"
include: "workflow/rules/report.smk"


rule all:
    """The experiments that the config lists under `run`, all test sets and the statistics."""
    default_target: True
    input:
        rules.write_report.output,
        study.all_test_sets(),
        rules.statistics.output,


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


onstart:
    study.record()


onsuccess:
    print_headline()


onerror:
    print(f"Each job's log is under {ROOT}/logs/. The target `finished` tabulates what did finish.")
