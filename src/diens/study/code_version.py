"""A hash of the code behind a stage: Snakemake does not notice when an imported module changes."""

import ast
import hashlib
from functools import cache
from pathlib import Path

from diens.files import PACKAGE, RESOURCES

_REWRITING = ("rewrite", RESOURCES / "nl", "study/preparation.py")
_NETWORK = ("model", "corpus/clusters.py")
STAGES: dict[str, tuple[str | Path, ...]] = {
    "import": ("formats", "document.py", *_REWRITING),
    "split": ("corpus/split.py", "corpus/passages.py", "study/preparation.py"),
    "singletons": ("corpus/clusters.py",),
    "rewrite": (*_REWRITING, "corpus/subsets.py", "study/steps/corpora.py"),
    "statistics": ("corpus/statistics.py", "corpus/heads.py", *_REWRITING),
    "train": (*_NETWORK, "training", "corpus/heads.py"),
    "predict": (*_NETWORK, "study/predictions.py"),
    "score": ("metrics", "corpus/clusters.py", "report/scoring.py"),
    "report": ("report", "metrics/gap.py"),
}


@cache
def code_version(stage: str) -> str:
    digest = hashlib.sha256()
    for part in STAGES[stage]:
        path = PACKAGE / part
        for file in (
            sorted([*path.rglob("*.py"), *path.rglob("*.csv")]) if path.is_dir() else [path]
        ):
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
