"""What a pack can say in tables. The expected words are the standard forms of each language."""

import re
from pathlib import Path
from random import Random

import pytest

from diens.cli import main
from diens.core.files import TOP
from diens.corpus.public import public_corpora
from diens.errors import InputError
from diens.formats import read_corpus
from diens.lang import language_of, load_language
from diens.rewrite import rewrite

GERMAN = TOP / "docs/examples/de"
HE = "PRON Case=Nom|Gender=Masc|Number=Sing|Person=3|PronType=Prs"
SHE = HE.replace("Masc", "Fem")
POSS = "Poss=Yes|PronType=Prs"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def sentence(*rows):
    """A row is `word UPOS features head misc lemma`, of which the first two are needed."""
    lines = []
    for number, row in enumerate(rows, 1):
        word, upos, tags, head, misc, lemma = (row.split() + ["_"] * 4)[:6]
        lines.append("\t".join([str(number), word, lemma, upos, "_", tags, head, "_", "_", misc]))
    Path("a.conllu").write_text("\n".join(lines) + "\n\n", "utf-8")
    return read_corpus("a.conllu")[0]


def text(document, pronouns, language, **options):
    return " ".join(rewrite(document, pronouns, language=language, **options).document.words)


def test_norwegian_keeps_sin_and_finds_han_as_an_object():
    document = sentence(
        f"Hun {SHE}",
        "ga VERB",
        f"han {HE.replace('Nom', 'Acc')}",
        "bøkene NOUN",
        f"sine PRON Number=Plur|{POSS}",
        "og CCONJ",
        f"hennes PRON Number=Plur|{POSS}",  # the number is that of the books
        "hen ADV",
    )
    assert text(document, "han", "nb") == "Han ga ham bøkene sine og hans hen"
    assert text(document, "hun", "nb") == "Hun ga henne bøkene sine og hennes hen"
    assert text(document, "hin", "nb") == "Hin ga hin bøkene sine og hins hen"


def test_a_genitive_keeps_its_ending_and_its_number():
    document = sentence(
        "Kari PROPN _ _ name=B-PER",
        "Karis PROPN Case=Gen _ name=B-PER",
        "Lars' PROPN Case=Gen _ name=B-PER",
        "Lars PROPN _ _ name=B-PER",
        "morens NOUN Case=Gen",
        "får NOUN _ _ name=sheep",  # not far, and no label
    )
    assert text(document, "hen", "nb") == "ANON_0 ANON_0s ANON_1s ANON_1 forelderens får"


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["En DET _ 3", "ung ADJ _ 3", "gutt NOUN Gender=Masc 0"], "Et ungt barn"),
        (["ei DET _ 3", "lita ADJ _ 3", "jente NOUN Gender=Fem 0"], "et lite barn"),
        (["ei DET _ 3", "hyggelig ADJ _ 3", "dame NOUN Gender=Fem 0"], "en hyggelig person"),
        (["den DET _ 3", "snille ADJ _ 3", "broren NOUN Gender=Masc 0"], "det snille søskenet"),
        (["mora NOUN Gender=Fem 0", f"mi PRON {POSS} 1"], "forelderen min"),
        (["sønnen NOUN Gender=Masc 3", "er AUX _ 3", "snill ADJ _ 0"], "barnet er snilt"),
        (["er AUX _ 2", "sur ADJ _ 0", "på ADP _ 4", "sønnen NOUN Gender=Masc 2"],
         "er sur på barnet"),
        (["Den PRON _ 3", "en DET _ 3", "gutt NOUN Gender=Masc 0"], "Den et barn"),
        (["noen DET _ 2", "gutter NOUN Gender=Masc 0"], "noen barn"),
    ],
)  # fmt: skip
def test_words_agree_with_a_noun_of_another_gender(rows, expected):
    assert text(sentence(*rows), "keep", "nb") == expected


def test_agreement_can_be_left():
    document = sentence("en DET _ 2", "gutt NOUN Gender=Masc 0")
    assert text(document, "keep", "nb", repair_agreement=False) == "en barn"


ENDINGS = {  # masculine, feminine, neuter, plural
    "Nom": ("", "e", "", "e"),
    "Acc": ("en", "e", "", "e"),
    "Dat": ("em", "er", "em", "en"),
    "Gen": ("es", "er", "es", "er"),
}


