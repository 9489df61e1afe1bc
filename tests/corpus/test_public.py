import hashlib
from dataclasses import replace

import pytest

from diens.corpus.public import PublicCorpus, public_corpora
from diens.errors import InputError


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    monkeypatch.delenv("DIENS_DATA", raising=False)
    (tmp_path / "data/books").mkdir(parents=True)
    (tmp_path / "data/books/a.conll").write_bytes(b"text")
    url = (tmp_path / "data/books").as_uri() + "/"
    return PublicCorpus("books", url, {"a.conll": hashlib.sha256(b"text").hexdigest()})


def test_a_folder_goes_before_a_download(corpus, tmp_path, monkeypatch):
    expected = [tmp_path / "data/books/a.conll"]
    assert corpus.files(tmp_path / "data", tmp_path / "downloads") == expected
    monkeypatch.setenv("DIENS_DATA", str(tmp_path / "data"))
    assert corpus.files(None, tmp_path / "downloads") == expected
    assert not (tmp_path / "downloads").exists()


def test_it_is_downloaded_once(corpus, tmp_path):
    (file,) = corpus.files(None, tmp_path / "downloads")
    (tmp_path / "data/books/a.conll").unlink()
    assert corpus.files(None, tmp_path / "downloads") == [file]
    assert file.read_bytes() == b"text"


@pytest.mark.parametrize("folder", [None, "data"])
def test_other_content_is_refused(corpus, tmp_path, folder):
    (tmp_path / "data/books/a.conll").write_bytes(b"other")
    with pytest.raises(InputError, match=r"a\.conll: its checksum"):
        corpus.files(folder and tmp_path / folder, tmp_path / "downloads")
    assert not (tmp_path / "downloads").exists()


def test_the_error_says_where_to_put_which_files(corpus, tmp_path):
    with pytest.raises(InputError, match=r"(?s)  a\.conll\nPut them in .*mine/books"):
        replace(corpus, url=corpus.url + "gone/").files(tmp_path / "mine", tmp_path / "downloads")


def test_openboeks_checksums(public_data, tmp_path):
    assert len(public_corpora()["openboek"].files(public_data, tmp_path)) == 9
