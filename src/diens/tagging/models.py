"""Load a pack's spaCy model, and say what to do when one is missing."""

import shlex
import sys
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from diens.errors import InputError
from diens.lang import Named, load_language

if TYPE_CHECKING:
    from spacy.language import Language

MODEL_VERSION = "3.8.0"
REQUIREMENTS = ("spacy>=3.8.13,<3.9", "py-rattler>=0.30,<1")  # the extra `tagger`

_UNUSED = ["morphologizer", "senter", "lemmatizer", "attribute_ruler"]


def is_installed(language: Named) -> bool:
    name = load_language(language).settings.tagger
    return bool(name) and all(map(find_spec, ("spacy", name)))


def install_command() -> str:
    pip = shlex.join([sys.executable, "-m", "pip", "install", *REQUIREMENTS])
    return f"{pip} && {shlex.quote(sys.executable)} -m diens.tagging"


@cache
def load(name: str) -> "Language":
    import spacy  # optional, and slow to import

    model = spacy.load(name, exclude=_UNUSED)
    if model.meta["version"] != MODEL_VERSION:
        raise InputError(
            f"{name} has version {model.meta['version']}, and would tag otherwise than "
            f"{MODEL_VERSION}; uninstall it, then run: {install_command()}"
        )
    return model
