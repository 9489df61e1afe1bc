"""The long table, and each experiment's summary of it."""

TABLED = study.tabled_models(REQUESTED)


rule aggregate:
    localrule: True  # what it joins depends on the targets, which only this process knows
    input:
        scores=[f"{ROOT}/scores/{model}/scores.parquet" for model in TABLED],
        pronouns=[f"{ROOT}/scores/{model}/pronouns.parquet" for model in TABLED],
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
