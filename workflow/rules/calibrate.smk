"""Make a model ready for users: in 16 bits, and with its confidence fitted on dev."""

from diens.study.calibration import calibration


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
