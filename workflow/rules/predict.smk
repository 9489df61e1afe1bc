"""Each model is loaded once, for all its test sets."""


def prediction_memory(wildcards, input, attempt):
    return growing(study.memory_mb(wildcards.model, training=False), attempt)


def architecture(wildcards):
    return study.training_inputs(wildcards.model)["needs_architecture"]


rule predict:
    input:
        folder=f"{ROOT}/models/{{model}}",
        test_sets=lambda wildcards: study.test_sets(wildcards.model),
        needs_architecture=architecture,
    output:
        predictions=f"{ROOT}/predictions/{{model}}.parquet",
    log:
        f"{ROOT}/logs/predict/{{model}}.log",
    wildcard_constraints:
        model=one_of(filter(study.keeps, study.plan.trained)),
    params:
        files=files,
        settings=lambda _: as_json(**study.prediction_settings()),
        code=code_version("predict"),
    threads: study.config.resources.threads
    resources:
        mem_mb=prediction_memory,
        gpu=int(USES_GPUS and not study.config.prediction.int8),
    conda:
        "../../envs/model.yaml"
    shell:
        model_step("predict")


# For an evaluation that is asked for by name, and that no experiment has.
use rule predict as predict_one with:
    input:
        folder=f"{ROOT}/models/{{model}}",
        test_sets=[study.corpus("{split}", "{version}")],
        needs_architecture=architecture,
    output:
        predictions=f"{ROOT}/predictions/{{model}}/{{split}}/{{version}}.parquet",
    log:
        f"{ROOT}/logs/predict/{{model}}-{{split}}-{{version}}.log",
    wildcard_constraints:
        model=one_of(study.plan.trained),


def system_settings(wildcards):
    system = study.config.systems[study.plan.models[wildcards.model].system]
    return as_json(system=system, kept=f"{ROOT}/systems/{wildcards.model}")


rule outside_system:
    input:
        test_sets=lambda wildcards: study.test_sets(wildcards.model),
    output:
        predictions=f"{ROOT}/predictions/{{model}}.parquet",
    log:
        f"{ROOT}/logs/predict/{{model}}.log",
    wildcard_constraints:
        model=one_of(system.name for system in study.plan.systems),
    params:
        files=files,
        settings=system_settings,
        code=code_version("systems"),
    threads: study.config.resources.threads
    resources:
        mem_mb=lambda wildcards, attempt: growing(study.config.resources.memory_mb or 4000, attempt),
        timeout=study.config.resources.system_timeout,  # as a param, it would cause reruns
    shell:
        step("systems.predict") + """ '{{"timeout": {resources.timeout}}}'"""


rule trivial_baseline:
    localrule: True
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
