"""Rewrite a corpus with other pronouns, anonymous names and neutral nouns."""

import logging
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from diens.cli import convert
from diens.document import Document
from diens.errors import InputError

logger = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    convert.add_arguments(parser)
    add = parser.add_argument
    add("--pronouns", metavar="SET", required=True, help="die, xe/xem/xeer, unseen, delex, keep, …")
    add("--language", default="nl")
    add("--keep-names", action="store_true", help="do not replace names by ANON_n")
    add("--keep-nouns", action="store_true", help="do not replace gendered nouns")
    add("--no-repair", action="store_true", help="leave agreement unrepaired, as the paper does")
    add("--seed", type=int, default=0, help="for the draw of `unseen`")
    add("--changes", metavar="FILE", type=Path, help="log every change to this Parquet file")


def run(options: Namespace) -> None:
    from diens.formats import read_corpus, write_corpus
    from diens.rewrite import Rewritten, rewrite
    from diens.rewrite.pipeline import warn_if_nameless

    def rewritten(document: Document) -> Rewritten:
        try:
            return rewrite(
                document,
                options.pronouns,
                language=options.language,
                keep_names=options.keep_names,
                keep_nouns=options.keep_nouns,
                repair_agreement=not options.no_repair,
                seed=options.seed,
            )
        except InputError as error:
            raise error.in_file(options.input) from error

    results = [rewritten(document) for document in read_corpus(options.input)]
    if not options.keep_names:
        warn_if_nameless(each.document for each in results)
    write_corpus([each.document for each in results], options.output)
    if options.changes:
        from diens.report.changes import write_changes

        write_changes(results, options.changes)
    rules = Counter(change.rule for each in results for change in each.changes)
    logger.info(
        "changes: %s", ", ".join(f"{rule} {n}" for rule, n in rules.most_common()) or "none"
    )
