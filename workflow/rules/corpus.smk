"""Import the corpus, count it, split it and drop its singletons."""


rule import_corpus:
    localrule: True
    input:
        needs_sources=ancient([str(file) for file in study.sources]),
    output:
        corpus=f"{ROOT}/corpus/imported.parquet",
    log:
        f"{ROOT}/logs/import_corpus.log",
    params:
        files=files,
        settings=lambda _: as_json(
            settings=study.config.corpus.model_dump(exclude={"passage_words"}), root=ROOT, language=study.config.language
        ),
        checksum=study.corpus_checksum,  # rather than dates, which copying and moving get wrong
        code=code_version("import"),
    resources:
        mem_mb=SMALL_JOB_MB,
    shell:
        step("corpora.import_corpus")


rule statistics:
    localrule: True
    input:
        rules.import_corpus.output.corpus,
    output:
        f"{ROOT}/tables/statistics.parquet",
    log:
        f"{ROOT}/logs/statistics.log",
    params:
        language=study.config.language,
        code=code_version("statistics"),
    resources:
        mem_mb=SMALL_JOB_MB,
    script:
        "../scripts/corpus_statistics.py"


rule split:
    localrule: True
    input:
        corpus=rules.import_corpus.output.corpus,
    output:
        parts=[f"{ROOT}/corpus/{split}.parquet" for split in ("train", "dev", "test")],
    log:
        f"{ROOT}/logs/split.log",
    params:
        files=files,
        settings=lambda _: as_json(
            settings=study.config.split, passage_words=study.config.corpus.passage_words
        ),
        checksum=study.split_checksum,
        code=code_version("split"),
    resources:
        mem_mb=SMALL_JOB_MB,
    shell:
        step("corpora.split")


rule remove_singletons:
    localrule: True
    input:
        source=f"{ROOT}/corpus/{{split}}.parquet",
    output:
        corpus=study.corpus("{split}", "regular"),
    log:
        f"{ROOT}/logs/remove_singletons/{{split}}.log",
    params:
        files=files,
        settings=lambda _: as_json(),
        code=code_version("singletons"),
    resources:
        mem_mb=SMALL_JOB_MB,
    shell:
        step("corpora.remove_singletons")
