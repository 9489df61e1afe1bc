import os
from pathlib import Path

import pytest

SLOWEST = ("test_workflow", "test_slurm", "test_installed", "test_training", "test_processes")


def pytest_collection_modifyitems(items):
    """The slow files first, so that parallel workers finish together."""
    items.sort(key=lambda item: item.path.stem not in SLOWEST)
    items.sort(key=lambda item: item.path.stem != SLOWEST[0])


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


@pytest.fixture(scope="session")
def fitted_model(tiny_encoder, tmp_path_factory):
    """From `diens train`; it knows two short texts by heart."""
    from diens.cli import main

    folder = tmp_path_factory.mktemp("fitted")
    (folder / "story.inline").write_text(
        """# document: story
        [[Sam/per]s en Kim/per]p kwamen .
        [Ze/pl]p lachten 🎉 in het café .
        [Sam/per]s zocht [diens/poss]s jas
        # document: other
        [Jan/per]j komt .
        [Hij/subj]j zoekt [zijn/poss]j fiets/n .
        """,
        "utf-8",
    )
    (folder / "fit.yaml").write_text(
        "model: {hidden_size: 64, dropout: 0, speaker_and_genre: false}\n"
        "training: {epochs: 40, learning_rate: 5e-3, encoder_learning_rate: 5e-3, precision: fp32}"
    )
    corpus, model = folder / "story.inline", folder / "model"
    flags = ["--dev", corpus, "--config", folder / "fit.yaml", "--encoder", tiny_encoder]
    assert main(list(map(str, ["train", corpus, "-o", model, *flags]))) == 0
    return model
