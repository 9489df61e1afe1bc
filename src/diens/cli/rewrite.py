"""Rewrite a corpus with other pronouns, anonymous names and neutral nouns."""

import logging
from argparse import ArgumentParser, Namespace
from collections import Counter
from dataclasses import replace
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
    from diens.rewrite import rewrite
    from diens.rewrite.pipeline import warn_if_nameless

    sources = read_corpus(options.input)
    try:
        results = [
            rewrite(
                document,
                options.pronouns,
                language=options.language,
                keep_names=options.keep_names,
                keep_nouns=options.keep_nouns,
                repair_agreement=not options.no_repair,
                seed=options.seed,
            )
            for document in _with_tags(sources, options)
        ]
    except InputError as error:
        raise error.in_file(options.input) from error
    if not options.keep_names:
        warn_if_nameless(each.document for each in results)
    write_corpus(map(_with_own_tags, (each.document for each in results), sources), options.output)
    if options.changes:
        from diens.report.changes import write_changes

        write_changes(results, options.changes)
    rules = Counter(change.rule for each in results for change in each.changes)
    logger.info(
        "changes: %s", ", ".join(f"{rule} {n}" for rule, n in rules.most_common()) or "none"
    )


def _with_tags(sources: list[Document], options: Namespace) -> list[Document]:
    from diens.rewrite.pronouns import chooser
    from diens.tagging import tag_untagged

    # Choosing refuses an unknown set, which should not have to wait for the tagger.
    swaps = chooser(sources[0], options.pronouns, options.language, options.seed, "token")
    must_mark = swaps and not all(document.pronouns_marked for document in sources)
    if options.keep_names and options.keep_nouns and not must_mark:
        return sources
    return tag_untagged(sources, options.language)


def _with_own_tags(rewritten: Document, source: Document) -> Document:
    """The tagger's guesses do not belong in the user's columns."""
    tokens = (
        new
        if (new.tag, new.named_entity) == (old.tag, old.named_entity)
        else replace(new, tag=old.tag, named_entity=old.named_entity)
        for new, old in zip(rewritten.tokens, source.tokens, strict=True)
    )
    return replace(rewritten, tokens=tuple(tokens))
