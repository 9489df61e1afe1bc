"""The files here are written to the corpus's public description; they hold none of its text."""

import contextlib
from random import Random

import pytest

from diens.cli import main
from diens.corpus.preparation import read_marked
from diens.errors import InputError
from diens.formats import read_corpus
from diens.formats.sonar.alignment import align
from diens.lang import load_language
from diens.study.config import CorpusSettings
from diens.study.sources import source_files

WORDS = "COREF/SONAR_1_COREF/Basedata/wiki7_words.xml"
SENTENCES = "COREF/SONAR_1_COREF/Markables/wiki7_sentence_level.xml"
MENTIONS = "COREF/SONAR_1_COREF/Markables/wiki7_np_level.xml"
NAMES = "NE/SONAR_1_NE/IOB/wiki7.iob"
TAGS = "POS/SONAR_1_POS/wiki-7.mwe"

TEXT = "Zoë Smit verft haar huis . Het dak lekt & ze [ zucht ."
IDS = [1, 2, 3, 4, 5, 6, 9, 10, 10.5, 11, 12, 13, 14, 15]
CGN = (
    "SPEC(deeleigen) SPEC(deeleigen) WW(pv,tgw,met-t) VNW(bez,det,stan,vol,3,ev) N(soort,ev) LET() "
    "LID(bep) N(soort,ev) WW(pv,tgw,met-t) SPEC(symb) VNW(pers,pron,stan,red,3,ev,fem) LET() "
    "WW(pv,tgw,met-t) LET()"
)
ZOE, HER, HER_HOUSE, ROOF, SHE = (0, 2), (3, 4), (3, 5), (6, 8), (10, 11)
LINKED = (
    'id="m5" span="word_12" ref="m2" type="ident"',
    'id="m1" span="word_1..word_2" head="Smit" ref="empty"',
    'id="m4" span="word_9..word_10" ref="m3" type="bridge"',
    'id="m3" span="word_4..word_5"',
    'id="m2" span="word_4" ref="m1" type="ident"',
)


def markables(*attributes):
    return "\n".join(
        [
            '<?xml version="1.0"?><!DOCTYPE markables SYSTEM "markables.dtd">',
            '<markables xmlns="www.eml.org/NameSpaces/np">',
            *(f"<markable {each}/>" for each in attributes),
            "</markables>",
        ]
    )


def clean_files():
    words = TEXT.split()
    escaped = TEXT.replace("&", "&amp;amp;").replace("[", "\\[").split()
    elements = "".join(
        f'<word id="word_{i}">{w}</word>\n' for i, w in zip(IDS, escaped, strict=True)
    )
    tagged = [f"{word}\t{tag}\n" for word, tag in zip(words, CGN.split(), strict=True)]
    return {
        WORDS: f'<?xml version="1.0" encoding="ISO-8859-1"?>\n<words>\n{elements}</words>',
        SENTENCES: markables('span="word_5..word_15"', 'span="word_1..word_6"'),
        MENTIONS: markables(*LINKED),
        NAMES: "Zoë\tB-PER\nSmit\tI-PER\n" + "".join(f"{word}\tO\n" for word in words[2:]),
        TAGS: "".join(["<sent>\n", *tagged[6:], "</sent>\n<sent>\n", *tagged[:6], "</sent>\n"]),
        "COREF/SONAR_1_COREF/Basedata/dummyfile": "",
        "COREF/SONAR_1_COREF/Basedata/dummyfile_words.xml": "",
        "SRL/other.xml": "<alpino/>",
    }


@pytest.fixture
def sonar(tmp_path):
    """The folder, with some files replaced or, for None, left out."""

    def write(changed=None):
        root = tmp_path / "my corpora" / "SONAR1"
        for name, text in (clean_files() | (changed or {})).items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            if text is not None:
                (root / name).write_bytes(text.encode("utf-8" if name == NAMES else "latin-1"))
        return root

    return write


@pytest.mark.parametrize("part", ["", "COREF", "COREF/SONAR_1_COREF", WORDS])
def test_the_layers_become_one_document(sonar, part, caplog):
    [found] = read_corpus(sonar() / part)
    assert (found.name, found.genre, found.words) == ("wiki-7", "wiki", TEXT.split())
    assert found.sentence_ends == (6, 14)
    assert found.clusters == ((ZOE, HER, SHE), (HER_HOUSE,), (ROOF,))
    assert [token.tag for token in found.tokens] == CGN.split()
    assert [token.named_entity for token in found.tokens] == ["B-PER", "I-PER", *[""] * 12]
    assert [record.getMessage().partition(": ")[2] for record in caplog.records] == [
        "dropped bridging links: 1"
    ]


def test_convert_and_rewrite(sonar, tmp_path):
    converted, rewritten = tmp_path / "x.conll", tmp_path / "y.conll"
    assert main(["convert", str(sonar()), "-o", str(converted)]) == 0
    assert read_corpus(converted) == read_corpus(sonar())
    assert main(["rewrite", str(sonar()), "--pronouns", "die", "-o", str(rewritten)]) == 0
    expected = "ANON_0 ANON_1 verft diens huis . Het dak lekt & die [ zucht ."
    assert read_corpus(rewritten)[0].words == expected.split()


