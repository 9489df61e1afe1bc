"""A wrong language is an error, and no module outside the packs takes one for granted."""

import ast
import re
from pathlib import Path

import pytest
from in_process import load
from toy import pronoun, write_example, write_stories

from diens import Resolver
from diens.audit import audit
from diens.cli import main
from diens.core.files import PACKAGE, RESOURCES
from diens.errors import InputError
from diens.formats import read_corpus, write_corpus
from diens.lang import bundled_languages, language_of, load_language
from diens.metrics import score
from diens.rewrite import rewrite
from diens.text.tokens import tokenise

ENGLISH = RESOURCES / "en/sample/stories.inline"
DUTCH = RESOURCES / "sample/news.inline"
NORWEGIAN = [
    pronoun("Hun", "Case=Nom|Gender=Fem|Number=Sing|Person=3", "a"),
    ("ga", "VERB", "_", ""),
    pronoun("ham", "Case=Acc|Gender=Masc|Number=Sing|Person=3", "b"),
    pronoun("hans", "Gender=Masc|Number=Sing|Poss=Yes", "b"),
    ("nøkkel", "NOUN", "_", ""),
]


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def dutch():
    return rewrite(read_corpus(DUTCH)[0], "die").document


def test_an_unknown_language_is_not_tokenised():
    with pytest.raises(InputError, match=r"unknown language 'de'; use en, .*nl.*, or the folder"):
        tokenise("Er kommt.", language="de")


@pytest.mark.parametrize(
    "command",
    [
        "rewrite no.conllu --pronouns hen -o out.conllu",
        "rewrite no.conllu --pronouns they --language en -o out.conllu",
        "score no.conllu no.conllu --language nl",
        "audit no.conllu --export -o out",
        "train no.conllu -o out",
    ],
)
def test_tagged_norwegian_is_refused(command, capsys):
    write_stories(Path("no.conllu"), [[NORWEGIAN]])
    assert main(command.split()) == 2
    assert re.search(
        r"no\.conllu: the text does not seem to be.*ham, hans", capsys.readouterr().err
    )
    assert not list(Path().glob("out*"))


def test_its_clusters_are_still_scored_without_a_language(capsys, caplog):
    write_stories(Path("no.conllu"), [[NORWEGIAN]])
    assert main(["score", "no.conllu", "no.conllu", "--json"]) == 0
    assert re.search(r'"conll_f1": 100.0, "pronoun_score": null', capsys.readouterr().out)
    assert "to have its pronouns scored too" in caplog.text


@pytest.mark.parametrize("extension", ["conll", "conllu", "jsonl", "parquet"])
def test_a_stored_document_keeps_its_language(extension):
    write_corpus([rewrite(read_corpus(ENGLISH)[0], "xe", language="en").document], f"a.{extension}")
    [document] = read_corpus(f"a.{extension}")
    assert score([document], [document]).signature.endswith("language:en")
    with pytest.raises(InputError, match="is in the language 'en', not 'nl'"):
        rewrite(document, "hen", language="nl")


def test_a_corpus_of_two_languages_is_refused():
    mixed = [rewrite(read_corpus(ENGLISH)[0], "xe", language="en").document, dutch()]
    with pytest.raises(InputError, match="is in the language 'nl', not 'en'"):
        score(mixed, mixed)


def test_an_audit_takes_its_resolvers_language(tiny_encoder):
    write_corpus(read_corpus(ENGLISH)[:2], "en.parquet")
    flags = ["--language", "en", "--epochs", "1", "--encoder", str(tiny_encoder)]
    assert main(["train", "en.parquet", "-o", "model", *flags]) == 0
    resolver = Resolver.load("model")
    found = audit("en.parquet", resolver, "audit")
    assert set(found.scores.test_set) == {"regular", "he", "she", "they", "unseen"}
    with pytest.raises(InputError, match="the model is for 'en', not for 'nl'"):
        audit(DUTCH, resolver, "other", language="nl")
    with pytest.raises(InputError, match="does not seem to be English"):
        audit(DUTCH, resolver, "other")
    with pytest.raises(InputError, match="the model knows only en"):
        resolver.annotate(dutch())


def test_a_public_corpus_needs_its_own_language():
    with pytest.raises(InputError, match=r"yaml:2: corpus\.source: openboek needs language: nl"):
        load("language: en\ncorpus: {source: openboek}")


def test_a_corpus_without_pronouns_warns(caplog):
    write_example(Path())
    write_stories(Path("a.conllu"), [[[("dorma", "VERB", "_", "")]]])
    for name, warns in (("story", False), ("a", True)):
        flags = ["--language", "toy", "--pronouns", "lo", "-o", "out.conllu"]
        assert main(["rewrite", f"{name}.conllu", *flags]) == 0
        assert ("no third-person singular pronoun was found" in caplog.text) == warns


@pytest.mark.parametrize(
    ("folder", "own", "other"), [("ud-dutch", "nl", "en"), ("gum", "en", "nl")]
)
def test_gold_corpora_pass_as_their_own_language_only(public_data, folder, own, other):
    files = sorted((public_data / folder).glob("*.conllu"))
    if not files:
        pytest.skip(f"needs {folder} in DIENS_DATA")
    documents = read_corpus(files[::4])
    for document in documents:
        language_of([document], own)
    with pytest.raises(InputError, match="does not seem to be"):
        language_of(documents, other)


def spelt_in(path):
    """Each identifier and string constant, docstrings apart."""
    tree = ast.parse(path.read_bytes())
    remarks = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        for key in ("id", "attr", "arg", "name", "module", "value"):
            if isinstance(text := getattr(node, key, None), str) and node not in remarks:
                yield text, key == "value"


def test_no_module_outside_the_packs_names_a_language():
    packs = list(map(load_language, bundled_languages()))
    names = {word.lower() for pack in packs for word in (pack.code, pack.name)}
    sets = [each for pack in packs for each in pack.sets_of("gendered", "neutral", "neopronoun")]
    forms = {form for each in sets for form in each.forms}
    forms -= {"diens", "dem", "ner", "em", "ae", "ey"}  # also the package, tags and vowels
    found = set()
    for path in PACKAGE.rglob("*.py"):
        place = path.relative_to(PACKAGE)
        if {"lang", "english", "arabic"}.isdisjoint(place.parts):
            for text, is_string in spelt_in(path):
                words = set(re.findall(r"[a-z]+", text.lower()))
                if text == "english" or text.startswith("diens.evaluation.english"):
                    continue  # the package of GICoref and MAP
                if words & names or (is_string and text in forms):
                    found.add((str(place), text))
    assert found == set()
