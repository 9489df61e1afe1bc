"""The files of a new pack: blank, or with what the tags of a treebank tell."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from diens.core.spelling import spelt
from diens.document import Document, Role, Token
from diens.formats.conllu.row import current_row
from diens.lang.ud import features, is_personal, is_possessive, of_referent, tagged_role

_SETTINGS = """\
# Every key is optional, and a list is words with spaces between them.
# Check the pack with: diens check-pack THIS_FOLDER TREEBANK
name:                 # of the language, for messages and model cards
code: "{code}"
reference:            # the set from which gaps are measured; else the first gendered one
plurals:              # forms of a set that are also plural, as they
genitive_ending:      # that a name or noun keeps when it is replaced, as s
abbreviations:        # words that keep their full stop in plain text
conjunctions:         # as and, or: they head a coordination
"""
_GENDERS = ("Masc", "Fem")
_AGREEMENT = ("Case", "Gender", "Number")

Forms = dict[tuple[Role, str], Counter[str]]  # by role and tags


def draft_files(code: str, treebank: Sequence[Document] = ()) -> dict[str, str]:
    """By name. A guess that the tags do not settle is a comment."""
    tokens = [token for document in treebank for token in document.tokens]
    personal = [each for each in tokens if "Prs" in features(each.features).get("PronType", "")]
    groups = _grouped([each for each in personal if is_personal(each) and each.text.isalpha()])
    gendered = {_main(own)[0]: own for key, own in groups.items() if key in _GENDERS}
    rows = [[name, *_main(own), "gendered"] for name, own in gendered.items()]
    others = [_main(own) for key, own in groups.items() if key not in _GENDERS and not gendered]
    notes = ["A row per set. kind is gendered, neutral, neopronoun or delexicalised."]
    if others:
        notes.append("The tags give no gender. Take the # from before the sets of he and she.")
        rows += [[f"# {forms[0]}", *forms, "gendered"] for forms in others]
    if not all(map(all, rows)):
        possessives = Counter(spelt(t.text) for t in personal if "Poss=Yes" in t.features)
        notes.append(
            f"The tags do not fill each cell. Possessives: {' '.join(sorted(possessives))}"
        )
    rows.append(["delex", "<SUBJ>", "<OBJ>", "<POSS>", "delexicalised"])
    words = sorted(word for word in {spelt(each.text) for each in personal} if word.isalpha())
    return {
        "pack.yaml": _SETTINGS.format(code=code),
        "pronouns.csv": _table(notes, ["name", *Role, "kind"], rows),
        "forms.csv": _table(
            [
                "Optional: further forms, with a column per set. An empty cell is its main form.",
                "Replace each ?, which the treebank does not have, and add the rows that it lacks.",
            ],
            ["role", "tags", *gendered],
            _further_forms(list(gendered.values())),
        ),
        "pronoun_words.csv": _table(
            ["The personal and reflexive pronouns. Those of the sets may be left out."],
            ["word"],
            ([word] for word in words),
        ),
        "nouns.csv": _table(
            ["Optional: a row per form of a gendered noun. gender is that of the replacement."],
            ["noun", "replacement", "gender"],
            (),
        ),
    }


def _grouped(tokens: Sequence[Token]) -> dict[str, Forms]:
    """The singular pronouns that have a subject form, by gender where tagged, and else by lemma."""
    genders: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for token in tokens:
        for gender in set(of_referent(token, "Gender").split(",")).intersection(_GENDERS):
            genders[_lemma(token)][gender] += 1
    groups: defaultdict[str, Forms] = defaultdict(lambda: defaultdict(Counter))
    for token in tokens:
        if of_referent(token, "Number") != "Plur":
            own, lemma = of_referent(token, "Gender"), _lemma(token)
            # Words for things have another gender, or several.
            if own in _GENDERS or (is_possessive(token) and genders[lemma]):
                key = own if own in _GENDERS else genders[lemma].most_common(1)[0][0]
            else:
                key = lemma
            groups[key][_slot(token)][spelt(token.text)] += 1
    return {key: own for key, own in groups.items() if _main(own)[0]}


def _lemma(token: Token) -> str:
    lemma = current_row(token).lemma
    return spelt(token.text if lemma == "_" else lemma)


def _slot(token: Token) -> tuple[Role, str]:
    is_subject = current_row(token).relation.startswith("nsubj")
    role = tagged_role(token) or (Role.SUBJECT if is_subject else Role.OBJECT)
    own, names = features(token.features), _AGREEMENT if is_possessive(token) else ("Case",)
    return role, "|".join(f"{name}={own[name]}" for name in names if name in own)


def _main(forms: Forms) -> list[str]:
    """For each role the commonest form; an accusative before others, and a bare possessive."""
    main = []
    for role in Role:
        counts = sum((own for (at, _), own in forms.items() if at == role), Counter[str]())
        usual = [form for form, _ in (forms.get((role, "Case=Acc")) or counts).most_common()] or [
            ""
        ]
        main.append(min(filter(usual[0].startswith, usual), key=len))
    return main


def _further_forms(sets: Sequence[Forms]) -> Iterable[list[str]]:
    for role, tags in sorted({slot for own in sets for slot in own if slot[1]}):
        usual = [
            own[role, tags].most_common(1)[0][0] if (role, tags) in own else "?" for own in sets
        ]
        main = [_main(own)[list(Role).index(role)] for own in sets]
        if any(form not in ("?", own) for form, own in zip(usual, main, strict=True)):
            yield [role, tags, *usual]


def _table(notes: Iterable[str], header: list[str], rows: Iterable[list[str]]) -> str:
    text = io.StringIO()
    text.writelines(f"# {note}\n" for note in notes)
    csv.writer(text, lineterminator="\n").writerows([header, *rows])
    return text.getvalue()
