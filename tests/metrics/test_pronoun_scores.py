import math
import random
from dataclasses import replace

import pytest
from simulated_gaps import coverage

from diens.corpus.passages import cut_passages
from diens.document import Span
from diens.evaluation.baselines import trivial_prediction
from diens.formats import read_corpus
from diens.metrics import score
from diens.metrics.gap import paired_gap
from diens.metrics.pronoun_score import pronoun_outcomes
from diens.rewrite import mark_pronouns


def test_the_papers_first_figure(typed):
    figure = (
        "[Raven]r entered the kitchen .",
        "Did [you]t sleep well ? {they} asked [[their/poss]r roommate]t .",
        "No [Raven]r , said [Thorn]t annoyed , [Tobi]o called me way too early .",
    )
    key = typed(*(line.format(they="[they/subj]r") for line in figure))
    response = typed(*(line.format(they="they") for line in figure))
    scores = score([key], [response], keep_singletons=True)
    assert scores.lea.f1 == pytest.approx(100 * 6 / 7)
    assert (scores.pronoun_score, scores.pronouns) == (50, 2)


def test_one_cluster_of_pronouns_games_only_the_plain_score(typed):
    key = typed("[Jan]j zegt dat [hij/subj]j en [zijn/poss]j hond [hem/obj]j en [haar/obj]x zien")
    response = replace(key, clusters=trivial_prediction(key).clusters)
    scores = score([key], [response])
    assert scores.pronouns == 3  # haar has no antecedent
    assert scores.pronoun_score == pytest.approx(200 / 3)
    assert scores.strict_pronoun_score == 0


def test_strict_looks_at_the_nearest_name_only(typed):
    key = typed("[Jan]j en [Piet]p , [hij/subj]j en [Piet]p")
    scores = score([key], [typed("[Jan]j en [Piet]j , [hij/subj]j en Piet")])
    assert (scores.pronoun_score, scores.strict_pronoun_score) == (100, 0)


def test_strict_looks_past_every_kind_of_pronoun(typed):
    sentence = '" [Ik]j ook " , zegt {} , [die/rel]j [zich]j haast als [hij/subj]j kan'
    key = typed(sentence.format("[Jan]j"))
    assert score([key], [key]).strict_pronoun_score == 100
    scores = score([key], [typed(sentence.format("Jan"))])
    assert (scores.pronoun_score, scores.strict_pronoun_score, scores.pronouns) == (100, 0, 1)


def test_undefined_scores_are_none(typed):
    only_pronouns = typed("[hij/subj]a wast [zijn/poss]a auto")
    scores = score([only_pronouns], [only_pronouns])
    assert (scores.pronoun_score, scores.strict_pronoun_score) == (100, None)
    untagged = typed("[Jan]a wast [zijn]a auto")
    scores = score([untagged], [untagged])
    assert (scores.pronoun_score, scores.pronouns) == (None, None)


@pytest.mark.parametrize("seed", range(40))
def test_against_the_definitions(seed):
    generator = random.Random(seed)
    pronouns = set(generator.sample(range(15), 8))
    gold, predicted = (
        {at: generator.randrange(3) for at in generator.sample(range(15), 12)} for _ in "ab"
    )

    def clusters(entity):
        return tuple(
            tuple(Span(at, at + 1) for at in sorted(entity) if entity[at] == n) for n in range(3)
        )

    def earlier(entity, pronoun):
        return {at for at in entity if at < pronoun and entity[at] == entity.get(pronoun)}

    expected = []
    for pronoun in sorted(pronouns):
        if right := earlier(gold, pronoun):
            given = earlier(predicted, pronoun)
            strict = max(given - pronouns, default=None) in right if right - pronouns else None
            expected.append((pronoun, bool(right & given), strict))
    found = pronoun_outcomes(clusters(gold), clusters(predicted), pronouns)
    assert [(each.position, each.correct, each.strictly_correct) for each in found] == expected


def test_the_trivial_baseline_is_near_ninety_on_openboek(public_data):
    novels = read_corpus([str(public_data / "openboek" / name) for name in ("Tolstoy*", "Verne*")])
    key = cut_passages(map(mark_pronouns, novels), 700)
    scores = score(key, [replace(d, clusters=trivial_prediction(d).clusters) for d in key])
    assert scores.pronoun_score == pytest.approx(89.9, abs=1.5)  # from a separate prototype
    assert scores.strict_pronoun_score == 0


def test_the_authors_score_counts_openers_and_only_listed_forms(typed):
    key = typed("[Hij/subj]a ziet [[zijn/poss]a hond]b , [Jan/per]a , [z'n/poss]a kat , [hem/obj]b")
    scores = score([key], [key])
    assert (scores.pronoun_score, scores.authors_pronoun_score) == (100, pytest.approx(200 / 3))
    within = typed("[De man met [zijn/poss]a hond]a")
    assert score([within], [within]).authors_pronoun_score == 0


def test_the_bootstrap_is_paired():
    """The scores vary widely between documents, their difference not at all."""
    varying = paired_gap([10, 2, 6, 0] * 9, [9, 1, 5, 0] * 9, [10, 10, 10, 0] * 9)
    assert varying == pytest.approx(paired_gap([6] * 27, [5] * 27, [10] * 27))
    assert 7 < varying.low < varying.points == 10 < varying.high < 13


def test_the_interval_matches_the_normal_approximation():
    gap = paired_gap([1] * 400, [0, 1] * 200, [1] * 400)
    margin = 196 * math.sqrt(0.25 / 400)
    assert gap == pytest.approx((50, 50 - margin, 50 + margin), abs=0.6)


def test_nine_passages_with_a_pronoun_give_no_interval():
    gap = paired_gap([4] * 9 + [0], [3] * 9 + [0], [5] * 9 + [0])
    assert gap == pytest.approx((20, math.nan, math.nan), nan_ok=True)


def test_ten_passages_that_agree_give_no_certainty():
    assert paired_gap([1] * 10, [0] * 10, [1] * 10).low < 90


@pytest.mark.parametrize("loss", ["no gap", "varying", "in one passage of five"])
def test_the_interval_covers_the_truth_from_ten_passages(loss):
    assert coverage(10, loss, "1 to 100, mostly few", runs=600) >= 93
