import json
import subprocess
import sys

import pandas as pd
import pytest

from diens import __version__
from diens.cli import COMMANDS, main
from diens.core.files import TOP
from diens.formats import read_corpus
from diens.model.card import Card

KEY = """# document: d
[Jan/per]j ziet [de buren/n]b en groet [hen/pl]b .
[Hij/subj]j zoekt [de hond/n]h [die/rel]h [hem/obj]j beet .
"""


@pytest.fixture
def diens(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "key.inline").write_text(KEY)
    (tmp_path / "response.inline").write_text(KEY.replace("[hem/obj]j", "[hem/obj]h"))

    def run(line, status=0):
        assert main(line.split()) == status
        captured = capsys.readouterr()
        return captured.err if status else captured.out

    return run


@pytest.mark.parametrize("extension", ["conll", "conllu", "jsonl", "parquet"])
def test_a_rewritten_file_remembers_its_pronouns(diens, extension):
    """Afterwards *hen* and *die* each occur twice, once as the pronoun."""
    for name in ("key", "response"):
        diens(f"rewrite {name}.inline --pronouns die -o {name}.{extension}")
    diens(f"convert key.{extension} -o again.conll")
    (rewritten,) = read_corpus("again.conll")
    assert (
        " ".join(rewritten.words)
        == "ANON_0 ziet de buren en groet hen . Die zoekt de hond die hen beet ."
    )
    for key in (f"key.{extension}", "again.conll"):
        scores = json.loads(diens(f"score {key} response.{extension} --json"))
        assert (scores["pronouns"], scores["pronoun_score"], scores["strict_pronoun_score"]) == (
            2,
            50,
            50,
        )
    assert " ".join(scores) == (
        "lea muc b_cubed ceaf_e conll_f1 pronoun_score strict_pronoun_score person_score "
        "authors_pronoun_score pronouns signature"
    )


def test_the_readable_scores(diens):
    lines = [line.split() for line in diens("score key.inline response.inline").splitlines()]
    assert ["MUC", "75.00", "75.00", "75.00"] in lines
    assert ["response", "trivial", "last_name"] in lines
    assert ["pronoun", "score", "50.00"] in [line[:3] for line in lines]


def test_the_baselines_are_in_the_json_on_request(diens):
    printed = json.loads(diens("score key.inline response.inline --json --baselines"))
    assert list(printed["baselines"]) == ["trivial", "last_name"]
    assert printed["baselines"]["trivial"]["person_score"] == 0


def test_scoring_keeps_singletons_and_takes_a_language_on_request(diens, tmp_path):
    """Of a key of three mentions the response links two, and leaves one alone."""
    text = "# document: d\n[Ann/per]a left . [She/subj]a lost [her/poss]{} keys ."
    (tmp_path / "key.inline").write_text(text.format("a"))
    (tmp_path / "response.inline").write_text(text.format("b"))
    line = "score key.inline response.inline --json --language en"
    dropped, kept = (json.loads(diens(line + flag)) for flag in ("", " --keep-singletons"))
    assert dropped["b_cubed"]["recall"] == pytest.approx(100 * 4 / 9)
    assert kept["b_cubed"]["recall"] == pytest.approx(100 * 5 / 9)
    assert "singletons:dropped|language:en" in dropped["signature"]


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("nl.inline --pronouns xe/xem/xeer --keep-names", "Eva ziet het kind . Xe lacht ."),
        ("nl.inline --pronouns keep --no-repair", "ANON_0 ziet de kind . Zij lacht ."),
        ("nl.inline --pronouns delex --keep-nouns", "ANON_0 ziet de dochter . <SUBJ> lacht ."),
        # These two draws are those of release 0.1.0: a seed must keep its test set.
        ("nl.inline --pronouns unseen --seed 1", "ANON_0 ziet het kind . Nij lacht ."),
        ("nl.inline --pronouns mixed", "ANON_0 ziet het kind . Zhij lacht ."),
        ("en.inline --language en --pronouns they --keep-names", "Adler lost their keys ."),
        (
            "en.inline --language en --pronouns they --keep-names --keep-address",
            "Mrs. Adler lost their keys .",
        ),
    ],
)
def test_the_flags_of_rewrite(diens, tmp_path, flags, expected):
    for language, text in {
        "nl": "[Eva/per]e ziet [de dochter/n]d .\n[Zij/subj]e lacht .",
        "en": "[Mrs. Adler/per]a lost [her/poss]a keys/n .",
    }.items():
        (tmp_path / f"{language}.inline").write_text(f"# document: {language}\n{text}")
    diens(f"rewrite {flags} --output out.conll")
    assert " ".join(read_corpus("out.conll")[0].words) == expected


