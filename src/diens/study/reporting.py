"""What a study hands to its report."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from diens.document import Role
from diens.formats import read_corpus
from diens.formats.sonar.folders import documents_among
from diens.model.source import EncoderSource
from diens.model.subwords import Subwords
from diens.report.page import write_report
from diens.report.results import Results, file_checksums
from diens.report.text import DEMONSTRATION, model_label
from diens.rewrite.pronoun_sets import pronoun_set
from diens.tables import read_table


def write_study_report(
    root: Path,
    summaries: Sequence[Path],
    test_sets: Sequence[Path],
    encoder: Path | None,
    *,
    natural: bool,
    models: Sequence[dict[str, Any]],
    neopronouns: dict[str, str],
    sources: Sequence[str],
    settings: dict[str, Any],
) -> None:
    """`models` are the columns of those to compare in detail; `neopronouns` names or forms."""
    files = [Path(source) for source in sources]
    language = settings["language"]
    pinned = sorted(root.glob("encoders/*/source.json"))
    encoders = [EncoderSource.model_validate_json(path.read_bytes()) for path in pinned]
    used = [*settings["corpus"]["source"], *(settings["natural"].values() if natural else ())]
    results = Results(
        title=f"The study “{root.name}”",
        folder=root / "tables",
        labels={model["model"]: model_label(model) for model in models},
        summaries={path.stem: read_table(path).to_pandas() for path in summaries},
        test_sets={path.stem: read_corpus(path) for path in test_sets},
        provenance={
            "config and seeds": settings,
            "encoders": {each.name: each.revision for each in encoders},
            "data (SHA-256)": file_checksums(files),
        },
        on_sonar=bool(documents_among(files)),
        subwords=_subword_counts(neopronouns, encoder, root / "subwords", language)
        if encoder
        else {},
        caveat=DEMONSTRATION if "sample" in used else "",
        language=language,
        has_natural=natural,
    )
    write_report(results, root)


def _subword_counts(
    sets: dict[str, str], encoder: Path, store: Path, language: str
) -> dict[str, list[int]]:
    subwords = Subwords(EncoderSource.model_validate_json(encoder.read_bytes()), store)
    forms = {name: pronoun_set(spec, language).forms[: len(Role)] for name, spec in sets.items()}
    subwords.add(form for own in forms.values() for form in own)
    return {name: [len(subwords[form]) for form in own] for name, own in forms.items()}
