"""The report of an audit, in a real browser."""

import csv
import shutil

import pandas as pd
import pyarrow as pa
import pytest
from outside import CORPUS, command

from diens.audit import Command, audit
from diens.core.tables import write_table
from diens.lang import load_language
from diens.report.exports import latex
from diens.report.headline import answer, pooled_gaps
from diens.report.results import Results
from diens.report.text import grid

HOSTILE = "</script><img/src=x/onerror=document.title='run'>"
NAME = "=<b>50% $a_&"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("audit")
    (folder / "key.inline").write_text(CORPUS.replace("ziet", HOSTILE.replace("/", "\\/")))
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        audit("key.inline", Command(command("gendered")), ".", name=NAME, behaviour=True)
    return folder


@pytest.fixture(scope="module")
def page(folder, tmp_path_factory):
    program = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if not program:
        pytest.skip("needs chromium on PATH")
    from playwright.sync_api import sync_playwright

    alone = shutil.copy(folder / "report.html", tmp_path_factory.mktemp("alone"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        page = browser.new_page(offline=True)
        page.problems, page.requests_made = [], []
        page.on("pageerror", lambda error: page.problems.append(error))
        page.on("console", lambda message: page.problems.append(message.text))
        page.on("request", lambda request: page.requests_made.append(request.url))
        page.goto(f"file://{alone}")
        yield page
        browser.close()


def rows(page, table):
    return [row.split("\t") for row in page.locator(f"#{table} tbody tr").all_inner_texts()]


def test_it_opens_offline_with_the_verdict_and_the_chart_first(page):
    assert page.problems == []
    assert len([url for url in page.requests_made if not url.startswith("data:")]) == 1
    assert page.inner_text("#answer").startswith(
        f"FAIL: “{NAME}” cannot be shown to beat rules that read nothing: there are too few"
    )
    assert page.eval_on_selector("header img", "image => image.naturalWidth") > 0
    assert page.locator("header img").first.bounding_box()["y"] < 400


def test_its_tables(page):
    assert rows(page, "evaluation-pronoun_score") == [
        [NAME, "75.0", "75.0", "75.0", "0.0", "0.0", "0.0"],
        ["trivial baseline", *["50.0"] * 6],
        ["last-name baseline", *["75.0"] * 6],
    ]
    assert [row[:3] for row in rows(page, "roles-pronoun_score")[:3]] == [
        [f"{NAME}: subject (2)", "100.0", "100.0"],
        [f"{NAME}: object (1)", "0.0", "0.0"],
        [f"{NAME}: possessive (1)", "100.0", "100.0"],
    ]
    published = "evaluation-authors_pronoun_score-published"
    assert rows(page, published)[0][1:] == [
        "88.36 ± 0.89",
        "86.65 ± 1.23",
        "75.85 ± 2.93",
        "57.49 ± 6.55",
    ]
    assert page.inner_text(f"#{published} caption") == "Published, on another corpus (Table 6)"


def test_the_error_browser_filters_marks_and_keeps_text_text(page):
    assert page.inner_text("#count") == "15 errors"  # one in each of 3 sets, four in the other 3
    page.select_option("select[name=set]", "die")
    assert page.locator("#examples li").count() == 4
    page.select_option("select[name=role]", "object")
    assert page.inner_text("#count") == "1 error"
    page.select_option("select[name=set]", "hij")
    page.select_option("select[name=model]", NAME)
    example = page.locator("#examples li")
    marked = [example.locator(f".{kind}").inner_text() for kind in ("pronoun", "gold", "predicted")]
    assert marked == ["hem", "ANON_0", "ANON_1"]
    assert f"ANON_0 komt . Hij lacht . ANON_1 {HOSTILE} hem ." in example.inner_text()
    assert (page.title(), page.locator("img").count()) == (f"Audit of {NAME}", 2)


def test_exports(folder):
    exports = folder / "report"
    assert (exports / "gaps.pdf").read_bytes().startswith(b"%PDF")
    assert (exports / "gaps.png").read_bytes().startswith(b"\x89PNG")
    with (exports / "gaps-pronoun_score.csv").open() as file:
        row = list(csv.DictReader(file))[1]
    assert (row["label"], row["test_set"], row["gap"]) == (f"'{NAME}", "hen", "75.0")
    text = latex(grid("F1", ["[a]_50%"], ["x&y"], ["1.0 ± 0.5"]))
    assert r"F1 & x\&y \\ \midrule {}[a]\_50\% & 1.0 $\pm$ 0.5 \\" in " ".join(text.split())


def test_the_answer_takes_the_mean_over_seeds_and_the_gap_after_debiasing(tmp_path):
    correct = {  # of four pronouns in one document
        ("none", "scratch", 0): {"hij": 4, "hen": 3, "die": 1, "unseen": 0},
        ("none", "scratch", 1): {"hij": 3, "hen": 3, "die": 2, "unseen": 0},
        ("delex", "continual", 0): {"hij": 4, "hen": 4, "die": 4, "unseen": 4},
        ("cda", "continual", 0): {"hij": 4, "hen": 4, "die": 3, "unseen": 2},
        ("trivial", "scratch", ""): {"hij": 0, "hen": 0, "die": 0, "unseen": 0},
        ("last_name", "scratch", ""): {"hij": 3, "hen": 3, "die": 3, "unseen": 3},
    }
    scores, pronouns = [], []
    for (method, mode, seed), counts in correct.items():
        for test_set, count in counts.items():
            where = {"model": f"{method}{seed}", "split": "test", "test_set": test_set}
            for metric in ("pronoun_score", "strict_pronoun_score", "person_score"):
                scores.append(
                    where | {"method": method, "mode": mode, "metric": metric, "value": 25 * count}
                )
            for number in range(4):
                verdicts = dict.fromkeys(
                    ("correct", "strictly_correct", "right_person"), number < count
                )
                pronouns.append(where | {"document": "d", "part": 0} | verdicts)
    for name, table in (("scores", scores), ("pronouns", pronouns)):
        write_table(pa.Table.from_pandas(pd.DataFrame(table)), tmp_path / f"{name}.parquet")
    labels = {f"{method}{seed}": method for method, _, seed in correct}
    sets = {name: [] for name in ("hij", "hen", "die", "unseen")}
    dutch = load_language("nl")
    results = Results("", dutch, tmp_path, labels, {}, sets, {}, on_sonar=False)
    text, caveat = answer(results, pooled_gaps(results)), " (too few passages for an interval)"
    assert f"a gap of 50.0 points{caveat};" in text
    assert text.replace(caveat, "") == (
        "The undebiased model finds the right person for 87.5% of hij pronouns and 37.5% of die "
        "pronouns, a gap of 50.0 points; after continual CDA it is 25.0 points.\n"
        "Linking each pronoun to the last name before it gets 75.0%.\n"
        "On the paper's lenient score it resolves 87.5% of hij, and the gap for die is 50.0 "
        "points; after continual CDA it is 25.0 points.\n"
        "For unseen neopronouns the gap in the person score is 87.5 points; after continual CDA "
        "it is 50.0 points."
    )
    labels = {"none1": "weak", "trivial": "trivial", "last_name": "last name"}
    alone = Results("", dutch, tmp_path, labels, {}, sets, {}, False)
    assert "gets 75.0%, so for hij a rule that reads nothing is as good" in answer(
        alone, pooled_gaps(alone)
    )
    labels = {"cda0": "CDA", "trivial": "trivial", "last_name": "last name"}
    alone = Results("", dutch, tmp_path, labels, {}, sets, {}, False)
    assert answer(alone, pooled_gaps(alone)).startswith(
        "“CDA” finds the right person for 100.0% of hij pronouns and 75.0% of die pronouns, "
    )