def test_the_log_of_changes(diens):
    diens(
        "rewrite key.inline --pronouns xe/xem/xeer --keep-names -o out.conll --changes log.parquet"
    )
    assert pd.read_parquet("log.parquet")[
        ["document", "part", "position", "before", "after", "rule"]
    ].to_numpy().tolist() == [
        ["d", 0, 8, "Hij", "Xe", "pronoun"],
        ["d", 0, 13, "hem", "xem", "pronoun"],
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("convert missing.conll -o out.conll", "missing.conll"),
        ("convert open.conll -o out.jsonl", "open.conll:2: "),
        ("convert key.inline -o out.docx", "out.docx"),
        ("convert key.inline -o key.inline/out.conll", "cannot write"),
        ("rewrite key.inline --pronouns xe -o out.conll", "unknown pronoun set 'xe'"),
        ("rewrite bare.inline --pronouns die -o out.conll", "bare.inline: "),
        ("score key.inline bare.inline", "bare.inline against key.inline: the response lacks"),
        ("train key.inline -o out --from .", "not a model"),
        ("train key.inline -o out --encoder .", "config.json is missing"),
        ("train key.inline -o .", "exists already"),
        ("train bare.inline -o out --method cda --encoder tiny", "bare.inline: "),
    ],
)
def test_wrong_input_gives_one_message_and_no_output(
    diens, tmp_path, monkeypatch, tiny_encoder, line, message
):
    (tmp_path / "tiny").symlink_to(tiny_encoder)
    monkeypatch.setattr("diens.tagging.models.is_installed", lambda _: False)
    (tmp_path / "bare.inline").write_text("# document: e\n[Jan]j wast [zijn]j auto\n")
    (tmp_path / "open.conll").write_text("#begin document (a)\nEva\t(1\n#end document\n")
    before = set(tmp_path.iterdir())
    error = diens(line, status=2)
    assert message in error
    assert error.count("\n") == 1
    assert set(tmp_path.iterdir()) == before


def test_train_and_go_on_from_it(diens, tiny_encoder, tmp_path):
    (tmp_path / "small.yaml").write_text(f"encoder: {tiny_encoder}\nmodel: {{hidden_size: 16}}")
    diens("train key.inline -o first --config small.yaml --epochs 2")
    diens("train key.inline -o second --dev key.inline --method cda --from first --seed 7")
    first, second = Card.read(tmp_path / "first"), Card.read(tmp_path / "second")
    assert (len(first.epochs), first.trained_on, first.continual) == (2, "regular", False)
    assert (len(second.epochs), second.trained_on, second.continual) == (4, "hen+die", True)
    assert (second.model.hidden_size, second.seed, second.encoder) == (16, 7, first.encoder)
    assert first.epochs[0].dev_lea_f1 is None and second.epochs[0].dev_lea_f1 is not None


def test_an_export_can_be_moved_and_predicts_in_8_bits(diens, tmp_path, fitted_model):
    (tmp_path / "jan.txt").write_text("Jan komt. Hij zoekt zijn fiets.")
    diens(f"export {fitted_model} --output copy")
    (tmp_path / "copy").rename("moved")
    expected = "1. Jan [0:3], Hij [10:13], zijn [20:24]\n"
    assert diens("predict moved jan.txt --int8 --device cpu") == expected


def test_an_audit_exports_passages_and_the_suite_in_any_format(diens, tmp_path):
    (tmp_path / "jan.inline").write_text(
        "# document: d\n[Jan/per]j komt thuis .\n[Hij/subj]j zoekt [zijn/poss]j fiets/n ."
    )
    diens("audit jan.inline --export --format jsonl --behaviour --pronouns xe/xem/xeer -o suite")
    names = {path.name for path in tmp_path.glob("suite/*")}
    assert names >= {"regular.jsonl", "xe-xem-xeer.jsonl", "behaviour-hij.jsonl"}
    diens("audit jan.inline --export --format conllu --passage-words 4 --output cut")
    names = {path.stem for path in tmp_path.glob("cut/*.conllu")}
    assert names == {"regular", "hij", "zij", "hen", "die", "unseen"}
    diens("audit jan.inline --export --format conllu --passage-words 0 --output whole")
    assert [len(read_corpus(f"{each}/die.conllu")) for each in ("cut", "whole")] == [2, 1]


@pytest.mark.parametrize("name", ["any_pronoun", "arabic", "english", "openboek", "paper"])
def test_init_writes_a_bundled_study(diens, tmp_path, name):
    diens(f"init --study {name}")
    path = f"configs/{name}.yaml"
    assert (tmp_path / path).read_bytes() == (TOP / path).read_bytes()


@pytest.mark.parametrize("line", ["--version", "-h", *(f"{name} --help" for name in COMMANDS)])
def test_version_and_help(capsys, line):
    with pytest.raises(SystemExit) as stopped:
        main(line.split())
    assert stopped.value.code == 0
    expected = f"diens {__version__}" if line == "--version" else "usage: diens"
    assert expected in capsys.readouterr().out


def test_only_training_imports_torch(diens):
    program = (
        "import sys, diens.study.layout; from diens.cli import main;"
        "assert main('rewrite key.inline --pronouns die -o out.conll'.split()) == 0;"
        "assert main('score out.conll out.conll'.split()) == 0;"
        "assert 'torch' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_a_response_without_mentions_is_no_silent_zero(diens, tmp_path, caplog):
    (tmp_path / "none.inline").write_text("# document: d\n" + "woord " * 16)
    assert json.loads(diens("score key.inline none.inline --json"))["lea"]["f1"] == 0
    assert "none.inline has no mentions at all" in caplog.text
