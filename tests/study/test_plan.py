from collections import Counter

import pytest

from diens.errors import InputError
from diens.study.config import Config
from diens.study.plan import Plan


def plan(train_docs, **keys):
    return Plan(Config(name="x", **keys), train_docs)


def test_the_papers_grid_has_171_models():
    paper = plan(
        625,
        seeds=[0, 1, 2, 3, 4],
        experiments={
            "low_resource": {"fractions": 1, "counts": [62, 30, 15, 7]},
            "neopronouns": {"fractions": 1, "counts": [62, 15, 7, 3]},
        },
    )
    trained = [model for model in paper.models.values() if model.method != "trivial"]
    assert len(trained) == 25 + 20 + 126
    assert Counter(model.train_docs for model in trained) == {
        625: 31,
        62: 35,
        30: 5,
        15: 35,
        7: 35,
        3: 30,
    }
    assert all(
        paper.parent(m).name == f"none-seed{m.seed}" for m in trained if m.mode == "continual"
    )


def test_equal_counts_are_one_model_with_the_most_accurate_fraction():
    small = plan(40, experiments={"low_resource": {"partitions": 1}})
    models = [small.models[name] for name in small.models_of(["low_resource"])]
    assert [(m.train_docs, m.fraction) for m in models if m.method == "cda"] == [
        (2, 0.05),
        (4, 0.1),
        (40, 1),
    ]


def test_experiments_share_models_and_all_show_the_trivial_baseline():
    default = plan(100)
    shared = set(default.models_of(["debiasing"])) & set(default.models_of(["low_resource"]))
    assert shared == {"trivial", "none-seed0", "cda-continual-hen+die-seed0"}
    assert default.evaluations("cda-continual-zem-10docs-part4-seed0") == [("test", "zem")]


def test_a_subset_larger_than_the_corpus_is_refused():
    with pytest.raises(InputError, match="62 documents; train has 40"):
        plan(40, experiments={"low_resource": {"counts": 62}})
