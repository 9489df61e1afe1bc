"""A trained resolver labels a corpus for another."""

from dataclasses import replace

import pytest
from studies import Study

from diens.core.clusters import PAIRED, has_only_pairs
from diens.document import Document, Span, Token
from diens.formats import read_corpus
from diens.lang import load_language
from diens.model.card import Card
from diens.study.steps.teaching import relabelled

SAM, KIM, HIS, HE = (Span(at, at + 1) for at in (0, 2, 4, 7))
WORDS = (
    *map(Token, ["Sam", "zag", "Kim", "met", "zijn", "hond", "toen"]),
    Token("hij", features=PAIRED),
)
PAIR = Document("d", WORDS, (8,), ((SAM, HE), (KIM,)))


def test_a_teacher_who_gets_the_pair_right_labels_the_whole_text():
    taught = relabelled(PAIR, ((SAM, HE), (KIM, HIS)), load_language("nl"))
    assert (taught.clusters, taught.words) == (((SAM, HE), (KIM, HIS)), PAIR.words)
    assert not has_only_pairs(taught)


@pytest.mark.parametrize("clusters", [(), ((KIM, HE),), ((SAM, KIM, HE),), ((HIS, HE),)])
def test_a_teacher_never_overrules_a_pair(clusters):
    assert relabelled(PAIR, clusters, load_language("nl")) == PAIR


def test_a_pronoun_of_neither_name_may_be_given_to_neither():
    neither = replace(PAIR, clusters=((SAM,), (KIM,), (HE,)))
    assert relabelled(neither, ((HIS, HE),), load_language("nl")).clusters == ((HIS, HE),)
    assert relabelled(neither, ((SAM, HE),), load_language("nl")) == neither


def test_a_study_trains_on_what_the_teacher_says(tmp_path, tiny_encoder, fitted_model):
    (tmp_path / "bare.inline").write_text(
        "# document: other\nJan/per komt .\nHij/subj zoekt zijn/poss fiets/n .\n"
    )
    study = Study(tmp_path, tiny_encoder)
    study.config["model"] |= {"number_loss": 1}
    study.config["mix"] = {"bare": {"source": "bare.inline", "teacher": str(fitted_model)}}
    study.config["any_pronoun"] = {"finder_epochs": 0}
    study.config["experiments"]["debiasing"] = {"methods": "any", "modes": "scratch"}
    target = "results/tiny/models/any-scratch-seed0"
    study.run(target)
    [taught] = read_corpus(tmp_path / "results/tiny/taught/bare.parquet")
    assert [[taught.text(span) for span in each] for each in taught.clusters] == [
        ["Jan", "Hij", "zijn"]
    ]
    assert Card.read(tmp_path / target).corpora[-1] == "bare.inline"
    assert "taught/bare.parquet" in (tmp_path / target / "provenance.json").read_text()
