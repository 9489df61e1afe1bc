"""The pronouns that a person should not be given, and what mends each."""

from collections.abc import Iterator

from diens.core.spelling import cased_as, fold
from diens.document import Role
from diens.lang.lexicon import SLOTS
from diens.people.analysis import Analysis
from diens.people.declared import BY_NAME, Sets
from diens.people.filling import in_place_of, short_name
from diens.people.findings import Finding
from diens.people.renaming import renamed
from diens.people.subject import Subject
from diens.people.uses import Use

SURE_FORM = 0.7  # that the role asks for this form, and no other
CITED = "it is named, not used"


def wrong_pronouns(subject: Subject, least: float, *, mistakes: bool) -> Iterator[Finding]:
    """With `mistakes`, only what misgenders them; else all that is not spelt as their set is."""
    analysis, sets = subject.analysis, subject.wish.sets
    chances = {at: subject.chances(at) for at in analysis.uses}
    # A form that is said of anyone is this person's set only if it is most of their pronouns.
    anyones, forms = analysis.lexicon.lists.anyones, analysis.links.forms
    likely = [use.form.sets for at, use in analysis.uses.items() if chances[at][0] > 0.5]
    gendered = sum(any(each.kind == "gendered" for each in own) for own in likely)
    keeps_anyones = len(likely) - gendered <= max(gendered, mistakes) and (likely or mistakes)
    for at, use in analysis.uses.items():
        # What may be a plural is right as it stands more often than not.
        is_neutral = all(each.kind == "neutral" for each in use.form.sets)
        may_be_plural = forms[at] in analysis.lexicon.plurals and (is_neutral or use.pronoun < 0.9)
        needed = 0.5 if mistakes and may_be_plural else least
        is_one = max(chances[at]) >= needed and (least or use.pronoun > 0.5)
        is_one = is_one and not (forms[at] in anyones and keeps_anyones and least)
        if is_one and not (mistakes and use.is_cited) and not _is_own(analysis, at, sets, mistakes):
            unless = forms[at] in anyones and keeps_anyones
            yield _finding(subject, at, (0, 0) if unless else chances[at])


def _finding(subject: Subject, at: int, chances: tuple[float, float]) -> Finding:
    analysis, chosen, use = subject.analysis, subject.wish.sets[0], subject.analysis.uses[at]
    language, draft = analysis.lexicon.language, analysis.draft.afresh()
    if chosen == BY_NAME:
        form, is_sure = _name(subject, at), use.slots[use.slot] >= SURE_FORM
        chosen = language.sets[language.reference]  # for the verbs
        old = draft.source.tokens[at].text
        draft.put(at, cased_as(form, old) or old, "name")
    else:
        form, is_sure = _new_form(analysis, use, subject.wish.sets)
        draft.put_word(at, form or draft.source.tokens[at].text, "pronoun")
    if form and SLOTS[use.slot] == Role.SUBJECT:
        language.grammar.put_pronoun(draft, at, Role.SUBJECT, chosen)
    changes = draft.changes if form else ()
    new = next((each.after for each in changes if each.index == at), "")
    doubts = {
        CITED: use.is_cited,
        "the set has no such form": not form,
        "its role is unclear": not is_sure,
    }
    doubt, edits = next(filter(doubts.get, doubts), ""), tuple(analysis.text.edits(changes))
    return subject.finding(analysis.text.places[at], "pronoun", chances, new, edits, doubt)


def _name(subject: Subject, at: int) -> str:
    analysis, entities = subject.analysis, [*subject.meant.sure, *subject.meant.doubtful]
    name = next(filter(None, (short_name(analysis, each) for each in entities)), subject.wish.name)
    name = renamed(name, subject.wish, analysis.lexicon)
    return in_place_of(analysis, at, entities, name, analysis.lexicon.genitive(name))


def _is_own(analysis: Analysis, at: int, sets: Sets, in_any_role: bool) -> bool:
    use = analysis.uses[at]
    word = analysis.links.forms[at].removesuffix(use.form.ending)
    slots = [slot for slot, chance in use.slots.items() if in_any_role or chance > 1 - SURE_FORM]
    spellings = (analysis.lexicon.spellings(each, slot) for each in sets for slot in slots)
    return any(word == fold(each) for own in spellings for each in own)


def _new_form(analysis: Analysis, use: Use, sets: Sets) -> tuple[str, bool]:
    by_slot = {slot: analysis.lexicon.spellings(sets[0], slot)[:1] for slot in use.slots}
    form = by_slot[use.slot]
    chance = sum(use.slots[slot] for slot, own in by_slot.items() if own == form)
    return "".join(each + use.form.ending for each in form), chance >= SURE_FORM
