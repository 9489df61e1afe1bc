import json
import shutil
from pathlib import Path

import pytest

from diens.cli import main
from diens.core.tables import read_table
from diens.errors import InputError
from diens.study.loading import read_config
from diens.study.provenance import read_record
from diens.study.study import Study

STUDY = Path("results/study")
AUDIT = ["audit", "stories.inline", "--command", "sh system.sh {input} {output}", "-o", "audit"]
AUDIT += ["--pronouns", "die", "--name", "awk"]


def rows(path, **wanted):
    return [row for row in read_table(Path(path)).to_pylist() if wanted.items() <= row.items()]


def first_word(prompt):
    return prompt.split()[0]


def assert_kept(now, then):
    """Later releases may add keys."""
    if not isinstance(then, dict):
        assert now == pytest.approx(then)
        return
    for key, value in then.items():
        assert_kept(now[key], value)


def figures(folder):
    """Of result.json, without the sentences, which are for people."""
    result = json.loads(Path(folder, "result.json").read_bytes())
    [system] = result.pop("systems")
    del result["signature"], system["sentence"], system["failures"]
    return result | {"system": system}


@pytest.mark.parametrize("release", ["v1", "v2"])
def test_a_studys_tables_open_whole(release, workplace):
    paths = Path("results").glob("*/*/*.parquet")
    tables = {f"{path.parent.name}/{path.name}": read_table(path) for path in paths}
    assert {
        name: {"rows": table.num_rows, "columns": " ".join(table.column_names)}
        for name, table in tables.items()
    } == json.loads((Path(__file__).with_name(release) / "tables.json").read_bytes())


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


@pytest.mark.parametrize("release", ["v2"])
def test_provenance_tells_its_settings_and_guards_the_results(workplace):
    for name in ("provenance.json", "tables/scores.parquet", "predictions/none-seed0.parquet"):
        record = read_record(Path("results/small", name))
        assert record["models/none-seed0"]["training"]["learning_rate"] == 0.005
    config = Path("small.yaml")
    config.write_text(config.read_text().replace(" learning_rate: 0.005", " learning_rate: 0.001"))
    study = Study(read_config(config), lambda: ())
    study.check_results()  # Snakemake knows what to make again
    shutil.rmtree(".snakemake")
    with pytest.raises(InputError, match=r"results/small/.*made with another"):
        study.check_results()


@pytest.mark.parametrize("release", ["v2"])
def test_no_stored_reply_is_asked_for_again_and_the_result_keeps_its_shape(
    workplace, caplog, monkeypatch
):
    """The replies name each text's first word. Only the set with one person switched is new."""
    monkeypatch.setattr(
        "diens.llm.LocalModel.replies", lambda _, new: zip(new, map(first_word, new), strict=True)
    )
    then = figures("asked")
    del then["format_version"]
    then["system"]["answers"] += 24  # of the two sets with one person switched
    Path("asked/result.json").unlink()
    flags = "--llm llm --pronouns die --keep-names --keep-nouns --name first -o asked --resume"
    assert main(["audit", "stories.inline", *flags.split()]) == 0
    assert ": 2 requests to make" in caplog.text
    assert_kept(figures("asked"), then)
    assert then["system"]["scores"]["pronoun_score"]["die"] == 100 * 13 / 16


@pytest.mark.parametrize("release", ["v1", "v2"])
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
