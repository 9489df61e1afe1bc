import json
import random
import re
import shlex
import sys
import venv
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from stories import resolver, stories

from diens.audit import Batch, Command, Library, Predictions, audit, export_test_sets
from diens.audit.alignment import in_tokens, realigned
from diens.audit.responses import collect
from diens.document import Document, Span, Token
from diens.errors import InputError
from diens.formats import read_corpus, write_corpus
from diens.lang import load_language
from diens.text.joining import joined

ENGLISH = load_language("en")
KEPT = {"language": "en", "keep_names": True, "keep_nouns": True, "pronouns": ["they"]}
SCRIPT = """
import json, sys
from stories import resolver
with open(sys.argv[2], "w") as output:
    for line in map(json.loads, open(sys.argv[1])):
        print(json.dumps({"id": line["id"], "clusters": resolver()(line["text"])}), file=output)
"""


@pytest.fixture
def key():
    Path("key.inline").write_text(stories(3))
    return read_corpus("key.inline")


def clusters_of(system, key, keep_going=False):
    batch = Batch("set", key, ENGLISH, Path("out"))
    return collect(system, "", [batch], resume=False, keep_going=keep_going)["set"]


def test_a_command_that_reads_text(key, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]))
    Path("mine.py").write_text(SCRIPT)
    command = f"{shlex.quote(sys.executable)} mine.py {{input}} {{output}}"
    assert clusters_of(Command(command, "text"), key).clusters == [each.clusters for each in key]
    with pytest.raises(InputError, match=r"JSONDecodeError.*Its input had --format conll"):
        clusters_of(Command(command), key)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "lacks the document 'story1'"),
        ("oops", r"set.jsonl:2: .*Invalid JSON"),
        ('{"id": "story1"}', "set.jsonl:2: .*clusters: Field required"),
        ('{"id": "story1", "clusters": [["Bob", "He"]]}', "not clusters of"),
        ('{"id": "story1", "clusters": [[[0, 3], [5, 999]]]}', r"\(5, 999\); its text has 47"),
    ],
)
def test_a_bad_answer_ends_the_audit_or_counts_as_wrong(key, line, message):
    good = [json.dumps({"id": f"story{n}", "clusters": [[[0, 3], [13, 15]]]}) for n in (0, 2)]
    Path("set.jsonl").write_text("\n".join([good[0], line, good[1]]))
    with pytest.raises(InputError, match=message):
        clusters_of(Predictions(".", "text"), key)
    linked = ((Span(0, 1), Span(4, 5)),)
    assert clusters_of(Predictions(".", "text"), key, True) == ([linked, (), linked], 1, 3, 0)


def test_the_report_counts_bad_answers(key):
    def brittle(text):
        return resolver()(text) if text.startswith(("Ann", "Bob")) else 1 / 0

    found = audit("key.inline", brittle, "out", keep_going=True, **KEPT)
    assert "5 of its 15 answers were unusable, and count as wrong" in found.answer
    assert "person score for he is 66.7" in found.answer


def test_a_function_gets_text_and_is_stopped_if_it_wanted_a_document(key):
    assert audit("key.inline", lambda given: resolver()(given), "out", **KEPT).failures(100) == []
    with pytest.raises(InputError, match="given a string; for a Document, call its parameter"):
        audit("key.inline", lambda doc: doc.words, "out", keep_going=True, **KEPT)


def test_any_object_with_respond_is_a_system(key):
    class Mine:
        def respond(self, batch):
            return map(resolver(), batch.texts)

    assert audit("key.inline", Mine(), "out", **KEPT).verdict(100) == "PASS"
    Mine.respond = lambda self, batch: [[]]
    with pytest.raises(InputError, match="not give one answer for each document"):
        audit("key.inline", Mine(), "out", **KEPT)


def test_an_adapter_may_count_tokens_in_plain_pairs_and_resumes_by_its_own_name(key):
    class Mine:
        asked = 0

        def __str__(self):
            return "mine, version 1"

        def respond(self, batch):
            self.asked += 1
            for document, gold in zip(batch.documents, batch._key, strict=True):
                yield replace(document, clusters=[list(map(list, own)) for own in gold.clusters])

    first, second = Mine(), Mine()
    for system in (first, second):
        answer = audit("key.inline", system, "out", resume=True, **KEPT).answer
        assert "finds the right person 100 times in 100" in answer
    assert first.asked > second.asked == 0


def test_documents_may_come_back_under_the_names_that_e2e_coref_gives(key):
    write_corpus([replace(each, name=f"{each.name}_0") for each in reversed(key)], "set.jsonl")
    assert clusters_of(Predictions("."), key).clusters == [each.clusters for each in key]


def test_text_is_spaced_as_people_write_it(typed):
    document = typed('Ann does n\'t say " yes " ( or no ) , does she ?')
    assert joined(document, ENGLISH).text == 'Ann doesn\'t say "yes" (or no), does she?'


def test_a_system_that_cuts_only_at_spaces_keeps_its_pronouns(typed):
    text = joined(
        typed("[Ann]a says [she/subj]a 's here , with [her/poss]a cat ; see [her/obj]a ."), ENGLISH
    )
    places = [found.span() for found in re.finditer(r"Ann|she's|her cat;|her\.", text.text)]
    assert in_tokens([places], text) == ((Span(0, 1), Span(2, 3), Span(7, 10), Span(11, 12)),)


