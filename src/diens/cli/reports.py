"""Print the findings of `diens check` as they come: as lines, JSON or GitHub's annotations."""

import json
import logging
from argparse import Namespace
from dataclasses import replace

from diens.people.findings import Finding
from diens.text.source import Source

logger = logging.getLogger(__name__)


class Reports:
    def __init__(self, options: Namespace) -> None:
        self._options = options
        self._count = self._sure = 0

    def add(
        self, source: Source, each: Finding, line: int = 0, row: int | str | None = None
    ) -> None:
        """A row of a log has its `line` in that file."""
        if (least := self._options.fail_from) is not None:
            each = replace(each, is_sure=each.confidence >= least)
        if self._options.json:
            own = {key: value for key, value in vars(each).items() if key != "edits"}
            place = {"file": str(source.path), "line": line or source.place(each.start)[0]}
            named = {} if row is None else {"id": row}
            print(", " if self._count else "[", json.dumps(place | named | own), sep="", end="")
        elif self._options.github:
            print(_annotation(source, each, line))
        else:
            what = _message(each) if row is None else f"{row}: {_message(each)}"
            print(source.remark(each.start, each.end, what, line))
        self._count += 1
        self._sure += each.is_sure

    def finish(self) -> int:
        """The exit status."""
        if self._options.json:
            print("]" if self._count else "[]")
        logger.info("sure: %d; for you to judge: %d", self._sure, self._count - self._sure)
        return int(bool(self._sure))


def _message(each: Finding) -> str:
    doubt = f"; {each.doubt}" if each.doubt else "" if each.is_sure else "; not sure"
    new = each.suggestion or ("nothing" if each.edits else "?")
    return f"{each.text} -> {new} ({each.person}, {each.confidence:.0%}{doubt})"


def _annotation(source: Source, each: Finding, row_line: int) -> str:
    """A workflow command. Its escapes keep a file's name or text from starting another."""

    def escaped(text: str, marks: str) -> str:
        return "".join(f"%{ord(c):02X}" if c in marks else c for c in text)

    (line, column), (last, end) = source.place(each.start), source.place(each.end)
    file, message = escaped(source.path.as_posix(), "%\r\n:,"), escaped(_message(each), "%\r\n")
    place = (
        f"line={row_line}"
        if row_line
        else f"line={line},endLine={last},col={column},endColumn={end}"
    )
    return f"::{'error' if each.is_sure else 'warning'} file={file},{place},title=diens::{message}"
