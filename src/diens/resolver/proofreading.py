"""Check or change one person's pronouns in an editor's files: plain text and Markdown."""

import logging
import os
import re
import sys
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from diens.core.files import atomic, refuse_overwriting
from diens.core.spelling import fold
from diens.errors import InputError
from diens.formats.sources import corpus_files
from diens.formats.text import decode_exactly, read_bytes
from diens.lang import Language, load_language
from diens.lang.lexicon import lexicon
from diens.model.card import Card
from diens.model.hub import BUNDLED, bundled_language, model_folder, model_language
from diens.people.analysis import Analysis
from diens.people.correcting import changes, corrections
from diens.people.declared import Declarations, Sets, checked_name, sets_said
from diens.people.names import key_of
from diens.people.reading import Reading
from diens.resolver.resolver import Resolver
from diens.text.identification import likeliest
from diens.text.markdown import is_markdown, prose_of

logger = logging.getLogger(__name__)

CONTEXT = 30  # characters on each side


@dataclass(frozen=True)
class TextFile:
    path: Path
    content: bytes
    text: str

    @cached_property
    def prose(self) -> str:
        return prose_of(self.path, self.text)

    def encoded(self, text: str) -> bytes:
        """As the file was, with its byte-order mark."""
        for encoding in ("utf-8", "utf-16-le", "utf-16-be", "windows-1252"):
            before = self.text.encode(encoding, "replace")
            mark = self.content.removesuffix(before)
            if self.content.endswith(before) and mark.decode(encoding, "replace") in ("", "\ufeff"):
                try:
                    return mark + text.encode(encoding)
                except UnicodeEncodeError:
                    break
        raise InputError("its encoding cannot hold the new text; save it as UTF-8", self.path)

    def place(self, start: int) -> tuple[int, int]:
        """The line and the column, from 1."""
        line = bisect_right(self._line_starts, start)
        return line, start - self._line_starts[line - 1] + 1

    def remark(self, start: int, end: int, what: str) -> str:
        """One line, without the control characters that a terminal would obey."""
        before, after = self.text[max(0, start - CONTEXT) : start], self.text[end : end + CONTEXT]
        context = " ".join(f"{before}[{self.text[start:end]}]{after}".split())
        line, column = self.place(start)
        return "".join(filter(str.isprintable, f"{self.path}:{line}:{column}: {what}: {context}"))

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(each.end() for each in re.finditer(r"\r\n?|\n", self.text))]


def read_files(sources: Sequence[str]) -> list[TextFile]:
    """In a folder, other kinds of file are skipped."""
    files = []
    for path in corpus_files(sources):
        if path.suffix.lower() == ".txt" or is_markdown(path):
            content = read_bytes(path)
            files.append(TextFile(path, content, decode_exactly(content, path)))
        elif path in map(Path, sources):
            raise InputError("is not plain text (.txt) or Markdown (.md)", path)
        else:
            logger.warning("skipped %s, which is not .txt or .md", path)
    if not files:
        raise InputError("holds no plain text (.txt) or Markdown (.md)", sources[0])
    return files


def _paths_under(folder: Path, files: Sequence[TextFile]) -> list[Path]:
    """As they lie under the folder that they share."""
    paths = [Path(os.path.abspath(each.path)) for each in files]  # noqa: PTH100 (links stay)
    shared = os.path.commonpath([path.parent for path in paths])
    return [folder / path.relative_to(shared) for path in paths]


