"""What a study hands to its report."""

from pathlib import Path
from typing import Any

from diens.core.tables import read_table
from diens.formats import read_corpus
from diens.formats.sonar.folders import documents_among
from diens.lang import load_language
from diens.model.source import EncoderSource
from diens.model.subwords import Subwords
from diens.report.page import write_report
from diens.report.results import Results, file_checksums
from diens.report.text import DEMONSTRATION, model_label
from diens.study.provenance import read_provenance


def write_study_report(
    provenance: Path,
    summaries: list[Path],
    test_sets: list[Path],
    models: list[dict[str, Any]],
    neopronouns: dict[str, list[str]],
    sources: list[Path],
    language: str,
    natural: Path | None = None,
    encoder: Path | None = None,
) -> None:
    """`models` are the columns of those to compare in detail; `neopronouns` has their forms."""
    root, recorded = provenance.parent, read_provenance(provenance)
    settings, jobs = recorded["settings"], recorded["jobs"]
    encoders = [
        EncoderSource.read(path)
        for path in root.glob("encoders/*/source.json")
        if str(path.relative_to(root)) in jobs
    ]
    used = [*settings["corpus"]["source"], *(settings["natural"].values() if natural else ())]
    counts = {}
    if encoder:
        subwords = Subwords(EncoderSource.read(encoder), root / "subwords")
        subwords.add(form for own in neopronouns.values() for form in own)
        counts = {name: [len(subwords[form]) for form in own] for name, own in neopronouns.items()}
    results = Results(
        title=f"The study “{root.name}”",
        language=load_language(language),
        folder=root / "tables",
        labels={model["model"]: model_label(model) for model in models},
        summaries={path.stem: read_table(path).to_pandas() for path in summaries},
        test_sets={path.stem: read_corpus(path) for path in test_sets},
        provenance={
            "config and seeds": settings,
            "what each model records": {
                name: own for name, own in jobs.items() if "trainer" in own
            },
            "encoders": {each.name: each.revision for each in encoders},
            "data (SHA-256)": file_checksums(sources),
        },
        on_sonar=bool(documents_among(sources)),
        subwords=counts,
        caveat=DEMONSTRATION if "sample" in used else "",
        has_natural=bool(natural),
        has_claims=True,
    )
    write_report(results, root)
