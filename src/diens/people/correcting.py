"""Find all that misgenders a person, and change what is sure."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from diens.errors import InputError
from diens.lang import Language
from diens.people.analysis import Analysis
from diens.people.asking import may_name, who_is
from diens.people.declared import BY_NAME, Declarations, checked_name, sets_said
from diens.people.findings import SHARED, Finding, Findings, Revision, edits_of
from diens.people.labels import labels_in, wrong_labels
from diens.people.nouns import wrong_nouns, wrong_titles
from diens.people.pronouns import wrong_pronouns
from diens.people.reading import Reading
from diens.people.renaming import old_names
from diens.people.subject import Subject, Wish
from diens.text.prose import Prose

# The least chance at which a word is listed. After a rewrite it is read once, in a check each time.
WORTH_A_LOOK, WORTH_A_REPORT = 0.05, 0.1
_NAME = regex.compile(r"[\p{L}\p{M}\d .'’-]*")  # nothing that is markup in any format
NOT_ASKED = "only pronouns were to be changed"


def mistakes(
    readings: Sequence[Reading], declared: Declarations, texts: Sequence[Prose]
) -> list[Findings]:
    """A word that may be several people's is reported for the likeliest.

    `texts` are all that the user gave, and `readings` those that may name anyone.
    """
    found: list[dict[int, Finding]] = [{} for _ in readings]
    judged: list[dict[str, int]] = [{} for _ in readings]
    for name, sets in declared.people:
        names, others = declared.names_of(name), declared.others.get(name, ())
        wish = Wish(name, sets, declared.former.get(name, ()), name, others)
        numbers = [n for n, r in enumerate(readings) if any(may_name(r.prose, e) for e in names)]
        analyses = [Analysis(readings[n], declared, misgendered=name) for n in numbers]
        people = who_is(name, declared, analyses, texts)
        for number, analysis, meant in zip(numbers, analyses, people, strict=True):
            if entities := [*meant.sure, *meant.doubtful]:
                judged[number][name] = sum(analysis.owner(at) in entities for at in analysis.uses)
            least, own = analysis.reading.calibration.report_from, found[number]
            for each in _findings(Subject(analysis, meant, wish), WORTH_A_REPORT, mistakes=True):
                if each.start not in own or each.confidence > own[each.start].confidence:
                    is_sure = each.confidence >= least and each.doubt != SHARED
                    own[each.start] = replace(each, is_sure=is_sure)
    pairs = zip(found, judged, strict=True)
    return [Findings((own[at] for at in sorted(own)), counts) for own, counts in pairs]


def request(
    person: str, pronouns: str, rename: str, language: Language
) -> tuple[Declarations, Wish]:
    name, _, spec = person.partition("=")
    name, now = checked_name(name), sets_said(spec, language) if spec else ()
    new = checked_name(rename) if rename else ""
    if not _NAME.fullmatch(new):
        raise InputError(f"the new name {rename!r} may have only letters, spaces and . ' -")
    wish = Wish(name, sets_said(pronouns, language), (name,) if new else (), new)
    return Declarations(tuple(each for each in now if each != BY_NAME), ((name, now),)), wish


def revisions(
    readings: Sequence[Reading],
    declared: Declarations,
    wish: Wish,
    texts: Sequence[Prose],
    *,
    everything: bool = False,
    least: float = WORTH_A_LOOK,
) -> Iterator[Revision]:
    [(name, now)] = declared.people
    analyses = [Analysis(each, declared, misgendered=name if now else "") for each in readings]
    for analysis, meant in zip(analyses, who_is(name, declared, analyses, texts), strict=True):
        found = []
        for each in _findings(Subject(analysis, meant, wish), least, mistakes=False):
            is_asked = everything or each.kind in ("pronoun", "name")
            doubt = each.doubt or ("" if is_asked else NOT_ASKED)
            is_sure = each.confidence >= analysis.reading.calibration.change_from and not doubt
            found.append(replace(each, doubt=doubt, is_sure=is_sure))
        changed = tuple(each for each in found if each.is_sure)
        text = analysis.reading.prose.source.edited(edits_of(changed))
        yield Revision(text, changed, tuple(each for each in found if not each.is_sure))


def _findings(subject: Subject, least: float, *, mistakes: bool) -> list[Finding]:
    analysis = subject.analysis
    labels = [analysis.text.characters(each) for each in labels_in(analysis.links)]
    pronouns = wrong_pronouns(subject, least, mistakes=mistakes)
    found = [each for each in pronouns if not any(a <= each.start < b for a, b in labels)]
    for kind in (wrong_titles, wrong_nouns, wrong_labels, old_names):
        found += [each for each in kind(subject) if each.confidence >= (least or WORTH_A_LOOK)]
    source = analysis.reading.prose.source
    kept = {each.start: each for each in found if not source.is_silenced(each.start)}
    return [kept[start] for start in sorted(kept)]
