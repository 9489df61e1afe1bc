"""The tables `claims` and `intervals`, on made-up models whose scores are known."""

import pandas as pd
import pytest

from diens.evaluation.aggregation import gaps
from diens.evaluation.claims import CLAIMS, claims, published_figure, verdict
from diens.evaluation.intervals import intervals
from diens.evaluation.tallies import Tallies
from diens.lang import load_language
from diens.metrics.gap import Gap
from diens.report.claims import claims_table
from diens.report.exports import latex
from diens.study.plan import ModelSpec

DUTCH = load_language("nl")
NONE, NONE1 = ModelSpec("none", train_docs=99), ModelSpec("none", train_docs=99, seed=1)
CDA = ModelSpec("cda", "continual", "hen+die", train_docs=99)
SCRATCH = ModelSpec("cda", "scratch", "hen+die", train_docs=99)
DELEX = ModelSpec("delex", "continual", "delex", train_docs=99)


def subset(pronouns, documents, partition=0):
    return ModelSpec(
        "cda", "continual", pronouns, documents / 99, documents, partition, is_subset=True
    )


def tables(models, split="test", passages=20):
    """Each passage has ten pronouns, of which the given number is right."""
    rows = pd.DataFrame(
        model.columns()
        | {"split": split, "test_set": name, "document": split, "part": part}
        | {"correct": True, "strictly_correct": at < right, "right_person": at < right}
        for model, sets in models.items()
        for name, right in sets.items()
        for part in range(passages)
        for at in range(10)
    )
    return rows.drop_duplicates(["model", "split", "test_set"]), rows


def judged(*parts, language=DUTCH, neutral=("hen", "die")):
    scores, pronouns = map(pd.concat, zip(*parts, strict=True))
    return claims(scores, Tallies(pronouns), language, neutral, ["dee", "zem"]).set_index("claim")


def test_the_papers_own_figures_meet_every_bound():
    """Worked out from Tables 7, 8 and 9, and section 7.5.2."""
    expected = {
        "gap": 88.36 - (75.85 + 57.49) / 2,
        "delexicalisation": 88.36 - (72.91 + 57.17) / 2,
        "cda": 88.36 - (90.16 + 89.60) / 2,
        "continual": (88.02 + 89.37) / 2 - (90.16 + 89.60) / 2,
        "few_documents": (2.62 + 6.02) / 2,
        "unseen_cda": 53.37 - 46.68,
        "unseen_delexicalisation": 49.56 - 46.68,
        "neopronouns": 84.5 - 49.7,
    }
    assert {k: published_figure(c, DUTCH) for k, c in CLAIMS.items()} == pytest.approx(expected)
    assert {verdict(CLAIMS[key], Gap(*[own] * 3)) for key, own in expected.items()} == {"holds"}


def test_each_verdict():
    found = judged(
        tables(
            {
                NONE: {"hij": 8, "hen": 2, "die": 4, "unseen": 2, "dee": 1, "zem": 3},
                NONE1: {"hij": 8, "hen": 2, "die": 4, "unseen": 9},  # no other model has its seed
                DELEX: {"hij": 3, "hen": 3, "die": 3, "unseen": 2},
                CDA: {"hij": 8, "hen": 8, "die": 8, "unseen": 5},
                SCRATCH: {"hen": 9, "die": 8},
                subset("hen+die", 4): {"hen": 8, "die": 8},
                subset("hen+die", 16, 0): {"hen": 5, "die": 5},
                subset("hen+die", 16, 1): {"hen": 4, "die": 6},
                subset("hen+die", 31): {"hen": 8, "die": 8},  # more than a few
                subset("dee", 3): {"dee": 7},
                subset("zem", 3): {"zem": 5},
                subset("dee", 15): {"dee": 9},  # zem lacks this size
            }
        )
    )
    assert found[["person_score", "verdict", "runs", "documents"]].to_numpy().tolist() == [
        [50, "holds", 2, 0],
        [50, "holds", 1, 0],  # though its own hij is no better than its hen
        [0, "holds", 1, 0],
        [5, "cannot tell", 1, 0],
        [30, "does not hold", 2, 16],
        [30, "does not hold", 1, 0],
        [0, "holds", 1, 0],
        [40, "holds", 1, 3],
    ]
    assert set(found.pronoun_score_verdict) == {"cannot tell"}  # on that score there is no gap
    assert found.models["cda"] == "none-seed0 cda-continual-hen+die-seed0"
    assert "30.0 (26.8 to 33.2)" in latex(claims_table(found).shown)  # 50 / 20 + 150 / 200


def test_no_verdict_without_models_or_passages_or_a_gap():
    good = {NONE: {"hij": 8, "hen": 2, "die": 4}}
    assert judged(tables(good)).verdict.tolist() == ["holds", *["not run"] * 7]
    assert judged(tables(good)).person_score.count() == 1
    assert judged(tables(good, passages=9)).verdict["gap"] == "cannot tell"
    assert set(judged(tables(good), neutral=()).verdict) == {"not run"}
    useless = dict.fromkeys([NONE, CDA], dict.fromkeys(["hij", "hen", "die", "unseen"], 0))
    assert set(judged(tables(useless)).verdict) == {"cannot tell", "not run"}


def test_seeds_that_disagree_cannot_tell():
    found = judged(
        tables({NONE: {"hij": 8, "hen": 2, "die": 2}, NONE1: {"hij": 8, "hen": 7, "die": 7}})
    )
    assert (found.person_score["gap"], found.verdict["gap"]) == (35, "cannot tell")


def test_the_papers_figure_is_for_the_mode_that_the_study_has():
    found = judged(tables({NONE: {"hij": 8, "hen": 2, "die": 4}, SCRATCH: {"hen": 8, "die": 8}}))
    assert found.paper["cda"] == pytest.approx(88.36 - (88.02 + 89.37) / 2)


def test_each_corpus_by_itself_and_pooled():
    own = tables({NONE: {"hij": 8, "hen": 2, "die": 2, "one_keep": 9, "one_hen": 7}}, passages=10)
    news = tables({NONE: {"one_keep": 5, "one_hen": 1}}, "test-news", passages=30)
    dev = tables({NONE: {"hij": 0, "hen": 0, "die": 0}}, "dev")
    scores, pronouns = map(pd.concat, zip(own, news, dev, strict=True))
    rows = intervals(scores, Tallies(pronouns), "hij").query("metric == 'person_score'")
    rows = rows[rows.test_set.isin(["hen", "one_hen"])]
    assert rows[["split", "test_set", "scored", "score", "gap"]].to_numpy().tolist() == [
        ["test", "hen", 100, 20, 60],
        ["test", "one_hen", 100, 70, 20],  # against one_keep, not hij
        ["test-news", "one_hen", 300, 10, 40],
        ["pooled", "one_hen", 400, 25, 35],
    ]
    by_model = gaps(pronouns, "hij").query("metric == 'person_score' and test_set == 'one_hen'")
    assert by_model.gap.tolist() == [20, 40]
    assert judged(own, news, dev).corpora["gap"] == "test"
    more = tables({NONE: {"hij": 6, "hen": 4, "die": 4}}, "test-news", passages=30)
    assert judged(own, more).person_score["gap"] == (60 + 3 * 20) / 4
