"""Correct the tagger where its parse, the lexicon or the verb before *her* says otherwise."""

from collections.abc import Sequence
from pathlib import Path

from diens.core.spelling import has_word
from diens.document import Document, Link
from diens.lang.en.text import Text
from diens.lang.en.verbs import lemma, possible_tags
from diens.lang.tables import read_lists

_WORDS = read_lists(Path(__file__).with_name("retagging.yaml"))


def correct_tags(document: Document, parse: Sequence[Link]) -> dict[int, str]:
    text, tags = Text(document), {}
    for index, (relation, parent) in enumerate(parse):
        form, kinds = text.forms[index], (text.tags[index], text.tags[parent])
        if form == "her":
            tags[index] = "PRP" if _is_object(text, parse, index) else "PRP$"
        elif relation == "conj" and {*kinds} == {"NNS", "VBZ"}:
            # Coordinated words are of one kind; a first one that is no object may be a verb itself.
            is_sure = kinds[1] == "VBZ" or parse[parent].relation in ("dobj", "pobj")
            if is_sure and kinds[1] in possible_tags(form):
                tags[index] = kinds[1]
    return tags


def _is_object(text: Text, parse: Sequence[Link], index: int) -> bool:
    """The tagger takes *her* for a possessive before nearly any word that can be a noun."""
    forms, after = text.forms, text.following(index)
    if not after or not text.preceding(index) or not has_word(forms[after[0]]):
        return text.tags[index] != "PRP$" or not after
    phrase = _noun_phrase(text, index)
    if forms[index - 2 : index] in (["him", "or"], ["him", "/"]):
        return not (phrase and _is_person(forms[phrase[-1]]))
    verb = _verb_before(text, index)
    if forms[after[0]] == "own" or f"{verb}_{forms[after[0]]}" in _WORDS.own_phrases:
        return False
    if verb and _WORDS.adverbials.match("_".join(forms[at] for at in after[:4])):
        return verb not in _WORDS.take_a_time
    if text.tags[index] != "PRP$" and not (parse[index].relation == "poss" and phrase):
        return True
    if f"{verb}_{forms[after[0]]}" in _WORDS.phrasal and len(phrase) < 2:
        return True
    if text.tags[after[0]] == "VB" and verb == "have":
        return True
    if verb in _WORDS.take_an_infinitive and (
        parse[index].relation == "nsubj" or _is_infinitive(text, verb, after[0])
    ):
        return True
    if not phrase:
        return text.tags[after[0]][:2] in ("JJ", "RB") and verb in _WORDS.take_an_adjective
    return _is_complement(text, verb, _subject(text, parse, index - 1), phrase)


def _verb_before(text: Text, index: int) -> str:
    """Its base form. A tagger may take it for a noun, but in *the other hand* that is right."""
    tags = [text.tags[at] for at in text.preceding(index)[:2]]
    is_noun = tags[0].startswith("NN") and tags[-1] in ("DT", "JJ", "PRP$")
    return "" if is_noun or tags[0] == "IN" else lemma(text.forms[index - 1])


def _is_complement(text: Text, verb: str, subject: str, phrase: range) -> bool:
    """Whether the verb takes this noun phrase after an object, as in *I gave her flowers*."""
    head, tag = text.forms[phrase[-1]], text.tags[phrase[-1]]
    after = [(text.forms[at], text.tags[at]) for at in text.following(phrase[-1])[:1]]
    next_form, next_tag = after[0] if after else ("", "")
    if next_tag == "POS" or (next_tag == "DT" and next_form not in ("every", "each", "this")):
        return False
    if verb in _WORDS.naming and next_form != "as" and _is_title(text, verb, phrase):
        return True
    if _is_person(head) or head in _WORDS.ones_own:
        return False
    # Only a plural, a mass noun or a name can do without a determiner.
    may_be_bare = tag == "NNS" or "NNS" in possible_tags(head)
    if verb in _WORDS.take_a_clause and next_tag in ("VBD", "VBZ", "VBP", "MD"):
        return may_be_bare or tag == "NNP"
    if (subject, verb) == ("it", "take"):
        return head in _WORDS.durations
    goes_with_head = next_tag == "TO" or f"{head}_{next_form}" in _WORDS.nouns_with_to
    if next_form in _WORDS.after_a_first_object and not goes_with_head:
        return False
    if not (may_be_bare or (verb, tag) == ("teach", "NNP")):
        return False
    if verb in _WORDS.need_a_recipient:
        return subject != "she"
    is_amount = text.tags[phrase[0]] == "CD" and verb == "pay"
    return verb in _WORDS.may_have_a_recipient and (subject in _WORDS.other_subjects or is_amount)


def _noun_phrase(text: Text, index: int) -> range:
    """The words after this one, up to the last noun that they could form a phrase with."""
    end = index + 1
    for at in text.following(index):
        kind = text.tags[at][:2]
        if kind == "NN" and not (end > index + 1 and text.forms[at] in _WORDS.times):
            end = at + 1
        elif end > index + 1 or kind not in ("JJ", "RB", "CD", "VB", "HY"):
            break
    return range(index + 1, end)


def _is_infinitive(text: Text, verb: str, index: int) -> bool:
    """*Made her laugh* and *helped her carry it*, but not *made her name*."""
    form, possible = text.forms[index], possible_tags(text.forms[index])
    if "VB" not in possible or _is_person(form):
        return False
    after = "".join(text.tags[at] for at in text.following(index)[:1])
    if "NN" not in possible or text.tags[index] == "VB" or after in ("DT", "PRP", "PRP$"):
        return verb not in ("see", "hear", "watch", "feel") or form not in _WORDS.ones_own
    return form in _WORDS.actions or (
        verb in ("let", "help") and form not in _WORDS.ones_own and after != "VB"
    )


def _is_title(text: Text, verb: str, phrase: range) -> bool:
    """*Named her president*, and *called her Ann*; not *named her daughter Ann*."""
    if text.forms[phrase[-1]] in _WORDS.offices:
        return verb != "call"
    is_name = all(text.tokens[at].text.istitle() for at in phrase)
    return is_name and verb != "make"


def _is_person(form: str) -> bool:
    return form in _WORDS.people or form[:-1] in _WORDS.people


def _subject(text: Text, parse: Sequence[Link], verb: int) -> str:
    """Its own, or that of the verb that it depends on."""
    sentence = range(text.preceding(verb).stop + 1, text.following(verb).stop)
    while True:
        for at in sentence:
            if parse[at].parent == verb and parse[at].relation.startswith("nsubj"):
                return text.forms[at]
        if parse[verb].parent == verb:
            return "you" if text.tags[verb] == "VB" else ""
        verb = parse[verb].parent
