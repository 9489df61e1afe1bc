"""Write a commented config to start a study from, or a language pack to fill in."""

import logging
import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from diens.core.files import TOP, atomic, refuse_existing, write_text
from diens.errors import InputError

logger = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    studies = sorted(path.stem for path in (TOP / "configs").glob("*.yaml"))
    parser.add_argument("--study", choices=studies, help="write configs/STUDY.yaml instead")
    parser.add_argument("--slurm", action="store_true", help="write profiles/slurm/ instead")
    parser.add_argument("--language", metavar="CODE", help="write the pack packs/CODE/ instead")
    parser.add_argument("--treebank", help="draft that pack's pronouns from these UD tags")


def run(options: Namespace) -> None:
    if options.language is not None:
        if options.study or options.slurm:
            raise InputError("--language writes a pack; give --study or --slurm by itself")
        return _write_pack(options.language, options.treebank)
    if options.treebank:
        raise InputError("--treebank needs --language")
    names = [f"configs/{options.study}.yaml"] if options.study else []
    names += ["profiles/slurm/config.yaml"] if options.slurm else []
    paths = [Path(name) for name in names or ["config.yaml"]]
    for path in paths:
        if path.exists():
            raise InputError("exists already; remove it first", path)
    for path in paths:
        write_text((TOP / path).read_text("utf-8"), path)
        logger.info("wrote %s", path)


def _write_pack(code: str, treebank: str | None) -> None:
    from diens.corpus.pack_draft import draft_files
    from diens.formats import read_corpus

    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9]*(-[A-Za-z0-9]+)*", code):
        raise InputError(f"--language takes a code, such as fy or pt-BR, not {code!r}")
    # Not ./CODE, for which a bundled pack of that code would be taken.
    folder = Path("packs", code)
    refuse_existing(folder)
    corpus = read_corpus(treebank, use="text") if treebank else []
    if treebank and not any("Prs" in token.features for each in corpus for token in each.tokens):
        raise InputError("no word is tagged PronType=Prs, so no pronouns can be drafted", treebank)
    with atomic(folder) as temporary:
        temporary.mkdir()
        for name, text in draft_files(code, corpus).items():
            (temporary / name).write_text(text, "utf-8")
    logger.info("wrote %s; fill it in, and then run: diens check-pack %s TREEBANK", folder, folder)
