"""`diens doctor`: a short trial of training, where and as the study's own would run."""

AT_ONCE = "DIENS_AT_ONCE"  # a `run:` rule has a process of its own, which knows no `--jobs`


rule trial:
    input:
        inputs(study.trial),
        lambda wildcards: study.architecture(wildcards.model),
    output:
        findings=temp(f"{ROOT}/trial-{{model}}.json"),
    log:
        f"{ROOT}/logs/trial/{{model}}.log",
    params:
        call=call(study.trial),
    resources:
        runtime=15,
    conda:
        "../../envs/model.yaml"
    shell:
        MODEL_STEP


# It takes the threads, memory and GPUs of `train`, and what a profile adds, such as a partition.
own, real = (workflow.get_rule(name).resources for name in ("trial", "train"))
for resource in real.keys() - {"runtime"}:
    own[resource] = real[resource]


def for_diagnosis(wildcards):
    if workflow.is_main_process:
        room = [workflow.nodes or workflow.cores // study.config.resources.threads]
        room += [gpu_cap() // study.config.training.processes] if gpu_cap() else []
        os.environ[AT_ONCE] = str(max(1, min(room)))
    encoders = {study.architecture(model) for model in study.plan.trained_for(study.wanted)}
    return [*encoders, *(job.output for job in study.tried_sets().values())]


rule doctor:
    """Check all that a long run needs, and estimate its hours, memory and disk."""
    localrule: True
    input:
        for_diagnosis,
        findings=study.trial(study.tried).output,
    run:
        from diens.study.doctor import diagnosis

        text = or_refuse(lambda: diagnosis(study, Path(input.findings), int(os.environ[AT_ONCE])))
        print(f"\n{text}\n", flush=True)
