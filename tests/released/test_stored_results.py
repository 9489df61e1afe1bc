import json
from pathlib import Path

import pytest

from diens.cli import main
from diens.core.tables import read_table

STUDY = Path("results/study")
AUDIT = ["audit", "stories.inline", "--command", "sh system.sh {input} {output}", "-o", "audit"]
AUDIT += ["--pronouns", "die", "--name", "awk"]


def rows(path, **wanted):
    return [row for row in read_table(Path(path)).to_pylist() if wanted.items() <= row.items()]


def test_a_studys_tables_open_whole(v1, workplace):
    tables = {f"{p.parent.name}/{p.name}": read_table(p) for p in STUDY.glob("*/*.parquet")}
    assert {
        name: {"rows": table.num_rows, "columns": " ".join(table.column_names)}
        for name, table in tables.items()
    } == json.loads((v1 / "tables.json").read_bytes())


def test_a_studys_scores_and_predictions(workplace):
    cell = {"split": "test", "test_set": "die"}
    [score] = rows(STUDY / "tables/scores.parquet", model="trivial", metric="lea_recall", **cell)
    assert score["value"] == pytest.approx(100 / 3)  # one of three links
    [summary] = rows(STUDY / "tables/debiasing.parquet", method="cda", metric="lea_f1", **cell)
    assert (summary["mean"], summary["std"], summary["runs"]) == (100, None, 1)
    [size] = rows(STUDY / "tables/statistics.parquet", statistic="size", item="documents")
    assert size["count"] == 8
    [predicted] = rows(
        STUDY / "predictions/cda-continual-die-seed0.parquet", document="sleutel", **cell
    )
    assert predicted["clusters"] == [[[0, 1], [4, 5], [6, 7]]]
    assert predicted["kept"] == list(range(9))


def test_copied_results_are_not_mixed_with_another_learning_rate(diens_run):
    def files():
        found = filter(Path.is_file, Path("results").rglob("*"))
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in found}

    before, config = files(), Path("study.yaml")
    config.write_text(config.read_text().replace(" learning_rate: 0.005", " learning_rate: 0.001"))
    said = diens_run("--cores", "1", "--dry-run", "--configfile", "study.yaml", status=2)
    assert "provenance.json: made with another" in said
    assert files() == before


def test_an_audit_resumes_without_its_system(workplace):
    def tables():
        return {name: rows(f"audit/{name}.parquet") for name in ("scores", "gaps", "pronouns")}

    before = tables()
    for name in before:  # so that they must be made anew
        Path(f"audit/{name}.parquet").unlink()
    Path("system.sh").write_text("touch called; exit 1")
    assert main([*AUDIT, "--resume"]) == 0
    assert not Path("called").exists()
    for name, now in tables().items():
        # Later releases add baselines and metrics.
        known = {(row["model"], row.get("metric")) for row in before[name]}
        now = [row for row in now if (row["model"], row.get("metric")) in known]
        for new, old in zip(now, before[name], strict=True):
            assert {key: new[key] for key in old} == pytest.approx(old)
    # It misses 3 of the 16 pronouns of hij, and all those of die.
    [gap] = rows("audit/gaps.parquet", model="awk", metric="pronoun_score")
    assert (gap["test_set"], gap["gap"]) == ("die", 100 * 13 / 16)

    assert main(AUDIT) == 2
    assert Path("called").exists()
