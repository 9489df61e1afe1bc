"""Read a study's config, and check what its schema alone cannot."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat
from pathlib import Path
from typing import Any

from diens import arabic
from diens.arabic.config import IDLE, ArabicConfig
from diens.corpus.public import public_corpora
from diens.errors import InputError
from diens.evaluation import english
from diens.formats.settings_files import AsTyped, KeyLines, Location, read_yaml
from diens.formats.typed_numbers import MISREAD
from diens.model.hub import model_folder, model_language
from diens.rewrite.versions import ONE
from diens.study.config import EXPERIMENTS, OUTSIDE, SPECIAL_SETS, Config, NaturalSettings
from diens.study.sources import mixed_language

logger = logging.getLogger(__name__)


def read_config(path: Path, language: str | None = None) -> Config:
    """`language` is for a config that names none."""
    config = check_config(({"language": language} if language else {}) | read_yaml(path), [path])
    if isinstance(config, ArabicConfig):
        raise InputError("is a config for gender rewriting, not for coreference", path)
    return config


def check_config(
    given: Mapping[str, Any], files: Sequence[Path], arguments: Sequence[str] = ()
) -> Config | ArabicConfig:
    """Validate what was read from `files` and `--config`. The last file gives the default name."""
    lines = KeyLines(files, arguments)
    for path in reversed(files):
        given = _as_typed(given, read_yaml(path), read_yaml(path, AsTyped))
    name = "sample" if files[-1].stem == "config" else files[-1].stem
    given = {**given, "name": given.get("name") or name}
    if given.get("language") == arabic.LANGUAGE:
        rewriting = lines.validated(ArabicConfig, given)
        for section, idle in IDLE.items():
            for key in sorted(idle & getattr(rewriting, section).model_fields_set):
                logger.warning("%s", lines.refusal((section, key), "has no effect on a rewriter"))
        return rewriting
    try:
        config = lines.validated(Config, given)
    except InputError as error:
        raise error if error.path else lines.refusal(("language",), error.cause) from None
    for location, cause in _conflicts(config):
        raise lines.refusal(location, cause)
    return config


def _as_typed(given: Any, read: Any, typed: Any, key: str = "") -> Any:
    """To YAML, version 1.10 is 1.1, and the language `no` and the pronoun `on` are truth values."""
    if all(isinstance(each, dict) for each in (given, read, typed)):
        return {at: _as_typed(own, read.get(at), typed.get(at), at) for at, own in given.items()}
    if given != read:
        return given
    if isinstance(given, list) and isinstance(typed, list):
        return list(map(_as_typed, given, read, typed, repeat(key)))
    is_text = key in ("version", "language", "sets", "cda_sets", "dev", "test")
    return typed if is_text or MISREAD.fullmatch(str(typed)) else given


def _conflicts(config: Config) -> Iterator[tuple[Location, str]]:
    """What is wrong between sections, each of which is right by itself."""
    pack, experiments = config.pack, config.experiments
    for name, forms in config.rewriting.pronoun_sets.items():
        if name in (*pack.sets, *SPECIAL_SETS) or name.startswith(ONE):
            yield ("rewriting",), f"the name '{name}' is taken"
        try:
            pack.pronoun_set(forms)
        except InputError as error:
            yield ("rewriting",), error.cause
    for source in config.corpus.source:
        public = public_corpora().get(source)
        if public and public.language != pack.code:
            yield ("corpus", "source"), f"{source} needs language: {public.language}"
    for name, mixed in config.mix.items():
        public = public_corpora().get(mixed.source)
        try:
            if public and mixed_language(config, name).code != public.language:
                yield ("mix", name), f"{mixed.source} needs language: {public.language}"
        except InputError as error:
            yield ("mix", name, "language"), error.cause
        else:
            yield from _teacher_problems(config, name)
    for name, tested in config.test_corpora.items():
        public = public_corpora().get(tested.source)
        if public and public.language != pack.code:
            yield ("test_corpora", name), f"{tested.source} needs language: {public.language}"
        if unknown := [each for each in tested.sets if each not in config.compared_sets]:
            cause = f"unknown test set '{unknown[0]}'; use {', '.join(config.compared_sets)}"
            yield ("test_corpora", name, "sets"), cause
    if pack.reference not in experiments.evaluation.sets:
        cause = f"sets must include {pack.reference}, from which gaps are measured"
        yield ("experiments", "evaluation"), cause
    if config.behaviour.cases and not pack.settings.behaviour:
        yield ("behaviour", "cases"), f"{pack.name} has no suite; set this to 0"
    if pack.source != english.LANGUAGE and config.natural != NaturalSettings():
        yield ("natural",), f"GICoref and MAP need language: {english.LANGUAGE}"
    cda_sets = experiments.debiasing.cda_sets
    for location, names in {
        ("experiments", "evaluation", "sets"): experiments.evaluation.sets,
        ("experiments", "evaluation", "switched"): experiments.evaluation.switched,
        ("experiments", "debiasing", "cda_sets"): cda_sets,
        ("experiments", "low_resource", "sets"): experiments.low_resource.sets,
        ("experiments", "neopronouns", "sets"): experiments.neopronouns.sets,
    }.items():
        for name in names:
            if name not in config.set_names:
                known = ", ".join(config.set_names)
                yield location, f"unknown pronoun set '{name}'; the known ones are {known}"
    if any(count < len(cda_sets) for count in experiments.low_resource.counts):
        cause = f"a subset needs a document for each of {cda_sets}"
        yield ("experiments", "low_resource", "counts"), cause
    unseen = {form for each in pack.sets_of("neopronoun") for form in each.forms}
    for name in cda_sets:
        if shared := sorted(unseen.intersection(map(str.lower, config.forms_of(name).forms))):
            cause = f"'{shared[0]}' is in the unseen test set, so it must stay unseen"
            yield ("experiments", "debiasing", "cda_sets"), cause
    for target in config.run:
        if target not in config.experiment_names:
            known = ", ".join(config.experiment_names)
            if target == OUTSIDE:
                yield ("run",), f"'{target}' needs a system under that key"
            if target in EXPERIMENTS:
                yield ("run",), f"{pack.name} has no pronoun set for '{target}'"
            yield ("run",), f"unknown experiment '{target}'; the known ones are {known}"


def _teacher_problems(config: Config, name: str) -> Iterator[tuple[Location, str]]:
    teacher, key = config.mix[name].teacher, ("mix", name, "teacher")
    if teacher and "train" not in config.mix[name].use:
        yield key, "a teacher labels only what is trained on"
    elif teacher:
        try:
            model_language(teacher, model_folder(teacher), mixed_language(config, name))
        except InputError as error:
            yield key, str(error)
