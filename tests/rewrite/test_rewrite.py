"""The interface, and what holds for every document."""

import os
import random
import re
import subprocess
import sys
from dataclasses import replace

import pytest
from rewrite.dutch import TAGS, dutch, rewritten

from diens.core.files import RESOURCES
from diens.document import Document, Span, Token
from diens.errors import InputError
from diens.formats import read_corpus
from diens.lang import load_language
from diens.lang.tables import read_table
from diens.rewrite import Change, mark_pronouns, rewrite

DUTCH = load_language("nl")
UNTAGGED = Document("bare", (Token("hij"),), (1,))
CROWD = " ".join(f"[hij]e{n} ziet [hem]e{n}" for n in range(40))
WORDS = """
    hij Hij ZIJ ze haar zijn z'n 'm -ie hare der die dat de het een den onze en , . ' kleine ouden
    zoon Dochter vriendje meisje man Sam Sams Sam's Kom van IV
"""


def random_document(seed):
    """Words, tags, labels and mentions that have nothing to do with each other."""
    rng = random.Random(seed)
    size = rng.randint(1, 40)
    tags = [*TAGS.values(), "", "LET[]", "LID[bep]", "VZ[init]"]
    labels = ["", "", "", "", "B-PER", "I-PER", "B-LOC"]
    tokens = [
        Token(rng.choice(WORDS.split()), rng.choice(tags), named_entity=rng.choice(labels))
        for _ in range(size)
    ]
    tokens[0] = replace(tokens[0], tag=TAGS["n"])
    ends = sorted({size, *(rng.randint(1, size) for _ in range(3))})
    starts = rng.choices(range(size), k=12)
    spans = sorted({Span(start, min(size, start + rng.choice((1, 1, 2, 4)))) for start in starts})
    clusters = tuple(tuple(spans[n::3]) for n in range(min(3, len(spans))))
    return Document(f"random-{seed}", tuple(tokens), tuple(ends), clusters)


def assert_only_logged_text_changes(source, spec):
    marked = mark_pronouns(source)
    result = rewrite(source, spec)
    restored = list(result.document.tokens)
    for change in result.changes:
        assert restored[change.index].text == change.after != change.before
        restored[change.index] = replace(restored[change.index], text=change.before)
    assert replace(result.document, tokens=tuple(restored)) == marked
    for index, role in marked.pronouns.items():
        assert (
            result.document.tokens[index].text.lower() == DUTCH.pronoun_set(spec).form(role).lower()
        )


def assert_second_pass_only_swaps_pronouns(source):
    direct = rewrite(source, "zij").document
    second = rewrite(rewrite(source, "die").document, "zij")
    assert second.document == direct
    assert {change.rule for change in second.changes} <= {"pronoun"}


@pytest.mark.parametrize("spec", DUTCH.sets)
def test_any_document_keeps_its_structure(spec):
    for seed in range(60):
        assert_only_logged_text_changes(random_document(seed), spec)


def test_bundled_sample():
    for document in read_corpus(RESOURCES / "sample"):
        assert_only_logged_text_changes(document, "hen")
        assert_second_pass_only_swaps_pronouns(document)
        words = rewrite(document, "keep").document.words
        for token, word in zip(document.tokens, words, strict=True):
            assert word.startswith("ANON_") == token.named_entity.endswith("PER")


def test_openboek(public_data):
    for document in read_corpus(public_data / "openboek"):
        marked = mark_pronouns(document)
        assert_only_logged_text_changes(marked, "die")
        assert_second_pass_only_swaps_pronouns(marked)
        text = " ".join(rewrite(marked, "die").document.words).lower()
        left = set(re.sub("met z'n (twee|drie|vier|vijv)", "", text).split())
        assert not left & {"hij", "ie", "-ie", "z'n", "'m", "hèm", "zijne", "hare", "heur", "harer"}


def test_changes_are_logged_in_order():
    result = rewrite(dutch("Bo/per zag de zoon/n die/rel hem een lieve/adj oom/n vond"), "die")
    assert result.changes == (
        Change(0, "Bo", "ANON_0", "name"),
        Change(2, "de", "het", "determiner"),
        Change(3, "zoon", "kind", "noun"),
        Change(4, "die", "dat", "relative"),
        Change(5, "hem", "hen", "pronoun"),
        Change(7, "lieve", "lief", "adjective"),
        Change(8, "oom", "familielid", "noun"),
    )


