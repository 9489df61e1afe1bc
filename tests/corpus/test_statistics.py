from collections import Counter

from diens.core.files import RESOURCES
from diens.corpus.statistics import corpus_statistics
from diens.formats import read_corpus
from diens.lang import load_language


def counts(documents):
    rows = corpus_statistics(documents, load_language("nl")).to_pylist()
    return {(r["statistic"], r["item"], r["use"]): (r["count"], r["percentage"]) for r in rows}


def test_counts(typed):
    found = counts(
        [
            typed(
                "[Die/dem man/n]m , [die/rel]m [zijn/poss]m hond zoekt , ziet [hen/pl]x",
                "[Hij/subj]m en [zij/subj]v zien [hem/obj]m zeer/adv graag",
            )
        ]
    )
    assert found["size", "tokens", ""] == (17, None)
    assert found["size", "pronouns", ""] == (4, 400 / 17)
    assert found["size", "singletons", ""][0] == 2
    assert found["size", "mentions_with_head", ""] == (7, 100)
    assert found["pronoun_gender", "masculine", ""] == (3, 75)
    assert found["pronoun_gender", "feminine", ""] == (1, 25)
    assert found["neutral_form", "die", "relative"] == (1, 50)
    assert (
        found["neutral_form", "hen", "plural"]
        == found["neutral_form", "zeer", "adverb"]
        == (1, 100)
    )
    assert found["neutral_form", "zhij", "all"] == (0, None)


def test_the_sample_is_as_the_docs_describe_it():
    sample = read_corpus(RESOURCES / "sample")
    found = counts(sample)
    assert list(Counter(document.genre for document in sample).values()) == [30] * 4
    assert sum(word[0].isalnum() for document in sample for word in document.words) > 20_000
    assert 70 < found["pronoun_gender", "masculine", ""][1] < 80
    for form, use in [
        ("hen", "plural"),
        ("hun", "plural"),
        ("die", "relative"),
        ("die", "demonstrative"),
    ]:
        assert found["neutral_form", form, use][0] > 30
        assert ("neutral_form", form, "singular") not in found
    for document in sample:
        lone_words = {
            s.start for cluster in document.clusters for s in cluster if s.end - s.start == 1
        }
        assert document.pronouns.keys() <= lone_words, document.name
