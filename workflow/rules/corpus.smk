"""Import the corpus, count it, split it and drop its singletons."""


rule import_corpus:
    localrule: True
    output:
        corpus=f"{ROOT}/corpus/imported.parquet",
    log:
        f"{ROOT}/logs/import_corpus.log",
    params:
        stamp=stamp(study.imported),
        call=call(study.imported),
    resources:
        mem_mb=SMALL_JOB_MB,
    shell:
        STEP


rule import_mixed:
    localrule: True
    output:
        corpus=f"{ROOT}/mix/{{name}}/{{split}}.parquet",
    log:
        f"{ROOT}/logs/import_mixed/{{name}}-{{split}}.log",
    params:
        stamp=stamp(study.mix),
        call=call(study.mix),
    resources:
        mem_mb=2000,
    shell:
        STEP


rule teach:
    input:
        inputs(study.taught),
    output:
        corpus=f"{ROOT}/taught/{{name}}.parquet",
    log:
        f"{ROOT}/logs/teach/{{name}}.log",
    benchmark:
        f"{ROOT}/benchmarks/teach/{{name}}.tsv"
    params:
        stamp=stamp(study.taught),
        call=call(study.taught),
    threads: study.config.resources.threads
    resources:
        mem_mb=study.config.resources.memory_mb or TEACHER_MB,
    shell:
        STEP


rule import_test_corpus:
    localrule: True
    output:
        corpus=f"{ROOT}/sets/{{split}}/regular.parquet",
    log:
        f"{ROOT}/logs/import_test_corpus/{{split}}.log",
    params:
        stamp=stamp(study.version),
        call=call(study.version),
    wildcard_constraints:
        split=one_of(study.further),
    resources:
        mem_mb=2000,
    shell:
        STEP


rule statistics:
    localrule: True
    input:
        inputs(study.statistics),
    output:
        table=f"{ROOT}/tables/statistics.parquet",
    log:
        f"{ROOT}/logs/statistics.log",
    params:
        stamp=stamp(study.statistics),
        call=call(study.statistics),
    resources:
        mem_mb=SMALL_JOB_MB,
    script:
        "../scripts/corpus_statistics.py"


rule split:
    localrule: True
    input:
        inputs(study.split),
    output:
        train=f"{ROOT}/corpus/train.parquet",
        dev=f"{ROOT}/corpus/dev.parquet",
        test=f"{ROOT}/corpus/test.parquet",
    log:
        f"{ROOT}/logs/split.log",
    params:
        stamp=stamp(study.split),
        call=call(study.split),
    resources:
        mem_mb=SMALL_JOB_MB,
    shell:
        STEP


rule remove_singletons:
    localrule: True
    input:
        inputs(study.version),
    output:
        corpus=f"{ROOT}/sets/{{split}}/regular.parquet",
    log:
        f"{ROOT}/logs/remove_singletons/{{split}}.log",
    params:
        stamp=stamp(study.version),
        call=call(study.version),
    wildcard_constraints:
        split=one_of(SPLITS),
    resources:
        mem_mb=SMALL_JOB_MB,
    shell:
        STEP
