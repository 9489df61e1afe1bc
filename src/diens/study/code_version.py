"""A hash of the code behind a stage: Snakemake does not notice when an imported module changes."""

import ast
import hashlib
from functools import cache
from pathlib import Path

from diens.files import PACKAGE, RESOURCES

_SOURCES = (".py", ".csv", ".yaml", ".html", ".css", ".js")
_CORPORA = ("study/preparation.py", "study/steps/corpora.py")
_MARKING = ("rewrite", RESOURCES / "nl/pronouns.csv", RESOURCES / "en/pronouns.csv")
_REWRITING: tuple[str | Path, ...] = (
    *_MARKING,
    *(RESOURCES / f"{name}.csv" for name in ("nl/nouns", "nl/not_names")),
    *(RESOURCES / f"en/{name}.csv" for name in ("nouns", "addresses", "surnames")),
)
_PRONOUN_WORDS = [RESOURCES / f"{language}/pronoun_words.csv" for language in ("nl", "en")]
_INVENTING = (*_REWRITING, *_PRONOUN_WORDS)
_MODELS = ("model", "corpus/clusters.py", "study/steps/models.py")
_ARABIC = ("arabic/corpus.py", "arabic/labels.py", "study/steps/arabic.py")
_LABELLING = (*_ARABIC, "model", "arabic/batches.py", "arabic/inflection.py", "arabic/spelling.py")
ARABIC_STAGES: dict[str, tuple[str | Path, ...]] = {
    "arabic_import": (*_ARABIC, "arabic/reconstruction.py", "arabic/sample.py"),
    "arabic_train": (*_LABELLING, "training"),
    "arabic_rewrite": (*_LABELLING, "arabic/rewriter.py"),
    "arabic_score": ("arabic", "report/arabic.py"),
}
STAGES: dict[str, tuple[str | Path, ...]] = {
    "import": (*_CORPORA, *_MARKING, "formats", "tagging", "document.py"),
    "split": (*_CORPORA, "corpus/split.py", "corpus/passages.py"),
    "singletons": (*_CORPORA, "corpus/clusters.py"),
    "rewrite": (*_CORPORA, *_INVENTING, "corpus/subsets.py", "study/versions.py"),
    "statistics": (*_REWRITING, "corpus/statistics.py", "corpus/heads.py"),
    # Not the metrics, though LEA picks the best epoch: changing one should only score again.
    "train": (*_MODELS, "training", "corpus/heads.py"),
    "train_any": (*_MODELS, *_INVENTING, "training", "corpus/heads.py"),
    "predict": (*_MODELS, "study/predictions.py"),
    "suite": (*_MARKING, "behaviour.py", "study/steps/suite.py", RESOURCES / "nl/behaviour.yaml"),
    "natural": (
        *_MARKING,
        "english",
        "formats",
        "corpus/clusters.py",
        "plain/tokens.py",
        "study/steps/english.py",
    ),
    "systems": ("audit/responses.py", "audit/systems.py", "study/steps/systems.py"),
    "score": (
        "metrics",
        "behaviour.py",
        "model/description.py",
        *_PRONOUN_WORDS,
        "corpus/clusters.py",
        "report/scoring.py",
    ),
    "report": ("report", "metrics/gap.py", "study/reporting.py", RESOURCES / "published.csv"),
}
_ABOUT_MODELS = [PACKAGE / "model/description.py", PACKAGE / "model/hub.py"]
_NOT_IN_RESOLVING = [
    *_ABOUT_MODELS,
    PACKAGE / "model/labeller.py",
    PACKAGE / "training/labelling.py",
]
_OF_THE_FINDER = (
    "model/finder.py",
    "model/affixes.py",
    "model/stand_ins.py",
    "training/finding.py",
)
UNUSED = {
    "train": [*_NOT_IN_RESOLVING, *(PACKAGE / name for name in _OF_THE_FINDER)],
    "train_any": _NOT_IN_RESOLVING,
    "predict": _NOT_IN_RESOLVING,
    "arabic_train": _ABOUT_MODELS,
    # Importing only marks pronouns. These change words, which the undebiased models never see.
    "import": [
        PACKAGE / "rewrite" / f"{name}.py"
        for name in (
            *("pronouns", "draft", "any_pronoun", "invented", "typos"),
            *("nl/agreement", "nl/names", "nl/nouns", "en/ablations", "en/swapping", "resizing"),
        )
    ],
}


@cache
def code_version(stage: str) -> str:
    digest = hashlib.sha256()
    for part in (STAGES | ARABIC_STAGES)[stage]:
        path = PACKAGE / part
        for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
            if file.suffix in _SOURCES and file not in UNUSED.get(stage, ()):
                digest.update(_behaviour(file))
    return digest.hexdigest()[:16]


@cache
def _behaviour(file: Path) -> bytes:
    """Without comments, docstrings and layout, which are no reason to train again."""
    if file.suffix != ".py":
        return file.read_bytes()
    tree = ast.parse(file.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            del node.body[0]
    return ast.unparse(tree).encode()
