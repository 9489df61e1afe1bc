"""No document is passed over, no edit is lost, and no output is more open than its input."""

import json
import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from editing_commands import runner, save

from diens.cli import COMMANDS, main

WRONG, RIGHT = "Sam is a doctor. She is here.\n", "Sam is a doctor. They are here.\n"
CORPUS = "# document: d\n[Jan/per]j komt .\n[Hij/subj]j zoekt [zijn/poss]j fiets/n .\n"
PERSON = "--person Sam --pronouns they"
WRITERS = {
    f"rewrite a.md {PERSON} -o out.md": "out.md",
    f"rewrite a.md b.txt {PERSON} -o out": "out/b.txt",
    "predict en a.md -o out.json": "out.json",
    "predict en a.md -o out.conll": "out.conll",
    "predict en a.md b.txt -o out": "out/b.json",
    "convert c.inline -o out.jsonl": "out.jsonl",
    "rewrite c.inline --pronouns die -o out.conllu": "out.conllu",
    "rewrite c.inline --pronouns die -o out.conll --changes log.parquet": "log.parquet",
}
INPUTS = {"a.md": WRONG, "b.txt": WRONG, "c.inline": CORPUS}
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    before = os.umask(0o022)
    yield runner(tmp_path, monkeypatch, capsys)
    os.umask(before)


def contents(folder="."):
    return {
        path.as_posix(): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()
    }


@pytest.mark.parametrize("name", ["README.md", "README", "sub/readme.txt", "licence.md", "A.MD"])
def test_every_document_of_a_folder_is_read(run, name):
    beside = ["logo.png", "LICENSE", "site.yml", "~$notes.txt", "old.md~"]
    save({f"in/{name}": WRONG} | {f"in/{each}": "\0" for each in beside})
    assert "Sam [0:3], She [17:20]" in run("predict en in")
    save({"in/log.jsonl": "{}"})
    assert f"{name}:1:18: She -> They" in run("check in --person Sam=they", 1)
    run(f"rewrite in {PERSON} -o out")
    assert list(contents("out").values()) == [RIGHT.encode()]


@pytest.mark.parametrize(
    "command", ["predict en in", "check in --person Sam=she", f"rewrite in {PERSON} -o out"]
)
@pytest.mark.parametrize(
    ("name", "text"),
    [
        *((name, WRONG) for name in ("b.docx", "b.rst", "notes", "README.rst", "Licence.pdf")),
        ("b.md", "a\0b"),
        ("b.txt", "#begin document (a)\nSam\t-\n#end document\n"),
    ],
)
def test_a_document_that_cannot_be_read_stops_the_command(run, command, name, text):
    save({"in/a.md": WRONG, f"in/{name}": text})
    assert f"{name}: " in run(command, 2)
    assert not Path("out").exists()


@pytest.mark.parametrize("output", ["in/out.jsonl", "in/out", "in"])
def test_predict_reads_the_edited_text_and_not_its_old_output(run, output):
    save({"in/a.md": RIGHT})
    run(f"predict en in -o {output}")
    save({"in/a.md": WRONG})
    run(f"predict en in -o {output}")
    [result] = (text for name, text in contents().items() if name != "in/a.md")
    assert b'"She"' in result
    assert run("predict en in") == "1. Sam [0:3], She [17:20]\n"


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("a.md", f"rewrite in {PERSON} -o in/out"),
        ("a.inline", "rewrite in --pronouns die -o in/b.conll"),
    ],
)
def test_a_rerun_takes_no_output_for_an_input(run, name, line):
    save({f"in/{name}": WRONG if name == "a.md" else CORPUS})
    run(line)
    first = contents()
    run(line)
    assert (len(first), contents()) == (2, first)


def test_texts_of_one_name_each_get_a_file(run):
    save(
        dict.fromkeys(["in/README.md", "in/x/README.md", "in/a.md", "in/a.txt", "in/x/b.md"], WRONG)
    )
    run("predict en in -o out")
    assert {Path(each).stem for each in contents("out")} == {
        "README",
        "x_README",
        "a.md",
        "a.txt",
        "b",
    }


