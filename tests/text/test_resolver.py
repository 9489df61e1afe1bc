import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import diens
from diens.cli import main
from diens.errors import InputError
from diens.formats import read_corpus
from diens.model.card import Card
from diens.tagging import models
from diens.text.outputs import Outputs
from diens.text.tokens import tokenise

# The model was fitted to these words.
STORY = "Sam  en\tKim kwamen.\r\nZe lachten 🎉 in het cafe\u0301.  Sam zocht diens jas"
CLUSTERS = [
    [(0, 3, "Sam"), (49, 52, "Sam"), (59, 64, "diens")],
    [(0, 11, "Sam  en\tKim"), (21, 23, "Ze")],
]
AS_JSON = [[dict(zip(("start", "end", "text"), m, strict=True)) for m in c] for c in CLUSTERS]


def clusters_in(path):
    return json.loads(Path(path).read_bytes())["clusters"]


@pytest.fixture(scope="module")
def resolver(fitted_model):
    return diens.Resolver.load(fitted_model, device="cpu")


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, fitted_model):
    monkeypatch.chdir(tmp_path)
    Path("model").symlink_to(fitted_model)
    Path("story.txt").write_bytes(STORY.encode())
    Path("empty.txt").touch()

    def command(line, status=0):
        assert main(line.split()) == status
        captured = capsys.readouterr()
        return captured.err if status else captured.out

    return command


def test_offsets_into_the_text_as_given_and_a_pair_beside_its_member(resolver):
    found = resolver.resolve(STORY)
    assert [list(cluster) for cluster in found] == CLUSTERS
    assert str(found) == (
        "1. Sam [0:3], Sam [49:52], diens [59:64]\n2. Sam en Kim [0:11], Ze [21:23]"
    )
    texts = ["", STORY, " \n", "\ud83d\x00"]
    assert [len(each.clusters) for each in resolver.resolve_all(texts)] == [0, 2, 0, 0]
    with pytest.raises(TypeError, match="several texts"):
        resolver.resolve_all(STORY)


def test_markdown_is_read_without_its_markup_and_shown_with_it(run):
    Path("a.md").write_text("**Jan** komt. Hij zoekt [zijn](https://x.org/zijn) fiets.\n")
    assert run("predict model a.md") == "1. Jan [2:5], Hij [14:17], zijn [25:29]\n"
    assert run("predict model a.md --with-names") == (
        "**Jan** komt. Jan zoekt [Jans](https://x.org/zijn) fiets.\n"
    )


def test_declared_pronouns_are_resolved_as_the_known_ones(resolver, run):
    known, new = "Jan komt. Hij zoekt zijn fiets.", "Jan komt. Xyr zoekt xyrs fiets."
    expected = [[(0, 3, "Jan"), (10, 13, "Xyr"), (20, 24, "xyrs")]]
    assert len(resolver.resolve(known).clusters[0]) == 3
    assert [list(each) for each in resolver.resolve(new, pronouns="xyr/xem/xyrs")] == expected
    assert resolver.resolve(new) != resolver.resolve_all([new], pronouns=["xyr/xem/xyrs"])[0]
    Path("new.txt").write_text(new)
    assert run("predict model new.txt --pronouns zem --pronouns xyr/xem/xyrs") == (
        "1. Jan [0:3], Xyr [10:13], xyrs [20:24]\n"
    )
    assert "three single words" in run("predict model new.txt --pronouns xe/xem", 2)
    assert "'xem,' is not one word" in run("predict model new.txt --pronouns xe/xem,/xeer", 2)


