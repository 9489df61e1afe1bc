import subprocess
import sys
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from diens.cli import main
from diens.core.files import RESOURCES
from diens.corpus.preparation import read_marked
from diens.document import Document, Token
from diens.errors import InputError
from diens.formats import read_corpus
from diens.lang import bundled_languages, load_language
from diens.tagging import models, tag_untagged

ROOT = Path(__file__).parents[2]
TEXT = (
    "Jan woont met zijn moeder in Amsterdam .",
    "Hij zegt dat de buren aardig zijn , want ze lenen hem z’n fiets .",
)
REWRITTEN = (
    "ANON_0 woont met diens ouder in Amsterdam .",
    "Die zegt dat de buren aardig zijn , want ze lenen hen diens fiets .",
)

needs_model = pytest.mark.skipif(
    not models.is_installed("nl"), reason="needs spaCy's Dutch model: run `make tagger`"
)


def conll(sentences, tag=lambda word: "-"):
    lines = ["#begin document (d); part 000"]
    for sentence in sentences:
        for index, word in enumerate(sentence.split()):
            mention = "(0)" if index == 0 else "-"
            lines.append(f"d\t0\t{index}\t{word}\t{tag(word)}\t-\t-\t-\t-\t-\t*\t{mention}")
        lines.append("")
    return "\n".join([*lines, "#end document\n"])


@pytest.fixture
def bare(tmp_path):
    (tmp_path / "bare.conll").write_text(conll(TEXT), "utf-8")
    return tmp_path / "bare.conll"


@pytest.fixture
def without_model(monkeypatch):
    dutch = load_language("nl")
    settings = dutch.settings.model_copy(update={"tagger": "a_model_that_is_not_installed"})
    monkeypatch.setattr(dutch, "settings", settings)


@needs_model
@pytest.mark.parametrize(
    "tag", [lambda _: "-", lambda word: "ADJ" if word == "aardig" else "NOUN"], ids=["no", "other"]
)
def test_rewriting_changes_only_the_words(tmp_path, tag, caplog):
    source, output = tmp_path / "in.conll", tmp_path / "out.conll"
    source.write_text(conll(TEXT, tag), "utf-8")
    assert main(["rewrite", str(source), "--pronouns", "die", "-o", str(output)]) == 0
    assert output.read_text("utf-8").partition("\n")[2] == conll(REWRITTEN, tag)
    assert list(read_corpus(output)[0].pronouns) == [3, 8, 19, 20]
    assert "tagging them with spaCy's nl_core_news_md" in caplog.text


@needs_model
def test_a_study_gets_pronouns_and_names(bare):
    [found], _ = read_marked([bare], "nl")
    assert found.pronouns == {3: "possessive", 8: "subject", 19: "object", 20: "possessive"}
    assert (found.tokens[0].named_entity, found.tokens[6].named_entity) == ("B-PER", "B-LOC")
    assert found.words == " ".join(TEXT).split()


@needs_model
def test_a_documents_own_names_stay(bare):
    [source] = read_corpus(bare)
    tokens = (Token("Jan", named_entity="B-ORG"), *source.tokens[1:])
    [found] = tag_untagged([replace(source, tokens=tokens)])
    assert [token.named_entity for token in found.tokens] == ["B-ORG", *[""] * 22]


@needs_model
def test_a_text_without_sentence_ends():
    words = TEXT[0].split() * 70
    [found] = tag_untagged([Document("d", tuple(map(Token, words)), (len(words),))])
    assert found.words == words
    assert found.tokens[-3].tag.startswith("VZ")


@needs_model
def test_english_is_not_tagged_as_dutch():
    words = ("She was in the garden with her brother . " * 30).split()
    words += ("They thought that he would never come back . " * 30).split()
    with pytest.raises(InputError, match="does not seem to be in the language 'nl'"):
        tag_untagged([Document("d", tuple(map(Token, words)), (len(words),))])


def test_without_the_model_rewriting_is_refused(without_model, bare, capsys):
    output = bare.with_name("out.conll")
    assert main(["rewrite", str(bare), "--pronouns", "die", "-o", str(output)]) == 2
    message = capsys.readouterr().err
    assert "bare.conll: document d " in message
    assert "make tagger" in message and "-m diens.tagging" in message
    assert not output.exists()
    with pytest.raises(InputError, match=r"bare\.conll: .*make tagger"):
        read_marked([bare], "nl")


def test_a_tagged_corpus_is_left_alone(without_model):
    corpus = read_corpus(RESOURCES / "sample")
    assert tag_untagged(corpus) == corpus


def test_convert_and_score_need_no_tagger(bare):
    program = (
        "import sys; from diens.cli import main;"
        "assert main('convert bare.conll -o out.jsonl'.split()) == 0;"
        "assert main('score bare.conll out.jsonl --json'.split()) == 0;"
        "assert 'spacy' not in sys.modules"
    )
    output = subprocess.check_output([sys.executable, "-c", program], cwd=bare.parent, text=True)
    assert '"pronoun_score": null' in output


def test_every_way_to_install_gives_the_same_versions():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert tuple(project["optional-dependencies"]["tagger"]) == models.REQUIREMENTS
    conda = yaml.safe_load((ROOT / "envs/tagger.yaml").read_text())["dependencies"]
    for model in filter(None, (load_language(c).settings.tagger for c in bundled_languages())):
        assert f"spacy-model-{model} {models.MODEL_VERSION}" in conda