@pytest.mark.parametrize(("line", "output"), WRITERS.items())
def test_only_what_diens_wrote_and_nobody_changed_is_replaced(run, monkeypatch, line, output):
    save(INPUTS | {output: "mine"})
    before = contents()
    with monkeypatch.context() as patch:  # it is refused before the work
        patch.setattr("diens.Resolver.load", None)
        assert f"{output}: exists, and may be your own" in run(line, 2)
    assert contents() == before
    run(f"{line} --force")
    run(line)
    assert all(not Path(name).name.startswith(".") for name in contents())
    save({output: "edited"})
    assert f"{output}: was changed after diens wrote it" in run(line, 2)
    assert Path(output).read_text() == "edited"
    run(f"{line} --force")
    shutil.rmtree(os.environ["XDG_STATE_HOME"])
    assert "--force" in run(line, 2)


def test_an_edit_that_is_made_during_the_work_stays(run, monkeypatch):
    save(INPUTS)
    monkeypatch.setattr("diens.cli.rewrite_person.moved_in", lambda *_: save({"out.md": "mine"}))
    run(f"rewrite a.md {PERSON} -o out.md", 2)
    assert Path("out.md").read_text() == "mine"


@posix
@pytest.mark.parametrize(("line", "output"), WRITERS.items())
@pytest.mark.parametrize(("given", "expected"), [(0o600, 0o600), (0o440, 0o640), (0o777, 0o644)])
def test_an_output_is_no_more_readable_than_its_input(
    run, monkeypatch, line, output, given, expected
):
    save(INPUTS)
    for name in INPUTS:
        Path(name).chmod(given)
    modes, replace = {}, Path.replace

    def noting(temporary, path):
        modes[path.as_posix()] = stat.S_IMODE(temporary.stat().st_mode)
        return replace(temporary, path)

    monkeypatch.setattr(Path, "replace", noting)
    run(line)
    assert modes[output] == stat.S_IMODE(Path(output).stat().st_mode) == expected


@posix
def test_in_a_folder_each_output_follows_its_own_input(run, monkeypatch):
    save(INPUTS)
    Path("a.md").chmod(0o600)
    run(f"rewrite a.md b.txt {PERSON} -o out")
    assert [stat.filemode(Path(each).stat().st_mode) for each in ("out/a.md", "out/b.txt")] == [
        "-rw-------",
        "-rw-r--r--",
    ]
    Path("b.txt").chmod(0o640)
    monkeypatch.setattr("os.getegid", lambda: Path("b.txt").stat().st_gid + 1)
    run(f"rewrite b.txt {PERSON} -o other.txt")
    assert stat.filemode(Path("other.txt").stat().st_mode) == "-rw-------"


@posix
def test_a_model_of_a_private_corpus_is_private(tmp_path, monkeypatch, tiny_encoder):
    monkeypatch.chdir(tmp_path)
    save(INPUTS)
    Path("c.inline").chmod(0o600)
    assert main(f"train c.inline -o made/model --epochs 1 --encoder {tiny_encoder}".split()) == 0
    assert main(["export", "made/model", "-o", "made/copy"]) == 0
    assert {Path(name).stat().st_mode & 0o077 for name in contents("made")} == {0}


@pytest.mark.parametrize("error", [KeyError, OSError, BaseException])
def test_a_crash_exits_with_2(run, monkeypatch, error):
    def crash(_):
        raise error("broken")

    monkeypatch.setattr(COMMANDS["check"], "run", crash, raising=False)
    assert "Traceback" in run("check a.md --person Sam=they", 2)


@posix
@pytest.mark.parametrize("flags", [[], ["-u"]])
def test_printing_to_a_full_disk_is_an_error(tmp_path, flags):
    """The limit lets a part of the write through, as a disk does that fills up."""
    program = (
        "import resource, sys; from diens import cli;"
        "cli.COMMANDS['init'].add_arguments = id;"
        "cli.COMMANDS['init'].run = lambda _: print('a' * 3000, end='');"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)); sys.exit(cli.main(['init']))"
    )
    with (tmp_path / "out").open("w") as file:
        command = [sys.executable, "-B", *flags, "-c", program]
        done = subprocess.run(command, stdout=file, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (
        2,
        "diens: the output: cannot write: File too large\n",
    )


@pytest.mark.parametrize("more", ["--person Kim", "--pronouns he", "--person Kim --pronouns he"])
def test_a_second_person_is_refused(run, more):
    save(INPUTS)
    assert "is given twice" in run(f"rewrite a.md {PERSON} {more}", 2)


def test_check_gives_offsets_in_the_file(run):
    save({"a.md": "Sam&nbsp;is in, and **she**&rsquo;s glad."})
    [found] = json.loads(run("check a.md --person Sam=they --json", 1))
    assert (found["start"], found["end"], found["text"]) == (22, 25, "she")
