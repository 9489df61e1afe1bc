"""What a user types or builds, and what is too large."""

import unicodedata
from dataclasses import replace

import pytest

import diens
from diens.errors import InputError
from diens.lang import load_language
from diens.text.inputs import read_inputs
from diens.text.tokens import tokenise


@pytest.fixture(scope="module")
def resolver(fitted_model):
    return diens.Resolver.load(fitted_model, device="cpu")


@pytest.mark.parametrize("typed", ["NFC", "NFD"])
@pytest.mark.parametrize("written", ["NFC", "NFD"])
def test_a_declared_set_is_the_same_however_its_accents_are_typed(resolver, typed, written):
    text = unicodedata.normalize(written, "Jan komt . Xé zoekt xérs fiets .")
    declared = unicodedata.normalize(typed, "xé/xém/xérs")
    assert load_language("nl").pronoun_set(declared).forms == ("xé", "xém", "xérs")
    [cluster] = resolver.resolve(text, pronouns=declared).clusters
    assert [mention.text for mention in cluster] == [text.split()[at] for at in (0, 3, 5)]
    document = tokenise(text, language="nl").document
    tokens = (replace(t, text=w) for t, w in zip(document.tokens, text.split(), strict=True))
    own = resolver.annotate(replace(document, tokens=tuple(tokens)), pronouns=declared)
    assert own.clusters == (((0, 1), (3, 4), (5, 6)),)


@pytest.mark.parametrize("ends", [(), (2,), (4,), (2, 1, 3), (-1, 3)])
def test_sentences_must_cover_the_tokens(resolver, ends):
    document = replace(tokenise("Jan komt.", language="nl").document, sentence_ends=ends)
    with pytest.raises(InputError, match="sentence_ends must rise to 3"):
        resolver.annotate(document)


def test_a_text_past_the_token_limit(tmp_path, monkeypatch):
    for module in ("formats.checks", "text.inputs", "text.tokens"):
        monkeypatch.setattr(f"diens.{module}.MAX_DOCUMENT_TOKENS", 5)
    (tmp_path / "a.txt").write_text("een " * 6)
    with pytest.raises(InputError, match=r"a\.txt: this document has more than 5 tokens"):
        read_inputs([str(tmp_path / "a.txt")])
    assert len(tokenise("a,b,c", language="nl").places) == 5
    with pytest.raises(InputError, match="story: this document has more than 5 tokens"):
        tokenise("a,b,c,", "story", language="nl")


@pytest.mark.parametrize("between", ["", "\xad"])
def test_a_pile_of_combining_marks(between):
    with pytest.raises(InputError, match=r"text:2: a letter has 200,\d+ combining marks"):
        tokenise("Sam\na" + ("\u0301\u0323" * 400 + between) * 250, language="nl")
