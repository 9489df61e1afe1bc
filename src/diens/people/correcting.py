"""Find where a person has another pronoun than their own, and change it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from diens.core.spelling import fold
from diens.document import Role
from diens.lang.lexicon import SLOTS, lexicon
from diens.people.analysis import Analysis, Use
from diens.people.declared import Declarations, Sets
from diens.people.findings import Finding, Revision, edits_of
from diens.people.names import are_compatible, differ_by_a_title, key_of
from diens.people.reading import Reading
from diens.text.prose import Prose

WORTH_A_LOOK = 0.1  # the least chance at which a pronoun that is left is listed
SURE_FORM = 0.7  # that the role asks for this form, and no other


class Correction(NamedTuple):
    at: int
    form: str  # in lower case; empty if the set has none for this place
    confidence: float  # that the pronoun is this person's
    is_a_mistake: bool  # if so; not if several have the name, or it is named and not used
    doubt: str = ""  # why it cannot be changed, whatever the confidence


def entities_called(analysis: Analysis, name: str) -> tuple[list[int], bool]:
    """Those who may be meant, and whether they may all be one person."""
    links, own = analysis.links, analysis.lexicon
    key = key_of(name, own)
    found = links.called(key)
    exact = [entity for entity in found if links.longest(entity) == key]
    if len(key) > 1:  # a full name that the text has is not also a part of it
        found = [entity for entity in found if key in links.keys[entity]] or found
    keys = [links.longest(entity) for entity in found]
    is_one = all(
        a == b or (are_compatible(a, b, own) and not differ_by_a_title(a, b, own))
        for a in keys
        for b in keys
    )
    return (exact, True) if exact and not is_one else (found, is_one)


def _corrections(analysis: Analysis, name: str, sets: Sets, *, mistakes: bool) -> list[Correction]:
    """With `mistakes`, only what misgenders them; else all that is not spelt as their set is."""
    entities, is_one = entities_called(analysis, name)
    chances = {
        at: min(1.0, sum(analysis.confidence(at, entity) for entity in entities))
        for at in analysis.uses
    }
    # A form that is said of anyone is this person's set only if it is most of their pronouns.
    anyones, forms = analysis.lexicon.lists.anyones, analysis.links.forms
    likely = [analysis.uses[at].form.sets for at, chance in chances.items() if chance > 0.5]
    gendered = sum(any(each.kind == "gendered" for each in own) for own in likely)
    keeps_anyones = len(likely) - gendered <= max(gendered, mistakes)
    found = []
    for at, chance in chances.items():
        use = analysis.uses[at]
        if chance < WORTH_A_LOOK or (
            forms[at] in anyones and keeps_anyones and (likely or mistakes)
        ):
            continue
        if _is_own(analysis, at, sets, in_any_role=mistakes):
            continue
        form, is_sure = _new_form(analysis, use, sets)
        doubts = {
            "several people have that name": not is_one,
            "it is named, not used": analysis.is_cited(at),
            "the set has no such form": not form,
            "its role is unclear": not is_sure,
        }
        doubt = next(filter(doubts.get, doubts), "")
        found.append(Correction(at, form, chance, is_one and not analysis.is_cited(at), doubt))
    return found


def mistakes(reading: Reading, declared: Declarations) -> list[Finding]:
    """A pronoun that may be several people's is reported for the likeliest."""
    found: dict[int, Finding] = {}
    for name, sets in declared.people:
        # That they use other pronouns is no reason to think that a mistake is someone else's.
        people = tuple((other, () if other == name else own) for other, own in declared.people)
        analysis = Analysis(reading, replace(declared, people=people))
        for each in _corrections(analysis, name, sets, mistakes=True):
            least = found[each.at].confidence if each.at in found else 0
            if each.is_a_mistake and each.confidence >= max(least, reading.calibration.report_from):
                found[each.at] = _finding(analysis, each, name, sets)
    return [found[at] for at in sorted(found)]


def revision(reading: Reading, declared: Declarations, sets: Sets) -> Revision:
    analysis, [(name, _)] = Analysis(reading, declared), declared.people
    changed: list[Finding] = []
    left: list[Finding] = []
    for each in _corrections(analysis, name, sets, mistakes=False):
        is_sure = each.confidence >= reading.calibration.change_from and not each.doubt
        (changed if is_sure else left).append(_finding(analysis, each, name, sets))
    return Revision(reading.prose.source.edited(edits_of(changed)), tuple(changed), tuple(left))


def who_is_in(prose: Prose, declared: Declarations) -> list[str]:
    """Those of whose name the text has a word."""
    own = lexicon(prose.language)
    endings = ("", *own.lists.genitive_endings)
    words = {fold(word).removesuffix(end) for word in prose.text.document.words for end in endings}
    keys = {name: key_of(name, own).difference(own.lists.titles) for name, _ in declared.people}
    return [name for name, key in keys.items() if not key or key & words]


def _finding(analysis: Analysis, each: Correction, name: str, sets: Sets) -> Finding:
    text, draft = analysis.text, analysis.draft.afresh()
    if each.form:
        draft.put_word(each.at, each.form, "pronoun")
        if SLOTS[analysis.uses[each.at].slot] == Role.SUBJECT:
            analysis.lexicon.language.grammar.put_pronoun(draft, each.at, Role.SUBJECT, sets[0])
    start, end = text.places[each.at]
    changes = draft.changes
    new = next((c.after for c in changes if c.index == each.at), f"{sets[0].possessive} …")
    chance, edits = round(each.confidence, 3), tuple(text.edits(changes))
    word = analysis.reading.prose.source.text[start:end]
    return Finding(start, end, word, "pronoun", name, chance, new, edits, each.doubt)


def _is_own(analysis: Analysis, at: int, sets: Sets, *, in_any_role: bool) -> bool:
    use = analysis.uses[at]
    word = analysis.links.forms[at].removesuffix(use.form.ending)
    slots = [slot for slot, chance in use.slots.items() if in_any_role or chance > 1 - SURE_FORM]
    return any(word in _folded(analysis, sets, slot) for slot in slots)


def _folded(analysis: Analysis, sets: Sets, slot: str) -> Iterator[str]:
    return (fold(word) for each in sets for word in analysis.lexicon.spellings(each, slot))


def _new_form(analysis: Analysis, use: Use, sets: Sets) -> tuple[str, bool]:
    by_slot = {slot: analysis.lexicon.spellings(sets[0], slot)[:1] for slot in use.slots}
    form = by_slot[use.slot]
    chance = sum(use.slots[slot] for slot, own in by_slot.items() if own == form)
    return "".join(each + use.form.ending for each in form), chance >= SURE_FORM
