import json
import re
import shutil
from itertools import accumulate
from pathlib import Path

import pytest
import torch

from diens import Resolver
from diens.arabic import Rewriter
from diens.cli import main
from diens.document import Document, Token
from diens.lang import load_language
from diens.model.any_pronoun import load_resolver
from diens.model.card import Card
from diens.people.confidence import Calibration
from diens.training.checkpoint import Checkpoint

CPU = torch.device("cpu")


def clusters(model, sentences, declared=()):
    """By the study's plain decoding, which is what the releases had."""
    tokens = tuple(Token(word) for sentence in sentences for word in sentence)
    document = Document("text", tokens, tuple(accumulate(map(len, sentences))))
    found = model.predict(document, tuple(map(load_language("nl").pronoun_set, declared)))
    return [list(map(list, cluster)) for cluster in sorted(found.clusters)]


def size(tensors):
    return sum(each.double().abs().sum().item() for each in tensors)


@pytest.mark.parametrize("name", ["model", "exported"])
def test_a_resolver_predicts_what_it_did(v1, released_models, name):
    """The exported one gets its last two texts right only through its finder."""
    model = load_resolver(released_models / name, CPU)
    for case in json.loads((v1 / "predicted.json").read_bytes())[name]:
        text, word = case["text"], re.compile(r"\w+|\S")
        sentences = map(word.findall, re.findall(r"[^.]+\.", text))
        places = [found.span() for found in word.finditer(text)]
        assert [
            [(places[start][0], places[end - 1][1]) for start, end in cluster]
            for cluster in clusters(model, list(sentences), case["pronouns"])
        ] == [[(each["start"], each["end"]) for each in own] for own in case["clusters"]], text


def test_so_does_one_that_used_the_retired_keys(v2, released_models):
    """Some of these clusters change without its word classes, shared names or quotations."""
    model = load_resolver(released_models / "retired", CPU)
    for case in json.loads((v2 / "predicted.json").read_bytes()):
        assert clusters(model, [each.split() for each in case["sentences"]]) == case["clusters"]


@pytest.mark.parametrize("name", ["model", "exported", "retired"])
def test_it_resolves_plain_text(released_models, name):
    resolver = Resolver.load(released_models / name)
    assert resolver.language == "nl"
    [jan] = resolver.resolve("Jan komt thuis. Hij zoekt zijn fiets.").people
    assert [each.text for each in jan.mentions] == ["Jan", "Hij", "zijn"]


@pytest.mark.parametrize(
    ("parent", "method", "trained_on"),
    [("model", "delex", "delex"), ("exported", "cda", "hen+die"), ("retired", "any", "any")],
)
def test_training_goes_on_from_it(released_models, workplace, parent, method, trained_on):
    shutil.copy("stories.inline", "more.inline")
    Path("short.yaml").write_text("any_pronoun: {finder_epochs: 1}")
    flags = f"--method {method} --config short.yaml --epochs 1 -o child".split()
    assert main(["train", "more.inline", "--from", str(released_models / parent), *flags]) == 0
    card = Card.read(Path("child"))
    assert (card.continual, card.trained_on, len(card.epochs)) == (True, trained_on, 1)
    assert card.corpora == ("stories.inline", "more.inline")
    assert card.model == Card.read(released_models / parent).model


def test_a_calibration_keeps_its_thresholds(v2):
    """Its weights were for features that are gone, so the network's own chance serves."""
    calibration = Calibration.read(v2)
    assert (calibration.weights["linked"], "direct" in calibration.weights) == (1, False)
    assert (calibration.change_from, calibration.report_from) == (0.77, 0.3)


@pytest.mark.parametrize(
    ("name", "trained_on", "encoder"),
    [
        ("model", "regular", "encoder"),
        ("exported", "any", "exported/encoder"),
        ("retired", "any", "retired/encoder"),
    ],
)
def test_a_card_keeps_its_history(released_models, name, trained_on, encoder):
    card = Card.read(released_models / name)
    assert (card.diens_version, card.task, card.trained_on) == ("0.1.0", "coreference", trained_on)
    assert (card.corpora, card.train_documents) == (("stories.inline",), 8)
    assert (len(card.epochs), card.best_epoch) == (80, 80)
    assert (card.model.hidden_size, card.training.learning_rate) == (16, 0.005)
    assert Path(card.encoder.name).samefile(released_models / encoder)


@pytest.mark.parametrize("export", [False, True])
def test_an_arabic_rewriter_writes_what_it_did(released_models, tmp_path, export):
    folder = released_models / "arabic"
    if export:
        assert main(["export", str(folder), "-o", str(tmp_path)]) == 0
    rewriter = Rewriter.load(tmp_path if export else folder)
    for speaker, happy in {"m": "سعيد", "f": "سعيدة"}.items():
        for listener, tired in {"m": "متعب", "f": "متعبة"}.items():
            found = rewriter.rewrite("أنا سعيد وأنت متعبة.", speaker=speaker, listener=listener)
            assert found == f"أنا {happy} وأنت {tired}."


def test_a_checkpoint_opens_whole(workplace):
    checkpoint = Checkpoint.read(Path("checkpoint.safetensors"))
    card, states = checkpoint.card, checkpoint.optimizer.values()
    assert (card.seed, card.best_epoch) == (7, 2)
    assert [round(epoch.dev_lea_f1, 2) for epoch in card.epochs] == [9.09, 75.58, 71.94]
    assert checkpoint.weights.keys() == checkpoint.best_weights.keys()
    assert size(checkpoint.weights.values()) == pytest.approx(8199.712512)
    assert size(checkpoint.best_weights.values()) == pytest.approx(8075.842768)
    assert sorted(checkpoint.optimizer) == list(range(46))
    assert {state["step"].item() for state in states} == {3 * 8}  # epochs and documents
    assert size(state["exp_avg"] for state in states) == pytest.approx(3.606416)


@pytest.mark.parametrize("release", ["v2"])
def test_so_does_one_with_a_checksum_and_the_retired_keys(workplace):
    checkpoint = Checkpoint.read(Path("checkpoint.safetensors"))
    card, states = checkpoint.card, checkpoint.optimizer.values()
    assert (card.seed, card.best_epoch, checkpoint.best_weights) == (7, 3, {})
    assert [round(epoch.loss, 2) for epoch in card.epochs] == [7.02, 4.18, 2.34]
    assert size(checkpoint.weights.values()) == pytest.approx(9133.928844)
    assert (len(states), {state["step"].item() for state in states}) == (55, {3 * 8})
    assert size(state["exp_avg"] for state in states) == pytest.approx(7.294790)
    assert list(checkpoint.random) == ["cpu"]
