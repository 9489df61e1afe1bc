"""Each model is loaded once, for all its test sets."""


rule predict:
    input:
        folder=rules.train.output.folder,
        test_sets=lambda wildcards: study.test_sets(wildcards.model),
        needs_architecture=rules.encoder.output.architecture,
    output:
        predictions=f"{ROOT}/predictions/{{model}}.parquet",
    log:
        f"{ROOT}/logs/predict/{{model}}.log",
    wildcard_constraints:
        model=r"(?!trivial\b)[\w+-]+",
    params:
        files=files,
        settings=lambda _: as_json(),
        code=code_version("predict"),
    threads: study.config.resources.threads
    resources:
        mem_mb=model_memory,
        gpu=min(GPUS, 1),
    shell:
        step("models.predict")


rule trivial_baseline:
    input:
        test_sets=study.test_sets("trivial"),
    output:
        predictions=f"{ROOT}/predictions/trivial.parquet",
    log:
        f"{ROOT}/logs/predict/trivial.log",
    params:
        files=files,
        settings=lambda _: as_json(),
        code=code_version("predict"),
    resources:
        mem_mb=SMALL_JOB_MB,
    shell:
        step("models.predict_trivially")
