"""The job that calibrates a study's model."""

from diens.study.jobs import Job
from diens.study.layout import Layout


def calibration(study: Layout, model: str) -> Job:
    """On texts as they were written. A mix's dev texts take the place of the corpus's."""
    trained = study.model(model)
    corpus = [study.to_train_on(name) for name, own in study.mixed.items() if "train" in own]
    dev = [study.mix(name, "dev") for name, own in study.mixed.items() if "dev" in own]
    corpus, dev = [study.version("train"), *corpus], dev or [study.version("dev")]
    return study.job(
        f"resolvers/{model}",
        "diens.study.steps.calibration.calibrate",
        inputs={"model": trained, "corpus": corpus, "dev": dev},
        settings={"word_head": study.config.word_head},
        languages=trained.languages,
    )


def bundled(study: Layout) -> list[str]:
    """The debiased models of `debiasing`; without any, its undebiased ones."""
    plan = study.plan
    names = plan.trained_for(plan.compared())
    return [name for name in names if plan.trained[name].method != "none"] or names
