"""What a model gets to see of a document."""

import pytest
import torch
from tiny import sample

from diens.document import Document, Role, Token
from diens.lang import load_language
from diens.model.any_pronoun import AnyPronounModel
from diens.model.discourse import name_parts, quotations
from diens.model.stand_ins import read_as
from diens.model.targets import Targets
from diens.rewrite import mark_pronouns, rewrite
from diens.settings import AnyPronounSettings

DUTCH = load_language("nl")


@pytest.mark.parametrize("declared", [(), DUTCH.sets_of("neopronoun")], ids=["plain", "declared"])
def test_tags_mentions_and_the_record_of_pronouns_are_not_read(untrained, declared):
    model = untrained(AnyPronounModel, word_classes=True, discourse_features=True)
    torch.nn.init.normal_(model.network.class_vectors)
    model.add_finder()
    for source in sample(4):
        full = rewrite(source, "unseen").document
        tokens = tuple(Token(token.text, speaker=token.speaker) for token in full.tokens)
        bare = Document("", tokens, full.sentence_ends, genre=full.genre)
        found = model.predict(full, declared)
        assert full.pronouns
        assert found.clusters
        assert model.new_pronouns(full.words, DUTCH)
        assert found == model.predict(bare, declared)


@pytest.mark.parametrize(
    ("sentences", "expected"),
    [
        (['" Kom , " zei Sam , " nu . "', "Stil ."], "1111222333344"),
        (['Sam zei : " Kom .', 'Nu . "', "Stil ."], "00011111122"),
        (['" Kom .', '" Nee . "'], "1113333"),  # the first is never closed
        (['Kom . "', "Stil ."], "00000"),  # the passage began inside one
        (["- Kom .", "- Nee .", "Stil - nu"], "111333444"),
        (["„ Kom ” riep Sam"], "11122"),
    ],
)
def test_quotations(typed, sentences, expected):
    document = typed(*sentences)
    assert "".join(map(str, quotations(document.words, document.sentences))) == expected


def test_names_share_their_words_and_genitives():
    parts = name_parts(["De", "Anna", "Bakker", "en", "de", "Bakker's", "zoon", "Kees"])
    assert [set(each) - {-1} for each in parts] == [
        set(), {0, 1}, {0, 1}, set(), set(), {1}, set(), {2},
    ]  # fmt: skip


def test_a_singleton_teaches_its_span_but_is_no_entity(untrained, typed):
    document = mark_pronouns(typed("[Sam/per]s pakt [[zijn/poss]s jas/n]j"))
    targets = Targets.of(document, untrained().inputs(document), DUTCH)
    assert (targets.entity > 0).tolist() == [True, False, True, False]
    assert [3, 2, 3] in targets.spans.tolist()
    assert targets.has_role.tolist() == [False, False, True, False]


def shown(readings):
    return " ".join(each if isinstance(each, str) else "+".join(each) for each in readings)


@pytest.mark.parametrize(
    ("card", "declared", "expected"),
    [
        ({}, "xe/xem/xeer", "Hij+Zij hem+haar zijn+haar zeer hen"),
        ({}, "xe/zeer/zeer", "Hij+Zij xem xeer hem+haar+zijn+haar hen"),
        ({"trained_on": "hen+die"}, "XE/xem/xeer", "Die hen diens zeer hen"),  # it never met hij
        ({"trained_on": "hen+die", "continual": True}, "xe/hen/a", "Hij+Zij xem xeer zeer hen"),
        ({"trained_on": "delex"}, "xe/xem/xeer", "<SUBJ> <OBJ> <POSS> zeer hen"),
    ],
)
def test_a_declared_form_is_read_as_known_ones(untrained, card, declared, expected):
    card = untrained().card.model_copy(update=card)
    words = ["Xe", "xem", "xeer", "zeer", "hen"]
    assert shown(read_as(words, card, DUTCH, [DUTCH.pronoun_set(declared)], {})) == expected


def test_a_found_pronoun_is_read_in_its_role_unless_it_is_declared_otherwise(untrained):
    method = AnyPronounSettings(stand_in="neutral")
    card = untrained().card.model_copy(update={"any_pronoun": method})
    words, found = ["Xe", "xe", "zeer", "zeer", "hem"], dict.fromkeys((0, 2, 4), Role.POSSESSIVE)
    assert shown(read_as(words, card, DUTCH, [], found)) == "Diens xe diens zeer hem"
    declared = [DUTCH.pronoun_set("xe/zeer/zeer")]
    assert shown(read_as(words, card, DUTCH, declared, found)) == "Die die diens hen+diens hem"


def test_an_english_reflexive_is_found_and_read_as_one(untrained, monkeypatch):
    monkeypatch.setattr("diens.model.finder.THRESHOLD", -1)
    english = load_language("en")
    model, words = untrained(AnyPronounModel), ["xemself", "xem", "interest"]
    model.add_finder()
    assert list(model.new_pronouns(words, english)) == [0, 1]
    card = model.card.model_copy(update={"any_pronoun": AnyPronounSettings(), "languages": ("en",)})
    found = dict.fromkeys((0, 1), Role.OBJECT)
    assert shown(read_as(words, card, english, [], found)) == "himself+herself him+her interest"


@pytest.mark.parametrize(
    ("text", "is_name"),
    [
        ("Het komt", True),
        ("Het komt . ja het", False),
        ("Het komt . ja hur", False),
        ("Qqq komt", False),
        ("Qqq komt . ja Qqq", True),
    ],
)
def test_the_finder_passes_over_names(untrained, monkeypatch, text, is_name):
    monkeypatch.setattr("diens.model.finder.THRESHOLD", -1)
    model = untrained(AnyPronounModel)
    subwords = model.inputs.subwords
    subwords.add(["Het", "Qqq"])
    assert (len(subwords["Het"]), len(subwords["Qqq"]) > 1) == (1, True)
    model.add_finder()
    assert (0 not in model.new_pronouns(text.split(), DUTCH)) == is_name


def test_a_blend_is_the_mean_of_its_words_embeddings(untrained, typed):
    model, document = untrained(), typed("Sam en xe komt")
    table, subwords = model.encoder.transformer.get_input_embeddings().weight, model.inputs.subwords
    subwords.add(["hij", "qq", "fiets"])
    assert [len(subwords[word]) for word in ("hij", "qq", "fiets")] == [1, 2, 1]
    with torch.no_grad():
        table[subwords["fiets"]] = (table[subwords["hij"]] + table[subwords["qq"]].mean(0)) / 2
    blended, plain = (
        model.encoder(model.inputs(document, ["Sam", "en", each, "komt"]))
        for each in (("hij", "qq"), "fiets")
    )
    torch.testing.assert_close(blended, plain)


def test_only_the_encoder_reads_the_stand_in(untrained, typed):
    inputs, document = untrained().inputs, typed("xe en hij")
    declared, plain = inputs(document, ["hij", "en", "hij"]), inputs(typed("hij en hij"))
    assert declared.subwords.equal(plain.subwords)
    assert (declared.form.tolist(), plain.form.tolist()) == ([0, 1, 2], [0, 1, 0])
