"""What the page asks: open documents, list their people, propose changes, and make them."""

import io
import zipfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from diens.people.analysis import Analysis
from diens.people.correcting import request, revisions
from diens.people.declared import Declarations
from diens.people.findings import Finding, edits_of
from diens.people.names import fit, key_of
from diens.people.persons import name_of, owners
from diens.people.reading import Reading
from diens.text.source import moved_in
from diens.text.word import untracked
from diens.web.api import found
from diens.web.desk import Desk, Held
from diens.web.showing import paragraphs


class Open(BaseModel):
    documents: list[str] = Field(min_length=1)


class Review(Open):
    person: str
    pronouns: str
    rename: str = ""
    others: dict[str, list[int]] = {}  # by document, the starts of someone else's pronouns


class Decided(Review):
    accepted: dict[str, list[int]]  # by document, the starts of findings
    tracked: bool = True


def review(desk: Desk) -> APIRouter:
    router = APIRouter(prefix="/page", include_in_schema=False)

    @router.post("/documents")
    async def add(name: str, given: Request) -> Any:
        """The body is the file itself, since a form's would be spooled to disk."""
        key, held = await run_in_threadpool(desk.add, name, await given.body())
        return _state(key, held)

    @router.get("/documents/{key}")
    def state(key: str) -> Any:
        return _state(key, desk.get(key))

    @router.delete("/documents/{key}")
    def remove(key: str) -> None:
        desk.remove(key)

    @router.post("/people")
    def people(given: Open) -> Any:
        readings = desk.readings(given.documents)
        kinds = ("neutral", "gendered", "neopronoun")
        own = [each for kind in kinds for each in readings[0].prose.language.sets_of(kind)]
        sets = [{"name": each.name, "forms": "/".join(each.forms[:3])} for each in own]
        return {"people": _people(readings), "sets": sets}

    @router.post("/findings")
    def findings(given: Review) -> Any:
        return [
            {
                "findings": list(map(found, own)),
                "paragraphs": paragraphs(reading.prose.source, own),
                "language": reading.prose.language.code,
            }
            for reading, own in _proposed(desk, given)
        ]

    @router.post("/download")
    def download(given: Decided) -> Response:
        """One document as it is, and several in an archive."""
        sources, edits = [], []
        for key, (reading, own) in zip(given.documents, _proposed(desk, given), strict=True):
            accepted = set(given.accepted.get(key, ()))
            sources.append(reading.prose.source)
            edits.append(edits_of(each for each in own if each.start in accepted))
        sources = sources if given.tracked else untracked(sources)
        moved = moved_in(sources, edits)
        contents = [each.write(own, moved) for each, own in zip(sources, edits, strict=True)]
        if len(contents) == 1:
            return Response(contents[0], media_type="application/octet-stream")
        names: Counter[str] = Counter()
        with zipfile.ZipFile(output := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for source, content in zip(sources, contents, strict=True):
                names[name := source.path.name] += 1
                archive.writestr(name if names[name] == 1 else f"{names[name]}/{name}", content)
        return Response(output.getvalue(), media_type="application/zip")

    return router


def _state(key: str, held: Held) -> dict[str, Any]:
    if is_read := held.reading.done():
        held.reading.result()  # which raises what went wrong
    about = {"name": held.prose.source.path.name, "words": len(held.prose.text.places)}
    return {"key": key, "progress": 1 if is_read else min(held.progress, 0.99), **about}


def _people(readings: Sequence[Reading]) -> list[dict[str, Any]]:
    """Those with most pronouns first. A part of a name counts for the one full name that fits."""
    counts: Counter[str] = Counter()
    for reading in readings:
        analysis = Analysis(reading, Declarations())
        for entity, pronouns in owners(analysis, everyone=True).items():
            if entity in analysis.links.keys:
                counts[name_of(analysis, entity) or ""] += len(pronouns)
    keys = {name: key_of(name, analysis.lexicon) for name in counts}
    for name, key in keys.items():
        fuller = [n for n in counts if keys[n].words > key.words and fit(keys[n], key)]
        if len(fuller) == 1:
            counts[fuller[0]] += counts.pop(name)
    return [{"name": name, "pronouns": count} for name, count in counts.most_common()]


def _proposed(desk: Desk, given: Review) -> list[tuple[Reading, list[Finding]]]:
    """With every other pronoun too, so that none is out of the editor's reach."""
    readings = desk.readings(given.documents)
    pairs = zip(given.documents, readings, strict=True)
    readings = [_apart(reading, given.others.get(key, ())) for key, reading in pairs]
    texts = [each.prose for each in readings]
    declared, wish = request(given.person, given.pronouns, given.rename, texts[0].language)
    made = revisions(readings, declared, wish, texts, everything=True, least=0)
    own = (sorted([*each.changed, *each.left], key=lambda f: f.start) for each in made)
    return list(zip(readings, own, strict=True))


def _apart(reading: Reading, starts: Sequence[int]) -> Reading:
    """These words link to nothing, and so neither do those that follow them."""
    heads, text = dict(reading.evidence.heads), reading.prose.text
    for span in filter(None, (text.tokens_within(start, start + 1) for start in starts)):
        if head := heads.get(span.start):
            heads[span.start] = replace(head, scores=np.full_like(head.scores, -np.inf))
    return reading._replace(evidence=replace(reading.evidence, heads=heads))
