"""Labels such as *she/her*, which say what someone's pronouns are."""

from collections.abc import Iterator

from diens.core.spelling import capitalise, fold
from diens.document import Span
from diens.lang.lexicon import SLOTS, Lexicon
from diens.lang.pronoun_sets import PronounSet
from diens.people.declared import BY_NAME, Sets
from diens.people.findings import Finding
from diens.people.linking import Links
from diens.people.subject import Subject
from diens.text.source import Edit

BESIDE = 3  # tokens between a name and the label that is surely its own
SIGNATURE = 25  # and between a name and a label that is likely to be
FURTHER_OFF = 0.6


def labels_in(links: Links) -> Iterator[Span]:
    """*He/she* and *his/her* are no labels, but leave the choice open."""
    forms, known, at = links.forms, links.lexicon.forms, 0
    while at < len(forms):
        end = at + 1
        while forms[at] in known and forms[end : end + 1] == ["/"] and end + 1 < len(forms):
            if forms[end + 1] not in known:
                break
            end += 2
        sets = [known[form].sets for form in forms[at:end:2] if form in known]
        gendered = {frozenset(s for s in own if s.kind == "gendered") for own in sets}
        if len(sets) > 1 and (len(gendered) == 1 or not all(gendered)):
            yield Span(at, end)
        at = end


def wrong_labels(subject: Subject) -> Iterator[Finding]:
    analysis, sets = subject.analysis, subject.wish.sets
    links, own = analysis.links, analysis.lexicon
    allowed = {fold(w) for each in sets for slot in SLOTS for w in own.spellings(each, slot)}
    for start, end in labels_in(links):
        before = range(start - 1, max(start - 1 - SIGNATURE, -1), -1)
        name = next((at for at in before if at in links.names), None)
        if name is None or allowed.issuperset(links.forms[start:end:2]):
            continue
        share = 1 if start - name - 1 <= BESIDE else FURTHER_OFF
        sure, doubtful = subject.chances(name)
        words = [each.text for each in analysis.text.document.tokens[start:end:2]]
        place = analysis.text.characters(Span(start, end))
        parts = _label(sets, len(words), own)
        is_capital = [words[min(n, len(words) - 1)][0].isupper() for n in range(len(parts))]
        new = "/".join(capitalise(p) if is_capital[n] else p for n, p in enumerate(parts))
        edits, doubt = ((Edit(*place, new),), "") if new else ((), "they use no pronouns")
        yield subject.finding(place, "label", (share * sure, share * doubtful), new, edits, doubt)


def _label(sets: Sets, parts: int, own: Lexicon) -> list[str]:
    if sets[0] == BY_NAME:
        return []
    subjects = list(dict.fromkeys(each.subject for each in sets))
    if len(subjects) > 1 and sets[0].subject != sets[1].subject:
        return subjects
    first = sets[0]
    if parts > 2:
        return [first.subject, first.object, first.independent or first.possessive]
    return [first.subject, first.possessive if _says_little(first, own) else first.object]


def _says_little(pronouns: PronounSet, own: Lexicon) -> bool:
    """*Die/diens* and *hen/hun*: their object is a subject too."""
    return any(pronouns.object == each.subject for each in own.language.sets.values())
