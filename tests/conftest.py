import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def public_data():
    """The folder of public corpora that DIENS_DATA names."""
    folder = os.environ.get("DIENS_DATA")
    if not folder:
        pytest.skip("needs the public corpora: set DIENS_DATA (see docs/development.md)")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    from tiny import make_encoder

    return make_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture
def typed(tmp_path):
    """Make a document of sentences in the inline format."""

    def read(*sentences):
        from diens.formats import read_corpus

        path = tmp_path / "typed.inline"
        path.write_text("\n".join(["# document: typed", *sentences]), "utf-8")
        return read_corpus(path)[0]

    return read
