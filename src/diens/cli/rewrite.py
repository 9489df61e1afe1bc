"""Rewrite a corpus or plain text (.txt) with other pronouns, anonymous names and neutral nouns."""

import logging
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from dataclasses import replace
from pathlib import Path

from diens.arabic import LANGUAGE as ARABIC
from diens.core.files import refuse_overwriting, write_text
from diens.corpus.preparation import marked, warn_if_nameless, warn_of_pairs
from diens.document import Document
from diens.errors import InputError
from diens.formats import write_corpus
from diens.formats.sources import corpus_files, default_name
from diens.formats.writing import EXTENSIONS
from diens.lang import DEFAULT, language_of
from diens.lang.draft import Draft, Rewritten
from diens.rewrite import rewrite
from diens.rewrite.pronouns import chooser
from diens.text.files import paths_in, read_other, read_plain
from diens.text.tokens import tokenise

logger = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", metavar="IN", nargs="+", help="a file, folder or glob; with --person, several")
    add(
        "-o", "--output", metavar="OUT", type=Path,
        help="a .conll, .conllu, .jsonl or .parquet file; for plain text also a .txt file or a "
        "folder, and without it the text is printed",
    )  # fmt: skip
    add("--pronouns", metavar="SET", help="a name, forms as xe/xem/xeer, unseen, mixed, or keep")
    add(
        "--person", metavar="NAME",
        help="change this person's pronouns in .txt and .md files, and nothing else; NAME=SET "
        "also says which set the texts now use",
    )  # fmt: skip
    add("--language", help=f"a code or a pack's folder; or {ARABIC}, which has its own flags")
    add("--keep-names", action="store_true", help="do not replace names")
    add("--keep-nouns", action="store_true", help="do not replace gendered nouns")
    add("--keep-address", action="store_true", help="do not drop terms such as Mr. and Mrs.")
    add("--no-repair", action="store_true", help="leave agreement unrepaired, as the paper does")
    add("--seed", type=int, default=0, help="for the draw of `unseen`")
    add("--changes", metavar="FILE", type=Path, help="log every change to this Parquet file")
    add("--model", help="Arabic: a rewriter's folder; --person: another resolver")
    for person in ("speaker", "listener"):
        add(f"--{person}", choices=["m", "f"], type=str.lower, help="Arabic: masculine or feminine")


def run(options: Namespace) -> None:
    _check_flags(options)
    if options.person is not None:
        from diens.resolver.proofreading import rewrite_person

        given = options.person, options.pronouns, options.output, options.model, options.language
        return rewrite_person(options.inputs, *given)
    [options.input] = options.inputs
    if options.language == ARABIC:
        return _rewrite_arabic(options)
    plain, language = read_plain([options.input]), options.language or DEFAULT
    texts = [tokenise(text, default_name(path), language=language) for path, text in plain.items()]
    sources = [text.document for text in texts] or read_other([options.input])
    output, inputs = options.output, corpus_files(options.input)
    refuse_overwriting(inputs, [output, options.changes])
    if texts and not (output and output.suffix.lower() in EXTENSIONS):
        paths = _text_files(output, [source.name for source in sources])
        refuse_overwriting(inputs, paths)
        results = _rewritten(sources, options, join_pairs=True)
        for text, result, path in zip(texts, results, paths, strict=True):
            _write(text.with_changes(result.changes), path)
    elif output:
        results = _rewritten(sources, options, join_pairs=bool(texts))
        write_corpus(map(_with_own_tags, results, sources), output)
    else:
        raise InputError("is a corpus, not plain text (.txt): name a file with -o", options.input)
    if options.changes:
        from diens.rewrite.changes import write_changes

        write_changes(results, options.changes)
    rules = Counter(change.rule for each in results for change in each.changes)
    logger.info(
        "changes: %s", ", ".join(f"{rule} {n}" for rule, n in rules.most_common()) or "none"
    )


def _check_flags(options: Namespace) -> None:
    arabic = ["model", "speaker", "listener"]
    kept = ["keep_names", "keep_nouns", "keep_address"]
    others = ["pronouns", *kept, "no_repair", "seed", "changes"]
    needed, refused = (arabic, others) if options.language == ARABIC else (["pronouns"], arabic)
    case = f"--language {options.language}" if options.language else "this language"
    if options.person is not None:  # it keeps names and nouns, whether asked to or not
        needed, case = ["pronouns"], "--person"
        refused = ["speaker", "listener", "no_repair", "seed", "changes"]
    elif len(options.inputs) > 1:
        raise InputError("only --person takes several inputs; name a folder, or quote a glob")
    for name in [*needed, *refused]:
        if bool(getattr(options, name)) != (name in needed):
            cause = "is required with" if name in needed else "does not go with"
            raise InputError(f"--{name.replace('_', '-')} {cause} {case}")


def _rewrite_arabic(options: Namespace) -> None:
    from diens.arabic import Rewriter

    texts = read_plain([options.input])
    if not texts or (options.output and options.output.suffix.lower() in EXTENSIONS):
        raise InputError("Arabic is rewritten from and to plain text (.txt)", options.input)
    paths = _text_files(options.output, list(map(default_name, texts)))
    refuse_overwriting(texts, paths)
    rewriter = Rewriter.load(options.model)
    for text, path in zip(texts.values(), paths, strict=True):
        _write(rewriter.rewrite(text, speaker=options.speaker, listener=options.listener), path)


def _write(text: str, path: Path | None) -> None:
    if path:
        write_text(text, path)
    else:
        sys.stdout.buffer.write(text.encode())


def _text_files(output: Path | None, names: list[str]) -> list[Path | None]:
    if output and (output.is_dir() or not output.suffix):
        return [*paths_in(output, names, ".txt")]
    if len(names) > 1:
        raise InputError(f"there are {len(names)} texts: name a folder with -o")
    return [output]


def _rewritten(sources: list[Document], options: Namespace, *, join_pairs: bool) -> list[Rewritten]:
    try:
        language = language_of(sources, options.language)
        # Choosing refuses an unknown set, which should not have to wait for the tagger.
        swaps = chooser(sources[0], options.pronouns, language, options.seed, "token")
        must_mark = bool(swaps) and not all(document.pronouns_marked for document in sources)
        needs_tags = must_mark or not (options.keep_names and options.keep_nouns)
        results = [
            rewrite(
                document,
                options.pronouns,
                language=language,
                keep_names=options.keep_names,
                keep_nouns=options.keep_nouns,
                keep_address=options.keep_address,
                repair_agreement=not options.no_repair,
                seed=options.seed,
                join_pairs=join_pairs,
            )
            if document.tokens
            else Rewritten(document, ())
            for document in marked(sources, language, tag=needs_tags)[0]
        ]
    except InputError as error:
        raise error.in_file(options.input) from error
    warn_of_pairs(sum(len(each.pairs_left) for each in results))
    if not options.keep_names:
        warn_if_nameless([each.document for each in results])
    return results


def _with_own_tags(result: Rewritten, source: Document) -> Document:
    """The tagger's guesses do not belong in the user's columns."""
    rewritten, untagged = result.document, Draft(source)
    for change in result.changes:
        untagged.put(change.index, change.after, change.rule)
    source = untagged.finish().document
    tokens = (
        new
        if (new.tag, new.named_entity) == (old.tag, old.named_entity)
        else replace(new, tag=old.tag, named_entity=old.named_entity)
        for new, old in zip(rewritten.tokens, source.tokens, strict=True)
    )
    return replace(rewritten, tokens=tuple(tokens))
