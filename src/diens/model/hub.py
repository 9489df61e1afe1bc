"""Find a model by its name, and make one that carries its encoder."""

import re
import shutil
from pathlib import Path

from diens.core.files import RESOURCES, atomic, refuse_existing
from diens.errors import InputError
from diens.lang import Language, Named, bundled_languages, load_language
from diens.model.card import (
    CALIBRATION,
    CARD,
    DESCRIPTION,
    FINDER,
    INFLECTION,
    PACKS,
    WEIGHTS,
    WORD_HEAD,
    Card,
    Task,
)
from diens.model.source import EncoderSource, encoder_files, not_on_the_hub

ENCODER = "encoder"
_PARTS = (WEIGHTS, FINDER, WORD_HEAD, CALIBRATION, INFLECTION)
_FILES = [CARD, DESCRIPTION, *_PARTS, f"{ENCODER}/*", f"{PACKS}/*"]
BUNDLED, LARGE = RESOURCES / "resolver", RESOURCES / "resolver-large"
_HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")


def bundled_language(model: str | Path) -> str | None:
    """Its language, if `model` names a size of the bundled resolver, and no folder."""
    code = str(model).removesuffix("-large")
    is_code = code in bundled_languages() and not Path(model).is_dir()
    return code if is_code and code in Card.read(BUNDLED).languages else None


def model_language(model: str | Path, folder: Path, named: Named | None = None) -> Language:
    """The one that is named; else the one by which the model was named; else its first."""
    packs = Card.read(folder).packs
    wanted = named or bundled_language(model) or next(iter(packs))
    code = str(wanted) if wanted in packs else load_language(wanted).code
    if code not in packs or bundled_language(model) not in (None, code):
        raise InputError(f"the model '{model}' is not for the language '{code}'")
    return packs[code]


def model_folder(model: str | Path, task: Task | None = "coreference") -> Path:
    """The folder that `model` names; else the bundled resolver, or the download of that Hub id."""
    folder = Path(model).expanduser()
    if code := bundled_language(model):
        folder = BUNDLED if code == str(model) else LARGE
    # `results/typo` is a mistake in a path, and must not fetch a stranger's model.
    if not folder.exists() and _HUB_ID.fullmatch(str(model)) and not folder.parent.exists():
        folder = _download(str(model))
    card = Card.read(folder)
    card.require(task or card.task, folder)
    return folder


def export(folder: Path, output: Path, description: str, first: str | None = None) -> None:
    """`first` is the language in which the copy reads a text, unless it is told another."""
    refuse_existing(output)
    card = Card.read(folder)
    encoder = card.encoder.folder()
    if not (folder / WEIGHTS).exists():
        raise InputError(f"not a whole model: {WEIGHTS} is missing", folder)
    card.verify(folder)
    with atomic(output.resolve(), durable=True) as temporary:
        (temporary / ENCODER).mkdir(parents=True)
        for file in encoder_files(encoder):
            shutil.copyfile(file, temporary / ENCODER / file.name)
        (temporary / DESCRIPTION).write_text(description, "utf-8")
        for name in _PARTS:
            if (folder / name).exists():
                shutil.copyfile(folder / name, temporary / name)
        own = EncoderSource.find(str(temporary / ENCODER)).model_copy(update={"name": ENCODER})
        languages = tuple(sorted(card.languages, key=lambda each: each != first))
        card.model_copy(update={"encoder": own, "languages": languages}).write(temporary)


def _download(name: str) -> Path:
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(name, allow_patterns=_FILES))
    except Exception as error:  # the client's errors share no base class
        raise not_on_the_hub("model", name, error) from error
