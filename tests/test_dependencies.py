"""What the code imports is declared: in pyproject.toml, and in the conda environment it runs in."""

import ast
import re
import sys
import tomllib
from functools import cache

import pytest
import yaml
from in_process import load
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name

from diens.arabic.config import ArabicConfig
from diens.core.code_version import reach
from diens.core.files import PACKAGE, TOP
from diens.lang import bundled_languages, load_language
from diens.study.arabic import ArabicStudy

PROJECT = tomllib.loads((TOP / "pyproject.toml").read_text())["project"]
ON_PYPI = {  # where a module or a conda package has another name
    "markdown_it": "markdown-it-py",
    "pydantic_core": "pydantic",  # which pins it
    "pytorch": "torch",
    "rattler": "py-rattler",
    "yaml": "pyyaml",
}


def on_pypi(name):
    return canonicalize_name(ON_PYPI.get(name, name))


def ranges(requirements):
    return {on_pypi(each.name): each.specifier for each in map(Requirement, requirements)}


REQUIRED = ranges(PROJECT["dependencies"])
DECLARED = REQUIRED | ranges(PROJECT["optional-dependencies"]["tagger"])


def environment(name):
    """Without spaCy's models, which PyPI lacks."""
    listed = yaml.safe_load((TOP / f"envs/{name}.yaml").read_text())["dependencies"]
    flat = (one for each in listed for one in (each["pip"] if isinstance(each, dict) else [each]))
    return ranges(each for each in flat if each != "pip" and not each.startswith("spacy-model-"))


def imports(node, in_functions):
    """Dotted names. Of `from a import b`, b may be a module."""
    match node:
        case ast.Import(names=names):
            yield from (each.name for each in names)
        case ast.ImportFrom(module=module, names=names):
            yield from (f"{module}.{each.name}" for each in names)
        case ast.If(test=ast.Name(id="TYPE_CHECKING")) | ast.FunctionDef() if not in_functions:
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from imports(child, in_functions)


def libraries(names):
    tops = {name.partition(".")[0] for name in names}
    return set(map(on_pypi, tops - sys.stdlib_module_names - {"diens"}))


@cache
def statements(module):
    path = PACKAGE.parent.joinpath(*module.split("."))
    files = filter(lambda each: each.is_file(), [path / "__init__.py", path.with_suffix(".py")])
    return [each for file in files for each in ast.parse(file.read_bytes()).body]


def needed_by(*entries):
    """The imports within all that `entries` reach, and at the top of each module on the way."""
    symbols, _ = reach(entries, tuple(map(load_language, bundled_languages())))
    todo, seen = [module for module, _ in symbols], set()
    for module, name in symbols:
        reached = (each for each in statements(module) if getattr(each, "name", None) == name)
        todo += [one for each in reached for one in imports(each, in_functions=True)]
    while todo:
        if (name := todo.pop()) and name not in seen:
            seen.add(name)
            todo.append(name.rpartition(".")[0])
            todo += [one for each in statements(name) for one in imports(each, in_functions=False)]
    return libraries(seen)


def test_every_import_is_declared():
    trees = (ast.parse(file.read_bytes()) for file in PACKAGE.rglob("*.py"))
    imported = libraries(name for tree in trees for name in imports(tree, in_functions=True))
    assert {"torch", "spacy"} <= imported
    assert imported - DECLARED.keys() == set()


@pytest.mark.parametrize("name", [path.stem for path in sorted((TOP / "envs").glob("*.yaml"))])
def test_an_environment_has_the_projects_ranges(name):
    own = environment(name)
    assert set(own.pop("python")) >= set(SpecifierSet(PROJECT["requires-python"]))
    assert own == {library: DECLARED.get(library) for library in own}


def test_the_model_environment_has_all_that_its_rules_import(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    methods = {"debiasing": {"methods": ["cda", "delex", "any"]}}
    study = load({"run": ["debiasing", "low_resource"], "experiments": methods})
    arabic = ArabicStudy(ArabicConfig(name="ar", language="ar", corpus={"source": "sample"}))
    jobs = {
        "model": [*map(study.model, study.plan.trained), arabic.model()],
        "predictions": list(map(study.predictions, study.plan.trained)),
        "trial": [study.trial(study.tried)],
        "outputs": [arabic.outputs("dev")],
    }
    rules = "".join(path.read_text() for path in (TOP / "workflow/rules").glob("*.smk"))
    in_conda = (each for each in re.split(r"\brule\b.*:\n", rules) if "envs/model.yaml" in each)
    assert {re.search(r"call\(study\.(\w+)", each)[1] for each in in_conda} == jobs.keys()

    every = [job for own in jobs.values() for job in own]
    entries = {job.step for job in every} | {job.settings.get("trainer") for job in every}
    needed = needed_by("diens.study.steps.run", *filter(None, entries))
    assert {"torch", "tokenizers", "onnxruntime", "lemminflect"} <= needed
    assert needed - environment("model").keys() == set()


def test_the_tagger_environment_has_what_pip_does_not_bring():
    beyond_diens = needed_by("diens.tagging.tagger") - REQUIRED.keys()
    assert beyond_diens == environment("tagger").keys() - {"python"}
