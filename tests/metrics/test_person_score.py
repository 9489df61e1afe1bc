import random
from dataclasses import replace

import pytest

from diens.core.clusters import PAIRED, drop_singletons
from diens.core.files import RESOURCES
from diens.corpus.passages import cut_passages
from diens.document import Document, Span, Token
from diens.evaluation.baselines import last_name_prediction
from diens.formats import read_corpus
from diens.lang import load_language
from diens.metrics import score
from diens.metrics.pairs import pair_counts
from diens.rewrite import mark_pronouns

#            0   1      2   3     4   5    6   7     8  9
SENTENCE = "[De oude/adj bakker/n uit Gent]a groet [[zijn/poss]a broer/n]b . [Hij/subj]a lacht"


@pytest.mark.parametrize(
    ("antecedent", "strict", "person"),
    [
        ((0, 5), 100, 100),
        ((2, 3), 0, 100),  # its head alone
        ((0, 2), 0, 100),  # another head, but 2 of 5 words
        ((6, 8), 0, 0),  # it holds his pronoun, and is his brother
        ((5, 6), 0, 0),  # no mention at all
    ],
)
def test_edges_are_forgiven_and_other_people_are_not(typed, antecedent, strict, person):
    key = typed(SENTENCE.replace("[zijn/poss]a", "[mijn]a"))
    response = replace(key, clusters=((Span(*antecedent), Span(9, 10)),))
    for gold in (key, drop_singletons(key)):
        scores = score([gold], [response])
        assert (scores.strict_pronoun_score, scores.person_score) == (strict, person)


def test_an_overlap_of_a_tenth_is_too_little(typed):
    for words, expected in ((9, 100), (10, 0)):
        key = typed(f"[{'oude ' * (words - 1)}bakker/n]a . [Hij/subj]a")
        response = replace(key, clusters=((Span(0, 1), Span(words + 1, words + 2)),))
        assert score([key], [response]).person_score == expected


@pytest.mark.parametrize("seed", range(5))
def test_it_is_never_below_the_strict_score(seed):
    generator = random.Random(seed)
    key = read_corpus(RESOURCES / "sample/news.inline")

    def disturbed(document):
        clusters = [[] for _ in document.clusters]
        for number, cluster in enumerate(document.clusters):
            for start, end in cluster:
                chosen = number if generator.random() < 0.8 else generator.randrange(len(clusters))
                clusters[chosen].append(Span(generator.randrange(start, end), end))
        return replace(document, clusters=tuple(map(tuple, clusters)))

    scores = score(key, list(map(disturbed, key)))
    outcomes = [each for own in scores.outcomes for each in own]
    assert all(each.right_person for each in outcomes if each.strictly_correct)
    assert scores.strict_pronoun_score < scores.person_score < 100 == score(key, key).person_score


def test_the_last_name_baseline(typed):
    document = typed(
        "Hij/subj kent Eva/per Smit/per . Ze/subj belt Tom/per , haar/poss broer . Tom/per lacht ."
    )
    assert last_name_prediction(document).clusters == (
        ((2, 4), (5, 6)),
        ((7, 8), (9, 10), (12, 13)),
    )


def test_without_any_labels_it_takes_proper_nouns():
    tokens = (
        Token("Ann", upos="PROPN"),
        Token("Lee", upos="PROPN"),
        Token("hurt"),
        Token("her", role="object"),
    )
    assert last_name_prediction(Document("d", tokens, (4,))).clusters == (((0, 2), (3, 4)),)


@pytest.mark.parametrize(("novels", "strict"), [("[TV]*", 61.1), ("Hugo*", 10.4)])
def test_the_last_name_baseline_on_openboek(public_data, novels, strict):
    """The figures of an independent implementation."""
    documents = map(mark_pronouns, read_corpus(public_data / "openboek" / novels))
    key = [drop_singletons(each) for each in cut_passages(documents, 700)]
    response = [replace(each, clusters=last_name_prediction(each).clusters) for each in key]
    assert score(key, response).strict_pronoun_score == pytest.approx(strict, abs=0.05)


@pytest.mark.parametrize(
    ("linked", "counts"),
    [
        ([(0, 2)], (1, 1, 1, 1)),
        ([(1, 2)], (1, 1, 1, 1)),
        ([(3, 4)], (0, 1, 0, 1)),
        ([(0, 2), (3, 4)], (1, 1, 1, 2)),
        ([(0, 4)], (0, 1, 0, 1)),  # Ann Lee's Bo is Bo
        ([], (0, 1, 0, 0)),
    ],
)
def test_pairs_count_each_name(linked, counts):
    tokens = [Token(word, tag="NNP") for word in ("Ann", "Lee")]
    tokens += [Token("'s", tag="POS"), Token("Bo", tag="NNP"), Token("she", features=PAIRED)]
    key = Document("d", tuple(tokens), (5,), ((Span(0, 2), Span(4, 5)), (Span(3, 4),)))
    found = pair_counts(
        key, ((*(Span(*span) for span in linked), Span(4, 5)),), load_language("en")
    )
    assert (found.recalled, found.in_key, found.precise, found.in_response) == counts
