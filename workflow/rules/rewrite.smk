"""The test sets, the CDA and delexicalised training sets, the CDA subsets and the behaviour suite."""


rule test_set:
    localrule: True
    input:
        inputs(study.version),
    output:
        corpus=f"{ROOT}/sets/{{split}}/{{version}}.parquet",
        changes=f"{ROOT}/changes/{{split}}/{{version}}.parquet",
    log:
        f"{ROOT}/logs/rewrite/{{split}}-{{version}}.log",
    params:
        stamp=stamp(study.version),
        call=call(study.version),
    wildcard_constraints:
        split=one_of(["dev", "test", *study.further]),
        version=r"(?!regular\b)[^/.]+",
    resources:
        mem_mb=SMALL_JOB_MB,
    shell:
        STEP


use rule test_set as training_set with:
    localrule: True  # not inherited
    wildcard_constraints:
        split="train",
        version=r"(?!regular\b)[^/.]+",


rule subset:
    localrule: True
    input:
        inputs(study.subset),
    output:
        corpus=f"{ROOT}/subsets/{{version}}-{{documents}}docs-part{{partition}}.parquet",
        changes=f"{ROOT}/changes/subsets/{{version}}-{{documents}}docs-part{{partition}}.parquet",
    log:
        f"{ROOT}/logs/subsets/{{version}}-{{documents}}docs-part{{partition}}.log",
    params:
        stamp=stamp(study.subset),
        call=call(study.subset),
    wildcard_constraints:
        version=r"(?!regular\b)[^/.]+",
    resources:
        mem_mb=SMALL_JOB_MB,
    shell:
        STEP


rule behaviour_suite:
    localrule: True
    output:
        corpus=f"{ROOT}/sets/{{split}}/{{version}}.parquet",
    log:
        f"{ROOT}/logs/{{split}}_suite/{{version}}.log",
    params:
        stamp=stamp(study.version),
        call=call(study.version),
    wildcard_constraints:
        split="behaviour",
    resources:
        mem_mb=SMALL_JOB_MB,
    shell:
        STEP
