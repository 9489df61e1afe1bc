import pytest
from rewrite.dutch import rewritten

CASES = {
    "particles": ("Kees/per de/more Wit/more en de kat/n", "0 1 2 en de kat"),
    "punctuation": ("Sam/per !/more Kim/per &/more Bo/more", "0 ! 1 & 2"),
    "old spellings": ("Zoo'n/per dag/n | Zooals/per Sam/per zei", "Zoo'n dag Zooals 0 zei"),
    "interjection": ("Kom/per Sam/more , ga mee", "Kom 0 , ga mee"),
    "lower-case word in a label": ("Sam/per lachte/more", "0 lachte"),
    "lower-case text": ("sam/per en kim/per", "0 en 1"),
    "ordinary word as a surname": ("Piet/per Zondag/more", "0 1"),
    "ordinary word with a pronoun": ("[April/per]a mist [hem]a", "0 mist hem"),
    "capital of a sentence": ("Zand/per is zand/n", "Zand is zand"),
    "surname that is also a noun": ("[Bakker/per]a is bakker/n", "0 is bakker"),
    "heading": ("IV./per | Karel/per IV/more en V./per", "IV. 0 1 en 2"),
    "place": ("hij woont te Zwolle/per | Zwolle/per slaapt", "hij woont te Zwolle Zwolle slaapt"),
    "article": ("hij las/sg het Dagblad/per", "hij las het Dagblad"),
    "family": ("daar wonen/pl de Smits/per", "daar wonen de 0"),
    "honorific": ("Hare/per Majesteit/more", "Hare Majesteit"),
    "genitive with an apostrophe": ("Eva/per pakt Eva's/per jas/n", "0 pakt 0's jas"),
    "genitive without one": ("Sams/per jas/n past Sam/per", "0's jas past 0"),
    "genitive known by its mention": ("[[Sams/per]a jas/n]b", "0's jas"),
    "genitive tagged as a pronoun": ("Eva/per pakt Eva's/poss jas/n", "0 pakt 0's jas"),
    "name in -s": ("Kees/per pakt Kees'/per jas/n", "0 pakt 0's jas"),
    "name labelled a place once": (
        "Bo/per ? | [Bo/loc]a zei dat [hij]a kwam",
        "0 ? 0 zei dat hij kwam",
    ),
    "place with a person's name": ("Els/per Breda/more uit Breda/loc", "0 1 uit Breda"),
    "noun as a surname": ("Els/per Koning/n/more", "0 1"),
    "title": ("Mevrouw/name Bos/per", "Persoon 0"),
}


@pytest.mark.parametrize(("source", "expected"), CASES.values(), ids=CASES)
def test_names(source, expected):
    assert rewritten(source).replace("ANON_", "") == expected


def test_a_kept_name_is_not_taken_for_a_noun():
    assert rewritten("Els/per Koning/n/more", keep_names=True) == "Els Koning"