def test_german_endings_survive_any_chain_of_swaps():
    generator, rows, endings = Random(0), [f"ihm {HE.replace('Nom', 'Dat')}"], []
    for case, own in ENDINGS.items():
        for at, gender in enumerate(["Masc", "Fem", "Neut"]):
            for number, ending in (("Sing", own[at]), ("Plur", own[3])):
                rows.append(f"sein{ending} DET Case={case}|Gender={gender}|Number={number}|{POSS}")
                endings.append(ending)
    expected = {
        "er": ["ihm", *(f"sein{each}" for each in endings)],
        "sie": ["ihr", *(f"ihr{each}" for each in endings)],
        "xier": ["xiem", *(f"xies{each}" for each in endings)],
        "dey": ["denen", *["deren"] * 24],
        "a/b/c": ["b", *["c"] * 24],
    }
    document, pack = sentence(*rows), load_language(GERMAN)
    for name in generator.choices(list(expected), k=60):
        document = rewrite(document, name, language=pack).document
        assert document.words == expected[name]


def test_spelling_goes_before_a_wrong_tag():
    document = sentence(f"seinem DET Case=Acc|Gender=Fem|{POSS}", f"ihn {HE.replace('Nom', 'Dat')}")
    assert text(document, "xier", GERMAN) == "xiesem xien"


@pytest.mark.parametrize(
    ("owner", "expected"),
    [
        (["Anna PROPN Number=Sing 0 Entity=(e1)"], "xiese"),
        (["Kinder NOUN Number=Plur 0 Entity=(e1)"], "ihre"),
        (["A PROPN Number=Sing 0 Entity=(e1", "und CCONJ _ 3", "B PROPN _ 1 Entity=e1)"], "ihre"),
        (["Anna PROPN Number=Sing 0"], "ihre"),
    ],
)
def test_a_form_that_is_also_plural_goes_by_its_cluster(owner, expected):
    own = f"ihre DET Case=Nom|Gender=Fem|Number=Sing|Person=3|{POSS} 1 Entity=(e1)"
    assert text(sentence(*owner, own), "xier", GERMAN).split()[-1] == expected


def test_swedish():
    document = sentence(
        "Hon PRON Case=Nom|Gender=Com|Number=Sing|PronType=Prs",
        "gav VERB",
        "henom PRON Case=Acc|Number=Sing|PronType=Prs",
        f"sin PRON {POSS} 5",
        "dotters NOUN Case=Gen|Gender=Com 0",
        "män NOUN",  # not man
        "mör NOUN",  # not mor
    )
    assert text(document, "han", "sv") == "Han gav honom sitt barns personer mör"
    assert text(document, "hen", "sv", keep_nouns=True) == "Hen gav hen sin dotters män mör"


def test_a_close_relative_is_refused():
    swedish = [f"{word} {HE}" for word in "han han han det det vi du hon honom".split()]  # noqa: SIM905
    with pytest.raises(InputError, match=r"lacks some of its personal pronouns \(hon, honom"):
        language_of([sentence(*swedish)], "nb")


TREEBANK = [
    f"Er {HE} _ _ er",
    f"ihn {HE.replace('Nom', 'Acc')} _ _ er",
    f"ihm {HE.replace('Nom', 'Dat')} _ _ er",
    f"sein DET Gender[psor]=Masc,Neut|{POSS} _ _ sein",
    f"sie {SHE} _ _ sie",
    f"sie {SHE.replace('Nom', 'Acc')} _ _ sie",
    f"ihr DET Gender[psor]=Fem|{POSS} _ _ ihr",
    "ich PRON Case=Nom|Number=Sing|Person=1|PronType=Prs",
    "sich PRON Case=Acc|Person=3|PronType=Prs|Reflex=Yes",
]


