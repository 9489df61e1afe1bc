"""GICoref and MAP, on which an English study tests the models of `debiasing`."""


rule natural_set:
    localrule: True
    output:
        corpus=study.corpus(NATURAL, "{name}"),
    log:
        f"{ROOT}/logs/natural/{{name}}.log",
    wildcard_constraints:
        name=one_of(study.natural),
    params:
        files=files,
        settings=lambda wildcards: as_json(source=study.natural[wildcards.name]),
        checksum=lambda wildcards: study.natural_checksums[wildcards.name],
        code=code_version("natural"),
    shell:
        step("english.import_natural")


rule natural_tables:
    localrule: True
    input:
        gicoref=study.corpus(NATURAL, "gicoref"),
        predictions=[f"{ROOT}/predictions/{model}.parquet" for model in study.plan.compared()],
    output:
        gicoref=f"{ROOT}/tables/gicoref.parquet",
        map=f"{ROOT}/tables/map.parquet",
    log:
        f"{ROOT}/logs/natural/tables.log",
    params:
        map=str(study.natural["map"]),
        checksum=study.natural_checksums["map"],
        trained_forms={model: study.trained_forms(model) for model in study.plan.compared()},
        code=[code_version("natural"), code_version("score"), code_version("report")],
    script:
        "../scripts/natural_tables.py"
