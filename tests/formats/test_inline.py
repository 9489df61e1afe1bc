import pytest

from diens.core.files import RESOURCES
from diens.document import Role, Token
from diens.formats import read_corpus

TEXT = r"""# A comment.
# document: one
# genre: talk
@Bo [[Eva/per de/per Wit/per]eva en [Tom/per]tom]pair slapen .
[[Haar/poss]eva kat/n]cat ziet [hem/obj]tom

# document: two
\#1 \@home [a\/b\]]x \\
"""


def test_reading(read):
    one, two = read(TEXT)
    assert (one.name, one.genre, one.sentence_ends) == ("one", "talk", (7, 11))
    assert one.clusters == (((0, 5),), ((0, 3), (7, 8)), ((4, 5), (10, 11)), ((7, 9),))
    assert [t.named_entity for t in one.tokens[:5]] == ["B-PER", "I-PER", "I-PER", "", "B-PER"]
    assert [token.speaker for token in one.tokens] == ["Bo"] * 7 + [""] * 4
    assert one.tokens[7] == Token("Haar", "VNW[bez,det,stan,vol,3,ev]", role=Role.POSSESSIVE)
    assert one.pronouns == {7: Role.POSSESSIVE, 10: Role.OBJECT}
    assert (one.pronouns_marked, two.pronouns_marked) == (True, False)
    assert (two.words, two.clusters) == (["#1", "@home", "a/b]", "\\"], (((2, 3),),))


def test_neighbouring_names_are_two(read):
    [found] = read("geeft [Eva/per]a [Tom/per]b iets", "gift.inline")
    assert found.name == "gift"
    assert [token.named_entity for token in found.tokens] == ["", "B-PER", "B-PER", ""]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hij/sub", "unknown tag /sub"),
        ("[de man", "the mention that opens at 'de' is never closed"),
        ("de man]a", "'man]a' closes a mention that was never opened"),
        ("[man]", "cannot read"),
        ("[man]a.", "cannot read"),
        ("[hij]a/subj", "cannot read"),
        ("@Bo", "expected '@Speaker' and a sentence"),
        ("# genre: late", "'# genre:' belongs"),
    ],
)
def test_refusals(refusal, line, cause):
    assert refusal(f"# document: d\nJa .\n{line}\n").startswith(f"3: {cause}")


def test_the_bundled_sample():
    documents = read_corpus(RESOURCES / "sample" / "*.inline")
    assert all(document.genre and document.pronouns_marked for document in documents)
