from dataclasses import replace

import pytest

from diens.document import Document, Span, Token
from diens.formats.conllu.details import only_entities


def conllu(text):
    return "".join(
        (line if line.startswith("#") else line.replace(" ", "\t")) + "\n"
        for line in text.splitlines()
    )


PARSED = conllu("""\
# newdoc id = tale
# global.Entity = eid-etype-head-other
# sent_id = tale-1
# speaker = Bo
# text = Her dog can't.
1 Her she PRON PRP$ Poss=Yes 2 nmod:poss _ Entity=(e1-animal-2(e2-person-1)|Gloss=her
2 dog dog NOUN NN _ 3 nsubj 3:nsubj Entity=e1)
3-4 can't _ _ _ _ _ _ _ SpaceAfter=No
3 ca can AUX MD _ 0 root _ _
4 n't not PART RB _ 3 advmod _ _
5 . . PUNCT . _ 3 punct _ _

""")


def sentence(*miscs, heads=None):
    heads = heads or ["_"] * len(miscs)
    rows = enumerate(zip(heads, miscs, strict=True), 1)
    return conllu("\n".join(f"{i} w{i} _ _ _ _ {head} _ _ {misc}" for i, (head, misc) in rows))


@pytest.mark.parametrize(
    ("kinds", "kept"),
    [(["person"], ["Her"]), (["animal", "person"], ["Her dog", "Her"]), (["place"], [])],
)
def test_entities_are_kept_by_type(read, kinds, kept):
    found = only_entities(read(PARSED)[0], kinds)
    assert [found.text(first) for first, *_ in found.clusters] == kept


def test_reading(read):
    [found] = read(PARSED)
    assert (found.name, found.words) == ("tale", ["Her", "dog", "ca", "n't", "."])
    assert found.tokens[0] == Token("Her", "PRP$", "PRON", "Poss=Yes", "", "Bo", 1)
    assert [token.parent_offset for token in found.tokens] == [1, 1, 0, -1, -2]
    assert found.clusters == (((0, 2),), ((0, 1),))


def test_written_back_unchanged_by_way_of_parquet(read, written, caplog):
    assert written(read(written(read(PARSED), ".parquet")), ".conllu") == PARSED
    assert not caplog.records


def test_nothing_gives_a_rewritten_word_away(read, written, caplog):
    [found] = read(PARSED)
    tokens = list(found.tokens)
    tokens[0] = replace(tokens[0], text="Xyr")
    tokens[2] = replace(tokens[2], text="wo")
    text = written([replace(found, tokens=tuple(tokens))], ".conllu")
    assert "# text = Xyr dog wo n't .\n1\tXyr\tXyr\tPRON" in text
    assert "Gloss" not in text and "can" not in text
    assert "dropped multiword tokens whose words were changed: 1" in caplog.text


def test_other_formats_count_what_they_lose(read, written, caplog):
    assert read(written(read(PARSED), ".conll"))[0].clusters == (((0, 2),), ((0, 1),))
    assert "dropped dependency links: 5" in caplog.text
    assert "dropped other columns (lemma, parse and the like) of tokens: 5" in caplog.text


def test_empty_nodes(read, written, caplog):
    [found] = read(
        conllu("""\
0.1 _ _ _ _ _ _ _ _ Entity=(e1--1)
1 a _ _ _ _ 0 root 0:root|1.1:conj _
1.1 _ _ _ _ _ _ _ _ Entity=(e2--1
2 b _ _ _ _ 1 obj _ Entity=e2)|Bridge=e1<e2
""")
    )
    assert (found.words, found.clusters) == (["a", "b"], (((1, 2),),))
    assert "dropped empty nodes: 2" in caplog.text
    assert "dropped mentions that are only an empty node: 1" in caplog.text
    assert "dropped bridging and split-antecedent links: 1" in caplog.text
    assert "1.1" not in written([found], ".conllu")