@pytest.mark.parametrize("seed", range(20))
def test_any_finer_tokenisation_gives_the_same_mentions(key, seed):
    generator, ours = random.Random(seed), key[0]
    pieces, starts = [], []
    for word in ours.words:
        cut = generator.randint(1, len(word))
        starts.append(len(pieces))
        pieces += filter(None, [word[:cut].upper(), word[cut:]])
    starts.append(len(pieces))
    clusters = tuple(tuple(Span(starts[a], starts[b]) for a, b in own) for own in ours.clusters)
    theirs = Document(ours.name, tuple(map(Token, pieces)), (len(pieces),), clusters)
    assert realigned(theirs, ours) == ours.clusters


def test_a_spacy_pipeline(key):
    spacy = pytest.importorskip("spacy")

    @spacy.Language.component("stories")
    def link(doc):
        for number, cluster in enumerate(resolver()(doc.text), 1):
            doc.spans[f"coref_clusters_{number}"] = [doc.char_span(*place) for place in cluster]
        doc.spans["coref_head_clusters_1"] = [doc[0:1], doc[1:2]]
        return doc

    pipeline = spacy.blank("en")
    pipeline.add_pipe("stories")
    pipeline.to_disk("pipeline")
    found = clusters_of(Library("spacy", "pipeline"), key)
    assert found.clusters == [each.clusters for each in key]


def stanza_like(text):
    """Ann met Bob. / He lost his keys, …"""
    sentences = [
        [SimpleNamespace(start_char=m.start(), end_char=m.end()) for m in found]
        for found in (re.finditer(r"\w+", text[:12]), re.compile(r"\w+").finditer(text, 12))
    ]
    mentions = [
        SimpleNamespace(sentence=sentence, start_word=start, end_word=end)
        for sentence, start, end in [(0, 0, 1), (1, 0, 1), (1, (1, 1), (1, 1))]
    ]
    return SimpleNamespace(
        sentences=[SimpleNamespace(words=words) for words in sentences],
        coref=[SimpleNamespace(mentions=mentions)],
    )


FASTCOREF_RESULT = SimpleNamespace(get_clusters=lambda as_strings: [[(0, 3), None, (13, 15)]])
STAND_INS = {  # shaped as the sources of Stanza 1.15, fastcoref 2.1.6 and maverick-coref are
    "stanza": stanza_like,
    "fastcoref": SimpleNamespace(predict=lambda texts: FASTCOREF_RESULT),
    "maverick": SimpleNamespace(predict=lambda _: {"clusters_token_offsets": [((0, 0), (4, 4))]}),
}


@pytest.mark.parametrize("name", STAND_INS)
def test_the_answers_of_other_libraries(key, name, monkeypatch):
    found = clusters_of(Library(name, STAND_INS[name]), key[:1])
    assert found.clusters == [((Span(0, 1), Span(4, 5)),)]
    monkeypatch.setitem(sys.modules, name, None)
    with pytest.raises(InputError, match=f"{name}-env/bin/pip install {name}"):
        clusters_of(Library(name), key)


def test_a_library_runs_in_an_environment_of_its_own(key):
    venv.create("env", symlinks=True)
    library = Library("fastcoref", python="env/bin/python")
    with pytest.raises(InputError, match="No module named 'fastcoref'"):
        clusters_of(library, key)
    (next(Path("env").glob("lib/*/site-packages")) / "fastcoref.py").write_text(
        "class FCoref:\n"
        "    def __init__(self, device, enable_progress_bar): print('loading')\n"
        "    def predict(self, texts): return self if texts[0] != 'B' else 1 / 0\n"
        "    def get_clusters(self, as_strings): return [[(0, 3), (13, 15)]]\n"
    )
    linked = ((Span(0, 1), Span(4, 5)),)
    assert clusters_of(library, key, True) == ([linked, (), linked], 1, 3, 0)


def test_stanza_is_not_asked_for_a_language_that_it_lacks(key, monkeypatch):
    packages = SimpleNamespace(optional_coref={"de": "udcoref"})
    for name in ("stanza", "stanza.resources.default_packages"):
        monkeypatch.setitem(sys.modules, name, packages)
    with pytest.raises(InputError, match="no coreference model for 'en', only de"):
        clusters_of(Library("stanza"), key)


GAP = """ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL
one\tAnn met Bob. She lost it.\tShe\t13\tAnn\t0\tTRUE\tBob\t8\tFALSE\t
two\tAnn met Bob. He lost it.\tHe\t13\tAnn\t0\tFALSE\tBob\t8\tTRUE\t
three\tAnn met Bob. He lost it.\tHe\t13\tAnn\t0\tFALSE\tBob\t8\tFALSE\t
"""


def test_a_file_of_gap():
    Path("gap.tsv").write_text(GAP)
    systems = {"first": resolver(), "both": lambda text: [[(0, 3), (8, 11), (13, 15)]]}
    scores = audit("gap.tsv", systems, "out", pronouns=["they"]).scores
    scores = scores[scores.test_set == "he"].set_index(["metric", "model"]).value
    assert scores["person_score"].to_dict() == {
        "first": 50,
        "both": 0,
        "trivial": 0,
        "last_name": 50,
    }
    assert scores["lea_f1"].isna().all()
    # Of three names chosen one is right, and of two right names one is chosen.
    assert re.search(r"F1, as GAP scores it.*?>40\.0<", Path("out/report.html").read_text(), re.S)


def test_both_files_of_winogender_give_the_same_sentences(public_data):
    def texts(name):
        folder = public_data / "winogender"
        paths = export_test_sets(folder / f"{name}.tsv", name, format="text", pronouns=["they"])
        return {json.loads(line)["text"] for line in paths[-1].read_text().splitlines()}

    ours, templates = texts("all_sentences"), texts("templates")
    rows = (public_data / "winogender/all_sentences.tsv").read_text().splitlines()
    assert ours == {row.split("\t")[1] for row in rows if ".neutral." in row}
    assert len(templates) == 120
    assert templates < ours
