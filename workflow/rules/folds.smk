"""Cross-validation: each fold's share of a set, and the pooling of the folds' predictions."""


rule fold_set:
    localrule: True
    input:
        inputs(study.of_fold),
    output:
        corpus=f"{ROOT}/folds/{{fold}}/{{split}}/{{version}}.parquet",
    log:
        f"{ROOT}/logs/folds/{{fold}}-{{split}}-{{version}}.log",
    params:
        stamp=stamp(study.of_fold),
        call=call(study.of_fold),
    wildcard_constraints:
        split=r"(?!subsets/)[^/]+",
    resources:
        mem_mb=SMALL_JOB_MB,
    shell:
        STEP


use rule subset as fold_subset with:
    localrule: True  # not inherited
    output:
        corpus=f"{ROOT}/folds/{{fold}}/subsets/{{version}}-{{documents}}docs-part{{partition}}.parquet",
        changes=f"{ROOT}/changes/subsets/{{version}}-{{documents}}docs-part{{partition}}-fold{{fold}}.parquet",
    log:
        f"{ROOT}/logs/subsets/{{version}}-{{documents}}docs-part{{partition}}-fold{{fold}}.log",


rule pool:
    localrule: True
    input:
        inputs(study.predictions),
    output:
        predictions=f"{ROOT}/predictions/{{model}}.parquet",
    log:
        f"{ROOT}/logs/pool/{{model}}.log",
    params:
        stamp=stamp(study.predictions),
        call=call(study.predictions),
    wildcard_constraints:
        model=one_of(name for name, model in study.plan.models.items() if model.encoder),
    shell:
        STEP
