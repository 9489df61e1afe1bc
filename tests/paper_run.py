"""Run configs/paper.yaml with the tests' tiny encoder, on a made-up corpus in SoNaR-1's layout.

    python tests/paper_run.py FOLDER [--cut | --dry-run] [-- SNAKEMAKE ARGUMENTS]

It checks that each table and figure of the paper comes out, and that forcing one model touches
only that model and the tables. The scores mean nothing. `--cut` trains 4 models instead of 171.
"""

import argparse
import subprocess
import sys
from pathlib import Path
from random import Random

import pandas as pd
import yaml
from tiny import make_encoder

from diens.core.files import TOP, write_text

NAMES = {"masc": ["Jan", "Bram", "Kees"], "fem": ["Anna", "Zoë", "Lotte"]}
FORMS = {"masc": ("Hij", "hem", "zijn"), "fem": ("Zij", "haar", "haar")}
NOUNS = ["vader", "dochter", "neven", "fiets", "vriendinnen"]
VERB, STOP = "WW(pv,tgw,met-t)", (".", "LET()", "")
AUTHORS = "authors_pronoun_score"
PAPER = {  # by file in report/
    "Tables 5 and 6": [f"evaluation-{m}.csv" for m in ("lea_precision", "lea_recall", AUTHORS)],
    "Tables 7 and 14": ["debiasing-lea_f1.csv", f"debiasing-{AUTHORS}.csv"],
    "Table 8": [f"low_resource-{AUTHORS}.csv"],
    "Table 9": ["unseen-lea_f1.csv", f"unseen-{AUTHORS}.csv"],
    "Figures 2 and 3": [f"neopronouns-{AUTHORS}.csv"],
}
CUT = {
    "seeds": [0],
    "experiments": {
        "debiasing": {"methods": ["cda"], "modes": ["continual"]},
        "low_resource": {"fractions": [], "counts": [7], "partitions": 1},
        "neopronouns": {"sets": ["zem"], "fractions": [], "counts": [3], "partitions": 1},
    },
}
CELL = "cda-continual-hen+die-7docs-part0-seed0"

Sentence = list[tuple[str, str, str]]  # words, each with its tag and whom it names


def story(generator: Random, scenes: int) -> list[Sentence]:
    """A scene has 14 words."""
    sentences = []
    for gender in generator.choices(list(NAMES), k=scenes):
        name, (subject, direct, own) = generator.choice(NAMES[gender]), FORMS[gender]
        sentences += [
            [(name, "SPEC(deeleigen)", name), ("komt", VERB, ""), STOP],
            [
                (subject, f"VNW(pers,pron,nomin,vol,3,ev,{gender})", name),
                ("zoekt", VERB, ""),
                (own, "VNW(bez,det,stan,vol,3,ev,prenom,zonder,agr)", name),
                (generator.choice(NOUNS), "N(soort,ev,basis,zijd,stan)", ""),
                STOP,
            ],
            [
                ("De", "LID(bep,stan,rest)", ""),
                ("man", "N(soort,ev,basis,zijd,stan)", ""),
                ("ziet", VERB, ""),
                (direct, f"VNW(pers,pron,obl,vol,3,ev,{gender})", name),
                ("niet", "BW()", ""),
                STOP,
            ],
        ]
    return sentences


def write_document(root: Path, name: str, sentences: list[Sentence]) -> None:
    words, spans, mentions, labels, tags, last = [], [], [], [], [], {}
    for sentence in sentences:
        spans.append(f'<markable span="word_{len(words) + 1}..word_{len(words) + len(sentence)}"/>')
        tags += ["<sent>", *(f"{word}\t{tag}" for word, tag, _ in sentence), "</sent>"]
        for word, _, person in sentence:
            at = len(words) + 1
            words.append(f'<word id="word_{at}">{word}</word>')
            labels.append(f"{word}\t{'B-PER' if word == person else 'O'}")
            if person:
                link = f'ref="m{last[person]}" type="ident"' if person in last else 'ref="empty"'
                mentions.append(f'<markable id="m{at}" span="word_{at}" {link}/>')
                last[person] = at
    coref = "COREF/SONAR_1_COREF"
    for path, lines in {
        f"{coref}/Basedata/{name}_words.xml": ["<words>", *words, "</words>"],
        f"{coref}/Markables/{name}_sentence_level.xml": ["<markables>", *spans, "</markables>"],
        f"{coref}/Markables/{name}_np_level.xml": ["<markables>", *mentions, "</markables>"],
        f"NE/SONAR_1_NE/IOB/{name}.iob": labels,
        f"POS/SONAR_1_POS/{name}.mwe": tags,
    }.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text("\n".join(lines), "latin-1" if path.endswith("mwe") else "utf-8")


