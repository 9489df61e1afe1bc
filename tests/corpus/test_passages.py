import random
from itertools import accumulate

import pytest

from diens.core.clusters import drop_singletons
from diens.corpus.passages import cut_passages
from diens.document import Document, Span, Token


def test_passages_are_even_and_singletons_are_decided_per_passage(typed):
    novel = typed("[a]x b [c]x", "d e f", "[g]x h i", "j k")
    first, second = cut_passages([novel], 5)
    assert (first.words, second.words) == (list("abcdef"), list("ghijk"))
    assert (second.name, second.part, second.sentence_ends) == ("typed", 1, (3, 5))
    assert second.clusters == ((Span(0, 1),),)
    assert drop_singletons(second).clusters == ()
    assert cut_passages([novel], None) == cut_passages([novel], 10) == [novel]


@pytest.mark.parametrize("seed", range(30))
def test_cutting_loses_nothing(seed):
    generator = random.Random(seed)
    ends = tuple(accumulate(generator.randint(3, 30) for _ in range(generator.randint(2, 30))))
    spans = [
        Span(at, at + generator.randint(1, 3)) for at in generator.sample(range(ends[-1] - 2), 4)
    ]
    tokens = tuple(Token(str(at)) for at in range(ends[-1]))
    novel = Document("novel", tokens, ends, (tuple(sorted(spans)),))
    passages = cut_passages([novel], generator.randint(1, 100))
    assert [p.text(s) for p in passages for s in p.sentences] == [
        novel.text(s) for s in novel.sentences
    ]
    mentions = [p.text(span) for p in passages for cluster in p.clusters for span in cluster]
    assert mentions == [novel.text(span) for span in sorted(spans)]
    assert [passage.part for passage in passages] == list(range(len(passages)))


def test_a_document_over_the_limit_gets_parts_of_equally_many_sentences(typed):
    """12 words at a limit of 5 make 3 parts, and 5 sentences then go as 2, 2 and 1."""
    novel = typed("a b c d", "e f g", "h", "i j", "k l")
    assert ["".join(d.words) for d in cut_passages([novel], None, 5)] == ["abcdefg", "hij", "kl"]
    assert [d.part for d in cut_passages([novel], None, 5)] == [0, 1, 2]
    assert cut_passages([novel], None, 12) == [novel]