def test_capitalisation():
    assert rewritten("Hij zag ZIJN kat/n | Z'n kat/n", "die") == "Die zag DIENS kat Diens kat"


def test_capitals_return_after_delexicalisation():
    delexicalised = rewrite(dutch('" Hij zag hem'), "delex").document
    assert delexicalised.words == ['"', "<SUBJ>", "zag", "<OBJ>"]
    assert rewrite(delexicalised, "zem").document.words == ['"', "Zem", "zag", "zeer"]


def test_switches():
    source = "Bo/per en zijn vader/n"
    assert rewritten(source, "xe/xem/xeer", keep_names=True) == "Bo en xeer ouder"
    assert rewritten(source, "keep", keep_nouns=True) == "ANON_0 en zijn vader"


def test_forms_of_a_known_set_give_that_set():
    assert DUTCH.pronoun_set("die/hen/diens") == DUTCH.sets["die"]


def drawn_pairs(**options):
    words = rewritten(CROWD, "unseen", **options).split()
    return set(zip(words[::3], words[2::3], strict=True))


def test_unseen_draws_a_set_per_entity_or_per_token():
    sets = [each for each in DUTCH.sets.values() if each.kind == "neopronoun"]
    consistent = {(each.subject, each.object) for each in sets}
    assert drawn_pairs() == consistent
    assert drawn_pairs(draw="token") - consistent


def test_unseen_depends_on_seed_and_label_only():
    document = dutch(CROWD)

    def words(document, seed=0):
        return rewrite(document, "unseen", seed=seed).document.words

    assert words(replace(document, clusters=document.clusters[::-1])) == words(document)
    assert words(document, seed=1) != words(document)
    assert words(replace(document, part=1)) != words(document)


def test_unseen_is_the_same_in_another_process():
    code = (
        "import sys; from rewrite.dutch import rewritten; print(rewritten(sys.argv[1], 'unseen'));"
        "assert not {'torch', 'pandas'} & set(sys.modules)"
    )
    environment = os.environ | {"PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)}
    output = subprocess.check_output(
        [sys.executable, "-c", code, CROWD], env=environment, text=True
    )
    assert output.strip() == rewritten(CROWD, "unseen")


def test_an_empty_document():
    assert rewrite(Document("empty", (), ()), "die").changes == ()


@pytest.mark.parametrize(
    ("pronouns", "options", "message"),
    [
        ("dei", {}, "unknown pronoun set 'dei'; use one of hij, zij, hen, die"),
        ("xe/xem", {}, "three single words"),
        ("xe//xeer", {}, "three single words"),
        ("xe/x em/xeer", {}, "three single words"),
        ("die", {"language": "xx"}, "unknown language 'xx'"),
        ("unseen", {"draw": "word"}, "unknown draw 'word'"),
        ("die", {}, "cannot identify the pronouns of document bare"),
        ("keep", {"keep_names": True}, "cannot find the names and nouns of document bare"),
    ],
)
def test_wrong_input(pronouns, options, message):
    with pytest.raises(InputError, match=message):
        rewrite(UNTAGGED, pronouns, **options)


def test_marks_are_enough_for_swapping_pronouns():
    document = replace(UNTAGGED, tokens=(Token("hij", role="subject"),), pronouns_marked=True)
    assert rewrite(document, "nij", keep_names=True, keep_nouns=True).document.words == ["nij"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,x\nword,kind\n", "table.csv:1: this row stands above the header"),
        ("word,sort\n", "table.csv:1: the header must be word,kind"),
        ("word,kind\na,x\nb\n", "table.csv:3: expected 2 cells"),
        ("word,kind\na,z\n", "table.csv:2: kind is 'z'; use x, y"),
        ("word,kind\na,x\na,y\n", "table.csv:3: 'a' is listed twice"),
    ],
)
def test_a_wrong_table_names_its_line(content, message, tmp_path):
    (tmp_path / "table.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        list(read_table(tmp_path / "table.csv", {"word": None, "kind": ("x", "y")}))


def test_a_table_that_a_spreadsheet_saved(tmp_path):
    content = "Mijn lijst, 2025;\r\n;\r\nWord;Kind\r\nTante;X\r\nZ’n;y\r\n<SUBJ>;y"
    (tmp_path / "table.csv").write_bytes(content.encode("cp1252"))
    rows = read_table(tmp_path / "table.csv", {"word": None, "kind": ("x", "y")})
    assert list(rows) == [["tante", "x"], ["z'n", "y"], ["<SUBJ>", "y"]]
