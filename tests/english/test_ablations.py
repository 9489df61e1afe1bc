import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from diens.cli import main
from diens.core.files import RESOURCES
from diens.corpus.heads import mention_heads
from diens.document import Role
from diens.formats import read_corpus
from diens.formats.checks import check_document
from diens.lang import load_language
from diens.rewrite import mark_pronouns, rewrite
from diens.tagging import models
from diens.text.source import edited
from diens.text.tokens import tokenise

KEEP = {"keep_names": True, "keep_nouns": True, "keep_address": True}


def rewritten(tagged, pronouns="keep", **ablations):
    """Of text in which a word may be followed by `_` and its Penn tag, `_PER` or `_ORG`."""
    text = tokenise(re.sub(r"_[A-Z$]+", "", tagged), language="en")
    tags = {
        len(re.sub(r"_[A-Z$]+", "", tagged[: found.start()])): found[1]
        for found in re.finditer(r"_([A-Z$]+)", tagged)
    }
    tokens = [
        replace(token, tag="NNP", named_entity=f"B-{tags[end]}")
        if tags.get(end) in ("PER", "ORG")
        else replace(token, tag=tags.get(end, ""))
        for token, (_, end) in zip(text.document.tokens, text.places, strict=True)
    ]
    document = replace(text.document, tokens=tuple(tokens))
    return edited(
        text.text,
        text.edits(rewrite(document, pronouns, language="en", **KEEP | ablations).changes),
    )


def test_tokens():
    text = "Mr. O'Neil's twin doesn't, can’t -- and I. She's well-read, U.S. J. Doe"
    assert " ".join(tokenise(text, language="en").document.words) == (
        "Mr. O'Neil 's twin does n't , ca n’t -- and I . She 's well-read , U.S. J. Doe"
    )


@pytest.mark.parametrize(
    ("pronouns", "expected"),
    [
        ("they", "They hurt themself. I saw them, their dog and theirs. It is theirs; THEIR turn."),
        ("ze", "Ze hurt hirself. I saw hir, hir dog and hirs. It is hirs; HIR turn."),
        ("ey", "Ey hurt emself. I saw em, eir dog and eirs. It is eirs; EIR turn."),
        ("fa/fam/far", "Fa hurt famself. I saw fam, far dog and fars. It is fars; FAR turn."),
        ("a/b/c/d/e", "A hurt e. I saw b, c dog and d. It is d; C turn."),
    ],
)
def test_all_five_forms(pronouns, expected):
    text = "She hurt herself. I saw her, her dog and hers. It is his; HIS turn."
    assert rewritten(text, pronouns) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("she walks and is happy", "they walk and are happy"),
        ("He often tries, fails_VBZ and goes_VBZ home", "They often try, fail and go home"),
        ("She doesn't know. Wasn't he there?", "They don't know. Weren't they there?"),
        ("He's been ill, but she’s fine", "They've been ill, but they’re fine"),
        ("She herself has two; he, too, watches", "They themself have two; they, too, watch"),
        ('"Come," says_VBZ she.', '"Come," say they.'),
        ("He left and was gone", "They left and were gone"),
        ("She knows the dog is old and barks_VBZ", "They know the dog is old and barks"),
        ("He likes cats and dogs_NNS", "They like cats and dogs"),
        ("She sings and the band plays_VBZ", "They sing and the band plays"),
        ("The trouble_NN is she dies", "The trouble is they die"),
        (
            "I gave her_PRP flowers and her_PRP$ sister none",
            "I gave them flowers and their sister none",
        ),
    ],
)
def test_verbs_agree_with_they(source, expected):
    assert rewritten(source, "they") == expected


def test_singular_they_is_told_by_its_cluster_and_can_be_rewritten(typed):
    document = typed(
        "[[Sam]s and [Kim]k]p met . [They]p are old .",
        "[Sam]s says [they]s are well . [Ze]k fed [the cats]c , and [they]c slept . em",
    )
    assert mark_pronouns(document, "en").pronouns == {11: Role.SUBJECT, 15: Role.SUBJECT}
    words = rewrite(document, "she", language="en", **KEEP).document.words
    assert " ".join(words[5:17]) == "They are old . Sam says she is well . She fed"


