"""Files as people save them, turned into plain text and its lines."""

import codecs
import gzip
import unicodedata
import zlib
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import chardet
import regex

from diens.errors import InputError
from diens.formats.checks import MAX_FILE_BYTES, MAX_LINE_CHARACTERS, MAX_MARKS

_GZIP_MAGIC = b"\x1f\x8b"
_CHUNK_BYTES = 2**20
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")

_CHUNK_CHARACTERS = 2**16
_MANY_MARKS = regex.compile(r"[\p{M}\xad]{9,}+")  # a word's soft hyphens get dropped


def read_text(path: str | Path) -> str:
    """The file's text, with `\\n` line ends and composed accents (NFC)."""
    return decode(read_bytes(Path(path)), Path(path))


def read_bytes(path: Path) -> bytes:
    """The file's content, decompressed if it is gzip."""
    content = bytearray()
    try:
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek().startswith(_GZIP_MAGIC) else file
            while chunk := stream.read(_CHUNK_BYTES):
                content += chunk
                if len(content) > MAX_FILE_BYTES:
                    raise InputError(f"holds more than {MAX_FILE_BYTES:,} bytes; split it", path)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"damaged gzip file: {error}", path) from error
    except OSError as error:
        raise InputError(f"cannot read: {error.strerror or error}", path) from error
    return bytes(content)


class Decoded(NamedTuple):
    text: str  # exactly as in the file, but for its byte-order mark
    encoding: str
    mark: bytes


def decoded(content: bytes, path: Path, legacy: str = "cp1252") -> Decoded:
    """A form of Unicode, or else `legacy`."""
    found = chardet.detect(
        content,
        max_bytes=MAX_FILE_BYTES,
        include_encodings=(*_UNICODE, legacy),
        no_match_encoding=legacy,
        compat_names=False,
    )["encoding"]
    # Under these names Python would drop the mark, and write back another byte order.
    order = "utf-16-be" if content.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
    plain = {"utf-16": order, "utf-8-sig": "utf-8", "ascii": "utf-8", None: "utf-8"}
    encoding, cause = plain.get(found, str(found)), "damaged text, or mixed encodings"
    text = decode_as(encoding, content, path, cause)
    if "\0" in text:
        raise InputError("not a text file", path)
    if encoding == "cp1252" and not content.decode(errors="ignore").isascii():
        decode_as("utf-8", content, path, cause)  # refuses it, or its `ë` would be read as `Ã«`
    mark = text[: text.startswith("\ufeff")]
    return Decoded(text.removeprefix(mark), encoding, mark.encode(encoding))


def decode_as(encoding: str, content: bytes, path: Path, cause: str) -> str:
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise InputError(f"{cause}; save as UTF-8", path, line) from error


def decode(content: bytes, path: Path, legacy: str = "cp1252") -> str:
    text = decoded(content, path, legacy).text.removesuffix("\x1a")  # from Windows' `copy a+b`
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    try:
        # Joining files with `cat` leaves their byte-order marks at the start of lines.
        return composed(text.replace("\n\ufeff", "\n"))
    except InputError as error:
        raise error.in_file(path) from None


def composed(text: str) -> str:
    check_marks(text)
    return unicodedata.normalize("NFC", text)


def check_marks(text: str) -> None:
    """Normalising sorts each letter's marks in quadratic time."""
    if len(text) > MAX_MARKS and not text.isascii():
        for marks in _MANY_MARKS.finditer(text):
            if len(marks[0]) > MAX_MARKS:
                cause = f"a letter has {len(marks[0]):,} combining marks; the most is {MAX_MARKS:,}"
                raise InputError(cause, line=text.count("\n", 0, marks.start()) + 1)


def numbered_lines(text: str, limit: int = MAX_LINE_CHARACTERS) -> Iterator[tuple[int, str]]:
    """Without holding them all at once."""
    return enumerate(chain.from_iterable(_chunks(text, limit)), 1)


def _chunks(text: str, limit: int) -> Iterator[list[str]]:
    start = 0
    while start <= len(text):
        end = text.find("\n", start + _CHUNK_CHARACTERS)
        end = len(text) if end < 0 else end
        # Only a chunk's last line can be longer than a chunk.
        if end - (text.rfind("\n", 0, end) + 1) > limit:
            cause = f"this line has more than {limit:,} characters"
            raise InputError(cause, line=text.count("\n", 0, end) + 1)
        yield text[start:end].split("\n")
        start = end + 1
