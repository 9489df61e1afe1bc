"""An edit reruns all that it can change, and nothing else."""

import ast
import json
import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from in_process import jobs_of, load, whole
from toy import story, write_example, write_stories

from diens.arabic.config import ArabicConfig
from diens.core import code_version
from diens.core.files import PACKAGE, RESOURCES, TOP
from diens.study.arabic import ArabicStudy

GRID = {
    "corpus": {"source": str(RESOURCES / "sample/news.inline")},
    "run": ["evaluation", "debiasing", "unseen"],
    "experiments": {"debiasing": {"methods": ["cda", "any"]}},
    "behaviour": {"cases": 0},
}
NONE = {"none-seed0"}
CDA = {"cda-scratch-hen+die-seed0", "cda-continual-hen+die-seed0"}
ANY = {"any-scratch-seed0", "any-continual-seed0"}
CONTINUAL = {name for name in CDA | ANY if "continual" in name}
UNEDITED = {}  # the stamps of GRID, for a copy of the package


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def copy(tmp_path):
    """Of the package, to edit."""
    for name in ("resources", "workflow"):
        (tmp_path / name).symlink_to(TOP / name)
    return Path(shutil.copytree(PACKAGE, tmp_path / "src/diens"))


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def stamps(config):
    return {path: job.stamp for path, job in whole(load(config)).items()}


def stamps_with(package, configs):
    program = (
        "import json, sys; from in_process import load, whole; "
        "studies = map(load, json.loads(sys.argv[1])); "
        "print(json.dumps([{p: job.stamp for p, job in whole(s).items()} for s in studies]))"
    )
    paths = os.pathsep.join([str(package.parent), str(TOP / "tests")])
    command = [sys.executable, "-c", program, json.dumps(configs)]
    return json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": paths}))


def changed(before, after, folder=""):
    paths = (Path(path) for path in before if before[path] != after[path])
    return {path.name for path in paths if not folder or path.parent.match(folder)}


def test_a_default_reruns_what_it_is_in_force_for(copy):
    defaults = {  # the file, and its text up to the value; the old and new value; who is retrained
        "training.learning_rate": ("settings", " learning_rate: Rate", "1e-3", "2e-3", None),
        "training.continual_epochs": ("settings", "_epochs: PositiveInt", "4", "5", CONTINUAL),
        "rewriting.train_with_names": ("settings", "with_names: bool", "False", "True", CDA | ANY),
        "rewriting.seed": ("settings", "seed: Seed", "0", "1", ANY),  # its dev set is drawn
        "corpus.passage_words": ("study/config", "PositiveInt | None", "700", "600", None),
        "prediction.int8": ("study/config", "int8: bool", "False", "True", set()),
    }
    for file, start, old, new, _ in defaults.values():
        edit(copy / f"{file}.py", f"{start} = {old}\n", f"{start} = {new}\n")

    def overriding_all_but(free):
        config = dict(GRID)
        for key in defaults.keys() - {free}:
            section, name = key.split(".")
            config[section] = config.get(section, {}) | {name: ast.literal_eval(defaults[key][2])}
        return config

    before = stamps(GRID)
    overridden, *others = stamps_with(copy, list(map(overriding_all_but, [None, *defaults])))
    assert changed(before, overridden) == set()
    found = dict(zip(defaults, others, strict=True))
    for key, (*_, models) in defaults.items():
        expected = NONE | CDA | ANY if models is None else models
        assert changed(before, found[key], "models") == expected, key
    assert changed(before, found["rewriting.seed"], "sets/test") == {
        "unseen.parquet",
        "one_unseen.parquet",
    }
    assert changed(before, found["prediction.int8"], "predictions") == {
        f"{name}.parquet" for name in NONE | CDA | ANY
    }


@pytest.fixture
def stamps_after(copy, monkeypatch):
    """Takes code versions from the copy, which is enough where no default changes."""

    def forget():
        for each in vars(code_version).values():
            getattr(each, "cache_clear", lambda: None)()

    def after(config):
        forget()
        return stamps(config)

    monkeypatch.setattr(code_version, "PACKAGE", copy)
    UNEDITED.update(UNEDITED or after(GRID))
    yield after
    forget()