def test_nouns_and_their_articles():
    source = "An uncle_NN and a fireman_NN man_VBP the boats; Wives_NNS met an actress_NN."
    assert rewritten(source, keep_nouns=False) == (
        "A relative and a firefighter man the boats; Spouses met a performer."
    )
    assert rewritten("Stephen_PER King_PER", keep_nouns=False) == "Stephen King"


def test_terms_of_address():
    source = 'Mrs. Lee met (Sir John) and Mr Day. "Yes, sir." I miss Paris, and the lady.'
    assert rewritten(source, keep_address=False) == (
        'Lee met (John) and Day. "Yes." I miss Paris, and the lady.'
    )


def test_a_person_keeps_one_initial_and_surname():
    text = rewritten("Ann_PER Lee_PER met Bo_PER. Lee_PER's dog bit Bo_NNP.", keep_names=False)
    name = r"([A-Z]\. [A-Z][a-z]+)"
    found = re.fullmatch(rf"{name} met {name}\. \1's dog bit \2\.", text)
    assert found[1] != found[2]


@pytest.mark.parametrize(
    ("tagged", "expected"),
    [
        ("Saori_ORG left_VBD. We miss Saori_ORG.", "NAME left. We miss NAME."),
        ("I met his wife_NN Chitra_ORG.", "I met his wife NAME."),
        ("Odisha_ORG grew_VBD. I live in Odisha_ORG.", "Odisha grew. I live in Odisha."),
        ("NASA_ORG called_VBD.", "NASA called."),
        ("Nuno_PER da Cunha_ORG and Ann_PER de", "NAME and NAME de"),
    ],
)
def test_a_name_that_the_tagger_mistook_is_known_by_its_place(tagged, expected):
    assert re.sub(r"\b[A-Z]\. [A-Z][a-z]+", "NAME", rewritten(tagged, keep_names=False)) == expected


def test_mentions_move_with_their_words(typed):
    document = typed(
        "[Mrs. Mary/per Ann/per Lee/per]a met [[Bo/per]b 's son/n]c .",
        "Yes , [sir]c , [she/subj]a told [him/obj]b .",
    )
    new = rewrite(document, "ey", language="en").document
    first, second = " ".join(new.words[:2]), " ".join(new.words[3:5])
    assert {tuple(map(new.text, cluster)) for cluster in new.clusters} == {
        (first, "ey"), (second, "em"), (f"{second} 's child",),
    }  # fmt: skip
    assert (new.sentence_ends, list(new.pronouns)) == ((8, 14), [10, 12])


@pytest.mark.parametrize("seed", range(5))
def test_any_combination_leaves_a_sound_document_with_the_same_entities(seed):
    generator = random.Random(seed)
    for document in read_corpus(RESOURCES / "en/sample"):
        kept = {name: generator.random() < 0.5 for name in KEEP}
        pronouns = generator.choice(["they", "xey", "unseen", "keep", "delex"])
        new = rewrite(document, pronouns, language="en", **kept).document
        check_document(new)
        assert list(map(len, new.clusters)) == list(map(len, document.clusters))
        assert list(new.pronouns.values()) == list(document.pronouns.values())
        assert all(any((at, at + 1) in c for c in new.clusters) for at in new.pronouns)


def test_english_heads(typed):
    document = typed("[[the king of [Spain]s]k and [a man who sang]m]p")
    english = load_language("en")
    heads = {
        document.text(s): document.words[h] for s, h in mention_heads(document, english).items()
    }
    assert (heads["the king of Spain"], heads["a man who sang"]) == ("king", "man")


@pytest.mark.skipif(not models.is_installed("en"), reason="needs the tagger: make tagger")
def test_from_the_command_line(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("in.txt").write_text("Mrs. Emma Woodhouse loves her father.  She walks and is happy.\n")
    assert main(["rewrite", "in.txt", "--language", "en", "--pronouns", "they"]) == 0
    assert re.fullmatch(
        r"[A-Z]\. \w+ loves their parent\.  They walk and are happy\.\n", capsys.readouterr().out
    )
    flags = ["--language", "en", "--pronouns", "keep", "--keep-names", "--keep-nouns"]
    assert main(["rewrite", "in.txt", *flags, "-o", "out.conll"]) == 0
    assert read_corpus("out.conll")[0].words[:3] == ["Emma", "Woodhouse", "loves"]
