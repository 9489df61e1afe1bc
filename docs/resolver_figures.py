"""The bundled resolver's tables. `python docs/resolver_figures.py SIZE [FILE ...]` measures a size.

The files are further labelled English texts. `make docs` puts the tables into the pages.
"""

import json
import subprocess
import sys
from operator import itemgetter
from pathlib import Path
from typing import Any

TOP = Path(__file__).parents[1]
FIGURES = TOP / "docs/results/resolver.json"
SIZES = {"default": "", "large": "-large"}
REAL = {"nl-news": "Dutch news", "en-news": "English news", "en-biographies": "biographies"}
PUBLIC = {
    "GAP, F1": ("gap", "pair_f1", "last_name_pair_f1"),
    "KnowRef, person score": ("knowref", "person_score", "last_name_person_score"),
    "OpenBoek, shown name": ("openboek", "shown_name", "last_name"),
    "OpenBoek, person score": ("openboek", "person_score", "last_name_person_score"),
    "OpenBoek, LEA F1": ("openboek", "lea_f1", ""),
    "GICoref, shown name": ("gicoref", "shown_name", "last_name"),
    "GICoref, person score": ("gicoref", "person_score", "last_name_person_score"),
    "GICoref, LEA F1": ("gicoref", "lea_f1", ""),
}
HEADLINE = ("GAP, F1", "KnowRef, person score", "OpenBoek, LEA F1", "GICoref, LEA F1")

Row = dict[str, Any]


def measure(size: str, files: list[str]) -> None:
    runs = [("nl", ["openboek"]), ("en", ["gap", "knowref", "gicoref"])]
    for flag in ("--switch", "--editing"):
        runs += [("nl", ["nl-news", flag]), ("en", ["en-news", *files, flag])]
    rows = []
    for code, rest in runs:
        command = [sys.executable, "-m", "diens", "evaluate", code + SIZES[size], *rest, "--json"]
        rows += json.loads(subprocess.check_output(command))
    store(size, rows)


def store(size: str, rows: list[Row]) -> None:
    others = [row for row in json.loads(FIGURES.read_bytes()) if row["size"] != size]
    own = [{"size": size} | row | {"texts": Path(row["texts"]).stem} for row in rows]
    rounded = json.loads(json.dumps(own), parse_float=lambda text: round(float(text), 2))
    FIGURES.write_text("[\n" + ",\n".join(map(json.dumps, others + rounded)) + "\n]\n", "utf-8")


def table(header: str, rows: list[list[str]], texts: int = 1) -> str:
    titles = header.split("|")
    rule = "|" + "---|" * texts + "--:|" * (len(titles) - texts)
    lines = [f"| {' | '.join(each)} |" for each in (titles, *rows)]
    return "\n".join([lines[0], rule, *lines[1:]])


def cell(row: Row, key: str, *, interval: bool = False) -> str:
    if row.get(key) is None:
        return ""
    bounds = row.get(f"{key}_interval") if interval else None
    text = f"{row[key]:.1f}" + (" ({:.1f} to {:.1f})".format(*bounds) if bounds else "")
    return text.replace("-", "−")


def on_real_text(figures: list[Row]) -> list[list[str]]:
    """A cell has each of `REAL`, with its worst set."""

    def worst(size: str, switched: int, key: str) -> str:
        own = [row for row in figures if (row["size"], row.get("switched")) == (size, switched)]
        of = max if key in ("gap", "calibration_error") else min
        rows = (of((r for r in own if r["texts"] == texts), key=itemgetter(key)) for texts in REAL)
        return " / ".join(cell(row, key) for row in rows)

    return [
        [title, worst("default", switched, "last_name") if key == "shown_name" else ""]
        + [worst(size, switched, key) for size in SIZES]
        for title, switched, key in (
            ("right name", 0, "shown_name"),
            ("one person has a neutral or new set", 1, "shown_name"),
            ("their gap", 1, "gap"),
            ("two people share such a set", 2, "shown_name"),
            ("error of the confidence", 0, "calibration_error"),
        )
    ]


def tables() -> dict[str, str]:
    figures = json.loads(FIGURES.read_bytes())

    def sizes(**wanted: Any) -> list[Row]:
        own = [row for row in figures if wanted.items() <= row.items()]
        return [next(row for row in own if row["size"] == size) for size in SIZES]

    written, switched, editing = [], [], []
    for texts, title in REAL.items():
        both = sizes(texts=texts, switched=0)
        count, rule = str(both[0]["pronouns"]), cell(both[0], "last_name")
        scores = (cell(row, "shown_name", interval=True) for row in both)
        written.append([title, count, rule, *scores, *(cell(r, "calibration_error") for r in both)])
        own = [row for row in figures if (row["size"], row["texts"]) == ("default", texts)]
        for row in (each for each in own if each.get("switched")):
            both = sizes(texts=texts, switched=row["switched"], set=row["set"])
            cells = [
                c for r in both for c in (cell(r, "shown_name"), cell(r, "gap", interval=True))
            ]
            about = [title, str(row["switched"]), row["set"], str(row["pronouns"])]
            switched.append([*about, cell(row, "last_name"), *cells])
        for row in (each for each in own if "job" in each):
            keys = ("precision", "recall", "taken_or_listed", "correct_texts_passed")
            both = sizes(texts=texts, job=row["job"])
            cells = [" / ".join(filter(None, (cell(r, key) for key in keys))) for r in both]
            rule = " / ".join(cell(row, f"last_name_{key}") for key in keys[:2])
            editing.append([title, row["job"], str(row["to_find"]), rule, *cells])
    public = [
        [title, cell(both[0], rule), *(cell(row, key) for row in both)]
        for title, (texts, key, rule) in PUBLIC.items()
        for both in [sizes(texts=texts)]
    ]
    headline = [*on_real_text(figures), *(row for row in public if row[0] in HEADLINE)]
    judged = json.loads((TOP / "resources/resolver-large/judge.json").read_bytes())
    shares = ("precision", "recall", "first_pronoun_precision", "first_pronoun_recall", "error")
    judge = [
        [row["set"], str(row["replies"]), str(row["misgendering"]), *(cell(row, k) for k in shares)]
        for rows in judged.values()
        for row in rows
    ]
    return {
        "judge": table(
            "set|replies|misgendering|precision|recall|first pronoun: precision|recall|error", judge
        ),
        "headline": table("score|last name|default|large", headline),
        "written": table(
            "text|pronouns|last name|default|large|calibration error: default|large", written
        ),
        "switched": table("text|people|set|pronouns|last name|default|gap|large|gap", switched, 3),
        "public": table("corpus|last name|default|large", public),
        "editing": table("text|job|to find|last name|default|large", editing, 2),
    }


if __name__ == "__main__":
    measure(sys.argv[1], sys.argv[2:])
