"""A document that a program builds, as docs/reference/library.md shows it."""

import pytest

from diens.document import Document, Role, Span, Token
from diens.errors import InputError
from diens.formats import read_corpus, write_corpus


def test_what_follows_from_its_fields_and_survives_each_format(tmp_path):
    tokens = (Token("Eva"), Token("lacht"), Token("Zij", role=Role.SUBJECT), Token("wint"))
    clusters = ((Span(0, 1), Span(2, 3)),)
    document = Document("a", tokens, (2, 4), clusters, part=3, pronouns_marked=True)
    assert (document.label, document.words) == ("a#3", ["Eva", "lacht", "Zij", "wint"])
    assert document.sentences == [(0, 2), (2, 4)]
    assert (document.pronouns, document.text(Span(2, 4))) == ({2: "subject"}, "Zij wint")
    assert list(Role) == ["subject", "object", "possessive"]
    for extension in ("parquet", "conll", "conllu", "jsonl"):
        write_corpus([document], tmp_path / f"a.{extension}")
        [read] = read_corpus(tmp_path / f"a.{extension}")
        assert (read.clusters, read.pronouns) == (clusters, {2: "subject"})


def test_an_error_has_its_place_and_cause_apart(tmp_path):
    path = tmp_path / "open.conll"
    path.write_text("#begin document (a)\nEva\t(1\n#end document\n")
    with pytest.raises(InputError) as raised:
        read_corpus(path)
    error = raised.value
    assert (str(error.path), error.line) == (str(path), 2)
    assert str(error) == f"{path}:2: {error.cause}"
