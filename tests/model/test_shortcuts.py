"""What makes the network fast or small must leave its arithmetic as it is."""

from uuid import uuid4

import pytest
import torch
from tiny import sample
from transformers import AutoConfig, AutoModel

from diens.model import antecedents, encoder, frozen, network
from diens.model.any_pronoun import load_resolver
from diens.model.dropout import Dropout
from diens.model.targets import Targets
from diens.model.unpadded import FAMILY, run_layers


@pytest.mark.parametrize("bf16", [False, True])
@pytest.mark.parametrize("kind", FAMILY)
def test_unpadded_windows_give_the_encoders_own_output(kind, bf16):
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 8}
    config = AutoConfig.for_model(
        kind, vocab_size=20, num_hidden_layers=2, initializer_range=0.3, **sizes
    )
    transformer = AutoModel.from_config(config).eval()
    attended = torch.arange(7) < torch.tensor([[3], [7], [5]])
    ids = torch.randint(2, 20, (3, 7)).masked_fill(~attended, config.pad_token_id)
    expected = transformer(ids, attention_mask=attended).last_hidden_state[attended]
    with torch.autocast("cpu", torch.bfloat16, bf16):
        embedded = transformer.embeddings(input_ids=ids)[attended]
        found = run_layers(transformer.encoder.layer, embedded, [3, 7, 5])
    torch.testing.assert_close(found.float(), expected, atol=0.1 if bf16 else 1e-5, rtol=0)


def gradients(model, document):
    torch.manual_seed(1)
    model.network.zero_grad()
    inputs = model.inputs(document)
    model.network(inputs, Targets.of(document, inputs, model.language_of(document))).backward()
    parameters = model.network.named_parameters()
    return {name: each.grad for name, each in parameters if each.grad is not None}


def test_an_encoder_of_another_family_runs_through_its_own_code(untrained, monkeypatch):
    model, document = untrained(window=32), sample(1)[0]
    unpadded = gradients(model, document)
    monkeypatch.setattr("diens.model.unpadded.FAMILY", ())
    torch.testing.assert_close(gradients(model, document), unpadded, atol=1e-4, rtol=1e-3)


def test_small_recomputed_blocks_give_the_gradients_of_one_block(untrained, monkeypatch):
    model, document = untrained(window=32), sample(1)[0]
    whole = gradients(model, document)
    monkeypatch.setattr(encoder, "SUBWORDS_AT_ONCE", 64)
    monkeypatch.setattr(antecedents, "BLOCK", 3)
    monkeypatch.setattr(network, "HEADS_AT_ONCE", 1)
    torch.testing.assert_close(gradients(model, document), whole, atol=1e-4, rtol=1e-3)


def test_a_recomputed_block_draws_the_same_dropout(untrained, monkeypatch):
    model, document = untrained(window=32, encoder_dropout=0.2), sample(1)[0]
    model.network.train()
    monkeypatch.setattr(encoder, "SUBWORDS_AT_ONCE", 64)
    monkeypatch.setattr(antecedents, "BLOCK", 3)
    recomputed = gradients(model, document)
    monkeypatch.setattr("diens.model.blocks.checkpoint", lambda compute, block, **_: compute(block))
    torch.testing.assert_close(recomputed, gradients(model, document))


@pytest.mark.parametrize(
    ("dropout", "embeddings", "runs"), [(0, True, 2), (0.1, True, 3), (0, False, 3)]
)
def test_frozen_layers_run_once_where_their_output_cannot_change(
    untrained, dropout, embeddings, runs
):
    first, second = sample(2)
    model = untrained(encoder_dropout=dropout)
    expected = gradients(model, first)
    model.network.encoder.freeze(embeddings=embeddings, layers=1)
    calls = []
    lowest = model.network.encoder.transformer.encoder.layer[0]
    lowest.output.register_forward_hook(lambda *_: calls.append(1))
    *_, found = (gradients(model, document) for document in (first, second, first))
    assert len(calls) == runs
    torch.testing.assert_close(found, {name: expected[name] for name in found})


def test_dropout_drops_its_share_and_keeps_the_mean():
    torch.manual_seed(0)
    dropped = Dropout(0.3)(torch.ones(100_001, 4))
    assert (dropped == 0).float().mean(dim=0).tolist() == pytest.approx([0.3] * 4, abs=0.01)
    assert dropped.unique().tolist() == pytest.approx([0, 1 / 0.7], rel=1e-4)
    assert Dropout(0.3).eval()(torch.ones(9)).sum() == 9


@pytest.mark.parametrize(
    ("trained", "layers"),
    [
        (["encoder.layer.10.output.dense.weight", "encoder.layer.4.output.dense.lora_A.weight"], 4),
        (["encoder.layer.4.output.dense.weight", "embeddings.LayerNorm.weight"], 0),
        (["transformer.layer.3.ffn.lin1.weight"], 0),
    ],
)
def test_only_layers_below_all_that_was_trained_are_shared(trained, layers):
    names = [f"encoder.transformer.{name}" for name in trained]
    assert frozen.pretrained_layers([*names, "pruner.0.weight"]) == layers


@pytest.fixture
def sharing(untrained, tmp_path):
    """Loads a model as a study does. Gives its evidence on a text, and its lowest layer's runs."""

    def read(seed, frozen_layers=1, shares=True):
        model, folder = untrained(), tmp_path / uuid4().hex
        model.encoder.freeze(embeddings=True, layers=frozen_layers)
        torch.manual_seed(seed)
        for each in model.encoder.transformer.encoder.layer[frozen_layers:].parameters():
            each.data += torch.randn_like(each) / 10
        model.save(folder)
        loaded, calls = load_resolver(folder, torch.device("cpu")), []
        if shares:
            loaded.share_frozen_layers(tmp_path / "frozen")
        lowest = loaded.encoder.transformer.encoder.layer[0]
        lowest.output.register_forward_hook(lambda *_: calls.append(1))
        [evidence] = loaded.evidence(sample(1))
        return [head.score for head in evidence.heads.values()], len(calls)

    return read


def test_a_second_model_reads_the_frozen_layers_output_and_predicts_as_without_it(sharing):
    (first, _), (second, runs) = sharing(1), sharing(2)
    assert (second, runs) == (sharing(2, shares=False)[0], 0)
    assert first != second
    assert sharing(3, frozen_layers=0) == sharing(3, frozen_layers=0, shares=False)


def test_a_damaged_or_full_store_changes_no_prediction(sharing, tmp_path, monkeypatch):
    expected = sharing(1)
    [stored] = (tmp_path / "frozen").iterdir()
    stored.write_bytes(stored.read_bytes()[:-8])
    assert sharing(1) == expected
    stored.unlink()
    monkeypatch.setattr(frozen, "DISK_BYTES", 100)
    assert sharing(1) == expected
    assert not stored.exists()
