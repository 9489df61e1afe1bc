"""Fetch the encoder once, and train each model once."""


rule encoder:
    localrule: True
    output:
        encoder=f"{ROOT}/encoder/source.json",
        architecture=f"{ROOT}/encoder/config.json",
    log:
        f"{ROOT}/logs/encoder.log",
    params:
        files=files,
        settings=lambda _: as_json(name=study.config.encoder, revision=study.config.encoder_revision),
        checksum=study.encoder_checksum,
    shell:
        step("models.pin_encoder")


def model_memory(wildcards, input):
    return study.memory_mb(input.needs_architecture)


rule train:
    input:
        unpack(lambda wildcards: study.training_inputs(wildcards.model)),
        encoder=rules.encoder.output.encoder,
        needs_architecture=rules.encoder.output.architecture,
    output:
        folder=directory(f"{ROOT}/models/{{model}}"),
    log:
        f"{ROOT}/logs/train/{{model}}.log",
    params:
        files=files,
        settings=lambda wildcards: as_json(**study.training_settings(wildcards.model)),
        code=code_version("train"),
    threads: study.config.resources.threads
    priority: 1  # the long jobs first, so that short ones fill the end
    resources:
        mem_mb=model_memory,
        gpu=min(GPUS, 1),
    shell:
        step("models.train")
