"""The step that makes a trained model ready for users."""

from pathlib import Path

from diens.core.files import atomic
from diens.errors import InputError
from diens.evaluation.calibrating import calibrated
from diens.evaluation.editing import cases
from diens.evaluation.texts import as_text
from diens.formats import read_corpus
from diens.model.calibration import Calibration
from diens.model.card import WEIGHTS, Card
from diens.resolver.resolver import Resolver


def calibrate(model: Path, dev: list[Path], folder: Path) -> None:
    """The copy is in 16 bits, which halves it, and all is fitted to that copy."""
    from safetensors.torch import load_file, save_file

    card, corpora = Card.read(model), list(map(read_corpus, dev))
    card.verify(model)
    with atomic(folder, durable=True) as copy:
        copy.mkdir()
        for name in card.checksums:
            weights = load_file(model / name)
            save_file({key: tensor.half() for key, tensor in weights.items()}, copy / name)
        card.write(copy)
        start = Calibration(fitted_to=Card.read(copy).checksums[WEIGHTS])
        if card.any_pronoun and card.any_pronoun.dictionary:
            import torch

            from diens.model.any_pronoun import AnyPronounModel
            from diens.training.marks import fitted_marks

            finding = AnyPronounModel.load(copy, torch.device("cpu"), trains=False)
            start = start.model_copy(update={"marks": fitted_marks(finding, corpora)})
        start.write(copy)
        found = []
        for code, pack in card.packs.items():
            own = [as_text(d, pack) for each in corpora for d in each if d.language == code]
            found += list(cases(Resolver.load(copy, language=pack), own, pack))
        if not found:
            raise InputError("no dev text has a named person with a pronoun to calibrate on")
        calibrated(start, found).write(copy)
