from collections import Counter

import pytest
import torch
from safetensors.torch import load_file
from tiny import sample

from diens.cli import main
from diens.core.files import RESOURCES
from diens.errors import InputError
from diens.formats import read_corpus
from diens.model.any_pronoun import load_resolver
from diens.model.card import Card
from diens.rewrite import mark_pronouns, rewrite
from diens.settings import AnyPronounSettings
from diens.training.any_pronoun import AnyPronounTrainer
from diens.training.loop import accelerator_for

CPU = torch.device("cpu")
MARKED = [mark_pronouns(document) for document in sample(4)]


@pytest.mark.parametrize("fresh", [True, False])
def test_each_epoch_has_its_own_draw(fit, fresh):
    folder = fit(
        "model", MARKED, any_pronoun=AnyPronounSettings(fresh_draw=fresh, finder_epochs=0), epochs=1
    )
    model = load_resolver(folder, CPU)
    trainer = AnyPronounTrainer(model, MARKED, accelerator_for(model.card.training, CPU))
    first, again, second = (
        [inputs.subwords.tolist() for inputs, _ in trainer.examples_of(n)] for n in (1, 1, 2)
    )
    assert first == again
    assert (first != second) == fresh


def test_resuming_gives_the_same_draws_and_weights(fit, monkeypatch):
    settings = {"any_pronoun": AnyPronounSettings(finder_epochs=2)}
    unbroken = fit("unbroken", MARKED, **settings)
    train_epoch = AnyPronounTrainer.train_epoch

    def interrupted(trainer, number):
        if number == 3:
            raise KeyboardInterrupt
        return train_epoch(trainer, number)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(AnyPronounTrainer, "train_epoch", interrupted)
        fit("resumed", MARKED, **settings)
    resumed = fit("resumed", MARKED, **settings)
    weights = (load_file(each / "model.safetensors") for each in (unbroken, resumed))
    torch.testing.assert_close(*weights, rtol=0, atol=0)


def test_from_the_command_line(fitted_model, tmp_path):
    corpus, model = RESOURCES / "sample/news.inline", tmp_path / "any"
    config = tmp_path / "short.yaml"
    config.write_text("any_pronoun: {finder_epochs: 1}")
    dev = fitted_model.parent / "story.inline"
    flags = ["--method=any", "--from", fitted_model, "--epochs=1", "--dev", dev, "--config", config]
    assert main(list(map(str, ["train", corpus, "-o", model, *flags]))) == 0
    card = Card.read(model)
    assert (card.trained_on, card.any_pronoun) == ("any", AnyPronounSettings(finder_epochs=1))
    assert "the any-pronoun method" in (model / "README.md").read_text()
    assert main(["export", str(model), "-o", str(tmp_path / "whole")]) == 0
    assert load_resolver(tmp_path / "whole", CPU).finder
    (model / "finder.safetensors").unlink()
    with pytest.raises(InputError, match=r"finder\.safetensors: cannot read"):
        load_resolver(model, CPU)


def test_the_finder_finds_real_neopronouns_in_texts_that_it_never_read(fit):
    documents = [mark_pronouns(each) for each in read_corpus(RESOURCES / "sample")]
    settings = AnyPronounSettings(finder_epochs=8)
    folder = fit("model", documents[::2], any_pronoun=settings, epochs=1)
    model = load_resolver(folder, CPU)
    counts = Counter()
    for source in documents[1::2]:
        document = rewrite(source, "unseen").document
        found = model.new_pronouns(document.words, model.language_of(document))
        counts.update((bool(token.role), at in found) for at, token in enumerate(document.tokens))
    assert counts[True, True] > 2 * counts[True, False]
    assert counts[False, True] < 0.03 * counts[False, False]