@pytest.mark.parametrize("joint", [". ", " "], ids=["many sentences", "one sentence"])
def test_a_long_text_is_resolved_to_its_end(resolver, joint):
    text = joint.join(["Sam zocht diens jas"] * 600)
    mentions = [mention for cluster in resolver.resolve(text) for mention in cluster]
    assert all(text[start:end] == words for start, end, words in mentions)
    assert {10 * mention.start // len(text) for mention in mentions} == set(range(10))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_predict_to_json(run, encoding):
    Path("story.txt").write_bytes(STORY.encode(encoding))
    run("predict model story.txt -o out.json")
    assert clusters_in("out.json") == AS_JSON


def test_predict_many_files(run):
    assert run("predict model empty.txt story.txt").startswith(
        "# empty.txt\nno clusters\n\n# story.txt\n1. Sam [0:3]"
    )
    run("predict model *.txt -o out")
    assert clusters_in("out/story.json") == AS_JSON
    assert json.loads(Path("out/empty.json").read_bytes()) == {"clusters": [], "people": []}


def test_a_batch_gives_what_each_text_gives_alone(resolver):
    words, generator = [*STORY.split(), "Jan", "Hij", "zijn", "."], random.Random(0)
    texts = [" ".join(generator.choices(words, k=generator.randrange(90))) for _ in range(25)]
    assert resolver.resolve_all(iter(texts)) == list(map(resolver.resolve, texts))
    for text, found in zip(texts, resolver.resolve_all(texts), strict=True):
        tokenised = tokenise(text, language="nl")  # and what a study gets
        clusters = resolver.annotate(tokenised.document).clusters
        assert [[m[:2] for m in c] for c in found] == [
            list(map(tokenised.characters, c)) for c in clusters
        ]


def test_a_folder_goes_on_where_it_stopped(run, monkeypatch):
    Path("in").mkdir()
    for name in "abcd":
        Path(f"in/{name}.txt").write_bytes(STORY.encode())
    written, real = [], Outputs.write

    def write(outputs, path, content):
        if len(written) == 3:
            written.append("stopped")
            raise KeyboardInterrupt
        written.append(path.stem)
        real(outputs, path, content)

    monkeypatch.setattr(Outputs, "write", write)
    monkeypatch.setattr("torch.get_num_threads", lambda: 2)
    monkeypatch.setattr("torch.set_num_threads", lambda _: None)
    run("predict model in -o out", 130)
    Path("out/a.json").write_text("")
    Path("in/c.txt").write_text("Jan komt. Hij zoekt zijn fiets.")
    run("predict model in -o out")
    assert written == [*"abc", "stopped", *"acd"]
    assert [clusters_in(path) == AS_JSON for path in sorted(Path("out").iterdir())] == [1, 1, 0, 1]


def test_predict_with_names(run):
    Path("jan.txt").write_text("Jan komt. Hij zoekt zijn fiets.\n")
    assert run("predict model jan.txt --with-names") == "Jan komt. Jan zoekt Jans fiets.\n"


def test_predict_to_a_corpus_and_from_one(run):
    run("predict model story.txt empty.txt -o out.conll")
    (story,) = read_corpus("out.conll")
    assert {story.text(cluster[0]) for cluster in story.clusters} == {"Sam", "Sam en Kim"}
    Path("out.conll").rename("corpus.txt")
    run("predict model corpus.txt -o again.json")
    again = json.loads(Path("again.json").read_bytes())
    pair, _ = again["clusters"][1]
    assert again["text"][pair["start"] : pair["end"]] == pair["text"] == "Sam en Kim"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("predict model story.txt empty.txt -o out.json", "holds one text, not 2"),
        ("predict model story.txt -o out.docx", "out.docx: name a folder, or a file in .json"),
        ("predict model story.txt --device cuda:99", "no device 'cuda:99'"),
        ("predict model/typo story.txt", "model/typo: not a model"),
        ("predict model story.txt model/model.json", "is not plain text"),
        ("rewrite story.txt --pronouns die -o .", "story.txt: is an input"),
        ("predict model model/model.json", "plain text goes in a .txt file"),
        ("export model -o .", "exists already"),
        ("rewrite *.txt --pronouns die", "there are 2 texts"),
    ],
)
def test_wrong_input(run, line, message):
    before = set(Path().iterdir())
    assert message in run(line, status=2)
    assert set(Path().iterdir()) == before


def test_an_export_needs_nothing_else_and_loads_by_its_hub_id(run, tmp_path):
    shutil.copytree("model", "own")
    card = Card.read(Path("own"))
    shutil.copytree(card.encoder.name, "encoder")
    encoder = card.encoder.model_copy(update={"name": str(tmp_path / "encoder")})
    card.model_copy(update={"encoder": encoder}).write(Path("own"))
    run("export own -o exported")
    shutil.rmtree("encoder")
    with pytest.raises(InputError, match="encoder"):
        diens.Resolver.load("own")
    assert str(tmp_path) not in Path("exported/model.json").read_text()

    cached, commit = Path("cache/models--someone--resolver"), "a" * 40
    shutil.move("exported", cached / "snapshots" / commit)
    (cached / "refs").mkdir()
    (cached / "refs/main").write_text(commit)
    subprocess.run(
        [
            sys.executable,
            "-m",
            "diens",
            "predict",
            "someone/resolver",
            "story.txt",
            "-o",
            "out.json",
        ],
        env=os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "cache")},
        check=True,
    )
    assert clusters_in("out.json") == AS_JSON


def test_the_model_card(fitted_model):
    card = " ".join((fitted_model / "README.md").read_text().split())
    assert "Corpus: `story.inline` - Method: no debiasing" in card
    assert "| dev | regular | 100.0 | 100.0 | 100.0 |" in card
    assert "| dev | die |" in card
    assert "## Limits" in card


@pytest.mark.skipif(not models.is_installed("nl"), reason="needs spaCy's model: run `make tagger`")
def test_rewriting_keeps_the_spacing(run):
    Path("story.txt").write_bytes("Hij  zoekt\tzijn fiets 🚲.\r\n\r\nDe buren zijn  weg".encode())
    expected = "Die  zoekt\tdiens fiets 🚲.\r\n\r\nDe buren zijn  weg"
    assert run("rewrite story.txt --pronouns die") == expected
    run("rewrite *.txt --pronouns die -o out")
    assert Path("out/story.txt").read_bytes() == expected.encode()
    assert Path("out/empty.txt").read_bytes() == b""
