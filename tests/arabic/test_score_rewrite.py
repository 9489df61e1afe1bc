import json
import random
from pathlib import Path

import pytest

from diens.arabic.evaluation import correlations
from diens.arabic.max_match import EditCounts, gold_edits, max_match
from diens.cli import main

# "I am happy, and you are tired." Model-written.
SPEAKER, LISTENER = {"M": "سعيد", "F": "سعيدة"}, {"M": "متعب", "F": "متعبة"}
TARGETS = ("MM", "FM", "MF", "FF")


def sentence(target):
    return f"أنا {SPEAKER[target[0]]} ، وأنت {LISTENER[target[1]]} ."


def counts(source, reference, output):
    source, reference, output = (tuple(each.split()) for each in (source, reference, output))
    return max_match(source, output, gold_edits(source, reference))


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, target in {"arin": "MM", **{f"ar.{each}": each for each in TARGETS}}.items():
        rows = "".join(f"{word} B+B\n" for word in sentence(target).split())
        Path(f"dev.{name}.tokens").write_text(rows + "\n", "utf-8")
    systems = {
        "perfect": lambda target: sentence(target).replace("أ", "ا").replace("ة", "ه"),
        "nothing": lambda _: sentence("MM"),
        "no-stop": lambda target: sentence(target).replace(" ، ", " ؛ ").removesuffix(" ."),
    }
    for name, write in systems.items():
        Path(name).mkdir()
        for target in TARGETS:
            Path(name, f"arin.to.{target}").write_text(write(target) + "\n", "utf-8")

    def command(line, status=0):
        assert main(["score-rewrite", *line.split()]) == status
        captured = capsys.readouterr()
        return captured.err if status else captured.out

    return command


@pytest.mark.parametrize(
    ("source", "reference", "output", "precision", "recall"),
    [  # precision and recall are the output of m2scorer
        ("a e b", "A e B", "A c e B", 2 / 3, 1),
        ("b c d a a", "b C d a a", "b C d a", 1 / 2, 1),
        ("c c c d e c b c", "c c c D e c B c", "m c a c d D e c B c o", 1 / 4, 1 / 2),
        ("d d b e b", "d d B e B", "d b e B", 1 / 2, 1 / 2),
        ("e b e c a d c e d", "e b e c A d c e d", "e b e A d c h", 1 / 3, 1),
        ("n i p n b f", "N i P n B f", "i n B f l", 1 / 3, 1 / 3),
        ("a d e c d d o", "a d E c D d O", "a a k E d c D d O", 3 / 5, 1),
    ],
)
def test_max_match_as_the_reference_scorer(source, reference, output, precision, recall):
    found = counts(source, reference, output)
    assert (found.precision, found.recall) == pytest.approx((100 * precision, 100 * recall))


def test_what_counts_as_one_edit():
    assert counts("a b c", "A B c", "A b c") == EditCounts(0, 1, 1)
    assert counts("a b c d", "a b c d", "x b c y") == EditCounts(0, 1, 0)
    assert counts("a b c d e", "a b c d e", "x b c d y") == EditCounts(0, 2, 0)
    assert counts("a b", "A b", "") == EditCounts(0, 1, 1)
    assert EditCounts(1, 2, 4).f05 == pytest.approx(100 * 1.25 * 0.5 * 0.25 / (0.25 * 0.5 + 0.25))


def test_making_some_of_the_gold_edits_is_precise():
    generator = random.Random(0)
    for _ in range(300):
        source = tuple(generator.choices("abcd", k=generator.randint(1, 12)))
        gold = gold_edits(source, tuple(generator.choice([w, w.upper()]) for w in source))
        made, output = [edit for edit in gold if generator.random() < 0.6], list(source)
        for edit in made:
            output[edit.start : edit.end] = edit.words
        assert max_match(source, tuple(output), gold) == EditCounts(len(made), len(made), len(gold))


def test_spelling_is_normalised_and_punctuation_can_be_left_out(run):
    perfect, nothing, no_stop = (
        json.loads(run(f". {name} --json")) for name in ("perfect", "nothing", "no-stop")
    )
    metrics = ("precision", "recall", "f05", "bleu")
    assert [perfect[name] for name in metrics] == pytest.approx([100] * 4)
    assert (nothing["recall"], nothing["f05"], nothing["targets"]["MM"]["f05"]) == (0, 0, 100)
    # Its two faults are one edit, unless the listener's right edit parts them.
    assert (no_stop["precision"], no_stop["recall"]) == (100 * 4 / (4 + 1 + 1 + 2 + 2), 100)
    assert no_stop["word_change"] == pytest.approx(-100 / 6)
    assert no_stop["without_punctuation"]["f05"] == 100
    board = json.loads(run(". nothing perfect no-stop --json"))
    assert list(board["systems"]) == ["perfect", "no-stop", "nothing"]
    assert "-16.67" in run(". nothing perfect no-stop")


def test_the_papers_correlations():
    """Alhafni et al. (2022): Table 8b, from the rounded figures of Tables 7 and 8a."""
    teams = [
        (76.26, 72.27, 75.42, 94.89, 0.80),
        (51.05, 84.60, 55.45, 86.06, -0.02),
        (20.93, 19.03, 20.52, 84.89, 1.28),
        (56.49, 77.06, 59.68, 88.53, -0.63),
        (57.10, 68.61, 59.08, 91.02, 0.05),
    ]
    keys = ("precision", "recall", "f05", "bleu", "word_change")
    found = correlations([dict(zip(keys, team, strict=True)) for team in teams])
    assert list(found.values()) == pytest.approx([-42.95, -77.56, -50.86, -11.86], abs=0.5)


@pytest.mark.parametrize(
    ("file", "content", "message"),
    [
        ("perfect/arin.to.FM", "a\nb\n", "arin.to.FM: has 2 lines, but the split has 1 sentences"),
        ("dev.ar.FF.tokens", "\na B+B\n", "dev.ar.FF.tokens:2: this sentence has 1 words, but 6"),
        ("dev.arin.tokens", "a B+B\nb 3F\n", "dev.arin.tokens:2: expected a word, a space"),
        ("dev.ar.MM.tokens", "", "dev.ar.MM.tokens: is empty"),
    ],
)
def test_wrong_input(run, file, content, message):
    Path(file).write_text(content)
    assert message in run(". perfect", status=2)


def test_the_tasks_example_output(run, public_data, capsys):
    folder = public_data / "apgc"
    if not folder.is_dir():
        pytest.skip("needs your copy of APGC in $DIENS_DATA/apgc (see docs/development.md)")
    assert main(["score-rewrite", str(folder), str(folder / "output_example"), "--json"]) == 0
    scores = json.loads(capsys.readouterr().out)
    assert [round(scores[m], 2) for m in ("precision", "recall", "f05")] == [88.46, 86.74, 88.11]
