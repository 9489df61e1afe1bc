import logging
import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import pytest

SLOWEST = ("test_workflow", "test_slurm", "test_installed", "test_training", "test_processes")


def pytest_addoption(parser):
    parser.addoption("--cold", action="store_true", help="every process imports its own libraries")


def pytest_collection_modifyitems(items):
    """The slow files first, so that parallel workers finish together."""
    items.sort(key=lambda item: item.path.stem not in SLOWEST)
    items.sort(key=lambda item: item.path.stem != SLOWEST[0])


@pytest.fixture(scope="session", autouse=True)
def warm_processes(request):
    """See warm/server.py. A fork is not safe on macOS, nor once torch has looked for a GPU."""
    if request.config.getoption("--cold") or sys.platform != "linux" or shutil.which("nvidia-smi"):
        yield
        return
    warm = Path(__file__).with_name("warm")
    with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(f"{folder}/socket")
            listener.listen()
            command = [sys.executable, warm / "server.py", str(listener.fileno())]
            # With a file for its stdout, a fork would try to seek in the pipe that it gets.
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
            server = subprocess.Popen(command, pass_fds=[listener.fileno()], **pipes)
        patch.setenv("DIENS_WARM", f"{folder}/socket")
        patch.setenv("PYTHONPATH", str(warm), prepend=os.pathsep)
        with server:
            yield


@pytest.fixture(autouse=True)
def as_if_first():
    """Undo what commands and models set for their whole process, so no test can lean on it."""
    logging.getLogger("diens").setLevel(logging.NOTSET)
    if transformers_logging := sys.modules.get("transformers.utils.logging"):
        transformers_logging.enable_progress_bar()  # the Hub's too
    with mock.patch.dict(os.environ):
        yield


@pytest.fixture(scope="session", autouse=True)
def state_folder(tmp_path_factory):
    """Commands record there what they wrote."""
    os.environ["XDG_STATE_HOME"] = str(tmp_path_factory.mktemp("state"))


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
