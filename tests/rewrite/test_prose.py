"""The sentences in prose/, each with `[before>after]` where it changes."""

import random
import re
from pathlib import Path

import pytest

from diens.cli import main
from diens.document import Document, Span, Token
from diens.formats import read_corpus, write_corpus
from diens.rewrite import rewrite
from diens.tagging import models, tag_untagged
from diens.text.source import edited
from diens.text.tokens import tokenise

CHANGE = re.compile(r"\[([^>\]]+)>([^\]]+)\]")
NEUTRAL = {"en": "they", "nl": "die"}


def cases(name):
    lines = Path(__file__).with_name("prose").joinpath(f"{name}.txt").read_text("utf-8")
    return [
        (CHANGE.sub(r"\1", line), CHANGE.sub(r"\2", line))
        for line in lines.splitlines()
        if line[0] != "#"
    ]


def rewritten(sources, language, *, tag):
    texts = [tokenise(source, language=language) for source in sources]
    documents = [text.document for text in texts]
    options = {"keep_names": True, "keep_nouns": not tag, "join_pairs": True}
    return [
        edited(text.text, text.edits(rewrite(document, NEUTRAL[language], **options).changes))
        for text, document in zip(texts, tag_untagged(documents) if tag else documents, strict=True)
    ]


@pytest.mark.parametrize("name", ["en-verbs", "en", "nl"])
def test_with_the_tagger(name):
    if not models.is_installed(name[:2]):
        pytest.skip("needs the tagger: make tagger")
    sources, expected = zip(*cases(name), strict=True)
    assert rewritten(sources, name[:2], tag=True) == list(expected)


def test_verbs_agree_without_a_tagger():
    sources, expected = zip(*cases("en-verbs"), strict=True)
    assert rewritten(sources, "en", tag=False) == list(expected)


@pytest.mark.parametrize("seed", range(3))
def test_emphasis_changes_nothing_else(seed):
    generator = random.Random(seed)

    def emphasised(word):
        mark = generator.choice(["", "", "_", "__", "*", "**", "***", "~~"])
        return f" {mark}{word[1]}{mark}"

    pairs = [pair for pair in cases("en-verbs") if not re.search("[_*]", pair[0])]
    sources = [re.sub(r" (\w+)(?![\w'’-])", emphasised, source) for source, _ in pairs]
    results = rewritten(sources, "en", tag=False)
    assert [re.sub("[_*~]", "", each) for each in results] == [expected for _, expected in pairs]
    marks = [[re.findall("[_*~]+", each) for each in side] for side in (sources, results)]
    assert marks[0] == marks[1]


def test_from_they_and_back_again():
    # In the plural, these verbs may be past, infinitive, or another subject's.
    ambiguous = "but drinks|reads books|and wants|and shuts"
    options = {"keep_names": True, "keep_nouns": True}
    for source, _ in cases("en-verbs"):
        if re.search(rf"(?i)(?<![a-z])(he|his)\b|{ambiguous}", source):
            continue
        document = tokenise(source, language="en").document
        plural = rewrite(document, "they", **options).document
        assert rewrite(plural, "she", **options).document.words == document.words


def test_a_corpus_keeps_its_pairs_and_counts_them(tmp_path, caplog):
    words = "Bo says he or she is late , as s/he was , and he is not ."
    tokens = tuple(map(Token, words.split()))
    clusters = ((Span(0, 1), Span(13, 14)), (Span(2, 5), Span(9, 10)))
    source, output = tmp_path / "in.parquet", tmp_path / "out.parquet"
    write_corpus([Document("a", tokens, (len(tokens),), clusters, language="en")], source)
    flags = ["--pronouns", "they", "--keep-names", "--keep-nouns", "-o", str(output)]
    assert main(["rewrite", str(source), *flags]) == 0
    [result] = read_corpus(output)
    assert " ".join(result.words) == words.replace("and he is", "and they are")
    assert (result.clusters, list(result.pronouns)) == (clusters, [13])
    assert "a corpus keeps its tokens: 2" in caplog.text


def test_clusters_tell_two_people_from_a_pair(typed):
    document = typed("[Bo]b met [Al]a . [He]b or [she]a paid .")
    result = rewrite(document, "ze", language="en", keep_names=True, keep_nouns=True)
    assert (result.document.words[4:7], result.pairs_left) == (["Ze", "or", "ze"], ())


@pytest.mark.parametrize(
    ("pronouns", "expected"), [("he", "He is"), ("delex", "<SUBJ> is"), ("keep", "S/he is")]
)
def test_a_pair_takes_any_set(pronouns, expected):
    text = tokenise("S/he is", language="en")
    result = rewrite(text.document, pronouns, keep_names=True, keep_nouns=True, join_pairs=True)
    assert edited(text.text, text.edits(result.changes)) == expected
