"""MMAX markables: sentences, and mentions that point at their antecedents."""

from bisect import bisect_right
from collections import Counter, defaultdict
from pathlib import Path

from diens.document import Clusters, Span
from diens.errors import InputError
from diens.formats.brackets import as_clusters
from diens.formats.losses import Losses
from diens.formats.sonar.elements import Element, read_elements

Positions = dict[str, int]  # of the words, by id


def read_sentence_ends(path: Path, positions: Positions, losses: Losses) -> tuple[int, ...]:
    """Sentences overlap, so only their ends are believed."""
    ends = set()
    for sentence in read_elements(path, "markable", ("span",)):
        last = sentence.attributes["span"].rpartition(",")[2].rpartition("..")[2].strip()
        if last in positions:
            ends.add(positions[last] + 1)
        else:
            losses["sentence ends at a word that does not exist"] += 1
    if not ends:
        raise InputError("marks no sentence among its document's words", path)
    return tuple(sorted(ends | {len(positions)}))


def read_clusters(
    path: Path, positions: Positions, words: list[str], ends: tuple[int, ...], losses: Losses
) -> Clusters:
    markables: dict[str, Element] = {}
    for markable in read_elements(path, "markable", ("id", "span")):
        identifier = markable.attributes["id"]
        if markables.setdefault(identifier, markable) is not markable:
            raise InputError(f"the id {identifier[:40]!r} is used twice", path, markable.line)
    # Linking comes first, so that a mention that is dropped does not break its chain.
    entities = _entities(markables, losses)
    sizes = Counter(entities.values())
    owners: dict[Span, str] = {}
    for identifier in sorted(markables, key=lambda each: (-sizes[entities[each]], entities[each])):
        span = _span(markables[identifier], positions, words, losses)
        if span is None:
            losses["mentions whose span is no range of words"] += 1
        elif span.end > ends[bisect_right(ends, span.start)]:
            losses["mentions that cross a sentence end"] += 1
        elif span in owners:
            losses["mentions that repeat a span"] += 1
        else:
            owners[span] = entities[identifier]
    clusters = defaultdict(list)
    for span in sorted(owners, key=lambda span: (span.start, -span.end)):
        clusters[owners[span]].append(span)
    return as_clusters(clusters.values())


def _entities(markables: dict[str, Element], losses: Losses) -> dict[str, str]:
    """For each markable, the one at the start of its chain."""
    parents = {identifier: identifier for identifier in markables}

    def root(identifier: str) -> str:
        while parents[identifier] != identifier:
            parents[identifier] = parents[parents[identifier]]
            identifier = parents[identifier]
        return identifier

    further_links = []
    for identifier, markable in markables.items():
        listed = map(str.strip, markable.attributes.get("ref", "").split(";"))
        targets = [target for target in listed if target not in ("", "empty")]
        if markable.attributes.get("type", "").startswith("bridg"):
            losses["bridging links"] += len(targets)
            continue
        known = [target for target in targets if target in markables]
        losses["links to a mention that does not exist"] += len(targets) - len(known)
        if known:
            parents[root(identifier)] = root(known[0])
            # Following the others too would make one person of *Jan* and *Kim*, by way of *ze*.
            further_links += [(identifier, target) for target in known[1:]]
    losses["links to a second entity"] += sum(root(a) != root(b) for a, b in further_links)
    return {identifier: root(identifier) for identifier in markables}


def _span(markable: Element, positions: Positions, words: list[str], losses: Losses) -> Span | None:
    """The piece with the head, else the last."""
    pieces = []
    for piece in markable.attributes["span"].split(","):
        first, _, last = piece.strip().partition("..")
        start, final = positions.get(first), positions.get(last or first)
        if start is None or final is None or start > final:
            return None
        pieces.append(Span(start, final + 1))
    if len(pieces) == 1:
        return pieces[0]
    losses["pieces of discontinuous mentions"] += len(pieces) - 1
    head = markable.attributes.get("head", "").strip().lower()
    with_head = (p for p in pieces if f" {head} " in f" {' '.join(words[slice(*p)]).lower()} ")
    return next(with_head, pieces[-1])
