import random
import unicodedata

import pytest

from diens.rewrite import Change
from diens.text.source import edited
from diens.text.tokens import tokenise

PIECES = [
    *["Sam", "zei-ie", "z’n", "'t", "o.a.", "3,5", "café", "cafe\u0301", "\u0301", "a\xadb"],
    *["🏳️\u200d⚧️", "👩🏽\u200d🚀", "...", "?!", '"', "'", "-", "(", ")", "漢字"],
    *[" ", "  ", "\t", "\r\n", "\n\n", "\xa0", "\u200b", "\ufeff", "\x00", "\ud83d"],
]


def shown(text):
    document = tokenise(text, language="nl").document
    return " | ".join(document.text(sentence) for sentence in document.sentences)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""),
        (" \n\t", ""),
        ("Sam en Kim kwamen. Ze lachten.", "Sam en Kim kwamen . | Ze lachten ."),
        ("Het stopt midden in een", "Het stopt midden in een"),
        (
            '"Waarom?" vroeg ze. "Daarom!" Hij zweeg.',
            '" Waarom ? " vroeg ze . | " Daarom ! " | Hij zweeg .',
        ),
        (
            "Mevr. J. de Wit kocht o.a. 3,5 kg. 't Was duur.",
            "Mevr. J. de Wit kocht o.a. 3,5 kg . | 't Was duur .",
        ),
        ("Toen zei-ie: 'z'n oud-collega's'.", "Toen zei -ie : ' z'n oud-collega's ' ."),
        ("Een kop\r\n\r\nEen regel\r\nloopt door", "Een kop | Een regel loopt door"),
        ("Zoe\u0308  lacht👩🏽‍🚀\tweer", "Zoë lacht 👩🏽‍🚀 weer"),
        ("In zone A. Hij kent J. De Wit.", "In zone A . | Hij kent J. De Wit ."),
        (
            "Met vitamine C. De rest enz. Daarna niets",
            "Met vitamine C . | De rest enz. | Daarna niets",
        ),
        ("_Hij_ **kwam.** <i>Zij</i> ook: 2 * a_b", "Hij kwam . | Zij ook : 2 * a_b"),
        ("Zie https://example.org/a. Of... niet", "Zie https://example.org/a . | Of ... niet"),
    ],
)
def test_tokens_and_sentences(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize("seed", range(5))
def test_every_visible_character_is_in_one_token_at_its_place(seed):
    generator = random.Random(seed)
    for _ in range(200):
        text = "".join(generator.choices(PIECES, k=generator.randrange(30)))
        found = tokenise(text, language="nl")
        done = 0
        for word, (start, end) in zip(found.document.words, found.places, strict=True):
            assert done <= start < end
            assert not any(
                character.isprintable() for character in text[done:start].replace(" ", "")
            )
            raw = text[start:end].replace("\xad", "").replace("\ud83d", "")
            assert word == (unicodedata.normalize("NFC", raw) or "\ufffd")
            done = end
        assert not any(character.isprintable() for character in text[done:].replace(" ", ""))
        sentences = found.document.sentences
        assert [at for start, end in sentences for at in range(start, end)] == list(
            range(len(found.places))
        )


def test_changes_leave_the_spacing():
    found = tokenise("Zoe\u0308  zag\thaar,\r\nzei-ie ", language="nl")
    changes = [Change(2, "haar", "hen", "pronoun"), Change(5, "-ie", "die", "pronoun")]
    assert edited(found.text, found.edits(changes)) == "Zoe\u0308  zag\then,\r\nzei die "