@pytest.mark.parametrize(("heads", "kept"), [([2, 3, 0, 2], (0, 2)), (None, (3, 4))])
def test_discontinuous_mentions_keep_the_piece_with_the_head(read, caplog, heads, kept):
    pieces = ("Entity=(e1[1/2]--2", "Entity=e1[1/2])", "_", "Entity=(e1[2/2]--2)")
    assert read(sentence(*pieces, heads=heads))[0].clusters == ((kept,),)
    assert "dropped pieces of discontinuous mentions: 1" in caplog.text


def test_entity_ids_are_unique_in_the_file_and_closings_come_first(written):
    first = Document("a", (Token("x"),) * 3, (3,), ((Span(0, 2),), (Span(1, 3),)))
    text = written([first, replace(first, part=1)], ".conllu")
    assert "Entity=e1)(e2--1\n" in text and "Entity=e3)(e4--1\n" in text
    assert "# newdoc id = a#1\n" in text


def test_mentions_across_sentences_are_dropped(read, written, caplog):
    document = Document("a", (Token("x"),) * 2, (1, 2), ((Span(0, 1), Span(0, 2)),))
    assert read(written([document], ".conllu"))[0].clusters == (((0, 1),),)
    assert "dropped mentions that cross a sentence end: 1" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (sentence("_", "Entity=(e1--1"), "2: a mention of entity e1 is opened"),
        (sentence("_", "Entity=e1)"), "2: a mention of entity e1 is closed"),
        (sentence("Entity=e1"), "1: cannot read the brackets"),
        (sentence("Entity=(e1)|Entity=(e2)"), "1: this row has Entity= twice"),
        (sentence("Entity=(e1[1/2]--1)"), "1: a mention of e1 lacks a piece"),
        (sentence("Entity=(e1[2/2]--1)"), "1: e1[2/2] lacks the piece"),
        (sentence("Entity=(person-1)"), "1: is 'person' an entity id?"),
        (sentence("ClusterId=c1"), "1: ClusterId= is CorefUD 0.x"),
        (sentence("_", heads=[2]), "1: HEAD '2'"),
        (sentence("_") * 2, "2: expected word 2"),
        (sentence("_") + "2\tb\t_\n", "2: this row has 3 tab-separated columns"),
        ("# global.Entity = etype-eid\n" + sentence("_"), "1: global.Entity must begin"),
        ("# newdoc id = a\n# newdoc id = b\n" + sentence("_"), "1: document a is empty"),
    ],
)
def test_refusals(refusal, content, message):
    assert refusal(content).startswith(message)


@pytest.mark.parametrize("extension", [".conllu", ".conll"])
def test_parquet_does_not_keep_a_rewritten_word(read, written, extension):
    source = PARSED.replace("_\t_\t_\t_\t_\t_\t_\tSpace", "_\t_\t_\t_\t_\t_\t_\tTranslit=n't|Space")
    [found] = read(written(read(source), extension))
    tokens = list(found.tokens)
    tokens[0], tokens[3] = replace(tokens[0], text="Xyr"), replace(tokens[3], text="nae")
    rewritten = [replace(found, tokens=tuple(tokens))]
    [stored] = read(written(rewritten, ".parquet"))
    kept = " ".join(token.source_row for token in stored.tokens)
    assert "dog" in kept
    assert not [word for word in ("Her", "she", "her", "n't", "not") if word in kept]
    assert written([stored], extension) == written(rewritten, extension)


def test_comments_and_attributes_that_are_dropped_are_counted(read, caplog):
    header = "# global.Entity = eid-etype-head-other-infstat\n# newpar\n# text = w1 w2\n"
    [found] = read(header + sentence("Entity=(e1-person-1--new)", "Entity=(e1-person-1)"))
    assert found.clusters == (((0, 1), (1, 2)),)
    assert "dropped comments: 1" in caplog.text
    assert "dropped attributes, other than type and head, of mentions: 1" in caplog.text


def test_entity_ids_stay_unless_two_documents_share_one(read, written):
    text = PARSED.replace("e1", "e40").replace("e2", "c7")
    [found] = read(text)
    assert written([found], ".conllu") == text
    twice = written([found, replace(found, part=1)], ".conllu")
    assert "Entity=(e1-animal-2(e2-person-1)" in twice
    assert "Entity=(e3-animal-2(e4-person-1)" in twice
