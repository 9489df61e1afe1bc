import csv
import random
from dataclasses import replace
from itertools import permutations

import pytest

from diens.document import Document, Span, Token
from diens.errors import InputError
from diens.formats import read_corpus
from diens.metrics import score

METRICS = ("lea", "muc", "b_cubed", "ceaf_e")


def document(*clusters, name="d", length=12):
    spans = tuple(tuple(Span(at, at + 1) for at in sorted(cluster)) for cluster in clusters)
    return Document(name, (Token("w"),) * length, (length,), spans)


def random_clusters(generator):
    clusters = [[] for _ in range(4)]
    for position in generator.sample(range(12), generator.randint(1, 12)):
        generator.choice(clusters).append(position)
    return [cluster for cluster in clusters if cluster]


def test_the_reference_scorers_cases(public_data):
    folder = public_data / "scorer-cases"
    with (folder / "expected.tsv").open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    assert len(rows) == 141
    for row in rows:
        key, response = (read_corpus(folder / row[side]) for side in ("key", "response"))
        found = score(key, response, keep_singletons=True).as_dict()[row["metric"]]
        assert found == pytest.approx({part: float(row[part]) for part in found}, abs=1e-3), row


def test_a_case_worked_out():
    """Key abc, defg; response ab, cd, fghi."""
    scores = score([document([0, 1, 2], [3, 4, 5, 6])], [document([0, 1], [2, 3], [5, 6, 7, 8])])
    expected = {
        "muc": (2 / 5, 2 / 5),
        "b_cubed": ((4 / 2 + 1 / 2 + 1 / 2 + 4 / 4) / 8, (4 / 3 + 1 / 3 + 1 / 4 + 4 / 4) / 7),
        "ceaf_e": ((4 / 5 + 4 / 8) / 3, (4 / 5 + 4 / 8) / 2),
        "lea": ((2 + 0 + 4 / 6) / 8, (3 / 3 + 4 / 6) / 7),
    }
    f1 = {name: 200 * p * r / (p + r) for name, (p, r) in expected.items()}
    for name, (precision, recall) in expected.items():
        assert scores.as_dict()[name] == pytest.approx(
            {"precision": 100 * precision, "recall": 100 * recall, "f1": f1[name]}
        )
    assert scores.conll_f1 == pytest.approx((f1["muc"] + f1["b_cubed"] + f1["ceaf_e"]) / 3)


def test_documents_are_summed_not_averaged_and_matched_by_name():
    key = [document([0, 1], name="a"), document(range(6), name="b")]
    response = [document(name="b"), document([0, 1], name="a")]
    assert score(key, response).lea.recall == 100 * 2 / 8


def test_singletons_are_dropped_on_both_sides_unless_kept():
    key, response = [document([0, 1], [2])], [document([0, 1], [3], [4])]
    assert score(key, response).lea.f1 == 100
    kept = score(key, response, keep_singletons=True)
    assert (kept.lea.precision, kept.lea.recall) == pytest.approx((50, 200 / 3))
    assert "singletons:kept" in kept.signature


def test_a_repeated_span_counts_once():
    scores = score([document([0, 1], [2, 3])], [document([0, 1], [0, 1], [1, 2, 3])])
    assert scores.lea.f1 == scores.conll_f1 == 100


@pytest.mark.parametrize("seed", range(40))
def test_symmetry_identity_and_the_best_alignment(seed):
    generator = random.Random(seed)
    first, second = random_clusters(generator), random_clusters(generator)
    forward = score([document(*first)], [document(*second)], keep_singletons=True)
    backward = score([document(*second)], [document(*first)], keep_singletons=True)
    for name in METRICS:
        assert getattr(forward, name).recall == pytest.approx(getattr(backward, name).precision)
        assert 0 <= getattr(forward, name).f1 <= 100 + 1e-9
    same = score([document(*first)], [document(*reversed(first))], keep_singletons=True)
    assert (same.lea.f1, same.b_cubed.f1, same.ceaf_e.f1) == pytest.approx((100, 100, 100))
    best = max(
        sum(2 * len({*a} & {*b}) / (len(a) + len(b)) for a, b in zip(first, order, strict=False))
        for order in permutations(second + [[]] * (4 - len(second)))
    )
    assert forward.ceaf_e.recall == pytest.approx(100 * best / len(first))


@pytest.mark.parametrize(
    ("response", "message"),
    [
        ([document(name="e")], "response lacks the key's document 'd'"),
        ([document(), document(name="e")], "key lacks the response's document 'e'"),
        ([document(length=11)], "12 tokens in the key and 11 in the response.*token 12"),
        ([document(), document()], "same name"),
    ],
)
def test_other_texts_are_refused(response, message):
    with pytest.raises(InputError, match=message):
        score([document([0, 1])], response)


def test_a_key_without_clusters_is_refused():
    with pytest.raises(InputError, match="nothing to score"):
        score([document([0])], [document([0, 1])])


def test_other_spellings_are_counted_in_a_warning(caplog):
    key = document([0, 1])
    assert score([key], [replace(key, tokens=(Token("x"),) * 12)]).lea.f1 == 100
    assert "12 tokens are spelt differently" in caplog.text
