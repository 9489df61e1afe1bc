"""Adapters, the further losses, and training on several corpora."""

import math
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file
from studies import TOP, Study, jobs, snakemake
from tiny import DOCUMENTS

import diens
from diens.core.clusters import PAIRED
from diens.core.files import RESOURCES
from diens.corpus.public import public_corpora
from diens.document import Document, Span, Token, names_a_person
from diens.errors import InputError
from diens.formats import read_corpus
from diens.lang import load_language
from diens.model.antecedents import Antecedents
from diens.model.any_pronoun import load_resolver
from diens.model.card import Card
from diens.model.network import number_loss, person_loss
from diens.model.targets import Targets
from diens.model.trained import Model
from diens.rewrite.renaming import renamed
from diens.study.steps.corpora import import_mixed
from diens.training.mixing import of_epoch

CPU = torch.device("cpu")


def test_adapters_are_all_that_the_encoder_learns_and_merging_changes_nothing(fit):
    settings = {"adapter_rank": 2, "frozen_layers": 1, "encoder_learning_rate": 0.01}
    folder = fit("model", model={"standardise": True}, **settings)
    weights = {
        k: v for k, v in load_file(folder / "model.safetensors").items() if "transformer" in k
    }
    assert len(weights) == 2 * 6
    assert all(
        ".layer.1." in name and "lora_" in name and own.any() for name, own in weights.items()
    )
    apart, merged = Model.load(folder, CPU), load_resolver(folder, CPU)
    assert not any("lora_" in name for name in merged.network.state_dict())
    inputs = apart.inputs(DOCUMENTS[0])
    with torch.no_grad():
        assert torch.allclose(
            apart.encoder.eval()(inputs), merged.encoder.eval()(inputs), atol=1e-4
        )


def test_standardising_starts_from_the_encoders_own_output(fit):
    slow = {"learning_rate": 1e-9, "encoder_learning_rate": 1e-9, "epochs": 1}
    model = load_resolver(fit("model", model={"standardise": True}, **slow), CPU)
    with torch.no_grad():
        vectors = torch.cat(
            [model.encoder.eval().subwords(model.inputs(each)) for each in DOCUMENTS]
        )
        standard = model.encoder.standardiser(vectors)
    assert standard.mean(dim=0).abs().max() < 1e-4
    assert standard.std(dim=0).tolist() == pytest.approx([0.5] * 32, abs=1e-3)


def test_the_person_loss_gives_no_credit_for_another_pronoun():
    # Sam, Kim, his, he: the last has the three others as candidates.
    scores = torch.tensor([[math.log(2), math.log(3), 50.0]])
    targets = Targets(
        entity=torch.tensor([1, 2, 1, 1]),
        spans=torch.zeros(0, 3),
        has_role=torch.tensor([False, False, True, True]),
        is_pronoun=torch.tensor([False, False, True, True]),
        is_judged=torch.ones(4, dtype=torch.bool),
    )
    loss = person_loss(Antecedents(torch.tensor([[0, 1, 2]]), scores), targets, torch.tensor([3]))
    assert float(loss) == pytest.approx(-math.log(2 / (1 + 2 + 3)))


def test_the_number_loss_judges_only_pronouns():
    # Sam, singular they, plural they
    targets = Targets(
        entity=torch.tensor([1, 1, 0]),
        spans=torch.zeros(0, 3),
        has_role=torch.tensor([False, True, False]),
        is_pronoun=torch.tensor([False, True, True]),
        is_judged=torch.ones(3, dtype=torch.bool),
    )
    odds = torch.tensor([1000.0, 3, 1 / 4]).log()
    assert float(number_loss(odds, targets)) == pytest.approx(-math.log(3 / 4 * 4 / 5) / 2)
    assert number_loss(odds, replace(targets, is_pronoun=torch.zeros(3, dtype=torch.bool))) == 0


def test_pairs_say_nothing_of_the_words_that_they_leave_out(fit):
    model = Model.load(fit("model", epochs=1), CPU)
    words = ["Sam", "zag", "Kim", "en", "Sam", "dacht", "dat"]
    tokens = (*map(Token, words), Token("hij", features=PAIRED))
    document = Document("d", tokens, (8,), ((Span(0, 1), Span(7, 8)), (Span(2, 3),)))
    inputs, seen = model.inputs(document), []

    def keep(_module, _arguments, output):
        output.scores.retain_grad()
        seen.append(output)

    model.network.antecedents.register_forward_hook(keep)
    model.network(inputs, Targets.of(document, inputs, load_language("nl"))).backward()
    [(positions, scores)] = seen
    pushed = {
        (row, int(positions[row, column])): bool(scores.grad[row, column] < 0)
        for row, column in scores.grad.nonzero().tolist()
    }
    assert pushed == {(7, 0): True, (7, 2): False, (2, 0): False}


