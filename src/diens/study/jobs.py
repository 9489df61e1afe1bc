"""A job of the workflow: its step, settings and inputs, from which its record follows."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic_core import to_json

from diens.core.code_version import code_version
from diens.core.files import TOP
from diens.lang import Language
from diens.model.source import EncoderSource
from diens.study.provenance import FILE, Record, check_results, stamp_of


@dataclass(frozen=True, eq=False)
class Job:
    """The step is called with its inputs' paths, `settings`, `places`, and the rule's outputs.

    Attributes:
        name: In records.
        output: The path by which later jobs know it.
        step: A function's dotted name, or a file of `workflow/scripts/`.
        facts: Recorded, as the settings are, but not passed on.
        places: Passed on but not recorded, since they change no result.
    """

    name: str
    output: str
    step: str
    inputs: Mapping[str, "Job | Sequence[Job]"] = field(default_factory=dict)
    settings: Mapping[str, Any] = field(default_factory=dict)
    facts: Mapping[str, Any] = field(default_factory=dict)
    places: Mapping[str, Any] = field(default_factory=dict)
    languages: tuple[Language, ...] = ()

    @property
    def earlier(self) -> list["Job"]:
        groups = ([each] if isinstance(each, Job) else each for each in self.inputs.values())
        return [job for group in groups for job in group]

    @cached_property
    def record(self) -> Record:
        step = str(TOP / "workflow/scripts" / self.step) if self.step.endswith(".py") else self.step
        entries = (step, *filter(None, [self.settings.get("trainer")]))
        own = {**self.settings, **self.facts}
        own["version of the code"] = code_version(entries, self.languages)
        inherited = {name: it for job in self.earlier for name, it in job.record.items()}
        return inherited | {self.name: json.loads(to_json(own))}

    @cached_property
    def stamp(self) -> str:
        return stamp_of(self.record)

    def call(self, outputs: Mapping[str, Any]) -> str:
        """For `steps.run`. Outputs whose name starts with `also` are not passed to the step."""
        paths = {
            key: each.output if isinstance(each, Job) else [job.output for job in each]
            for key, each in self.inputs.items()
        }
        passed = {key: path for key, path in outputs.items() if not key.startswith("also")}
        call = {
            "step": self.step,
            "arguments": {**self.settings, **self.places, **paths, **passed},
            "inputs": {job.output: job.stamp for job in self.earlier},
            "outputs": list(outputs.values()),
            "name": self.name,
            "own": self.record[self.name],
        }
        return to_json(call).decode()


def jobs_of(*last: Job) -> dict[str, Job]:
    """By output, each after those that it needs."""
    jobs: dict[str, Job] = {}

    def add(job: Job) -> None:
        if job.output not in jobs:
            for each in job.earlier:
                add(each)
            jobs[job.output] = job

    for job in last:
        add(job)
    return jobs


class Jobs:
    """What a study of either kind has."""

    def __init__(self, name: str, languages: tuple[Language, ...] = ()) -> None:
        self.root = Path("results") / name
        self.provenance = f"{self.root}/{FILE}"
        self._languages = languages

    def job(self, path: str, step: str, name: str = "", **parts: Any) -> Job:
        parts.setdefault("languages", self._languages)
        return Job(name or path, f"{self.root}/{path}", step, **parts)

    def pinned_encoder(self, folder: str, name: str, revision: str | None) -> Job:
        checksum = EncoderSource.find(name).revision if Path(name).is_dir() else None
        return self.job(
            f"{folder}/source.json",
            "diens.study.steps.models.pin_encoder",
            settings={"encoder": name, "encoder_revision": revision},
            facts={"encoder checksum": checksum},
        )

    def check(self, last: Iterable[Job]) -> None:
        """Stop if a result that leads to these jobs is out of date, and would not be made again."""
        jobs = jobs_of(*last)
        paths = [*map(Path, jobs), *sorted(self.root.glob("tables/*.parquet"))]
        check_results(paths, {job.name: job.record[job.name] for job in jobs.values()})
