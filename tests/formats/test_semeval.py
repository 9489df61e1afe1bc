import json
from dataclasses import replace

from diens.cli import main
from diens.formats import read_corpus, write_corpus


def key():
    """Only the predicted tags are filled in, and the second sentence has a predicate."""
    sentences = [
        [("Mila", "N", "(person|(x)", "(1"), ("Bos", "N", "person)", "1)"), ("1", "Num", "_", "_")],
        [("Zij", "Pron", "_", "(1)"), ("haar", "Pron", "_", "(1)")],
    ]
    lines = ["#begin document bakker_1"]
    for more, sentence in enumerate(sentences):
        for at, (word, tag, name, mention) in enumerate(sentence, 1):
            cells = [str(at), word, word, word, "_", tag, *"__00__", name, *"___"]
            lines.append("\t".join([*cells, *["_"] * more, mention]))
        lines.append("\t" * 16)
    return "\n".join([*lines, "#end document bakker_1\n"])


def test_it_is_scored_against_three_columns(tmp_path, capsys):
    (tmp_path / "key").write_text(key(), newline="\r\n")
    rows = "1 Mila (1\n2 Bos 1)\n3 1 _\n\n1 Zij (1)\n2 haar _\n"
    (tmp_path / "response").write_text(f"#begin document bakker_1\n{rows}")
    assert main(["score", str(tmp_path / "key"), str(tmp_path / "response"), "--json"]) == 0
    muc = json.loads(capsys.readouterr().out)["muc"]
    assert (muc["precision"], muc["recall"]) == (100, 50)  # one of the two links


def test_its_tags_and_names_are_read_and_a_new_word_replaces_both_lemmas(tmp_path):
    (tmp_path / "key").write_text(key())
    [document] = read_corpus(tmp_path / "key")
    assert [token.tag for token in document.tokens] == ["N", "N", "Num", "Pron", "Pron"]
    assert [token.named_entity for token in document.tokens] == ["B-person", "I-person", "", "", ""]
    tokens = (replace(document.tokens[0], text="Kim"), *document.tokens[1:])
    write_corpus([replace(document, tokens=tokens)], tmp_path / "new.conll")
    rows = (tmp_path / "new.conll").read_text().splitlines()
    assert rows[1:4] == key().replace("Mila", "Kim").splitlines()[1:4]
