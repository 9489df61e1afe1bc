"""One person has one name in several forms."""

import random

import pytest
from scripted import scripted

from diens.lang import load_language
from diens.lang.lexicon import lexicon
from diens.people.names import fit, key_of


@pytest.mark.parametrize(
    ("one", "other", "fits"),
    [
        ("Sam Lee", "Lee", True),
        ("Sam Lee", "S. Lee", True),
        ("Sam Lee", "Dr Lee", True),
        ("Sam van der Lee", "SAM LEE", True),
        ("Ms Lee", "Dr Lee", True),
        ("Sam Lee", "Kim Lee", False),
        ("Sam Lee", "K. Lee", False),
        ("Mr Lee", "Mrs Lee", False),
        ("Sam van Dam", "Kim van Elk", False),
    ],
)
def test_which_names_can_be_one_persons(one, other, fits):
    own = lexicon(load_language("en"))
    one, other = key_of(one, own), key_of(other, own)
    assert (fit(one, other), fit(other, one)) == (fits, fits)


def test_a_child_with_the_same_name_is_someone_else_whatever_the_links():
    text = "Ask Sam Lee, as he knows. I met Sam Lee Jr too."
    found = scripted("en", he="Lee", Jr="Lee").resolve(text, everyone=True)
    assert [(each.name, len(each.pronouns)) for each in found.people] == [
        ("Sam Lee", 1),
        ("Sam Lee Jr", 0),
    ]


def test_everyone_who_is_named_is_listed_on_request_with_their_other_names():
    text = "We saw Ann Moss and then Bo. We know that Moss said that she and Ms Moss are one."
    resolver = scripted("en", she="Moss", Moss="Moss")
    assert [each.name for each in resolver.resolve(text).people] == ["Ann Moss"]
    found = resolver.resolve(text, everyone=True).people
    assert [(each.name, each.other_names) for each in found] == [
        ("Ann Moss", ("Moss", "Ms Moss")),
        ("Bo", ()),
    ]


@pytest.mark.parametrize(("other", "name"), [("Bo", "Moss"), ("Bo Moss", "Ann Moss")])
def test_the_short_name_is_filled_in_only_if_it_is_nobody_elses(other, name):
    text = f"We saw {other} and Ann Moss. We know that Moss said that she was off."
    found = scripted("en", she="Moss", Moss="Moss").resolve(text)
    assert found.with_names() == text.replace("she", name)


def test_what_is_below_the_threshold_stays():
    resolver = scripted("en", she={"Ann": 0.6, "Bo": 0.3}, him="Bo")
    found = resolver.resolve("We saw Ann and Bo. She hugged him.")
    assert found.with_names(0.5).endswith(". Ann hugged Bo.")
    assert found.with_names(0.7).endswith(". She hugged Bo.")


@pytest.mark.parametrize("seed", range(20))
def test_offsets_lead_back_to_the_text(seed):
    words = random.Random(seed).choices(
        ["she", "her", "they", "are", "tea", "é🎉", ".", "\r\n"], k=25
    )
    text = " ".join(["Ask", "Alexandra", ".", *words])
    found = scripted("en", she="Alexandra", her="Alexandra", they="Alexandra").resolve(text)
    filled, offsets = found.with_names(), found.offsets()
    assert (len(offsets), offsets[-1], offsets) == (len(filled) + 1, len(text), sorted(offsets))
    for word in ("tea", "é🎉"):
        at = [n for n in range(len(filled)) if filled.startswith(word, n)]
        assert [offsets[n] for n in at] == [n for n in range(len(text)) if text.startswith(word, n)]


@pytest.mark.parametrize(
    ("language", "links", "text", "expected"),
    [
        ("nl", {"zijn": "Tom"}, "Toen pakte Tom zijn fiets.", "Toen pakte Tom Toms fiets."),
        ("nl", {"z'n": "Tom"}, "Ik zag Tom z'n fiets.", "Ik zag Tom z'n fiets."),
        ("nl", {"zijn": "Tom"}, "Tom zijn fiets is weg. Ja, Tom.", "zijn fiets is weg. Ja, Tom."),
        ("en", {"his": "Tom"}, "I gave Tom his bike.", "I gave Tom Tom's bike."),
        ("nl", {"hem": "Jansen"}, "De heer Jansen belt. Ik ken hem.", "Ik ken de heer Jansen."),
        ("nl", {"hij": "Jansen"}, "Ik ken de heer Jansen. Hij belt.", "De heer Jansen belt."),
        ("nl", {"haar": "Smit"}, "Mevrouw Smit belt. Ik ken haar.", "Ik ken mevrouw Smit."),
        ("en", {"her": "Smit"}, "Mrs Smit rang. I know her.", "I know Mrs Smit."),
        ("nl", {"zijn": "T."}, "Ik zag Rob T. en zijn hond.", "en Rob T.'s hond."),
        ("nl", {"hem": "T."}, "Ik zag Rob T. en groette hem.", "groette Rob T."),
        ("en", {"he": "man"}, "We saw a man in his car. He left.", "The man left."),
        ("en", {"she": "woman"}, "We saw another woman. She left.", "The woman left."),
        ("en", {"his": "author"}, "Each author sends his draft.", "Each author sends his draft."),
        ("en", {"his": "Sam", "her": "Sam"}, "I ask Sam for his or her pen.", "his or her pen."),
    ],
)  # fmt: skip
def test_what_is_filled_in_fits_its_place(language, links, text, expected):
    assert scripted(language, **links).resolve(text).with_names().endswith(expected)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ik zag Anne Jacobs met Jacob Wit.", ["Anne Jacobs", "Jacob Wit"]),
        ("Ik zag Frans Smit en Fran Wit. Toen ging Frans.", ["Frans Smit", "Fran Wit"]),
        ("Ik zag Anne Wit en toen Anne Wits hond.", ["Anne Wit"]),
    ],
)
def test_a_final_s_is_a_genitive_only_if_the_text_has_the_name_without_it(text, names):
    found = scripted("nl").resolve(text, everyone=True).people
    assert [each.name for each in found] == names
    assert not any("Frans" in each.other_names for each in found if each.name == "Fran Wit")


@pytest.mark.parametrize(
    ("other", "people"), [("Visser", 1), ("Visser Boer", 1), ("Piet Visser", 2)]
)
def test_a_double_name_may_be_given_in_part(other, people):
    found = scripted("nl").resolve(f"Ik ken Sanne Visser-Boer. Toen kwam {other}.", everyone=True)
    assert len(found.people) == people