def test_entity_types_that_a_corpus_lacks_are_refused(tmp_path):
    source, corpus = RESOURCES / "nl/written/mail.inline", tmp_path / "mail.parquet"
    with pytest.raises(InputError, match=r"mix\.mail\.entities: .* no entity of the type person"):
        import_mixed(
            "mail", str(source), "train", 0, ["person"], None, None, [source], "nl", corpus
        )
    assert not corpus.exists()


def test_epochs_take_turns_through_each_corpus():
    names = [*(f"d{n}" for n in range(4)), *(f"a::d{n}" for n in range(10)), "b::d"]
    documents = [replace(DOCUMENTS[0], name=name) for name in names]
    epochs = [of_epoch(documents, {"a": [0.3, 0.5, 0.2], "b": [0]}, n, 0) for n in (1, 2, 3, 4)]
    assert list(map(len, epochs)) == [7, 9, 6, 6]
    counts = Counter(number for epoch in epochs[:3] for number in epoch)
    assert counts == dict.fromkeys(range(4), 3) | dict.fromkeys(range(4, 14), 1)


@pytest.mark.parametrize("seed", range(3))
def test_renaming_changes_only_names_and_keeps_people_apart(seed):
    documents = read_corpus(RESOURCES / "nl/written/mail.inline")
    changed = 0
    for old, new in zip(documents, renamed(documents, load_language("nl"), seed), strict=True):
        pairs = {
            (a.text, b.text)
            for a, b in zip(old.tokens, new.tokens, strict=True)
            if names_a_person(a)
        }
        assert len(pairs) == len(dict(pairs)) == len({after for _, after in pairs})
        assert all(a == b or names_a_person(a) for a, b in zip(old.tokens, new.tokens, strict=True))
        changed += old.words != new.words
    assert changed > 0.9 * len(documents)


def test_a_study_trains_one_model_on_two_languages(tmp_path, tiny_encoder):
    study = Study(tmp_path, tiny_encoder)
    english = {"source": str(RESOURCES / "en/sample"), "language": "en"}
    study.config["training"] |= {"epochs": 2, "best_epoch_by": "person_score"}
    study.config["any_pronoun"] = {"finder_epochs": 1}
    study.config["mix"] = {
        "stories": english | {"renamings": 1, "share": ["50%", 0]},
        "check": english | {"use": "dev"},
        "absent": {"source": "nowhere.jsonl", "optional": True},
    }
    target = "results/tiny/models/any-scratch-seed0"
    study.config["experiments"]["debiasing"] = {"methods": "any", "modes": "scratch"}
    output = study.run(target)
    assert "there is no nowhere.jsonl, so it is left out" in output
    assert output.count("on dev: main") == 2
    card = Card.read(tmp_path / target)
    assert (card.languages, card.corpora[-1]) == (("nl", "en"), "sample")
    assert card.epochs[0].dev_person_score is not None
    assert diens.Resolver.load(tmp_path / target).language == "nl"
    resolver = diens.Resolver.load(tmp_path / target, language="en")
    with pytest.raises(InputError, match="unknown pronoun set 'zem'"):
        resolver.resolve("Xe left.", pronouns="zem")


def test_the_bundled_config_trains_on_no_test_split(tmp_path, public_data):
    public = public_corpora()
    gum = Counter(public["gum"].split_of(Path(name).stem) for name in public["gum"].sha256)
    listed = (public_data / "gum/splits.md").read_text().partition("## train")[2].split()
    assert gum["train"] == sum(Path(name).stem in listed for name in public["gum"].sha256) == 117
    assert {public["gap"].split_of(f"test-{n}") for n in (1, 1900, 2000)} == {"test"}
    arguments = (
        "results/bundled/models/any-scratch-seed0",
        "--configfile",
        TOP / "configs/bundled.yaml",
    )
    planned = jobs(snakemake(tmp_path, "-n", *arguments, DIENS_DATA=str(public_data)))
    assert (planned["train"], planned["teach"], planned["import_mixed"]) == (1, 1, 8)
