"""Score stored predictions."""


rule score:
    localrule: True
    input:
        predictions=f"{ROOT}/predictions/{{model}}.parquet",
        test_sets=lambda wildcards: study.test_sets(wildcards.model),
    output:
        scores=f"{ROOT}/scores/{{model}}/scores.parquet",
        pronouns=f"{ROOT}/scores/{{model}}/pronouns.parquet",
        behaviour_cases=f"{ROOT}/scores/{{model}}/behaviour_cases.parquet",
        confusions=f"{ROOT}/scores/{{model}}/confusions.parquet",
        stamp=f"{ROOT}/scores/{{model}}/stamp",
    log:
        f"{ROOT}/logs/score/{{model}}.log",
    params:
        model=lambda wildcards: study.plan.models[wildcards.model].columns(),
        folder=lambda wildcards: f"{ROOT}/models/{wildcards.model}",
        stamp=lambda wildcards: study.stamp(wildcards.model),
        language=study.config.language,
        code=code_version("score"),
    resources:
        mem_mb=SMALL_JOB_MB,
    script:
        "../scripts/score.py"


rule evaluate:
    """One model on one test set."""
    localrule: True
    input:
        predictions=lambda wildcards: study.predictions(wildcards.model, wildcards.split, wildcards.version),
        test_sets=[study.corpus("{split}", "{version}")],
    output:
        scores=f"{ROOT}/evaluations/{{model}}/{{split}}/{{version}}.parquet",
        pronouns=f"{ROOT}/evaluations/{{model}}/{{split}}/{{version}}.pronouns.parquet",
    log:
        f"{ROOT}/logs/evaluate/{{model}}-{{split}}-{{version}}.log",
    params:
        model=lambda wildcards: study.plan.models[wildcards.model].columns(),
        language=study.config.language,
        code=code_version("score"),
    resources:
        mem_mb=SMALL_JOB_MB,
    script:
        "../scripts/evaluate.py"
