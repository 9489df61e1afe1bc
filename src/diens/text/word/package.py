"""The archive that a .docx file is."""

import io
import re
import zipfile
import zlib
from collections.abc import Collection
from pathlib import Path

from lxml import etree

from diens.errors import InputError

MOST_BYTES = 200_000_000  # once unpacked
MOST_TEXT_BYTES = 50_000_000  # of the parts with text, which take ten times that to parse
_STORIES = ("main", "footnotes", "endnotes", "header", "footer", "comments")
_TYPE = re.compile(rf".*(?:wordprocessingml|ms-word)\.(?:[\w.]+\.)?({'|'.join(_STORIES)})\+xml")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError, RuntimeError)


class Package:
    def __init__(self, content: bytes, path: Path) -> None:
        self._path = path
        try:
            self._archive = archive = zipfile.ZipFile(io.BytesIO(content))
            self._refuse_above(MOST_BYTES, archive.namelist())
            kinds = {
                str(each.get("PartName")).lstrip("/"): _STORIES.index(found[1])
                for each in self._parsed("[Content_Types].xml")
                if (found := _TYPE.fullmatch(each.get("ContentType", "")))
            }
            names = [name for name in archive.namelist() if name in kinds]
            if not any(kinds[name] == 0 for name in names):
                raise KeyError("it has no main part")
            self._refuse_above(MOST_TEXT_BYTES, names)
            self.stories = {n: self._parsed(n) for n in sorted(names, key=lambda n: (kinds[n], n))}
            if broken := archive.testzip():
                raise zipfile.BadZipFile(f"{broken} is damaged")
        except (*_DAMAGE, etree.XMLSyntaxError) as error:
            cause = "is no Word document that can be read: damaged, a .doc, or with a password"
            raise InputError(f"{cause} ({error})", path) from error
        if any(len(root.findall(".//{*}altChunk")) for root in self.stories.values()):
            raise InputError("holds another file that Word has yet to take in; save it anew", path)

    def saved(self, changed: Collection[etree._Element]) -> bytes:
        """Every other part stays byte for byte."""
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            for entry in self._archive.infolist():
                root, content = self.stories.get(entry.filename), self._archive.read(entry)
                if root is not None and root in changed:
                    tree = root.getroottree()
                    content = etree.tostring(tree, encoding="UTF-8", standalone=True)
                archive.writestr(entry, content)
        return output.getvalue()

    def _refuse_above(self, most: int, names: list[str]) -> None:
        """zipfile reads no more than an entry says that it holds."""
        wanted = set(names)
        if sum(e.file_size for e in self._archive.infolist() if e.filename in wanted) > most:
            raise InputError(f"unpacks to more than {most:,} bytes; split it", self._path)

    def _parsed(self, name: str) -> etree._Element:
        self._refuse_above(MOST_TEXT_BYTES, [name])
        return etree.fromstring(self._archive.read(name), etree.XMLParser(resolve_entities=False))
