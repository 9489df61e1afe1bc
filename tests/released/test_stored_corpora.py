import pytest

from diens.document import Role, Token
from diens.formats import read_corpus, write_corpus


@pytest.mark.parametrize("extension", ["parquet", "conll", "conllu", "jsonl"])
def test_a_rewritten_corpus_keeps_its_record_of_pronouns(v1, extension):
    talk, weather = read_corpus(v1 / "corpus" / f"die.{extension}")
    assert (talk.name, talk.part, talk.genre) == ("gesprek", 0, "conversation")
    assert " ".join(talk.words) == "Eva zoekt diens familielid . Die mist hen in het café ."
    assert talk.sentence_ends == (5, 12)
    assert talk.clusters == (((0, 1), (2, 3), (7, 8)), ((2, 4), (5, 6)))
    assert talk.pronouns == {2: Role.POSSESSIVE, 5: Role.SUBJECT, 7: Role.OBJECT}
    assert talk.tokens[0] == Token("Eva", "SPEC[deeleigen]", named_entity="B-PER", speaker="Bo")
    assert talk.tokens[5].speaker == "Kim"
    # To have no pronouns is not the same as to have none identified.
    assert (weather.genre, weather.pronouns, weather.pronouns_marked) == ("news", {}, True)


@pytest.mark.parametrize("extension", ["parquet", "conll", "conllu", "jsonl"])
def test_version_2_keeps_the_language_too(v2, extension):
    [talk] = read_corpus(v2 / "corpus" / f"they.{extension}")
    assert (talk.name, talk.genre, talk.language) == ("talk", "conversation", "en")
    assert " ".join(talk.words) == "Eva lost their keys . Tom helped them ."
    assert (talk.sentence_ends, talk.clusters) == ((5, 9), (((0, 1), (2, 3), (7, 8)),))
    assert talk.pronouns == {2: Role.POSSESSIVE, 7: Role.OBJECT}
    assert [token.speaker for token in talk.tokens] == ["Bo"] * 5 + ["Kim"] * 4


def test_parquet_keeps_every_field_of_a_token(v1):
    [document] = read_corpus(v1 / "corpus/parsed.parquet")
    assert (document.label, document.pronouns_marked) == ("brief#3", False)
    assert [token.parent_offset for token in document.tokens] == [1, 0, 1, -2]
    assert document.tokens[2] == Token(
        "haar",
        tag="VNW|bez|det|stan|vol|3|ev",
        upos="PRON",
        features="Person=3|Poss=Yes",
        speaker="Bo",
        parent_offset=1,
    )


@pytest.mark.parametrize("name", ["parsed.conllu", "columns.conll"])
def test_parquet_gives_back_the_columns_of_its_source(v1, tmp_path, name):
    source = v1 / "corpus" / name
    write_corpus(read_corpus(source.with_suffix(".parquet")), tmp_path / name)
    assert (tmp_path / name).read_text("utf-8") == source.read_text("utf-8")
