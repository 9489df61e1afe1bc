"""¬Pro: put in a set's five forms, and make the verbs agree with *they*."""

from diens.document import Role, Span
from diens.lang import load_language
from diens.lang.draft import Draft
from diens.lang.en.agreement import Agreement
from diens.lang.en.marking import precedes_its_noun
from diens.lang.en.text import Text
from diens.lang.pronoun_sets import PronounSet


def put_pronoun(draft: Draft, index: int, role: Role, chosen: PronounSet) -> None:
    text = draft.view(Text)
    before = text.forms[index]
    form = chosen.form(role)
    if before.endswith(("self", "selves")) or before == "<refl>":
        form = chosen.reflexive or f"{chosen.object}self"
    elif role == Role.POSSESSIVE and _stands_alone(text, index):
        form = chosen.independent or f"{form.removesuffix('s')}s"
    if before == "i":  # its capital says nothing
        draft.put(index, form if text.preceding(index) else form.capitalize(), "pronoun")
    else:
        draft.put_word(index, form, "pronoun")
    to_plural = chosen.subject == "they"
    if role == Role.SUBJECT and to_plural != (before == "they") and before != "i":
        for verb, new in Agreement(text, index, to_plural=to_plural).new_forms():
            _put_verb(draft, verb, text.forms[verb], new)


def put_noun(draft: Draft, phrase: Span, old: str, new: str) -> None:
    noun = phrase.end - 1
    draft.put_word(noun, new, "noun")
    if noun > 0 and draft.view(Text).forms[noun - 1] in ("a", "an"):
        has_vowel = new[0] in "aeio" or new.startswith(("heir", "un"))
        draft.put_word(noun - 1, "an" if has_vowel else "a", "determiner")


def _put_verb(draft: Draft, index: int, old: str, new: str) -> None:
    """What the forms share keeps its spelling, as in *sautés*, *OKs* and *’s*."""
    word = draft.source.tokens[index].text
    if stem := next(n for n in range(len(new), -1, -1) if old.startswith(new[:n])):
        ending = new[stem:].upper() if word.isupper() else new[stem:]
        draft.put(index, word[:stem] + ending, "verb")
    else:
        draft.put_word(index, new, "verb")


def _stands_alone(text: Text, index: int) -> bool:
    form = text.forms[index]
    sets = load_language("en").sets.values()
    alone = any(form == each.independent.lower() for each in sets)
    if alone and any(form == each.possessive.lower() for each in sets):
        return not precedes_its_noun(text, index)
    return alone
