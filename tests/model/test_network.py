"""The network's shortcuts against the plain formulas, and its decoding."""

import math
import random
from dataclasses import replace
from itertools import accumulate, pairwise

import pytest
import torch
from tiny import sample
from torch.nn.functional import leaky_relu

from diens.document import Document, Span, Token
from diens.lang import load_language
from diens.model import antecedents
from diens.model.antecedents import Antecedents
from diens.model.decoding import link_words
from diens.model.encoder import pool
from diens.model.hardware import claim
from diens.model.inputs import windows
from diens.model.network import antecedent_loss
from diens.model.targets import Targets
from diens.people.declared import Declarations


def test_pooling_is_a_softmax_within_each_word():
    subwords, scores = torch.randn(5, 3), torch.tensor([0.0, math.log(3), -500, 500, 500])
    expected = [(subwords[0] + 3 * subwords[1]) / 4, subwords[2], subwords[3:].mean(0)]
    torch.testing.assert_close(
        pool(subwords, scores, torch.tensor([0, 0, 1, 2, 2]), 3), torch.stack(expected)
    )


def test_antecedent_scores_follow_the_plain_formula(untrained, monkeypatch):
    monkeypatch.setattr(antecedents, "BLOCK", 7)
    model = untrained(keep_words=1, surface_features=False, antecedents=5)
    scorer, inputs = model.network.antecedents, model.inputs(sample(1)[0])
    words = torch.randn(30, 32)
    found = scorer(inputs, words, torch.arange(30), torch.zeros(30))
    assert found.scores[0].isneginf().all()
    for i in range(1, 30):
        rough, best = (words[:i] @ scorer.bilinear(words[i])).topk(min(5, i))
        features = scorer.features(inputs, torch.tensor([[i]]), best[None])[0]
        pairs = torch.cat(
            [words[i].expand(len(best), -1), words[best], words[i] * words[best], features], 1
        )
        expected = rough + scorer.out(leaky_relu(scorer.hidden(pairs)))[:, 0]
        assert found.positions[i, : len(best)].tolist() == best.tolist()
        torch.testing.assert_close(found.scores[i, : len(best)], expected, atol=1e-4, rtol=1e-4)
        assert found.scores[i, len(best) :].isneginf().all()


def test_span_scores_follow_the_plain_formula(untrained, typed):
    model = untrained()
    predictor, inputs = model.network.spans, model.inputs(typed("a b c d e f", "g h i"))
    words = torch.randn(9, 32)
    found, start = predictor(inputs, words, torch.tensor([2, 7]))
    offsets = predictor.offsets(torch.tensor([64, 63, 62]))
    hidden = predictor.rest(
        predictor.first(torch.cat([words[7].expand(3, -1), words[6:], offsets], 1))
    )
    expected = predictor.convolutions[1](predictor.convolutions[0](hidden.T)).T.clone()
    expected[2, 0] = expected[0, 1] = -torch.inf  # a mention contains its head
    assert start.tolist() == [0, 6]
    torch.testing.assert_close(found[1, :3], expected)
    assert found[1, 3:].isneginf().all()


def test_the_loss_worked_out():
    """Word 2 refers to word 0. Its odds are 1 for nothing, 3 for word 0 and 1 for word 1."""
    scores = torch.tensor([[-math.inf, -math.inf], [0, -math.inf], [math.log(3), 0]])
    found = antecedent_loss(
        Antecedents(torch.tensor([[0, 1]] * 3), scores), torch.tensor([1, 0, 1]), torch.arange(3)
    )
    marginal = (math.log(2) + math.log(5 / 3)) / 3
    pairwise_loss = (5 * math.log(2) + math.log(4 / 3)) / 9
    assert found.item() == pytest.approx(marginal + 0.5 * pairwise_loss)


@pytest.mark.parametrize(("by_cluster", "chains"), [(True, [[0, 2, 7]]), (False, [[0, 2]])])
def test_two_weak_links_to_one_chain_outweigh_no_link(by_cluster, chains):
    probabilities = [[1, 0, 0], [0.1, 0.9, 0], [0.5, 0.25, 0.25], [0.4, 0.3, 0.3]]
    assert link_words([0, 2, 5, 7], [[0, 2]] * 4, probabilities, by_cluster=by_cluster) == chains


@pytest.mark.parametrize(
    ("declared", "pronouns"),
    [([], {1, 3, 5}), (["dee/dem/dijr"], {1, 3, 5, 6})],  # undeclared, dee must stay unseen
)
def test_the_pronoun_bias_moves_only_links_between_third_persons(
    untrained, typed, declared, pronouns
):
    document = typed("Sam Hij ik z'n fiets diens dee Kim")
    sets = Declarations.of(declared, load_language("nl")).sets
    plain, biased = (
        untrained(keep_words=1, pronoun_link_bias=bias).evidence([document], sets)[0].heads
        for bias in (0, -2)
    )
    for at in range(1, 8):
        earlier = plain[at].candidates[:at]
        assert sorted(earlier) == list(range(at))
        moved = biased[at].scores[:at] - plain[at].scores[:at]
        expected = [-2 * ({at, other} <= pronouns) for other in earlier]
        assert moved.tolist() == pytest.approx(expected, abs=1e-5)


def test_prediction_heeds_the_pronoun_bias(untrained, typed):
    document = typed("hij", "zij", "hem")
    for bias, count in ((0, 1), (-200, 0)):
        model = untrained(keep_words=1, link_bias=100, pronoun_link_bias=bias)
        assert len(model.predict(document).clusters) == count


@pytest.mark.parametrize("seed", range(30))
def test_windows_cover_every_word_and_cut_only_what_cannot_fit(seed):
    generator = random.Random(seed)
    ends = list(accumulate(generator.randint(1, 15) for _ in range(generator.randint(1, 12))))
    sentences = [Span(*pair) for pair in pairwise([0, *ends])]
    sizes = [generator.randint(1, 4) for _ in range(ends[-1])]
    found = windows(sizes, sentences, 25)
    assert [word for window in found for word in range(*window)] == list(range(ends[-1]))
    assert all(0 < sum(sizes[start:end]) <= 25 for start, end in found)
    for start, end in sentences:
        assert sum(sizes[start:end]) > 25 or not any(start < window.end < end for window in found)


@pytest.mark.parametrize(
    "words", [["een"], ["\u200b", "[SEP]", "ab" * 45, "😀"], ["hij", "en"] * 400]
)
def test_awkward_text_is_neither_dropped_nor_output_twice(untrained, words):
    model = untrained(window=16, keep_words=1)
    document = Document("d", tuple(map(Token, words)), (len(words),))
    inputs = model.inputs(document)
    assert inputs.word.unique().tolist() == list(range(len(words)))
    assert inputs.subwords.shape[1] <= 16
    spans = [span for cluster in model.predict(document).clusters for span in cluster]
    assert len(spans) == len(set(spans))
    assert all(0 <= span.start < span.end <= len(words) for span in spans)
    assert model.network(
        inputs, Targets.of(document, inputs, model.language_of(document))
    ).isfinite()


def test_prediction_sees_no_annotation(untrained):
    model, document = untrained(), sample(1)[0]
    bare = replace(
        document, clusters=(), tokens=tuple(map(Token, document.words)), pronouns_marked=False
    )
    assert model.predict(document).clusters
    assert model.predict(bare) == model.predict(document)


def test_jobs_side_by_side_claim_different_devices(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with claim(list("abc"), 1) as first, claim(list("abc"), 2) as second:
        assert (first, second) == ([0], [1, 2])
    with claim(list("abc"), 1) as again:
        assert again == [0]
