"""The study. `snakemake --cores all [TARGET] [--configfile FILE]`; see docs/tasks/study.md."""

import shutil

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"

if isinstance(study, ArabicStudy):

    # Targets: all, dev, statistics.
    include: "workflow/rules/arabic.smk"

else:

    # Stages: corpus, rewrite, train, predict, score, report. Targets: all, test_sets, evaluation,
    # debiasing, low_resource, unseen, neopronouns, behaviour, sweeps, plan, doctor, finished, bundle.
    include: "workflow/rules/coreference.smk"


rule all:
    """What the config asks for, and the corpus's statistics."""
    default_target: True
    input:
        rules.write_report.output,
        rules.statistics.output,
        study.provenance,
        BESIDES_THE_REPORT,


onsuccess:
    if isinstance(study, Study):
        shutil.rmtree(study.frozen_store, ignore_errors=True)
    print_headline()


onerror:
    print(f"Each job's log is under {ROOT}/logs/.")
    if isinstance(study, Study):
        print("The target `finished` tabulates what did finish.")
