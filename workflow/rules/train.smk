"""Fetch each encoder once, and train each model once."""


def encoder_settings(wildcards):
    name = study.plan.encoders[wildcards.encoder]
    return as_json(name=name, revision=study.config.revision_of(name))


rule encoder:
    localrule: True  # compute nodes are often offline
    output:
        encoder=f"{ROOT}/encoders/{{encoder}}/source.json",
        architecture=f"{ROOT}/encoders/{{encoder}}/config.json",
    log:
        f"{ROOT}/logs/encoder/{{encoder}}.log",
    params:
        files=files,
        settings=encoder_settings,
        checksum=lambda wildcards: study.encoder_checksums.get(study.plan.encoders[wildcards.encoder]),
    shell:
        step("models.pin_encoder")


def processes(wildcards):
    return study.config_of(wildcards.model).training.processes


def training_threads(wildcards):
    return max(study.config.resources.threads, processes(wildcards))


def training_gpus(wildcards):
    return processes(wildcards) if USES_GPUS else 0


def training_memory(wildcards, input, attempt):
    return growing(study.memory_mb(wildcards.model, training=True), attempt)


rule train:
    input:
        unpack(lambda wildcards: study.training_inputs(wildcards.model)),
    output:
        folder=directory(f"{ROOT}/models/{{model}}"),
    log:
        f"{ROOT}/logs/train/{{model}}.log",
    wildcard_constraints:
        model=one_of(study.plan.trained),
    params:
        files=files,
        settings=lambda wildcards: as_json(**study.training_settings(wildcards.model)),
        code=lambda wildcards: study.training_code(wildcards.model),
    threads: training_threads
    priority: 1  # the long jobs first, so that short ones fill the end
    resources:
        mem_mb=training_memory,
        gpu=training_gpus,
    conda:
        "../../envs/model.yaml"
    shell:
        model_step("train")


rule train_and_predict:
    input:
        unpack(lambda wildcards: study.training_inputs(wildcards.model)),
        test_sets=lambda wildcards: study.test_sets(wildcards.model),
    output:
        predictions=f"{ROOT}/predictions/{{model}}.parquet",
        card=f"{ROOT}/cards/{{model}}.json",
    log:
        f"{ROOT}/logs/train/{{model}}.log",
    wildcard_constraints:
        model=one_of(name for name in study.plan.trained if not study.keeps(name)),
    params:
        files=files,
        settings=lambda wildcards: as_json(
            **study.training_settings(wildcards.model) | study.prediction_settings()
        ),
        code=[code_version("train"), code_version("predict")],
    threads: training_threads
    resources:
        mem_mb=training_memory,
        gpu=training_gpus,
    conda:
        "../../envs/model.yaml"
    shell:
        model_step("train_and_predict")