def test_a_study_checksums_and_reads_every_layer(sonar, tmp_path):
    root = sonar()
    files = source_files(CorpusSettings(source=str(root)), tmp_path, load_language("nl"))
    assert files == [root / name for name in (WORDS, SENTENCES, MENTIONS, NAMES, TAGS)]
    assert read_marked(files, "nl")[0][0].pronouns == {3: "possessive", 10: "subject"}


@pytest.mark.parametrize(
    ("attributes", "clusters", "dropped"),
    [
        (['id="a" span="word_1..word_2,word_4" head="smit"'], [[ZOE]], "pieces of"),
        (['id="a" span="word_1..word_2,word_4" head="x"'], [[HER]], "pieces of"),
        (['id="a" span="word_7"', 'id="b" span="word_4"'], [[HER]], "mentions whose span"),
        (['id="a" span="word_4" ref="gone"'], [[HER]], "links to a mention that does not"),
        (
            ['id="a" span="word_4"', 'id="b" span="word_4"', 'id="c" span="word_12" ref="b"'],
            [[HER, SHE]],
            "mentions that repeat a span: 1",
        ),
        (
            [
                'id="a" span="word_4" ref="c"',
                'id="b" span="word_5..word_9" ref="a"',
                'id="c" span="word_12" ref="b" type="pred"',
            ],
            [[HER, SHE]],
            "mentions that cross a sentence end: 1",
        ),
        (
            [
                'id="a" span="word_4"',
                'id="b" span="word_9..word_10"',
                'id="c" span="word_12" ref="a;b"',
            ],
            [[HER, SHE], [ROOF]],
            "links to a second entity: 1",
        ),
    ],
)
def test_what_is_dropped_is_counted(sonar, caplog, attributes, clusters, dropped):
    [found] = read_corpus(sonar({MENTIONS: markables(*attributes)}))
    assert list(map(list, found.clusters)) == clusters
    assert f"dropped {dropped}" in caplog.text


@pytest.mark.parametrize("tags", [None, "Een\tLID()\nander\tADJ()\n"])
def test_without_its_own_tags_a_document_is_untagged(sonar, caplog, tags):
    [found] = read_corpus(sonar({TAGS: tags, NAMES: None}))
    assert not any(token.tag or token.named_entity for token in found.tokens)
    assert "without a matching .mwe file: 1" in caplog.text
    assert "without an .iob file: 1" in caplog.text


@pytest.mark.parametrize(
    ("words", "layer", "expected"),
    [
        ("a b c d", "c d|a b", [2, 3, 0, 1]),
        ("a / b cd", "a/b c d", [0, 0, 0, 1]),
        ("New York .", "New_York .", [0, 0, 1]),
        ("ja hoor . ja", "ja|ja hoor .", [1, 2, 3, 0]),
        ("a b c X d", "a b c Y d", [0, 1, 2, None, None]),
        ("a . a .", "a .|b|a .", [0, 1, 3, 4]),
    ],
)
def test_layers_with_other_tokens_or_order(words, layer, expected):
    assert align(words.split(), [each.split() for each in layer.split("|")]) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (WORDS, '<!DOCTYPE w [\n<!ENTITY a "b">]><w>&a;</w>', ":2: XML entities are not expanded"),
        (WORDS, '<!DOCTYPE w SYSTEM "w.dtd">\n<w>&euml;</w>', ":2: XML entities are not expanded"),
        (WORDS, '<w>\n<word id="a">b</w>', ":2: not XML: mismatched tag"),
        (WORDS, '<w><word id="a">b</word>\n<word id="a">c</word></w>', ":2: the id 'a' is used"),
        (WORDS, '<w><word id="a"/></w>', ":1: this word has 0 characters"),
        (WORDS, "<w/>", ": is empty"),
        (WORDS, "<w>" * 2000, ":1: elements are nested"),
        (SENTENCES, markables(), ": marks no sentence"),
        (MENTIONS, markables('id="a"'), ":3: this <markable> has no span"),
        (MENTIONS, markables(*LINKED, LINKED[0]), ":8: the id 'm5' is used twice"),
        (NAMES, "Zoë\tO\nSmit\tPER\n", ":2: 'PER' is not a label"),
        (TAGS, "<sent>\nZoë\n", ":2: expected a token, a tab"),
    ],
    ids=lambda value: value[-30:],
)
def test_refusals(sonar, name, content, message):
    with pytest.raises(InputError) as raised:
        read_corpus(sonar({name: content}))
    assert name + message in str(raised.value)


def test_a_document_without_its_mentions_is_refused(sonar):
    with pytest.raises(InputError, match=r"lacks Markables/wiki7_np_level\.xml"):
        read_corpus(sonar({MENTIONS: None}))


def test_a_damaged_layer_is_read_or_raises_input_error(sonar):
    for seed in range(200):
        random = Random(seed)
        name = random.choice([WORDS, SENTENCES, MENTIONS, NAMES, TAGS])
        text = clean_files()[name]
        start = random.randrange(len(text))
        damaged = text[:start] + random.choice('<>&",.;\t\n\0é1') + text[start + seed % 9 :]
        with contextlib.suppress(InputError):
            [found] = read_corpus(sonar({name: damaged}))
            assert found.sentence_ends[-1] == len(found.tokens), seed
