from collections import Counter
from random import Random

import pytest

from diens.core.files import RESOURCES
from diens.corpus.passages import cut_passages
from diens.errors import InputError
from diens.formats import read_corpus
from diens.lang import load_language
from diens.rewrite import mark_pronouns, rewrite
from diens.rewrite.any_pronoun import AnyPronouns
from diens.rewrite.invented import Inventor
from diens.rewrite.typos import is_mistyped
from diens.rewrite.versions import make_version
from diens.settings import AnyPronounSettings, RewritingSettings

DUTCH = load_language("nl")

# The forms of the six sets in van Boven et al. (2024).
UNSEEN = {
    "dee", "dem", "dijr", "dij", "nij", "ner", "nijr", "vij", "vijn", "vijns", "zhij", "zhaar",
    "zem", "zeer",
}  # fmt: skip
KNOWN = {"hij", "hem", "zijn", "zij", "haar", "hen", "hun", "die", "diens"}
SAMPLE = [mark_pronouns(document) for document in read_corpus(RESOURCES / "sample")]


def forms(documents):
    return Counter(d.tokens[at].text.lower() for d in documents for at in d.pronouns)


def version(documents, name):
    mixture = AnyPronounSettings() if name in ("any", "invented") else None
    made = make_version(documents, DUTCH, name, RewritingSettings(), mixture)
    return [each.document for each in made]


def draws(corpus, seeds, use="for_finder", **settings):
    method = AnyPronouns(corpus, AnyPronounSettings(**settings), DUTCH)
    return [getattr(method, use)(document, str(seed)) for seed in seeds for document in corpus]


@pytest.fixture(params=["sample", "openboek"])
def corpus(request):
    if request.param == "sample":
        return SAMPLE
    folder = request.getfixturevalue("public_data") / "openboek"
    return cut_passages(map(mark_pronouns, read_corpus(folder)), 700)


def test_no_unseen_form_is_a_pronoun_in_training_or_dev(corpus):
    trained_on = [each.document for each in draws(corpus, range(2), ordinary_words=0.5)]
    trained_on += [each.document for each in draws(corpus, [0], "for_resolver")]
    for name in ("regular", "hen+die", "delex", "any", "invented"):
        trained_on += version(corpus, name)
    assert len(forms(trained_on)) > 300
    assert not UNSEEN & forms(trained_on).keys()
    assert forms(version(corpus, "unseen")).keys() == UNSEEN


def test_not_even_in_many_draws_from_a_corpus_of_those_words(typed):
    corpus = [typed(" ".join([*UNSEEN, "boom", "steen", "lamp", "fiets", "wolk", "gras", "vis"]))]
    invented = {}
    for for_dev in (False, True):
        inventor, generator = Inventor(corpus, DUTCH, for_dev=for_dev), Random(0)
        sets = [inventor.pronoun_set(generator, 0.2) for _ in range(20_000)]
        invented[for_dev] = {form for each in sets for form in each.forms}
        assert len(invented[for_dev]) > 3000
        assert not invented[for_dev] & (UNSEEN | KNOWN | {"ik", "we", "je"})
    assert not invented[False] & invented[True]
    assert {"boom", "lamp", "vis"} <= invented[False] | invented[True]


def test_a_draw_changes_only_the_words_that_it_logs():
    for source, drawn in zip(SAMPLE, draws(SAMPLE, [5], decoys=0.2), strict=True):
        words = source.words
        for change in drawn.changes:
            is_pronoun = change.index in source.pronouns or change.index in drawn.invented
            assert (change.rule == "pronoun") == is_pronoun
            words[change.index] = change.after
        new = drawn.document
        assert (new.words, new.clusters, new.pronouns) == (words, source.clusters, source.pronouns)


def test_the_mixture_has_the_shares_that_are_asked_for():
    drawn = draws(SAMPLE, range(8), "for_resolver", untouched=0.3, invented=0.5, kept_names=0)
    changed = [each.document for each in drawn if each.changes]
    assert len(changed) / len(drawn) == pytest.approx(0.7, abs=0.05)
    counts = forms(changed)
    assert sum(counts[form] for form in KNOWN) / counts.total() == pytest.approx(0.5, abs=0.07)
    assert not any(
        change.rule in ("name", "noun", "decoy")
        for each in draws(SAMPLE, [0], kept_names=1, decoys=0)
        for change in each.changes
    )


def test_the_finder_is_told_exactly_which_words_are_invented():
    others = 0
    for source, drawn in zip(SAMPLE, draws(SAMPLE, [3]), strict=True):
        words = [word.lower() for word in drawn.document.words]
        assert not {words[at] for at in drawn.invented} & (KNOWN | UNSEEN)
        for at, role in source.pronouns.items():
            is_known = words[at] in KNOWN or words[at] == source.words[at].lower()
            assert drawn.invented.get(at) == (None if is_known else role)
        others += len(drawn.invented.keys() - source.pronouns.keys())
    assert others > 20  # in the places of ik and mijn


def test_a_seed_fixes_a_draw():
    assert draws(SAMPLE, [1]) == draws(SAMPLE, [1]) != draws(SAMPLE, [2])


def test_invented_gives_each_person_one_set():
    for document in version(SAMPLE, "invented"):
        for cluster in document.clusters:
            tokens = [document.tokens[start] for start, end in cluster if end == start + 1]
            used = {(token.role, token.text.lower()) for token in tokens if token.role}
            assert len(used) == len(dict(used))
            assert not KNOWN & set(dict(used).values())


def test_the_other_test_sets():
    assert forms(version(SAMPLE, "mixed")).keys() == UNSEEN | KNOWN
    assert version(SAMPLE, "declared") == version(SAMPLE, "unseen")
    named = version(SAMPLE, "unseen_named")
    assert forms(named) == forms(version(SAMPLE, "unseen"))
    assert not any("ANON" in word for document in named for word in document.words)
    assert rewrite(SAMPLE[0], "mixed", seed=1) == rewrite(SAMPLE[0], "mixed", seed=1)


def test_typing_errors_are_marked_and_spare_the_mentions():
    count = 0
    for source, typed in zip(SAMPLE, version(SAMPLE, "typos"), strict=True):
        inside = {at for cluster in source.clusters for span in cluster for at in range(*span)}
        for at, (before, after) in enumerate(zip(source.words, typed.tokens, strict=True)):
            assert is_mistyped(after) == (before != after.text)
            if is_mistyped(after):
                count += 1
                assert at not in inside
                assert after.text not in source.words
    assert count > 100


def test_a_document_without_tags_is_refused(typed):
    with pytest.raises(InputError, match="cannot identify the pronouns of document typed"):
        draws([typed("[Sam]s komt en [hij]s gaat")], [0])
