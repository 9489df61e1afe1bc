"""The long table, each experiment's summary of it, and the report."""


def model_tables(wildcards):
    """When rules are forced, the other experiments' models stay out of the DAG, to be spared."""
    forcing = workflow.dag_settings.forceall or workflow.dag_settings.forcerun
    models = study.wanted if forcing else study.tabled
    return [f"{ROOT}/scores/{model}/{name}.parquet" for model in models for name in SCORED]


def model_cards(wildcards):
    return [study.description(m).output for m in study.plan.trained_for(study.wanted) if study.keeps(m)]


rule aggregate:
    localrule: True  # what it joins depends on the targets, which only this process knows
    input:
        model_tables,
    output:
        also_record=study.provenance,
        **{f"also_{name}": f"{ROOT}/tables/{name}.parquet" for name in STUDY_TABLES},
    log:
        f"{ROOT}/logs/aggregate.log",
    params:
        stamp=stamp(study.tables),
        call=call(study.tables),
    script:
        "../scripts/aggregate.py"


rule summarise:
    localrule: True
    input:
        rules.aggregate.output,
    output:
        table=f"{ROOT}/tables/{{experiment}}.parquet",
        also_text=f"{ROOT}/tables/{{experiment}}.md",
    log:
        f"{ROOT}/logs/summarise/{{experiment}}.log",
    params:
        stamp=stamp(study.summary),
        call=call(study.summary),
    wildcard_constraints:
        experiment=one_of(EXPERIMENTS),
    script:
        "../scripts/summarise.py"


rule write_report:
    localrule: True
    input:
        inputs(study.report),
        rules.aggregate.output,
        model_cards,
    output:
        also_page=f"{ROOT}/report.html",
        also_exports=directory(f"{ROOT}/report"),
    log:
        f"{ROOT}/logs/report.log",
    params:
        stamp=stamp(study.report),
        call=call(study.report),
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
        from diens.study.finished import write_finished

        print(or_refuse(lambda: write_finished(study)))


rule plan:
    """How many models the study trains, their names, and the disk that they take."""
    localrule: True
    run:
        from diens.study.overview import overview

        print(or_refuse(lambda: overview(study)))
