import json
import shutil
from dataclasses import replace

import pytest
import torch
from safetensors.torch import load_file
from tiny import DOCUMENTS, sample

from diens.core.clusters import drop_singletons
from diens.errors import InputError
from diens.metrics import score
from diens.model.card import Card
from diens.model.trained import Model
from diens.settings import DEFAULT_ENCODER
from diens.training.schedule import rate_factor
from diens.training.trainers import ResolverTrainer

CPU = torch.device("cpu")


def lea_f1(folder, documents):
    model = Model.load(folder, CPU)
    return score(
        documents, [replace(d, clusters=model.predict(d).clusters) for d in documents]
    ).lea.f1


@pytest.mark.parametrize(
    "model", [{}, {"keep_words": 1, "surface_features": False}], ids=["fast", "plain"]
)
def test_it_fits_a_few_documents(fit, model):
    rates = {"learning_rate": 5e-3, "encoder_learning_rate": 5e-3, "train_embeddings": True}
    folder = fit("model", model=model | {"dropout": 0}, epochs=70, **rates)
    assert lea_f1(folder, DOCUMENTS) > 95


def test_the_real_encoder_learns_what_carries_over_to_other_texts(fit):
    documents = [drop_singletons(document) for document in sample(30)]
    folder = fit("model", documents[:24], encoder=DEFAULT_ENCODER, epochs=3, frozen_layers=8)
    assert len(Card.read(folder).encoder.revision) == 40
    assert lea_f1(folder, documents[24:]) > 25
    assert (folder / "model.safetensors").stat().st_size < 50e6  # the encoder is 470 MB


def test_the_best_epoch_on_dev_is_saved(fit, monkeypatch):
    scores, weights = iter([10.0, 30.0, 20.0]), []

    def scripted(trainer, dev):
        weights.append(trainer.model.weights())
        return next(scores)

    monkeypatch.setattr(ResolverTrainer, "dev_score", scripted)
    folder = fit("model", dev=DOCUMENTS)
    assert Card.read(folder).best_epoch == 2
    torch.testing.assert_close(load_file(folder / "model.safetensors"), weights[1], rtol=0, atol=0)


def test_the_dev_score_is_the_saved_models_lea(fit):
    folder = fit("model", dev=DOCUMENTS, epochs=12, learning_rate=5e-3)
    assert (
        0 < max(epoch.dev_lea_f1 for epoch in Card.read(folder).epochs) == lea_f1(folder, DOCUMENTS)
    )


@pytest.mark.parametrize("dev", [(), DOCUMENTS], ids=["last epoch", "best epoch"])
def test_an_interrupted_run_resumes_to_the_same_weights(fit, tmp_path, monkeypatch, dev):
    unbroken = fit("unbroken", dev=dev)
    train_epoch, trained = ResolverTrainer.train_epoch, []

    def interrupted_once(trainer, number):
        trained.append(number)
        if trained == [1, 2, 3]:
            raise KeyboardInterrupt
        return train_epoch(trainer, number)

    monkeypatch.setattr(ResolverTrainer, "train_epoch", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        fit("resumed", dev=dev)
    assert not (tmp_path / "resumed").exists()
    fit("other data", DOCUMENTS[:2], dev=dev)
    resumed = fit("resumed", dev=dev)
    assert trained == [1, 2, 3, 1, 2, 3, 3]
    assert (resumed / "model.safetensors").read_bytes() == (
        unbroken / "model.safetensors"
    ).read_bytes()
    assert not (tmp_path / "resume").exists()


def test_a_resumed_schedule_goes_on_from_the_parents_best_epoch(fit, monkeypatch):
    """After 3 epochs of 3 steps, and with 2 more, there are 15 steps, of which 6 are left."""
    parent, rates = fit("parent"), []
    set_rates = ResolverTrainer._set_rates

    def noted(trainer, *step):
        set_rates(trainer, *step)
        rates.append(trainer.optimizer.param_groups[0]["lr"] / trainer.settings.learning_rate)

    monkeypatch.setattr(ResolverTrainer, "_set_rates", noted)
    settings = {"continual_epochs": 2, "continual_rate_factor": 1, "continual_schedule": "resumed"}
    fit("whole", parent=parent, **settings)
    fit("subset", DOCUMENTS[:1], parent=parent, **settings)
    assert rates == pytest.approx([left / 15 for left in (6, 5, 4, 3, 2, 1, 6, 5)])


def test_continual_training_starts_from_its_parent_and_keeps_all_that_it_learnt(fit):
    parent = fit("parent", train_embeddings=True)
    rates = {"learning_rate": 1e-9, "encoder_learning_rate": 1e-9}
    child = fit("child", parent=parent, continual_epochs=1, frozen_layers=1, **rates)
    assert len(Card.read(child).epochs) == 1
    torch.testing.assert_close(*(load_file(each / "model.safetensors") for each in (parent, child)))


def test_bf16_and_a_document_without_mentions(fit):
    folder = fit(
        "model", [*DOCUMENTS, replace(DOCUMENTS[0], clusters=())], DOCUMENTS, precision="bf16"
    )
    first, *_, last = Card.read(folder).epochs
    assert last.loss < first.loss


def test_a_loss_that_is_not_finite_stops_training(fit, monkeypatch):
    monkeypatch.setattr("diens.model.network.PAIR_LOSS_WEIGHT", torch.nan)
    with pytest.raises(InputError, match="not finite"):
        fit("model")


def test_a_model_that_cannot_be_trusted_is_refused(fit, tiny_encoder, tmp_path):
    encoder = shutil.copytree(tiny_encoder, tmp_path / "encoder")
    folder = fit("model", encoder=encoder, epochs=1)
    weights, card = folder / "model.safetensors", folder / "model.json"
    weights.write_bytes(weights.read_bytes()[:-10])
    with pytest.raises(InputError, match="damaged: its checksum"):
        Model.load(folder, CPU)
    card.write_text(json.dumps(json.loads(card.read_text()) | {"checksums": {}}))
    with pytest.raises(InputError, match="cannot load the weights"):
        Model.load(folder, CPU)
    (encoder / "config.json").write_text("{}")
    with pytest.raises(InputError, match="encoder has changed"):
        Model.load(folder, CPU)
    card.write_text(json.dumps({"format_version": 99}))
    with pytest.raises(InputError, match="newer diens"):
        Model.load(folder, CPU)


def test_the_rate_rises_and_decays_linearly():
    assert [rate_factor(step, 4, 0) for step in range(4)] == [1, 0.75, 0.5, 0.25]
    assert [rate_factor(step, 5, 0.2) for step in range(5)] == [0.5, 1, 0.75, 0.5, 0.25]
