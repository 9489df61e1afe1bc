"""The job that calibrates a study's model."""

from diens.study.jobs import Job
from diens.study.layout import Layout


def calibration(study: Layout, model: str) -> Job:
    """On its dev texts as they were written."""
    trained = study.model(model)
    mixed = [name for name in study.mixed if "dev" in study.config.mix[name].use]
    dev = [study.version("dev"), *(study.mix(name, "dev") for name in mixed)]
    return study.job(
        f"resolvers/{model}",
        "diens.study.steps.calibration.calibrate",
        inputs={"model": trained, "dev": dev},
        languages=trained.languages,
    )
