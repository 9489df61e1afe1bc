"""Make a model ready for users: in 16 bits, with a word head, and with its confidence fitted on dev."""

from diens.study.calibration import bundled, calibration


rule calibrate:
    input:
        inputs(partial(calibration, study)),
        lambda wildcards: study.architecture(wildcards.model),
    output:
        folder=directory(f"{ROOT}/resolvers/{{model}}"),
    log:
        f"{ROOT}/logs/calibrate/{{model}}.log",
    benchmark:
        f"{ROOT}/benchmarks/calibrate/{{model}}.tsv"
    params:
        stamp=stamp(partial(calibration, study)),
        call=call(partial(calibration, study)),
    wildcard_constraints:
        model=one_of(study.plan.trained),
    threads: study.config.resources.threads
    resources:
        mem_mb=prediction_memory,
    shell:
        STEP


rule bundle:
    """Each debiased model, or else the undebiased one, as users get it."""
    input:
        expand(rules.calibrate.output, model=bundled(study)),
