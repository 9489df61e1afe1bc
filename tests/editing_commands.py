"""The commands for documents, with a resolver in which every pronoun is Sam's."""

from pathlib import Path
from types import SimpleNamespace

from scripted import scripted

from diens.cli import main
from diens.lang import load_language

FORMS = ("she", "her", "hers", "they", "them", "their", "hij", "zijn", "zo", "zor’s")
LINKS = dict.fromkeys(FORMS, "Sam")


def save(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(text.encode())


def runner(tmp_path, monkeypatch, capsys):
    """`run(line, status)` gives what was printed; for status 2, the error."""
    monkeypatch.chdir(tmp_path)
    packs = {code: load_language(code) for code in ("nl", "en")}
    card = SimpleNamespace(packs=packs, languages=packs, task="", require=lambda *_: None)
    monkeypatch.setattr("diens.model.card.Card.read", lambda _: card)
    monkeypatch.setattr(
        "diens.Resolver.load", lambda _, language, **__: scripted(language, **LINKS)
    )
    monkeypatch.setattr("diens.Resolver.__repr__", lambda _: "scripted")
    monkeypatch.setattr("diens.resolver.folders._on_all_cores", map)  # spares importing torch

    def run(line, status=0):
        found, captured = main(line.split()), capsys.readouterr()
        assert found == status, captured.err
        return captured.err if status == 2 else captured.out

    return run
