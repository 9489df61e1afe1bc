"""The long table, each experiment's summary of it, and the report."""


def model_tables(wildcards):
    """When rules are forced, the other experiments' models stay out of the DAG, to be spared."""
    forcing = workflow.dag_settings.forceall or workflow.dag_settings.forcerun
    models = (study.wanted_models if forcing else study.tabled_models)(requested_experiments())
    names = ("scores", "pronouns", "behaviour_cases", "confusions")
    return [f"{ROOT}/scores/{model}/{name}.parquet" for model in models for name in names]


rule aggregate:
    localrule: True  # what it joins depends on the targets, which only this process knows
    input:
        model_tables,
    output:
        scores=f"{ROOT}/tables/scores.parquet",
        pronouns=f"{ROOT}/tables/pronouns.parquet",
        gaps=f"{ROOT}/tables/gaps.parquet",
        pruning=f"{ROOT}/tables/pruning.parquet",
        confusions=f"{ROOT}/tables/confusions.parquet",
        behaviour=f"{ROOT}/tables/behaviour.parquet",
        behaviour_cases=f"{ROOT}/tables/behaviour_cases.parquet",
    log:
        f"{ROOT}/logs/aggregate.log",
    params:
        models=lambda _: [f"{ROOT}/scores/{model}" for model in study.tabled_models(requested_experiments())],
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
        experiment=one_of(EXPERIMENTS),
    params:
        cells=lambda wildcards: study.cells(wildcards.experiment),
        code=code_version("report"),
    script:
        "../scripts/summarise.py"


rule write_report:
    localrule: True
    input:
        unpack(lambda _: study.report_inputs(requested_experiments())),
        tables=rules.aggregate.output,
    output:
        page=f"{ROOT}/report.html",
        exports=directory(f"{ROOT}/report"),
    log:
        f"{ROOT}/logs/report.log",
    params:
        settings=lambda _: study.report_settings(requested_experiments()),
        code=code_version("report"),
    resources:
        mem_mb=SMALL_JOB_MB,
    script:
        "../scripts/report.py"


rule behaviour:
    """The behaviour suite's pass rates, for the models of `debiasing`."""
    localrule: True
    input:
        rules.write_report.output,
    run:
        from diens.report.text import behaviour_text

        print(behaviour_text(study.root / "tables"))


rule finished:
    """The tables of what has been scored so far. It trains nothing."""
    localrule: True
    run:
        from diens.report.finished import write_finished

        cells = {experiment: study.cells(experiment) for experiment in EXPERIMENTS}
        print_or_refuse(lambda: write_finished(cells, study.finished_models(), study.root))


rule plan:
    """How many models the study trains, their names, and the disk that they take."""
    localrule: True
    run:
        from diens.study.overview import overview

        print_or_refuse(lambda: overview(study))
