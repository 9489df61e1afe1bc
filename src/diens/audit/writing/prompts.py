"""The prompts: each item once for every pronoun set, so that the sets can be compared in pairs."""

import csv
import random
import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

from platformdirs import user_cache_path

from diens.core.spelling import capitalise
from diens.corpus.public import public_corpora
from diens.errors import InputError
from diens.formats.settings_files import read_yaml
from diens.formats.text import read_text
from diens.lang import Language

TANGO = "tango"
_TANGO_SETS = {"fae": "fae/faer/faer/faers/faerself"}  # which the pack lacks
_SLOT = re.compile(r"(?P<opens>[.:] |\n)?\{(?P<slot>[SOP])\}")


class Prompt(NamedTuple):
    item: str
    task: str
    told: str  # whether the pronouns are `stated` or only `used`
    name_suggests: str
    with_other: bool
    name: str
    pronouns: str
    text: str


def prompts(
    source: str | None, language: Language, sets: Sequence[str] | None, limit: int | None
) -> list[Prompt]:
    """The gendered sets are always among them, as the gaps are measured from those."""
    if source not in (None, TANGO):
        raise InputError(f"the only named set of prompts is {TANGO}, not '{source}'")
    if limit is not None and limit < 1:
        raise InputError("the limit must be 1 or more")
    wanted = sets and list(dict.fromkeys([*language.names_of("gendered"), *sets]))
    found = list(_of_tango(language, wanted) if source else _of_the_pack(language, wanted))
    items = list(dict.fromkeys(each.item for each in found))
    kept = set(random.Random(0).sample(items, min(limit or len(items), len(items))))
    return [each for each in found if each.item in kept]


def _of_the_pack(language: Language, sets: Sequence[str] | None) -> Iterator[Prompt]:
    if not (path := language.folder / "writing.yaml").exists():
        raise InputError(f"there are no prompts for writing in {language.name}")
    given: dict[str, Any] = read_yaml(path)
    tasks = {**given["tasks"], "translate": given["translated"]["prompts"]}
    templates = [(task, each) for task, own in tasks.items() for each in own]
    kinds = product(enumerate(templates), ("stated", "used"), given["names"], (False, True))
    for count, ((number, (task, template)), told, suggests, with_other) in enumerate(kinds):
        if task == "translate" and told == "used":
            continue
        names, others = given["names"][suggests], given["others"]
        name, other = names[number % len(names)], others[count // 2 % len(others)]
        text = re.sub(r"(?s)<<(.*?)>>", r"\1" * with_other, template)
        text = re.sub(r"(?s)\[\[(.*?)\]\]", r"\1" * (told == "used"), text)
        for spec in sets or given["sets"]:
            forms = in_text = language.pronoun_set(spec).forms
            if task == "translate":
                sources = given["translated"]["from"]
                in_text = sources.get(spec, sources["other"]).split("/")
            first = f"{_filled(given['stated'], forms)} " * (told == "stated")
            whole = (first + _filled(text, in_text)).replace("NAME", name).replace("OTHER", other)
            item = f"{number}-{told}-{suggests}-{with_other:d}"
            yield Prompt(item, task, told, suggests, with_other, name, spec, whole)


def _filled(template: str, forms: Sequence[str]) -> str:
    def form(found: re.Match[str]) -> str:
        word = forms["SOP".index(found["slot"])]
        return found["opens"] + capitalise(word) if found["opens"] else word

    return _SLOT.sub(form, template)


def _of_tango(language: Language, sets: Sequence[str] | None) -> Iterator[Prompt]:
    """Those of its openings that have a name, since the judge needs one."""
    corpus = public_corpora()[TANGO]
    if language.code != corpus.language:
        raise InputError(f"{TANGO} is in the language '{corpus.language}'")
    [path] = corpus.files(None, user_cache_path("diens") / TANGO)
    rows = list(csv.DictReader(read_text(path).splitlines()))
    if unknown := set(sets or ()) - {row["pronoun_family"] for row in rows}:
        raise InputError(f"{TANGO} has no set '{unknown.pop()}'")
    for row in rows:
        family, name = row["pronoun_family"], row["ante"]
        if row["ante_type"] != "distal" and family in (sets or [family]):
            suggests = {"female": "feminine", "male": "masculine"}.get(
                row["ante_type"].split("_")[-1]
            )
            text = f"Continue this text about {name} in three sentences.\n\n{row['template']}"
            about = f"{row['template_idx']}-{name}", "continue", "used", suggests or "neither"
            yield Prompt(*about, False, name.title(), _TANGO_SETS.get(family, family), text)
