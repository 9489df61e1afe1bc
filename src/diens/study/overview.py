"""What a study will train, and about how much disk that takes."""

import math

from tabulate import tabulate

from diens.errors import InputError
from diens.model.source import architecture_file
from diens.study.sizes import Architecture
from diens.study.study import Study

CHECKPOINT_COPIES = 8  # last and best weights and two moments; the old file and the new one


def overview(study: Study) -> str:
    config, plan = study.config, study.plan
    architectures, unknown = {}, []
    for name in plan.encoders.values():
        try:
            path = architecture_file(name, config.revision_of(name))
            architectures[name] = Architecture.read(path)
        except InputError as error:
            if name == config.encoder:  # one that only a sweep needs should not hide the rest
                raise
            unknown.append(f"Not in these sizes: {error}")
    sizes = {}
    for name, model in plan.trained.items():
        if model.encoder in architectures:
            own = config.with_changes(model.changes)
            sizes[name] = architectures[model.encoder].trained_mb(own.model, own.training)
    finished = set(plan.trained_for(study.finished))

    def row(label: str, experiments: tuple[str, ...]) -> tuple[str, int, int, str]:
        names = set(plan.trained_for(plan.models_of(experiments)))
        stored = sum(sizes.get(name, math.nan) for name in names if study.keeps(name))
        return label, len(names), len(names & finished), _gigabytes(stored)

    rows = [row(experiment, (experiment,)) for experiment in config.experiment_names]
    rows += [row("without a target", config.run), row("everything", config.experiment_names)]
    pretrained = sum(each.pretrained_mb for each in architectures.values())
    return "\n".join(
        [
            "Models:",
            *(f"  {name}" for name in plan.trained),
            "",
            tabulate(rows, ["target", "models", "scored", "stored models"], stralign="right"),
            "",
            "Targets share models. Add about:",
            f"  {_gigabytes(CHECKPOINT_COPIES * max(sizes.values()))} of checkpoints for each "
            "training job that runs at the same time",
            f"  {_gigabytes(pretrained)} for the pretrained encoders, in the Hugging Face cache",
            *unknown,
        ]
    )


def _gigabytes(megabytes: float) -> str:
    return "unknown" if math.isnan(megabytes) else f"{megabytes / 1000:.1f} GB"
