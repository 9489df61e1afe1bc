"""Find where a person has another pronoun than their own, and change it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from diens.core.spelling import fold
from diens.document import Role
from diens.lang.lexicon import SLOTS
from diens.people.analysis import Analysis
from diens.people.asking import SHARED, Meant, who_is
from diens.people.declared import Declarations, Sets
from diens.people.findings import Finding, Findings, Revision, edits_of
from diens.people.reading import Reading
from diens.people.uses import Use
from diens.text.prose import Prose

WORTH_A_LOOK = 0.1  # the least chance at which a pronoun that is left is listed
SURE_FORM = 0.7  # that the role asks for this form, and no other


class Correction(NamedTuple):
    at: int
    form: str  # in lower case; empty if the set has none for this place
    confidence: float  # that the pronoun is this person's
    doubt: str = ""  # why it cannot be changed, whatever the confidence


def mistakes(
    readings: Sequence[Reading], declared: Declarations, texts: Sequence[Prose]
) -> list[Findings]:
    """A pronoun that may be several people's is reported for the likeliest.

    `texts` are all that the user gave, and `readings` those that may name anyone.
    """
    found: list[dict[int, Finding]] = [{} for _ in readings]
    judged: list[dict[str, int]] = [{} for _ in readings]
    for name, sets in declared.people:
        analyses = [Analysis(each, declared, misgendered=name) for each in readings]
        people = who_is(name, analyses, texts)
        for analysis, meant, own, counts in zip(analyses, people, found, judged, strict=True):
            if entities := [*meant.sure, *meant.doubtful]:
                counts[name] = sum(analysis.owner(at) in entities for at in analysis.uses)
            for each in _corrections(analysis, meant, sets, mistakes=True):
                least = own[each.at].confidence if each.at in own else 0
                least = max(least, analysis.reading.calibration.report_from)
                if each.confidence >= least and not analysis.uses[each.at].is_cited:
                    own[each.at] = _finding(analysis, each, name, sets)
    pairs = zip(found, judged, strict=True)
    return [Findings((own[at] for at in sorted(own)), counts) for own, counts in pairs]


def revisions(
    readings: Sequence[Reading], declared: Declarations, sets: Sets, texts: Sequence[Prose]
) -> Iterator[Revision]:
    [(name, now)] = declared.people
    analyses = [Analysis(each, declared, misgendered=name if now else "") for each in readings]
    for analysis, meant in zip(analyses, who_is(name, analyses, texts), strict=True):
        changed: list[Finding] = []
        left: list[Finding] = []
        for each in _corrections(analysis, meant, sets, mistakes=False):
            is_sure = each.confidence >= analysis.reading.calibration.change_from and not each.doubt
            (changed if is_sure else left).append(_finding(analysis, each, name, sets))
        text = analysis.reading.prose.source.edited(edits_of(changed))
        yield Revision(text, tuple(changed), tuple(left))


def _corrections(
    analysis: Analysis, meant: Meant, sets: Sets, *, mistakes: bool
) -> Iterator[Correction]:
    """With `mistakes`, only what misgenders them; else all that is not spelt as their set is."""
    sure, doubtful = (
        {at: sum(analysis.confidence(at, entity) for entity in own) for at in analysis.uses}
        for own in meant
    )
    # A form that is said of anyone is this person's set only if it is most of their pronouns.
    anyones, forms = analysis.lexicon.lists.anyones, analysis.links.forms
    likely = [use.form.sets for at, use in analysis.uses.items() if sure[at] > 0.5]
    gendered = sum(any(each.kind == "gendered" for each in own) for own in likely)
    keeps_anyones = len(likely) - gendered <= max(gendered, mistakes) and (likely or mistakes)
    for at, use in analysis.uses.items():
        chance = max(sure[at], doubtful[at])
        if chance < WORTH_A_LOOK or (forms[at] in anyones and keeps_anyones):
            continue
        if _is_own(analysis, at, sets, in_any_role=mistakes):
            continue
        form, is_sure = _new_form(analysis, use, sets)
        doubts = {
            SHARED: doubtful[at] > sure[at],
            "it is named, not used": use.is_cited,
            "the set has no such form": not form,
            "its role is unclear": not is_sure,
        }
        yield Correction(at, form, chance, next(filter(doubts.get, doubts), ""))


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
