"""The Arabic in these tests is model-written."""

import os
import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from diens.arabic.batches import EDIT_CLASSES, edit_class
from diens.arabic.corpus import read_sample, read_split, write_split
from diens.arabic.diacritics import for_listener, respell
from diens.arabic.inflection import Inflection
from diens.arabic.labels import INVARIANT, LABELS, TARGETS, in_target, of_sentence
from diens.arabic.reconstruction import part_files, reconstruct
from diens.arabic.report import statistics
from diens.arabic.rewriter import Reading, Rewriter, choose
from diens.errors import InputError

TRAIN = read_sample("train")
INFLECTION = Inflection(Counter(TRAIN.changes()))


def reading(word, label, chance=1.0, edit=None):
    labels, edits = np.zeros(len(LABELS), "float32"), np.full(EDIT_CLASSES, 1e-3, "float32")
    labels[LABELS.index(INVARIANT)] = 1 - chance
    labels[LABELS.index(label)] += chance
    if edit:
        edits[edit_class(*edit)] = 1
    return Reading(word, labels, edits)


class Listed(Rewriter):
    """With a word list for a labeller."""

    def __init__(self, labels):
        self.labels, self.inflection = labels, INFLECTION

    def read(self, sentences):
        return ([reading(w, self.labels.get(w, INVARIANT)) for w in own] for own in sentences)


def test_labels():
    assert [in_target("1M+2F", target) for target in TARGETS] == [
        "1M+2M",
        "1F+2M",
        "1M+2F",
        "1F+2F",
    ]
    assert of_sentence(("B+B", "B+2F", "2M+B", "B+1F")) == "FM"


def test_the_sample_is_balanced_and_survives_writing(tmp_path):
    dev = read_sample("dev")
    counts = {(r["unit"], r["label"]): r["count"] for r in statistics({"dev": dev}).to_pylist()}
    # Three lines for the speaker, four for the listener, one for both and two for neither.
    assert counts["sentences", "all"] == 3 * 2 + 4 * 2 + 4 + 2
    assert [counts["sentences", label] for label in ("MB", "BF", "FM", "BB")] == [3, 4, 1, 2]
    assert counts["words", "1F"] == counts["words, extended labels", "1M+B"] == 3 + 2
    write_split(dev, tmp_path, "x")
    assert read_split(tmp_path, "x") == dev


def write_parts(corpus, folder):
    places = [
        (n, at) for n, own in enumerate(corpus.labels) for at, x in enumerate(own) if x != INVARIANT
    ]
    contents = [
        [corpus.sources[n][at] for _ in TARGETS for n, at in places],
        [corpus.targets[target][n][at] for target in TARGETS for n, at in places],
        [in_target(corpus.labels[n][at], target) for target in TARGETS for n, at in places],
        [of_sentence(own) for _ in TARGETS for own in corpus.labels],
        [" ".join(words) for words in corpus.sources],
    ]
    for path, lines in zip([*part_files(folder, "train"), folder / "text"], contents, strict=True):
        path.parent.mkdir(exist_ok=True)
        path.write_text("\n".join(lines) + "\n", "utf-8")


def test_a_split_is_put_together_from_its_parts(tmp_path):
    write_parts(TRAIN, tmp_path)
    text = tmp_path / "text"
    assert reconstruct(tmp_path, "train", text) == TRAIN
    text.write_text("\n".join(reversed(text.read_text("utf-8").splitlines())), "utf-8")
    with pytest.raises(InputError, match=r"text:\d+: up to here, the word list does not fit"):
        reconstruct(tmp_path, "train", text)
    text.write_text("one sentence")
    with pytest.raises(InputError, match="has 1 sentences"):
        reconstruct(tmp_path, "train", text)


def test_apgc_has_the_papers_counts():
    folder = Path(os.environ.get("DIENS_DATA", "")) / "apgc"
    if not (folder / "test.arin.tokens").exists():
        pytest.skip("needs APGC in $DIENS_DATA/apgc (see docs/development.md)")
    table = statistics({split: read_split(folder, split) for split in ("dev", "test")})
    totals = [row["count"] for row in table.to_pylist() if row["label"] == "all"]
    assert totals == [6647, 49257, 49257, 16076, 120019, 120019]


