"""CoNLL-U to documents."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from diens.document import Document, Span, Token
from diens.errors import InputError
from diens.formats import record
from diens.formats.conllu.entities import FIELDS, EntityCollector
from diens.formats.conllu.row import COLUMN_COUNT, EMPTY, LAYOUT, Row
from diens.formats.identifiers import name_and_part
from diens.formats.losses import Losses

COMMENT = re.compile(r"#\s*(newdoc|sent_id|global\.Entity|speaker)(?:\s+id)?\s*(?:=(.*))?")

_MULTIWORD = re.compile(r"([0-9]{1,9})-([0-9]{1,9})")
_EMPTY_NODE = re.compile(r"[0-9]+\.[0-9]+")
_HEAD = re.compile(r"[0-9]{1,9}")
_NAME_KEYS = ("NE", "NER", "ner")
_LINK_KEYS = {"Bridge", "SplitAnte", "Split"}


@dataclass(slots=True)
class _Word:
    line: int
    cells: list[str]
    row: Row
    named_entity: str
    speaker: str


@dataclass
class _Draft:
    identifier: str
    line: int
    record: tuple[str, int] | None = None
    words: list[_Word] = field(default_factory=list)
    offsets: list[int | None] = field(default_factory=list)
    sentence_ends: list[int] = field(default_factory=list)
    entities: EntityCollector = field(default_factory=EntityCollector)


def read(text: str, default_name: str, losses: Losses) -> Iterator[tuple[int, Document]]:
    """Each document, with the line on which it begins."""
    draft: _Draft | None = None
    fields = FIELDS
    for comment_lines, rows in _sentences(text):
        comments = {}
        for line, comment in comment_lines:
            if known := COMMENT.fullmatch(comment):
                comments[known[1]] = value = (known[2] or "").strip()
                if known[1] == "newdoc":
                    if draft:
                        yield draft.line, _document(draft, losses)
                    draft = _Draft(value or f"{default_name}-{line}", line)
                elif known[1] == "global.Entity":
                    fields = _entity_fields(value, line)
        draft = draft or _Draft(default_name, rows[0][0] if rows else 1)
        for line, comment in comment_lines:
            if found := record.COMMENT.match(comment):
                if draft.record or draft.words:
                    raise InputError("a diens record belongs right after '# newdoc'", line=line)
                draft.record = (found[1], line)
        if rows:
            _add_sentence(draft, rows, comments, fields, losses)
    if draft:
        yield draft.line, _document(draft, losses)


def _sentences(text: str) -> Iterator[tuple[list[tuple[int, str]], list[tuple[int, str]]]]:
    """The numbered comments and rows of each sentence."""
    comments: list[tuple[int, str]] = []
    rows: list[tuple[int, str]] = []
    for number, line in enumerate(text.split("\n"), 1):
        line = line.strip(" \t")
        if rows and line[:1] in ("", "#"):
            yield comments, rows
            comments, rows = [], []
        if line:
            (comments if line[0] == "#" else rows).append((number, line))
    if comments or rows:
        yield comments, rows


def _entity_fields(declared: str, line: int) -> str:
    if declared.partition("-")[0] not in ("eid", "GRP"):
        raise InputError("global.Entity must begin with eid or GRP", line=line)
    return declared


def _add_sentence(
    draft: _Draft,
    rows: list[tuple[int, str]],
    comments: dict[str, str],
    fields: str,
    losses: Losses,
) -> None:
    start = len(draft.words)
    for_next_word = {"sentence_id": comments.get("sent_id", "").replace("\t", " ")}
    for line, text in rows:
        cells = _cells(text, line)
        position = len(draft.words)
        expected = position - start + 1
        misc = _attributes(cells[9], line, losses)
        entity = misc.pop("Entity", None)
        multiword = "-" in cells[0] and _MULTIWORD.fullmatch(cells[0])
        if cells[0] == str(expected):
            draft.words.append(_word(line, cells, misc, comments.get("speaker", ""), for_next_word))
            for_next_word = {}
        elif multiword and int(multiword[1]) == expected < int(multiword[2]) and entity is None:
            for_next_word["multiword_text"] = cells[1]
            for_next_word["multiword_length"] = str(int(multiword[2]) - expected + 1)
            for_next_word["multiword_misc"] = cells[9]
        elif _EMPTY_NODE.fullmatch(cells[0]):
            losses["empty nodes"] += 1
        else:
            raise InputError(f"expected word {expected}, not {cells[0][:40]!r}", line=line)
        if entity is not None:
            span = Span(position, len(draft.words))
            draft.entities.add(entity.removeprefix("Entity="), fields, span, line)
    words = draft.words[start:]
    draft.offsets += [_offset(word, index, len(words)) for index, word in enumerate(words, 1)]
    if words:
        draft.sentence_ends.append(len(draft.words))


def _cells(text: str, line: int) -> list[str]:
    cells = text.split("\t")
    if " " in text:
        cells = [cell.strip(" ") for cell in cells]
    if len(cells) != COLUMN_COUNT:
        cause = f"this row has {len(cells)} tab-separated columns; CoNLL-U has {COLUMN_COUNT}"
        raise InputError(cause, line=line)
    if "" in cells:
        raise InputError(f"column {cells.index('') + 1} is empty; write _", line=line)
    return cells


def _attributes(misc: str, line: int, losses: Losses) -> dict[str, str]:
    """Each whole `Key=value` item of the MISC column, by its key."""
    if misc == EMPTY:
        return {}
    items = {item.partition("=")[0]: item for item in misc.split("|")}
    if "ClusterId" in items or "ClusterId[1]" in items:
        raise InputError("ClusterId= is CorefUD 0.x; convert it to Entity= first", line=line)
    if f"|{misc}".count("|Entity=") > 1:
        raise InputError("this row has Entity= twice", line=line)
    for key in items.keys() & _LINK_KEYS:
        losses["bridging and split-antecedent links"] += 1
        del items[key]
    return items


def _word(
    line: int, cells: list[str], misc: dict[str, str], speaker: str, extras: dict[str, str]
) -> _Word:
    label = ""
    for key in _NAME_KEYS:
        if key in misc:
            label = misc.pop(key).partition("=")[2]
    speaker = misc.pop("Speaker", "").partition("=")[2] or speaker
    enhanced = cells[8]
    if "." in enhanced:  # Links to empty nodes go with those nodes.
        enhanced = "|".join(link for link in enhanced.split("|") if not _EMPTY_NODE.match(link))
    other = "|".join(misc.values())
    row = Row(cells[1], cells[2], cells[7], enhanced or EMPTY, other or EMPTY, **extras)
    return _Word(line, cells, row, "" if label == "O" else label, speaker)


def _offset(word: _Word, index: int, sentence_length: int) -> int | None:
    head = word.cells[6]
    if head == EMPTY:
        return None
    if not _HEAD.fullmatch(head) or int(head) > sentence_length or int(head) == index:
        raise InputError(f"HEAD {head[:40]!r} is no other word of the sentence", line=word.line)
    return int(head) - index if int(head) else 0


def _document(draft: _Draft, losses: Losses) -> Document:
    clusters, types = draft.entities.finish(draft.offsets, losses)
    types_at = defaultdict(list)
    for (start, end), kind in types.items():
        types_at[start].append(f"{end - start}={kind}")
    for start, kinds in types_at.items():
        draft.words[start].row = draft.words[start].row._replace(entity_types="|".join(kinds))
    tokens = tuple(map(_token, draft.words, draft.offsets))
    name, part = name_and_part(draft.identifier)
    document = Document(name, tokens, tuple(draft.sentence_ends), clusters, part)
    return record.apply_comment(document, *draft.record) if draft.record else document


def _token(word: _Word, offset: int | None) -> Token:
    upos, tag, features = word.cells[3:6]
    return Token(
        word.row.text,
        tag="" if tag == EMPTY else tag,
        upos="" if upos == EMPTY else upos,
        features="" if features == EMPTY else features,
        named_entity=word.named_entity,
        speaker=word.speaker,
        parent_offset=offset,
        source_row="\t".join(word.row),
        source_layout=LAYOUT,
    )
