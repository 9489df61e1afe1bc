"""Where an encoder's files are, and which revision they are. Free of torch."""

import logging
from pathlib import Path

from diens.core.files import checksum
from diens.errors import InputError
from diens.settings import Section

logger = logging.getLogger(__name__)

_SETTINGS_AND_VOCABULARY = ["*.json", "*.model", "*.txt", "*.codes"]
_WEIGHTS = ["*.safetensors", "pytorch_model*.bin"]  # in order of preference


class EncoderSource(Section):
    """A Hub id with its commit, or a folder with a checksum of its files."""

    name: str
    revision: str

    @property
    def is_folder(self) -> bool:
        return self.revision.startswith("sha256:")

    @classmethod
    def find(cls, name: str, revision: str | None = None) -> "EncoderSource":
        """Pin an encoder as it is now, downloading it if need be."""
        if Path(name).is_dir():
            return cls(name=str(Path(name).resolve()), revision=_checksum(Path(name)))
        return cls(name=name, revision=_download(name, revision, offline=False).name)

    @classmethod
    def read(cls, path: Path) -> "EncoderSource":
        return cls.model_validate_json(path.read_bytes())

    def folder(self) -> Path:
        """The pinned files. The Hub is asked only when the cache lacks them."""
        if not self.is_folder:
            try:
                return _download(self.name, self.revision, offline=True)
            except InputError:
                return self._fetched()
        if _checksum(Path(self.name)) != self.revision:
            raise InputError("the encoder has changed since the model was made from it", self.name)
        return Path(self.name)

    def _fetched(self) -> Path:
        logger.warning("downloading the encoder %s, which is needed only once", self.name)
        try:
            return _download(self.name, self.revision, offline=False)
        except InputError as error:
            raise InputError(
                f"{error.cause}\nThe model needs it. Connect once, or run `diens export` on a "
                "machine that can, and use the folder that it writes"
            ) from error


def encoder_files(folder: Path) -> list[Path]:
    return sorted(
        path for kind in _SETTINGS_AND_VOCABULARY + _WEIGHTS for path in folder.glob(kind)
    )


def architecture_file(name: str, revision: str | None) -> Path:
    """An encoder's `config.json`, without downloading its weights."""
    from huggingface_hub import hf_hub_download

    if Path(name).is_dir():
        return Path(name) / "config.json"
    try:
        return Path(hf_hub_download(name, "config.json", revision=revision))
    except Exception as error:
        raise not_on_the_hub("encoder", name, error) from error


def not_on_the_hub(kind: str, name: str, error: Exception) -> InputError:
    reason = str(error).strip().partition("\n")[0]
    return InputError(
        f"{kind} '{name}' is no folder, and the Hugging Face Hub did not give it: {reason}"
    )


def _checksum(folder: Path) -> str:
    if not (folder / "config.json").is_file():
        raise InputError("no Hugging Face encoder here: config.json is missing", folder)
    return f"sha256:{checksum(encoder_files(folder))}"


def _download(name: str, revision: str | None, *, offline: bool) -> Path:
    from huggingface_hub import snapshot_download

    for weights in _WEIGHTS:
        try:
            folder = snapshot_download(
                name,
                revision=revision,
                allow_patterns=[*_SETTINGS_AND_VOCABULARY, weights],
                ignore_patterns=["*/*"],
                local_files_only=offline,
            )
        except Exception as error:  # the client's errors share no base class
            raise not_on_the_hub("encoder", name, error) from error
        if any(Path(folder).glob(weights)):
            return Path(folder)
    raise InputError(f"encoder '{name}' has no PyTorch weights")
