"""The job that calibrates a study's model."""

from diens.core.files import checksum
from diens.corpus.labelled import is_labelled_text
from diens.corpus.public import public_corpora
from diens.study.jobs import Job
from diens.study.layout import Layout
from diens.study.sources import mixed_language


def calibration(study: Layout, model: str) -> Job:
    """On texts as they were written. A mix's dev texts take the place of the corpus's."""
    trained = study.model(model)
    corpus = [study.to_train_on(name) for name, own in study.mixed.items() if "train" in own]
    mixed = {name: own["dev"] for name, own in study.mixed.items() if "dev" in own}
    running = [name for name in mixed if _is_running_text(study, name)]
    dev = [study.mix(name, "dev") for name in mixed if name not in running]
    texts = [(f, mixed_language(study.config, name).code) for name in running for f in mixed[name]]
    return study.job(
        f"resolvers/{model}",
        "diens.study.steps.calibration.calibrate",
        inputs={
            "model": trained,
            "corpus": [study.version("train"), *corpus],
            "dev": dev if mixed else [study.version("dev")],
        },
        settings={"word_head": study.config.word_head},
        facts={"texts checksum": checksum([file for file, _ in texts])},
        places={"texts": texts},
        languages=trained.languages,
    )


def _is_running_text(study: Layout, name: str) -> bool:
    """As a corpus, it would lose its layout, its people's names and which pronouns are unsure."""
    public = public_corpora().get(study.config.mix[name].source)
    return not (public and public.held_out) and all(map(is_labelled_text, study.mixed[name]["dev"]))


def bundled(study: Layout) -> list[str]:
    """The debiased models of `debiasing`; without any, its undebiased ones."""
    plan = study.plan
    names = plan.trained_for(plan.compared())
    return [name for name in names if plan.trained[name].method != "none"] or names