def touch(path, definition):
    """Add a statement to a function or class."""
    tree = ast.parse(path.read_bytes())
    [node] = (each for each in tree.body if getattr(each, "name", "") == definition)
    node.body.append(ast.Pass())
    path.write_text(ast.unparse(tree), "utf-8")


@pytest.mark.parametrize(
    ("edits", "models"),
    [
        ({"model/finder.py": "Finder", "training/finding.py": "train_finder"}, ANY),
        ({"lang/nl/agreement.py": "repair"}, CDA | ANY),
        ({"training/worker.py": "end_with_supervisor"}, NONE | CDA | ANY),
        ({"metrics/muc.py": "muc", "evaluation/baselines.py": "trivial_prediction"}, set()),
    ],
)
def test_code_retrains_only_the_models_that_use_it(copy, stamps_after, edits, models):
    before = UNEDITED
    for file, definition in edits.items():
        touch(copy / file, definition)
    after = stamps_after(GRID)
    assert changed(before, after, "models") == models
    assert "provenance.json" in changed(before, after)


def test_english_rewriting_and_comments_rerun_nothing_in_a_dutch_study(copy, stamps_after):
    english = {"language": "en", "run": "debiasing"}
    before, english_before = UNEDITED, stamps_after(english)
    touch(copy / "lang/en/swapping.py", "put_pronoun")
    edit(copy / "training/schedule.py", '"""Rise', '# A comment.\n\n    """Go up: rise')
    assert changed(before, stamps_after(GRID)) == set()
    retrained = changed(english_before, stamps(english), "models")
    assert "cda-scratch-they-seed0" in retrained
    assert "none-seed0" not in retrained


@pytest.mark.parametrize(("table", "row"), [("nouns", "patro,sibo"), ("pronoun_words", "nos")])
def test_a_table_of_a_users_pack_counts(table, row):
    write_example(Path())
    write_stories(Path("corpus.conllu"), map(story, range(8)))
    config = {"language": "toy", "corpus": {"source": "corpus.conllu"}, "run": "debiasing"}
    before = stamps(config)
    with Path(f"toy/{table}.csv").open("a") as file:
        file.write(row)
    retrained = changed(before, stamps(config), "models")
    assert "cda-scratch-lo-seed0" in retrained
    assert ("none-seed0" in retrained) == (table == "pronoun_words")


@cache
def statements(file):
    return ast.parse(Path(file).read_bytes()).body


def unreached(job, executed):
    step = str(TOP / "workflow/scripts" / job.step) if job.step.endswith(".py") else job.step
    entries = (step, *filter(None, [job.settings.get("trainer")]))
    symbols, _ = code_version.reach(entries, job.languages)
    for file, line in executed:
        parts = Path(file).relative_to(PACKAGE.parent).with_suffix("").parts
        module = ".".join(parts).removesuffix(".__init__")
        top = next(each for each in statements(file) if line <= each.end_lineno)
        if (name := getattr(top, "name", None)) and (module, name) not in symbols:
            yield job.step, module, name


def test_all_code_that_runs_in_a_step_is_in_its_version(finished):
    assert all(finished.executed.values())
    missed = {each for job, own in finished.executed.items() for each in unreached(job, own)}
    assert missed == set()


def test_so_it_is_for_english(trace):
    study = load({"language": "en"})
    sets = [("test", "they"), ("dev", "any"), ("natural", "gicoref"), ("natural", "map")]
    jobs = jobs_of(study.statistics(), *(study.version(*each) for each in sets)).values()
    assert {each for job in jobs for each in unreached(job, trace(job, study.root))} == set()


def test_so_it_is_for_arabic(trace, tiny_encoder):
    given = {"corpus": {"source": "sample"}, "training": {"epochs": 1, "precision": "fp32"}}
    study = ArabicStudy(ArabicConfig(name="ar", language="ar", encoder=str(tiny_encoder), **given))
    jobs = jobs_of(study.report()).values()
    assert {each for job in jobs for each in unreached(job, trace(job, study.root))} == set()
