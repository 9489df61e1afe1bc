"""What a trial of training means for the whole study: its hours, memory and disk."""

import shutil
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from tabulate import tabulate

from diens.document import Document
from diens.errors import InputError
from diens.formats import read_corpus
from diens.model.source import EncoderSource
from diens.study.jobs import Job
from diens.study.overview import CHECKPOINT_COPIES
from diens.study.sizes import Architecture
from diens.study.study import Study
from diens.tagging.models import is_installed
from diens.training.findings import Trial
from diens.training.mixing import of_epoch


@dataclass(frozen=True)
class Pace:
    """Seconds, on the slowest device."""

    training: float  # per word
    predicting: float  # per word
    saving: float  # per epoch
    starting: float  # per job

    @classmethod
    def of(cls, trial: Trial) -> "Pace":
        devices = trial.devices
        return cls(
            1 / (trial.speed_together or min(each.training_speed for each in devices)),
            1 / min(each.prediction_speed for each in devices),
            max(each.saving_seconds for each in devices),
            trial.importing_seconds + max(each.loading_seconds for each in devices),
        )


def job_seconds(study: Study, models: Sequence[str], pace: Pace) -> dict[str, list[float]]:
    """By rule. A rewritten set is taken to be as long as its source."""
    tried = study.model(study.tried)
    train, dev = (_read(tried.inputs[name]) for name in ("corpus", "dev"))
    own = _splits(study)
    words = {split: _words(documents) for split, documents in own.items()}
    seconds = defaultdict(list)
    for name in models:
        spec, settings = study.plan.trained[name], study.config_of(name).training
        epochs = settings.continual_epochs if spec.mode == "continual" else settings.epochs
        if spec.is_subset:
            trained = epochs * words["train"] * spec.train_docs / len(own["train"])
        else:
            shares = tried.settings["shares"]
            taken = (of_epoch(train, shares, number + 1, spec.seed) for number in range(epochs))
            trained = sum(_words([train[number] for number in each]) for each in taken)
        checked = epochs * (words["dev"] if spec.is_subset else _words(dev))
        checked *= bool(study.model(name).inputs["dev"])
        training = trained * pace.training + checked * pace.predicting + epochs * pace.saving
        tested = sum(words.get(Path(job.output).parent.name, 0) for job in study.test_sets(name))
        if study.keeps(name):
            seconds["train"].append(pace.starting + training)
            seconds["predict"].append(pace.starting + tested * pace.predicting)
        else:
            seconds["train_and_predict"].append(pace.starting + training + tested * pace.predicting)
    return seconds


def diagnosis(study: Study, findings: Path, at_once: int) -> str:
    """`at_once` is how many training jobs can run side by side. What would fail is refused."""
    trial = Trial.model_validate_json(findings.read_bytes())
    models = study.plan.trained_for(m for m in study.wanted if m not in study.finished)
    splits = _splits(study)
    pronouns = sum(len(document.pronouns) for document in splits["test"])
    source = Path(study.architecture(study.tried)).with_name("source.json")
    encoder = EncoderSource.read(source)
    asked = study.memory_mb(study.tried, training=True)
    needed, free = _disk_mb(study, models, at_once), shutil.disk_usage(study.root).free / 1e6
    sizes = (f"{name} {len(own)} ({_words(own):,} words)" for name, own in splits.items())
    has_tagger = is_installed(study.config.pack)
    checks = [
        ("corpus", f"documents: {', '.join(sizes)}; {pronouns:,} pronouns in test"),
        ("tagger", "installed" if has_tagger else "not installed, and this corpus needs none"),
        ("encoder", f"{encoder.name} at {encoder.revision[:15]}; cuts words as in running text"),
    ]
    for each in trial.devices:
        parts = [
            f"{each.name}: trains on {each.training_speed:,.0f} words/s",
            f"predicts {each.prediction_speed:,.0f}",
            "repeatable" if each.is_repeatable else "NOT repeatable",
            *([f"{_gb(each.gpu_mb[0])} of {_gb(each.gpu_mb[1])} used"] if each.gpu_mb else []),
        ]
        checks.append(("device", ", ".join(parts)))
    if trial.speed_together:
        count = study.config.training.processes
        checks.append(("processes", f"{count} train on {trial.speed_together:,.0f} words/s"))
    checks += [
        ("memory", f"{_gb(trial.memory_mb)} used; a training job asks for {_gb(asked)}"),
        ("disk", f"{_gb(needed)} needed with {at_once} training at once; {_gb(free)} free"),
    ]
    seconds = job_seconds(study, models, Pace.of(trial))
    seconds["all"] = [each for own in seconds.values() for each in own]
    rows = [
        (r, len(own), sum(own) / 3600, max(own, default=0) / 3600) for r, own in seconds.items()
    ]
    text = "\n\n".join(
        [
            tabulate(checks, tablefmt="plain"),
            f"Estimated for the {len(models)} models that have no scores yet:",
            tabulate(rows, ["rule", "jobs", "hours", "the longest"], floatfmt=".2f"),
        ]
    )
    problems = {
        "the test set has no pronouns to score": not pronouns,
        "the disk is too small; free some, or run fewer jobs at once": needed > free,
        "training took more memory than it asks for; raise resources.memory_mb": (
            trial.memory_mb > asked
        ),
    }
    if found := [problem for problem, holds in problems.items() if holds]:
        raise InputError("\n".join([*found, "", text]))
    return text


def _disk_mb(study: Study, models: Sequence[str], at_once: int) -> float:
    sizes = {}
    for name in models:
        own, encoder = study.config_of(name), Architecture.read(Path(study.architecture(name)))
        sizes[name] = encoder.trained_mb(own.model, own.training)
    checkpoints = CHECKPOINT_COPIES * sum(sorted(sizes.values())[-at_once:])
    return checkpoints + sum(size for name, size in sizes.items() if study.keeps(name))


def _splits(study: Study) -> dict[str, list[Document]]:
    return {split: _read(job) for split, job in study.tried_sets().items()}


def _read(jobs: Job | Sequence[Job]) -> list[Document]:
    return read_corpus([Path(job.output) for job in ([jobs] if isinstance(jobs, Job) else jobs)])


def _words(documents: Sequence[Document]) -> int:
    return sum(len(document.tokens) for document in documents)


def _gb(megabytes: float) -> str:
    return f"{megabytes / 1000:.1f} GB"
