"""Arabic gender rewriting: import APGC, train the rewriter, score it."""

from diens.arabic.corpus import output_files

BESIDES_THE_REPORT = []


wildcard_constraints:
    split=one_of(study.sources),


rule import_split:
    localrule: True
    output:
        corpus=directory(f"{ROOT}/corpus/{{split}}"),
    log:
        f"{ROOT}/logs/import/{{split}}.log",
    params:
        files=files,
        settings=lambda wildcards: as_json(
            settings=study.config.corpus.model_dump(exclude=None if wildcards.split == "blind" else {"blind"}),
            split=wildcards.split,
        ),
        checksum=lambda wildcards: study.checksums[wildcards.split],
        code=code_version("arabic_import"),
    shell:
        step("arabic.import_split")


rule statistics:
    localrule: True
    input:
        expand(rules.import_split.output.corpus, split=study.sources),
    output:
        f"{ROOT}/tables/statistics.parquet",
    log:
        f"{ROOT}/logs/statistics.log",
    params:
        code=code_version("arabic_score"),
    script:
        "../scripts/arabic_statistics.py"


rule encoder:
    localrule: True  # compute nodes are often offline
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


rule train:
    input:
        corpus=f"{ROOT}/corpus/train",
        dev=f"{ROOT}/corpus/dev",
        encoder=rules.encoder.output.encoder,
    output:
        folder=directory(f"{ROOT}/model"),
    log:
        f"{ROOT}/logs/train.log",
    params:
        files=files,
        settings=lambda _: as_json(
            **study.config.model_dump(include={"model", "training", "seed"}),
            source=study.config.corpus.source,
            checkpoints=f"{ROOT}/checkpoints",
        ),
        code=code_version("arabic_train"),
    threads: max(study.config.resources.threads, study.config.training.processes)
    resources:
        mem_mb=lambda wildcards, attempt: growing(study.config.resources.memory_mb, attempt),
        gpu=study.config.training.processes if USES_GPUS else 0,
    conda:
        "../../envs/model.yaml"
    shell:
        model_step("train", "arabic")


rule predict:
    input:
        folder=rules.train.output.folder,
        corpus=rules.import_split.output.corpus,
        train=f"{ROOT}/corpus/train",
    output:
        outputs=directory(f"{ROOT}/outputs/{{split}}"),
    log:
        f"{ROOT}/logs/predict/{{split}}.log",
    params:
        files=files,
        settings=lambda _: as_json(),
        code=code_version("arabic_rewrite"),
    threads: study.config.resources.threads
    resources:
        mem_mb=lambda wildcards, attempt: growing(study.config.resources.memory_mb, attempt),
        gpu=int(USES_GPUS),
    conda:
        "../../envs/model.yaml"
    shell:
        model_step("rewrite", "arabic")


rule score:
    localrule: True
    input:
        corpus=rules.import_split.output.corpus,
        outputs=rules.predict.output.outputs,
        outside=lambda wildcards: [
            file for folder in study.outside(wildcards.split).values() for file in output_files(folder).values()
        ],
    output:
        f"{ROOT}/scores/{{split}}.parquet",
    log:
        f"{ROOT}/logs/score/{{split}}.log",
    params:
        outside=lambda wildcards: {name: str(path) for name, path in study.outside(wildcards.split).items()},
        code=code_version("arabic_score"),
    script:
        "../scripts/arabic_score.py"


rule write_report:
    localrule: True
    input:
        scores=expand(rules.score.output, split=study.scored),
        statistics=rules.statistics.output,
    output:
        scores=f"{ROOT}/tables/scores.parquet",
        page=f"{ROOT}/report.html",
        exports=directory(f"{ROOT}/report"),
    log:
        f"{ROOT}/logs/report.log",
    params:
        settings=lambda _: study.provenance(),
        code=code_version("report"),
    script:
        "../scripts/arabic_report.py"


rule dev:
    """The scores on dev, without touching the test set."""
    input:
        f"{ROOT}/scores/dev.parquet",


def print_headline():
    from diens.report.arabic import headline

    splits = study.scored if "all" in (workflow.dag_settings.targets or ["all"]) else ["dev"]
    if {"all", "dev"} & set(workflow.dag_settings.targets or ["all"]):
        print(headline([study.root / f"scores/{split}.parquet" for split in splits]))
        print(f"\nThe results are in {ROOT}/" + ("; see report.html." if "test" in splits else "scores/."))
