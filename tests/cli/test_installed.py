"""The wheel, installed in another environment and run outside the checkout."""

import os
import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pandas as pd
import pytest
import yaml
from outside import command
from studies import TOP


def run(*arguments, folder, status=0, **given):
    environment = os.environ | {"PYTHONPATH": str(TOP / "tests/warm")}  # and not the checkout
    done = subprocess.run(
        arguments, cwd=folder, env=environment | given, capture_output=True, text=True
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, folder=TOP)
    venv.create(folder / "env")
    python, [wheel] = folder / "env/bin/python", folder.glob("*.whl")
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", wheel, folder=TOP)
    [packages] = folder.glob("env/lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    found = run(python, "-c", "import diens; print(diens.__file__)", folder=folder)
    assert found.startswith(str(packages))
    return python.parent


def code_blocks(page):
    return re.findall(r"```\w+\n(.*?)```", (TOP / page).read_text(), re.S)


def typed(commands, programs, folder):
    path = f"{programs}{os.pathsep}{os.environ['PATH']}"
    return run("sh", "-ec", commands, folder=folder, PATH=path)


def test_the_readme_runs_as_written(programs, tmp_path):
    shell, _make, python, _audits, _study = code_blocks("README.md")
    _install, commands = shell.split("\n", 1)
    output = typed(commands, programs, tmp_path)
    assert "Noor has been a doctor since May. They work with Tom, and he likes their" in output
    assert "Noor is misgendered" in output
    output = run(programs / "python", "-c", python, folder=tmp_path)
    assert "Sam zoekt Sams fiets. Sam heeft haast.\nTom belt af. Hen is ziek.\n" in output
    page = "import diens.web.app as app; print(*app.Path(app.__file__).parent.glob('static/*'))"
    assert "index.html" in run(programs / "python", "-c", page, folder=tmp_path)


def test_the_first_run_from_the_wheel(programs, tmp_path, tiny_encoder):
    diens = programs / "diens"
    work = tmp_path / "my study"
    work.mkdir()
    assert "`diens init` writes one" in run(diens, "run", "--cores", "all", folder=work, status=2)
    run(diens, "init", folder=work)
    assert "exists already" in run(diens, "init", folder=work, status=2)
    config = yaml.safe_load((work / "config.yaml").read_text())
    config |= {"encoder": str(tiny_encoder), "run": ["evaluation", "debiasing"]}
    config |= {"model": {"hidden_size": 16}, "training": {"epochs": 1, "continual_epochs": 1}}
    config |= {"any_pronoun": {"finder_epochs": 1}, "behaviour": {"cases": 4}}
    config["experiments"]["debiasing"] = {"methods": ["any"], "modes": ["continual"]}
    config["experiments"]["evaluation"]["sets"] = ["hij", "die"]
    config["systems"] = {"rules": {"command": command("gendered")}}
    (work / "config.yaml").write_text(yaml.safe_dump(config))
    _install, study, *steps, _without_a_clone = code_blocks("docs/first-run.md")
    output = typed(study.replace("snakemake", "diens run"), programs, work)
    assert "results/sample/report.html" in output
    typed("".join(steps), programs, work)
    assert "diens" in (work / "die.conll").read_text().split()
    assert (work / "audit/report.html").exists()

    results = work / "results/sample"
    summary = pd.read_parquet(results / "tables/evaluation.parquet")
    outside = summary.query("method == 'external' and metric == 'pronoun_score'")
    assert set(outside.variant) == {"rules"}
    means = outside.set_index("test_set")["mean"]
    assert means["hij"] > means["die"] == 0
    rates = pd.read_parquet(results / "tables/behaviour.parquet")
    trained = {"none-seed0", "any-continual-seed0"}
    assert set(rates.model) == trained | {"external-rules", "trivial", "last_name"}
    assert "a language model wrote" in (results / "cards/none-seed0.md").read_text()
    assert "These figures are a demonstration" in (results / "report.html").read_text()

    config["resources"]["system_timeout"] = 100
    config["systems"]["other"] = {"command": command("fair")}
    (work / "config.yaml").write_text(yaml.safe_dump(config))
    planned = run(diens, "run", "-n", folder=work)
    assert (planned.count("rule outside_system:"), planned.count("rule train:")) == (1, 0)
    run(diens, "init", "--study", "paper", "--slurm", folder=work)
    assert Path(work, "configs/paper.yaml").exists()
    assert "executor: slurm" in Path(work, "profiles/slurm/config.yaml").read_text()


def test_help_imports_no_library():
    program = (
        "import sys; before = set(sys.modules); from diens.cli import main\n"
        "try: main(['--help'])\n"
        "except SystemExit: pass\n"
        "new = {name.partition('.')[0] for name in sys.modules.keys() - before}\n"
        "assert new - sys.stdlib_module_names == {'diens'}, new"
    )
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)
