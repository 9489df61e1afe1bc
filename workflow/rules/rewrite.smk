"""The test sets, the CDA and delexicalised training sets, the CDA subsets and the behaviour suite."""


rule test_set:
    localrule: True
    input:
        source=lambda wildcards: study.source(wildcards.split),
    output:
        corpus=study.corpus("{split}", "{version}"),
        changes=f"{ROOT}/changes/{{split}}/{{version}}.parquet",
    log:
        f"{ROOT}/logs/rewrite/{{split}}-{{version}}.log",
    wildcard_constraints:
        split="dev|test",
        version=r"(?!regular\b)[\w+]+",
    params:
        files=files,
        settings=lambda wildcards: as_json(**study.rewriting(wildcards.version, wildcards.split)),
        code=code_version("rewrite"),
    resources:
        mem_mb=SMALL_JOB_MB,
    shell:
        step("corpora.rewrite")


use rule test_set as training_set with:
    localrule: True  # not inherited
    wildcard_constraints:
        split=f"train({WITH_SINGLETONS})?",
        version=r"(?!regular\b)[\w+]+",


use rule test_set as subset with:
    localrule: True  # not inherited
    input:
        source=lambda wildcards: study.source(wildcards.subsets.replace("subsets", "train")),
    output:
        corpus=f"{ROOT}/{{subsets}}/{{version}}-{{documents}}docs-part{{partition}}.parquet",
        changes=f"{ROOT}/changes/{{subsets}}/{{version}}-{{documents}}docs-part{{partition}}.parquet",
    log:
        f"{ROOT}/logs/{{subsets}}/{{version}}-{{documents}}docs-part{{partition}}.log",
    wildcard_constraints:
        subsets=f"subsets({WITH_SINGLETONS})?",
        version=r"(?!regular\b)[\w+]+",
    params:
        files=files,
        settings=lambda wildcards: as_json(
            **study.rewriting(wildcards.version, "train"), count=wildcards.documents, partition=wildcards.partition
        ),
        code=code_version("rewrite"),


rule behaviour_suite:
    localrule: True
    output:
        corpus=study.corpus("behaviour", "{version}"),
    log:
        f"{ROOT}/logs/behaviour_suite/{{version}}.log",
    params:
        files=files,
        settings=lambda wildcards: as_json(**study.suite_settings(wildcards.version)),
        code=code_version("suite"),
    resources:
        mem_mb=SMALL_JOB_MB,
    shell:
        step("suite.write")
