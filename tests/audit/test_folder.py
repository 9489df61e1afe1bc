import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from outside import CORPUS, command
from stories import resolver, stories

from diens.audit import Batch, audit
from diens.audit.folder import claimed
from diens.cli import main
from diens.errors import InputError
from diens.lang import load_language

OUT, KEY = Path("out"), "s3cr3t-of-mine"
FILES = ["report.html", "result.json", "report/gaps.csv", "logs/he.log", "responses/he.parquet"]


def write(name, text):
    (OUT / name).parent.mkdir(parents=True, exist_ok=True)
    (OUT / name).write_text(text)


def run(names=FILES, force=False):
    with claimed(OUT, [Batch("he", [], load_language("en"), OUT)], [], force=force):
        for name in names:
            write(name, "ours")


@pytest.mark.parametrize("name", [*FILES, "report/notes.txt", "switched.parquet"])
@pytest.mark.parametrize("earlier", ["none", "this version's", "version 1's"])
def test_what_the_user_wrote_or_changed_is_replaced_only_by_force(name, earlier):
    if earlier != "none":
        run()
        if earlier == "version 1's":
            write(".diens-audit", "")
            for path in OUT.rglob("*"):
                os.utime(path, (1e9, 1e9))
    write(name, "mine")
    before = {path: path.read_bytes() for path in OUT.rglob("*") if path.is_file()}
    with pytest.raises(InputError, match=f"{name}: .*--force"):
        run()
    assert {path: path.read_bytes() for path in before} == before
    run(force=True)
    run()


def test_other_files_stay_and_a_killed_audit_can_go_on():
    write("logs/mine.log", "mine")
    with claimed(OUT, [Batch("he", [], load_language("en"), OUT)], [], force=False):
        mark = (OUT / ".diens-audit").read_text()
        write("responses/he.parquet", "ours")
    write(".diens-audit", mark)
    run()
    assert (OUT / "logs/mine.log").read_text() == "mine"


def assert_no_key(*texts):
    stored = (path.read_bytes().decode("latin-1") for path in OUT.rglob("*") if path.is_file())
    assert not any(KEY in text for text in (*texts, *stored))


def test_a_commands_key_is_written_nowhere(capsys, caplog):
    Path("key.inline").write_text(stories(1))
    flags = ["--language", "en", "--keep-names", "--keep-nouns", "--pronouns", "they", "-o", "out"]
    first = f"TOKEN={KEY} cp {{input}} {{output}}"
    second = f"echo --api-key {KEY}; cp {{input}} {{output}}"
    assert main(["audit", "key.inline", "--command", first, "--command", second, *flags]) == 0
    assert "command 2: a command, digest " in (OUT / "report.html").read_text()
    assert_no_key()
    assert main(["audit", "key.inline", "--command", f"{second}; false", *flags]) == 2
    printed = capsys.readouterr()
    assert "--api-key [key]" in printed.err
    assert_no_key(caplog.text, *printed)


def test_nor_is_an_adapters():
    @dataclass
    class Mine:
        key: str

        def respond(self, batch):
            return map(resolver(), batch.texts)

    Path("key.inline").write_text(stories(1))
    audit("key.inline", Mine(KEY), OUT, language="en", keep_names=True, keep_nouns=True)
    assert_no_key()


def test_what_quotes_a_private_corpus_is_private(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("key.inline").write_text(CORPUS)
    Path("key.inline").chmod(0o600)
    assert main(["audit", "key.inline", "--command", command("gendered"), "-o", "out"]) == 0
    assert {each.stat().st_mode & 0o077 for each in Path("out").rglob("*.*")} == {0}
