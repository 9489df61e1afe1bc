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
