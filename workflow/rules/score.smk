"""Score stored predictions."""


rule score:
    input:
        predictions=f"{ROOT}/predictions/{{model}}.parquet",
        test_sets=lambda wildcards: study.test_sets(wildcards.model),
    output:
        scores=f"{ROOT}/scores/{{model}}/scores.parquet",
        pronouns=f"{ROOT}/scores/{{model}}/pronouns.parquet",
        stamp=f"{ROOT}/scores/{{model}}/stamp",
    log:
        f"{ROOT}/logs/score/{{model}}.log",
    params:
        model=lambda wildcards: study.plan.models[wildcards.model].columns(),
        stamp=lambda wildcards: study.stamp(wildcards.model),
        code=code_version("score"),
    resources:
        mem_mb=SMALL_JOB_MB,
    script:
        "../scripts/score.py"
