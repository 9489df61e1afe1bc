"""The long table, and each experiment's summary of it."""


def model_tables(wildcards):
    models = study.tabled_models(requested_experiments())
    return {
        table: [f"{ROOT}/scores/{model}/{table}.parquet" for model in models]
        for table in ("scores", "pronouns")
    }


rule aggregate:
    localrule: True  # what it joins depends on the targets, which only this process knows
    input:
        unpack(model_tables),
    output:
        scores=f"{ROOT}/tables/scores.parquet",
        pronouns=f"{ROOT}/tables/pronouns.parquet",
        gaps=f"{ROOT}/tables/gaps.parquet",
        pruning=f"{ROOT}/tables/pruning.parquet",
    log:
        f"{ROOT}/logs/aggregate.log",
    params:
        code=code_version("report"),
    script:
        "../scripts/aggregate.py"


rule summarise:
    localrule: True
    input:
        scores=rules.aggregate.output.scores,
    output:
        table=study.summary("{experiment}"),
        text=f"{ROOT}/tables/{{experiment}}.md",
    log:
        f"{ROOT}/logs/summarise/{{experiment}}.log",
    wildcard_constraints:
        experiment="|".join(EXPERIMENTS),
    params:
        cells=lambda wildcards: [
            (model.name, split, test_set)
            for model, split, test_set in study.plan.cells[wildcards.experiment]
        ],
        code=code_version("report"),
    script:
        "../scripts/summarise.py"
