"""Public corpora: from a folder, or else from a pinned address. Either way, checksummed."""

import hashlib
import json
import logging
import os
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from diens.core.files import RESOURCES, atomic, write_text
from diens.corpus.ntrex import with_text
from diens.errors import InputError

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 30


class UnavailableError(InputError):
    """A corpus is in no folder, and cannot be downloaded."""


@dataclass(frozen=True)
class PublicCorpus:
    name: str
    url: str = ""
    sha256: dict[str, str] = field(default_factory=dict)  # by file name
    bundled: str = ""  # its folder under resources/, if it comes with diens
    held_out: dict[str, list[str]] = field(default_factory=dict)  # patterns of names, by split
    test_files: list[str] = field(default_factory=list)  # patterns of those that an audit uses
    on_request: bool = False  # an audit uses it only if it is named
    labels: str = ""  # under resources/, for a corpus whose text comes from NTREX
    ntrex: dict[str, str] = field(default_factory=dict)  # its ids and its sentences, with checksums
    folder: str = ""  # another that may hold it
    language: str = ""
    title: str = ""
    credit: str = ""
    limit: str = ""  # of a model that was trained on it

    def split_of(self, document: str) -> str:
        patterns = ((split, each) for split, own in self.held_out.items() for each in own)
        return next((split for split, each in patterns if fnmatchcase(document, each)), "train")

    def files(self, folder: Path | None, downloads: Path) -> list[Path]:
        """Look in `folder`, then in `DIENS_DATA`, then in `downloads`; else download to there."""
        if self.bundled:
            return sorted((RESOURCES / self.bundled).iterdir())
        roots = [Path(root) for root in (folder, os.environ.get("DIENS_DATA")) if root]
        places = [place for root in roots for place in (root / self.name, root / self.folder, root)]
        for place in [*places, downloads]:
            if all((place / file).is_file() for file in self.sha256):
                break
        else:
            if self.labels:
                self._assemble(folder, downloads)
            else:
                self._download(downloads, instead=places[0] if places else None)
        for file in self.sha256:
            self._check(file, (place / file).read_bytes(), place / file)
        return [place / file for file in self.sha256]

    def _assemble(self, folder: Path | None, target: Path) -> None:
        parts = PublicCorpus("ntrex", self.url, self.ntrex).files(folder, target)
        [file] = self.sha256
        write_text(with_text(RESOURCES / self.labels, *parts), target / file)

    def _download(self, target: Path, instead: Path | None) -> None:
        logger.warning("downloading %s from %s", self.name, self.url)
        for file in self.sha256:
            try:
                with urlopen(self.url + file, timeout=TIMEOUT_SECONDS) as response:
                    content = response.read()
            except (OSError, HTTPException) as error:
                setting = "DIENS_DATA (or a study's corpus.folder)"
                place = instead or f"FOLDER/{self.name}, and set {setting} to FOLDER"
                raise UnavailableError(
                    f"{self.name} was found in no folder, and downloading it failed ({error}).\n"
                    f"Get these files from {self.url}\n  " + "\n  ".join(self.sha256) + "\n"
                    f"Put them in {place}"
                ) from error
            self._check(file, content, self.url + file)
            with atomic(target / file) as temporary:
                temporary.write_bytes(content)

    def _check(self, file: str, content: bytes, source: Path | str) -> None:
        if hashlib.sha256(content).hexdigest() != self.sha256[file]:
            raise InputError(
                f"its checksum is not that of {self.name}'s pinned version. "
                "To use another version, give its path in place of its name",
                source,
            )


def public_corpora() -> dict[str, PublicCorpus]:
    entries = json.loads((RESOURCES / "corpora.json").read_bytes())
    return {name: PublicCorpus(name, **each) for name, each in entries.items()}