def choose_language(
    files: Sequence[TextFile], specs: Sequence[str], model: str | None, named: str | None
) -> tuple[Path, Language]:
    """The model's folder and language. Unless that is named, the pronouns tell, or the texts."""
    folder = model_folder(model) if model else BUNDLED
    if named or (model and bundled_language(model)):
        if not model and (code := load_language(str(named)).code) not in Card.read(folder).packs:
            raise InputError(f"no resolver for '{code}' comes with diens; name one with --model")
        return folder, model_language(model or folder, folder, named)
    packs = Card.read(folder).packs
    subjects = {fold(spec.partition("/")[0].strip()) for spec in specs}
    known = {code: len(subjects & {*lexicon(own).forms, *own.sets}) for code, own in packs.items()}
    text = " ".join(each.prose[: 200 + 2000 // len(files)] for each in files)
    best = [code for code in packs if known[code] == max(known.values())]
    return folder, packs[best[0] if len(best) == 1 else likeliest(text, best)]


def read_about(
    files: Sequence[TextFile], declared: Declarations, folder: Path, language: Language
) -> Iterator[tuple[TextFile, Reading]]:
    """The files that name any of these people. One whom no file names is a mistake."""
    own, named = lexicon(language), {}
    keys = {name: key_of(name, own).difference(own.lists.titles) for name, _ in declared.people}
    for file in files:
        reading = Reading.of(file.prose, language, str(file.path), source=file.text)
        endings = ("", *own.lists.genitive_endings)
        words = {fold(w).removesuffix(end) for w in reading.text.document.words for end in endings}
        if found := [name for name, key in keys.items() if not key or key & words]:
            named[file] = reading, found
    for name in keys.keys() - {name for _, found in named.values() for name in found}:
        place = files[0].path if len(files) == 1 else None
        raise InputError(f"no text has the name '{name}'", place)
    resolver = Resolver.load(folder, language=language)
    readings = resolver.read((reading for reading, _ in named.values()), declared)
    return zip(named, readings, strict=True)


def mistakes(file: TextFile, reading: Reading, declared: Declarations) -> list[dict[str, Any]]:
    found: dict[int, dict[str, Any]] = {}
    for name, sets in declared.people:
        # That they use other pronouns is no reason to think that a mistake is someone else's.
        people = tuple((other, () if other == name else own) for other, own in declared.people)
        analysis = Analysis(reading, replace(declared, people=people))
        for each in corrections(analysis, name, sets, mistakes=True):
            least = max(
                reading.calibration.report_from, found.get(each.at, {}).get("confidence", 0)
            )
            if each.confidence < least or not each.is_a_mistake:
                continue
            start, end = reading.text.places[each.at]
            new = [c.after for c in changes(analysis, [each], ()) if each.form]
            found[each.at] = {
                "file": str(file.path),
                "line": file.place(start)[0],
                "start": start,
                "end": end,
                "text": file.text[start:end],
                "person": name,
                "suggestion": new[0] if new else f"{sets[0].possessive} …",
                "confidence": round(each.confidence, 3),
                "doubt": each.doubt,
            }
    return [found[at] for at in sorted(found)]


def rewrite_person(
    sources: Sequence[str],
    person: str,
    pronouns: str,
    output: Path | None,
    model: str | None,
    named_language: str | None,
) -> None:
    """`person` is a name, or `NAME=SET` with the set that the texts now use for them."""
    files = read_files(sources)
    if output and (output.is_dir() or not output.suffix):
        paths = _paths_under(output, files)
    elif len(files) > 1:
        raise InputError(f"there are {len(files)} texts: name a folder with -o")
    else:
        paths = [output] if output else []
    refuse_overwriting([each.path for each in files], paths)
    name, _, now = person.partition("=")
    folder, language = choose_language(files, [pronouns, now], model, named_language)
    sets, before = sets_said(pronouns, language), sets_said(now, language) if now else ()
    declared = Declarations(before, ((checked_name(name), before),))
    contents, changed, left = {file: file.content for file in files}, [], []
    for file, reading in read_about(files, declared, folder, language):
        contents[file], own_changed, own_left = _rewritten(file, reading, declared, sets)
        changed += own_changed
        left += own_left
    for path, content in zip(paths, contents.values(), strict=False):
        with atomic(path) as temporary:
            temporary.write_bytes(content)
    if not output:
        sys.stdout.buffer.write(contents[files[0]])
        sys.stdout.flush()
    for remark in (*changed, *left):
        print(remark, file=sys.stderr)
    logger.info("words changed: %d; pronouns left for you to judge: %d", len(changed), len(left))


def _rewritten(
    file: TextFile, reading: Reading, declared: Declarations, sets: Sets
) -> tuple[bytes, list[str], list[str]]:
    """The new content, with a remark on each change and on each pronoun that was left."""
    analysis, [(name, _)] = Analysis(reading, declared), declared.people
    found = corrections(analysis, name, sets, mistakes=False)
    sure = {
        c.at: c for c in found if c.confidence >= reading.calibration.change_from and not c.doubt
    }
    made, places = changes(analysis, sure.values(), sets), reading.text.places
    changed = [file.remark(*places[c.index], f"{c.before} -> {c.after}") for c in made]
    unsure = f"left, as the chance that it means {name} is only"
    left = [
        file.remark(
            *places[c.at], f"left, as {c.doubt}" if c.doubt else f"{unsure} {c.confidence:.0%}"
        )
        for c in found
        if c.at not in sure
    ]
    return file.encoded(reading.as_given.with_changes(made)), changed, left
