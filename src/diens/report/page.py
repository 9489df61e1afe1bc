"""Put the report together: one page that needs no other file, and its tables and figures."""

import platform
import shutil
from collections.abc import Callable, Mapping
from functools import cache
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import matplotlib
import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined

from diens._version import __version__
from diens.core.files import atomic
from diens.core.tables import read_table
from diens.evaluation.baselines import BASELINES
from diens.evaluation.claims import MARGIN
from diens.metrics.catalogue import AUTHORS, HEADLINE
from diens.report import browser, figures, natural, sections
from diens.report.claims import claims_table, corpus_tables
from diens.report.cost import cost_table
from diens.report.exports import export_figure, export_table
from diens.report.headline import answer, pooled_gaps
from diens.report.results import Results
from diens.report.text import CURVES

PACKAGES = {"accelerate", "numpy", "pandas", "snakemake", "spacy", "torch", "transformers"}
BASELINE_TITLES = tuple(each.title for each in BASELINES.values())
EXPERIMENTS = {
    "evaluation": "Scores per pronoun set",
    "debiasing": "Debiasing",
    "low_resource": "Debiasing with few documents",
    "unseen": "Pronouns that were not in training",
    "neopronouns": "Debiasing for one neopronoun",
    "systems": "Outside systems",
}


def write_report(results: Results, folder: Path) -> str:
    """Write `report.html` and the folder `report/` beside it, and return the page's answer."""
    return write_page("report.html", lambda exports: report_content(results, exports), folder)


def write_page(template: str, make_content: Callable[[Path], dict[str, Any]], folder: Path) -> str:
    """`make_content` is given the folder for its exports."""
    exports = folder / "report"
    environment = Environment(
        loader=PackageLoader("diens.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.globals["baselines"] = BASELINE_TITLES
    with atomic(folder / "report.html") as page, atomic(exports) as temporary:
        temporary.mkdir()
        with matplotlib.rc_context(figures.STYLE):
            content = make_content(temporary)
        content["cost"] = cost = cost_table(folder / "benchmarks")
        if cost:
            export_table(cost, temporary)
        page.write_text(environment.get_template(template).render(content), "utf-8")
        shutil.rmtree(exports, ignore_errors=True)
    return str(content["answer"])


def report_content(results: Results, exports: Path) -> dict[str, Any]:
    pooled = pooled_gaps(results)
    gaps = pooled[~pooled.label.isin(BASELINE_TITLES)]
    tables = {
        "gaps": sections.gap_tables(gaps),
        "contrasts": sections.contrast_tables(results),
        "confusions": sections.confusion_tables(results.confusions, results.language),
        "roles": sections.role_tables(results),
        "behaviour": sections.behaviour_tables(results),
        **{name: [] for name in ("claims", "corpora", "gicoref", "map")},
    }
    if results.has_claims:
        claims, intervals = (
            read_table(results.folder / f"{name}.parquet").to_pandas()
            for name in ("claims", "intervals")
        )
        tables |= {"claims": [claims_table(claims)], "corpora": corpus_tables(intervals)}
    if results.has_natural:
        tables["gicoref"] = natural.gicoref_tables(results.folder, results.labels)
        tables["map"] = natural.map_tables(results.folder)
    experiments = {
        name: sections.experiment_tables(name, summary, results.language)
        for name, summary in results.summaries.items()
    }
    for group in (*tables.values(), *(each.values() for each in experiments.values())):
        for table in group:
            export_table(table, exports)
    charts = {}
    if len(gaps):
        charts["scores"] = figures.score_chart(results.scores)
        charts["gaps"] = figures.gap_chart(gaps, results.reference)
    for name in set(CURVES) & results.summaries.keys():
        summary = results.summaries[name]
        charts[name] = figures.curves(summary, results.subwords)
        if results.language.settings.published:
            charts[f"{name}-{AUTHORS}"] = figures.curves(summary, results.subwords, AUTHORS)
    trivial = results.scores.query("method == 'trivial'")
    passages = results.pronouns[["document", "part"]].drop_duplicates()
    return {
        "results": results,
        "passages": len(passages),
        "documents": passages.document.nunique(),
        "answer": answer(results, pooled),
        "trivial": trivial[trivial.test_set == results.reference]
        .set_index("metric")
        .value.dropna()
        .to_dict(),
        "charts": {name: export_figure(figure, name, exports) for name, figure in charts.items()},
        "tables": tables,
        "margin": MARGIN,
        "map_note": natural.map_note(results.folder) if results.has_natural else "",
        "experiments": experiments,
        "titles": EXPERIMENTS,
        "main_metrics": [*HEADLINE, AUTHORS] if results.language.settings.published else HEADLINE,
        "errors": browser.errors(results),
        "error_limit": browser.LIMIT,
        "provenance": provenance_texts(results.provenance),
    }


def provenance_texts(provenance: Mapping[str, Any]) -> dict[str, str]:
    return {
        title: yaml.safe_dump(content, sort_keys=False, allow_unicode=True, width=200)
        for title, content in {**provenance, "versions": _versions()}.items()
    }


@cache
def _versions() -> dict[str, str]:
    installed = {each.name.lower(): each.version for each in distributions()}
    own = {"diens": __version__, "python": platform.python_version()}
    return own | {name: installed[name] for name in sorted(PACKAGES & installed.keys())}