def prepare(folder: Path, cut: bool) -> None:
    """624 training documents, of which one is cut in two: the paper's 625."""
    if not (folder / "data/sonar_split.csv").exists():
        make_encoder(folder / "encoder")
        generator, splits = Random(0), ["train"] * 624 + ["dev"] * 8 + ["test"] * 8
        for number in range(len(splits)):
            sentences = story(generator, 3 if number else 260)
            write_document(folder / "data/SONAR1", f"wiki-{number}", sentences)
        rows = (f"wiki-{number},{split}\n" for number, split in enumerate(splits))
        write_text("".join(rows), folder / "data/sonar_split.csv")
    small = {
        "encoder": "encoder",
        "model": {"hidden_size": 32},
        "training": {"epochs": 1, "continual_epochs": 1},
        "behaviour": {"cases": 0},
        "resources": {"threads": 1},
    }
    write_text(yaml.safe_dump(small | (CUT if cut else {})), folder / "small.yaml")


def snakemake(folder: Path, arguments: list[str]) -> None:
    command = [sys.executable, "-m", "snakemake", f"--snakefile={TOP / 'Snakefile'}"]
    command += ["--configfile", str(TOP / "configs/paper.yaml"), "small.yaml"]
    subprocess.run([*command, *arguments], cwd=folder, check=True)


def check_report(report: Path) -> None:
    for title, names in PAPER.items():
        for path in (report / name for name in names):
            ours, theirs = pd.read_csv(path), pd.read_csv(path.with_stem(f"{path.stem}-published"))
            assert ours["mean"].notna().all() and {*theirs.test_set} <= {*ours.test_set}, path
        print(f"{title}: {', '.join(names)}")
    assert (report / f"neopronouns-{AUTHORS}.pdf").exists()
    assert (report.parent / "tables/statistics.parquet").exists()  # Table 2
    scores = pd.read_parquet(report.parent / "tables/scores.parquet")
    assert scores.train_docs.max() == 625
    print(f"{scores[scores.encoder != ''].model.nunique()} models")


def dates(results: Path) -> dict[Path, int]:
    files = (path for path in results.rglob("*") if path.is_file())
    return {path.relative_to(results): path.stat().st_mtime_ns for path in files}


def check_rerun(folder: Path, results: Path, arguments: list[str]) -> None:
    before, scores = dates(results), pd.read_parquet(results / "tables/scores.parquet")
    snakemake(folder, [f"--forcerun=results/small/predictions/{CELL}.parquet", *arguments])
    touched = {path for path, date in dates(results).items() if before.get(path) != date}
    shared = ("tables", "report", "report.html", "provenance.json", "logs")
    own = {path for path in touched if path.parts[0] not in shared}
    assert own and all(CELL in str(path) for path in own), own
    assert pd.read_parquet(results / "tables/scores.parquet").equals(scores)
    print(f"Forcing {CELL} touched {len(own)} files of its own, and gave the same scores.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cut", action="store_true")
    parser.add_argument("--dry-run", action="store_true")
    own, *rest = sys.argv[1 : (end := [*sys.argv, "--"].index("--"))], *sys.argv[end + 1 :]
    options, arguments = parser.parse_args(own), rest or ["--cores=all"]
    prepare(options.folder, options.cut)
    if options.dry_run:
        return snakemake(options.folder, ["--dry-run", "--quiet=rules", *arguments])
    snakemake(options.folder, arguments)
    check_report(options.folder / "results/small/report")
    check_rerun(options.folder, options.folder / "results/small", arguments)


if __name__ == "__main__":
    main()