@pytest.mark.parametrize(
    ("word", "label", "target", "step", "expected"),
    [
        ("رجل", "1M+B", "FM", "table", "امرأة"),
        ("رجل", "1M+B", "MF", "context", "رجل"),  # the listener is not who it describes
        ("لطيف", "1M+B", "FF", "table", "لطيفة"),  # training has it only for the listener
        ("مسرور", "1M+B", "FM", "table", "مسرور"),
        ("مسرور", "1M+B", "FM", "rules", "مسرورة"),
        ("تطبخين", "2F+B", "MM", "rules", "تطبخ"),
        ("hello", "1M+B", "FM", "rules", "hello"),
    ],
)
def test_each_step(word, label, target, step, expected):
    assert choose(reading(word, label), target, INFLECTION, step) == expected


@pytest.mark.parametrize("form", ["تكتبي", "تكتبين"])
def test_context_chooses_the_mood(form):
    assert choose(reading("تكتب", "2M+B", edit=("تكتب", form)), "MF", INFLECTION) == form


def test_a_doubtful_word_stays():
    assert choose(reading("سعيد", "1M+B", 0.65), "FF", INFLECTION) == "سعيد"
    assert choose(reading("سعيد", "1M+B", 0.75), "FF", INFLECTION) == "سعيدة"


def test_the_table_survives_saving(tmp_path):
    INFLECTION.write(tmp_path / "table.parquet")
    listed = Inflection.read(tmp_path / "table.parquet").listed("تكتب", "2M+B", "2F+B")
    assert listed == {"تكتبين": 0.5, "تكتبي": 0.5}


@pytest.mark.parametrize(
    ("word", "form", "expected"),
    [
        ("سَعِيدٌ", "سعيدة", "سَعِيدَةٌ"),
        ("سَعِيدَةٌ", "سعيد", "سَعِيدٌ"),
        ("مَرِيضًا", "مريضة", "مَرِيضَةً"),
        ("مَرِيضَةً", "مريضا", "مَرِيضًا"),
        ("تَكْتُبُ", "تكتبين", "تَكْتُبِينَ"),
        ("تَكْتُبِينَ", "تكتب", "تَكْتُبُ"),
        ("اُكْتُبْ", "اكتبي", "اُكْتُبِي"),
        ("معلّم", "معلمة", "معلّمة"),
        ("سعيـــد", "سعيدة", "سعيـــدة"),
        ("رَجُلٌ", "امرأة", "امرأة"),
    ],
)
def test_diacritics_follow_the_new_ending(word, form, expected):
    assert respell(word, form) == expected


def test_a_last_vowel_that_shows_the_listener():
    for masculine, feminine in [("أَنْتَ", "أَنْتِ"), ("كِتَابُكَ", "كِتَابُكِ"), ("كَتَبْتَ", "كَتَبْتِ")]:
        assert (for_listener(masculine, "F"), for_listener(feminine, "M")) == (feminine, masculine)
    for word in ("ذَلِكَ", "وَكَذَلِكَ", "هُنَاكَ", "البَيْتَ", "وَقْتَ", "كَتَبْتُ", "كتابك", "كَانَتِ"):
        assert for_listener(word, "F") == for_listener(word, "M") == word


def test_all_else_stays_byte_for_byte():
    rewriter = Listed({"سعيد": "1M+B", "تريدين": "2F+B"})
    text = "\ufeffأنا  سَعِيدٌ،\t«جدا»!\r\nهل تريدين\u200f 3 tea?🙂 "
    assert rewriter.rewrite(text, speaker="m", listener="f") == text
    assert rewriter.rewrite(text, speaker="F", listener="M") == (
        "\ufeffأنا  سَعِيدَةٌ،\t«جدا»!\r\nهل تريد\u200f 3 tea?🙂 "
    )
    generator = random.Random(0)
    between = [" ", "\n", "\r\n", "،", ". ", "\u200f", "\u00a0", "🙂", "؟", " \u064e", "\x00"]
    for _ in range(200):
        words = generator.choices(["سعيد", "بيت", "abc", "ـــ", "١٢"], k=generator.randrange(150))
        text = "".join(word + generator.choice(between) for word in words)
        assert rewriter.rewrite(text, speaker="f", listener="f") == text.replace("سعيد", "سعيدة")
    with pytest.raises(InputError, match="m or f"):
        rewriter.rewrite("", speaker="mf", listener="")