def edit(name, old, new):
    path = Path("packs/de", name)
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_draft_is_refused_until_it_is_whole_and_then_checked(capsys):
    sentence(*TREEBANK)
    assert main(["init", "--language", "de", "--treebank", "a.conllu"]) == 0
    check = ["check-pack", "packs/de", "a.conllu"]
    assert main(check) == 2
    assert "forms.csv:4: sie is '?'" in capsys.readouterr().err
    edit("forms.csv", "ihm,?", "ihm,ihr")
    edit(
        "pronouns.csv", "delex,<SUBJ>,<OBJ>,<POSS>,delexicalised", "xier,xier,xien,xies,neopronoun"
    )
    edit("pronoun_words.csv", "sich\n", "")
    sentence(*TREEBANK, f"ers {HE}")
    assert main(check) == 0
    printed = capsys.readouterr().out
    for line in [
        "er (gendered): er / ihn ihm / sein",
        "sie (gendered): sie / sie ihr / ihr",
        "no neutral set",
        "no set named delex",
        "no further form of xier",
        "masculine or feminine singular, and in no set: ers 1\n",
        "not in pronoun_words.csv: sich 1, ers 1\n",
        "object: ihn 1, ihm 1, sie 1",
        "[Er > Xier] [ihn > xien] [ihm > xien] [sein > xies]",
    ]:
        assert line in printed


def test_without_gender_tags_a_draft_offers_rows_by_lemma():
    tags = "PRON Gender=Com|Number=Sing|PronType=Prs|Case"
    sentence(f"Hon {tags}=Nom _ _ hon", f"henne {tags}=Acc _ _ hon", f"hennes PRON {POSS} _ _ hon")
    assert main(["init", "--language", "xx", "--treebank", "a.conllu"]) == 0
    assert "\n# hon,hon,henne,hennes,gendered\n" in Path("packs/xx/pronouns.csv").read_text()


def test_a_blank_pack_needs_one_row(capsys):
    assert main(["init", "--language", "no"]) == 0
    assert main(["check-pack", "packs/no"]) == 2
    assert "pronouns.csv: needs a set of the kind gendered" in capsys.readouterr().err
    with Path("packs/no/pronouns.csv").open("a") as table:
        table.write("han,han,ham,hans,gendered\n")
    assert main(["init", "--language", "no"]) == 2  # and the row stays
    assert main(["check-pack", "packs/no"]) == 0
    assert "no (no); gaps are measured from han" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--language ../x", "takes a code"),
        ("--treebank a.conllu", "needs --language"),
        ("--language xx --slurm", "by itself"),
        ("--language xx --treebank a.conllu", "a.conllu: no word is tagged PronType=Prs"),
    ],
)
def test_init_refuses(capsys, flags, message):
    sentence("ord NOUN")
    assert main(["init", *flags.split()]) == 2
    assert message in capsys.readouterr().err
    assert not Path("packs").exists()


@pytest.mark.parametrize(
    ("name", "table", "message"),
    [
        ("forms.csv", "role,tags,han\nobject,Dative,ham", "forms.csv:2: tags is 'dative'"),
        ("forms.csv", "role,tags,han\ndative,Case=Dat,ham", "forms.csv:2: role is 'dative'"),
        ("nouns.csv", "noun,replacement,gender\na,b,n", "nouns.csv:2: gender is 'n'"),
        ("agreement.csv", "m,n\nen,et", "agreement.csv:1: the header must"),
        ("agreement.csv", "Masc,Neut\n*,t", "agreement.csv: .*needs a \\* in each"),
    ],
)
def test_a_check_reads_every_table(capsys, name, table, message):
    main(["init", "--language", "xx"])
    Path("packs/xx/pronouns.csv").write_text(
        "name,subject,object,possessive,kind\nhan,han,ham,hans,gendered"
    )
    Path("packs/xx", name).write_text(table)
    assert main(["check-pack", "packs/xx"]) == 2
    assert re.search(message, capsys.readouterr().err)


def test_narcs_pronouns_are_those_of_its_lemmas(public_data, tmp_path):
    if not (public_data / "narc").exists():
        pytest.skip("needs narc in DIENS_DATA")
    files = [
        f for f in public_corpora()["narc"].files(public_data, tmp_path) if "dev" in f.parts[-2:]
    ]
    rows = [line.split("\t") for f in files for line in f.read_text("utf-8").splitlines()]
    lemmas = ("han", "hun", "hans", "hennes")
    expected = [row[1] for row in rows if len(row) == 10 and row[2] in lemmas and row[3] == "PRON"]
    changes = (c for d in read_corpus(files) for c in rewrite(d, "hen", language="nb").changes)
    assert [each.before for each in changes if each.rule == "pronoun"] == expected
