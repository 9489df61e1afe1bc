import json
import re

import pytest
import yaml

from diens.errors import InputError
from diens.study.loading import check_config, read_config

COREFERENCE = ["config", "any_pronoun", "english", "openboek", "paper", "resolver"]
RETIRED = {
    "model": ("discourse_features", "word_classes"),
    "training": ("singletons",),
    "any_pronoun": ("masked",),
}


def without_retired(config):
    for section in RETIRED.keys() & config.keys():
        config[section] = {k: v for k, v in config[section].items() if k not in RETIRED[section]}
    return config


def released_part(now, then):
    """Later releases may add keys."""
    if not (isinstance(now, dict) and isinstance(then, dict)):
        return now
    return {key: released_part(now[key], then[key]) for key in then if key in now}


@pytest.mark.parametrize("name", [*COREFERENCE, "arabic"])
def test_every_key_has_the_value_that_the_release_gave_it(v1, tmp_path, name):
    stored, path = v1 / "configs" / f"{name}.yaml", tmp_path / f"{name}.yaml"
    given = yaml.safe_load(stored.read_bytes())
    if name in ("config", "english", "resolver"):
        path.write_text(yaml.safe_dump(without_retired(given)), "utf-8")
    else:
        path = stored
    config = check_config(given, [path])
    then = without_retired(json.loads(stored.with_suffix(".json").read_bytes()))
    assert released_part(config.model_dump(mode="json"), then) == then
    if name in COREFERENCE:
        assert read_config(path) == config


@pytest.mark.parametrize(("name", "line"), [("config", 39), ("english", 18), ("resolver", 11)])
def test_a_released_config_with_a_retired_key_is_refused(v1, name, line):
    with pytest.raises(InputError, match=rf"{name}\.yaml:{line}: model\.\w+: .*remove it$"):
        read_config(v1 / "configs" / f"{name}.yaml")


def test_doing_as_told_mends_a_config_with_every_retired_key(v2, tmp_path):
    lines, path = (v2 / "inputs/retired.yaml").read_text().split("\n"), tmp_path / "mine.yaml"
    told = {}
    for _ in range(4):
        path.write_text("\n".join(lines))
        with pytest.raises(InputError) as refusal:
            read_config(path)
        line, key = re.search(r"mine\.yaml:(\d+): (\S+): .*remove it$", str(refusal.value)).groups()
        told[key], lines[int(line) - 1] = int(line), ""
    assert told == {
        "model.word_classes": 6,
        "model.discourse_features": 7,
        "training.singletons": 13,
        "any_pronoun.masked": 16,
    }
    path.write_text("\n".join(lines))
    assert read_config(path).training.epochs == 80
