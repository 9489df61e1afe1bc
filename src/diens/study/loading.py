"""Check a config against the schema, and say in which file and line it is wrong."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from diens.errors import InputError
from diens.formats.text import read_text
from diens.rewrite.pronoun_sets import neopronoun_sets, pronoun_set, pronoun_sets
from diens.study.arabic import ArabicConfig
from diens.study.config import REFERENCE_SETS, SPECIAL_SETS, Config

Location = tuple[str | int, ...]


def read_config(path: Path) -> Config:
    try:
        given = yaml.safe_load(read_text(path)) or {}
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise InputError(f"not YAML: {error.problem}", path, line) from error
    except yaml.YAMLError as error:
        raise InputError(f"not YAML: {error}", path) from error
    if not isinstance(given, dict):
        raise InputError("expected keys and values, as in config.yaml", path, 1)
    config = check_config(given, [path])
    if isinstance(config, ArabicConfig):
        raise InputError("is a config for gender rewriting, not for coreference", path)
    return config


def check_config(given: Mapping[str, Any], files: Sequence[Path]) -> Config | ArabicConfig:
    """Validate `given`, which was read from `files`. The last one's stem is the default name."""
    lines = {
        location: (path, line)
        for path in files
        for location, line in _lines(
            yaml.compose(read_text(path), yaml.SafeLoader), (), path
        ).items()
    }

    def refusal(location: Location, cause: str) -> InputError:
        keys = ".".join(step for step in location if isinstance(step, str))
        found = (lines[location[:n]] for n in range(len(location), 0, -1) if location[:n] in lines)
        return InputError(f"{keys}: {cause}", *next(found, ("config", None)))

    name = "sample" if files[-1].stem == "config" else files[-1].stem
    schema = ArabicConfig if given.get("language") == "ar" else Config
    try:
        config = schema.model_validate({**given, "name": given.get("name") or name})
    except ValidationError as error:
        first = error.errors()[0]
        if first["type"] == "unknown_key":
            raise refusal((*first["loc"], str(first["ctx"]["key"])), first["msg"]) from error
        cause = first["msg"].removeprefix("Value error, ")
        if not isinstance(first["input"], dict):
            cause += f", not {first['input']!r}"
        raise refusal(first["loc"], cause[0].lower() + cause[1:]) from error
    if isinstance(config, ArabicConfig):
        return config
    in_experiments = ((("experiments", *where), cause) for where, cause in _conflicts(config))
    for location, cause in chain(_against_the_language(config), in_experiments):
        raise refusal(location, cause)
    for target in config.run:
        if target not in config.experiment_names:
            known = ", ".join(config.experiment_names)
            raise refusal(("run",), f"unknown experiment '{target}'; the known ones are {known}")
    return config


def _against_the_language(config: Config) -> Iterator[tuple[Location, str]]:
    language, reference = config.language, REFERENCE_SETS[config.language]
    for name, forms in config.rewriting.pronoun_sets.items():
        if name in (*pronoun_sets(language), *SPECIAL_SETS, *REFERENCE_SETS.values()):
            yield ("rewriting",), f"the name '{name}' is taken"
        try:
            pronoun_set(forms, language)
        except InputError as error:
            yield ("rewriting",), error.cause
    if reference not in config.experiments.evaluation.sets:
        cause = f"sets must include {reference}, from which gaps are measured"
        yield ("experiments", "evaluation"), cause
    if language != "nl" and config.behaviour.cases:
        yield ("behaviour", "cases"), "the suite is Dutch; set this to 0"
    if language != "en" and config.natural != type(config.natural)():
        yield ("natural",), "GICoref and MAP need language: en"


def _conflicts(config: Config) -> Iterator[tuple[Location, str]]:
    """What is wrong between sections, each of which is right by itself."""
    experiments = config.experiments
    cda_sets = experiments.debiasing.cda_sets
    for location, names in {
        ("evaluation", "sets"): experiments.evaluation.sets,
        ("debiasing", "cda_sets"): cda_sets,
        ("neopronouns", "sets"): experiments.neopronouns.sets,
    }.items():
        for name in names:
            if name not in config.set_names:
                known = ", ".join(config.set_names)
                yield location, f"unknown pronoun set '{name}'; the known ones are {known}"
    if any(count < len(cda_sets) for count in experiments.low_resource.counts):
        yield ("low_resource", "counts"), f"a subset needs a document for each of {cda_sets}"
    unseen = {form for each in neopronoun_sets(config.language) for form in each.forms}
    for name in filter(config.set_names.__contains__, cda_sets):
        forms = pronoun_set(config.rewriting.pronoun_sets.get(name, name), config.language).forms
        if shared := sorted(unseen.intersection(map(str.lower, forms))):
            yield (
                ("debiasing", "cda_sets"),
                f"'{shared[0]}' is in the unseen test set, so it must stay unseen",
            )


def _lines(node: yaml.Node | None, location: Location, path: Path) -> dict[Location, int]:
    lines: dict[Location, int] = {}
    for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
        inner = (*location, str(key.value))
        if inner in lines:  # YAML would silently keep the second
            raise InputError(f"the key '{key.value}' is given twice", path, key.start_mark.line + 1)
        lines |= {inner: key.start_mark.line + 1} | _lines(value, inner, path)
    return lines
