import json

import pytest

from diens.document import Document, Span, Token

E2E = {
    "doc_key": "d",
    "sentences": [["Sam", "Vos"], ["Hen"]],
    "speakers": [["A", "A"], ["-"]],
    "clusters": [[[2, 2], [0, 1], [2, 2]]],
}
WL = {
    "document_id": "d",
    "cased_words": ["Sam", "Vos", "Hen"],
    "sent_id": [0, 0, 1],
    "speaker": ["A", "A", "-"],
    "span_clusters": [[[0, 2], [2, 3]]],
}
TOKENS = (Token("Sam", speaker="A"), Token("Vos", speaker="A"), Token("Hen"))
DOCUMENT = Document("d", TOKENS, (2, 3), ((Span(0, 2), Span(2, 3)),))


@pytest.mark.parametrize("fields", [E2E, WL])
def test_both_layouts(read, fields):
    assert read(json.dumps(fields)) == [DOCUMENT]


def test_wl_parts_tags_and_heads(read):
    [found] = read(json.dumps(WL | {"part_id": 3, "pos": ["N", "N", "P"], "head": [1, None, None]}))
    assert found.part == 3
    assert [(t.tag, t.parent_offset) for t in found.tokens] == [("N", 1), ("N", 0), ("P", 0)]


def test_writing(written):
    assert json.loads(written([DOCUMENT], ".jsonl")) == E2E | {"clusters": [[[0, 1], [2, 2]]]}


def test_unknown_keys_are_counted(read, caplog):
    read(json.dumps(E2E | {"ner": [[0, 1, "PER"]]}))
    assert "dropped the key 'ner': 1" in caplog.text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (E2E | {"clusters": [[[2, 3]]]}, "has 3 tokens, and a mention from token 2 to 3"),
        (WL | {"span_clusters": [[[1, 1]]]}, "a mention from token 1 to 0"),
        (E2E | {"clusters": [[[0, 1.0]]]}, "'clusters' must hold a list of int"),
        (E2E | {"clusters": [[[0]]]}, "must be [start, end]"),
        (E2E | {"sentences": ["Sam Vos"]}, "'sentences' must hold a list of list"),
        (E2E | {"speakers": [["A"], ["A", "A"]]}, "one value for each word"),
        (E2E | {"doc_key": None}, "name under 'doc_key'"),
        (E2E | {"doc_key": "\ud800"}, "invalid JSON"),
        (E2E | {"subtoken_map": [0]}, "subwords"),
        (E2E | {"predicted_clusters": []}, "both 'clusters' and 'predicted_clusters'"),
        (WL | {"sent_id": [0, 1]}, "differ in length"),
        (WL | {"sent_id": [0, 1, 0]}, "must not go down"),
        (WL | {"head": [7, None, None]}, "dependency parent"),
        ({"text": "Sam"}, "expected the key 'sentences'"),
        ([E2E], "one JSON object on each line"),
    ],
)
def test_refusals(refusal, fields, cause):
    message = refusal("\n" + json.dumps(fields))
    assert message.startswith("2: ") and cause in message


def test_predictions_alone_are_the_clusters(read):
    fields = dict(E2E)
    fields["predicted_clusters"] = fields.pop("clusters")
    assert read(json.dumps(fields)) == [DOCUMENT]


def test_clusters_under_another_key_are_not_taken_for_none(refusal):
    line = '{"doc_key": "a", "sentences": [["x"]], "mention_clusters": [[[0, 0]]]}'
    assert refusal(line) == "1: expected the clusters under 'clusters', not 'mention_clusters'"
