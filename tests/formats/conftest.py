import pytest

from diens.errors import InputError
from diens.formats import read_corpus, write_corpus


@pytest.fixture
def read(tmp_path):
    """Read text or bytes as a corpus file whose extension says nothing."""

    def read(content, name="corpus.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_corpus(path)

    return read


@pytest.fixture
def refusal(read):
    """The `line: cause` with which reading is refused."""

    def refusal(content, name="corpus.txt"):
        with pytest.raises(InputError) as raised:
            read(content, name)
        assert raised.value.path.name == name
        return f"{raised.value.line}: {raised.value.cause}"

    return refusal


@pytest.fixture
def written(tmp_path):
    def written(documents, extension):
        path = tmp_path / f"written{extension}"
        write_corpus(documents, path)
        return path.read_bytes() if extension == ".parquet" else path.read_text("utf-8")

    return written
