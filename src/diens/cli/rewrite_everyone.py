"""`diens rewrite` without `--person`: counterfactual text, from a corpus or a document."""

import logging
from argparse import Namespace
from collections import Counter
from dataclasses import replace
from functools import partial
from pathlib import Path

from diens.core.files import refuse_overwriting
from diens.corpus.preparation import marked, warn_if_nameless, warn_of_pairs
from diens.document import Document
from diens.errors import InputError
from diens.formats import write_corpus
from diens.formats.writing import EXTENSIONS
from diens.lang import DEFAULT, language_of
from diens.lang.draft import Draft, Rewritten
from diens.resolver.marking import with_people
from diens.rewrite import rewrite
from diens.rewrite.pronouns import chooser
from diens.text.identification import refuse_other_language
from diens.text.inputs import read_inputs
from diens.text.markdown import Markdown
from diens.text.outputs import Outputs, names_for, one_each, places_for
from diens.text.source import Source, moved_in
from diens.text.tokens import tokenise
from diens.text.word import untracked

logger = logging.getLogger(__name__)

NEEDS = ("pronouns",)
REFUSES = ("model", "speaker", "listener", "all", "rename")


def run(options: Namespace) -> None:
    sources, corpus, files = read_inputs(
        options.inputs, own=options.output, stdin_name=options.stdin_name
    )
    sources = untracked(sources) if options.no_tracking else sources
    output, language = options.output, options.language or DEFAULT
    named = zip(sources, names_for(files), strict=True) if sources else ()
    texts = [tokenise(each.prose, name, language=language) for each, name in named]
    documents = corpus or [text.document for text in texts]
    refuse_overwriting(files, [output, options.changes])
    if output and options.changes and output.resolve() == options.changes.resolve():
        raise InputError("is named by both -o and --changes", output)
    planned: dict[Path | None, list[Path]] = {options.changes: files}
    if texts and not (output and output.suffix.lower() in EXTENSIONS):
        paths = places_for(files, output)
        refuse_overwriting(files, paths)
        planned |= one_each(paths, files)
        outputs = Outputs(planned, force=options.force)
        results = _rewritten(documents, options, sources)
        edits = [list(text.edits(each.changes)) for text, each in zip(texts, results, strict=True)]
        moved = moved_in(sources, edits)
        for source, own, path in zip(sources, edits, paths, strict=True):
            is_plain = type(source) in (Source, Markdown)  # another format may name its encoding
            in_utf_8 = replace(source, encoding="utf-8", mark=b"") if is_plain else source
            outputs.write(path, in_utf_8.write(own, moved))
    elif output:
        outputs = Outputs(planned | {output: files}, force=options.force)
        results = _rewritten(documents, options, sources)
        outputs.write_with(output, partial(write_corpus, map(_with_own_tags, results, documents)))
    else:
        cause = "is a corpus, not plain text (.txt): name a file with -o"
        raise InputError(cause, options.inputs[0])
    if options.changes:
        from diens.rewrite.changes import write_changes

        outputs.write_with(options.changes, partial(write_changes, results))
    rules = Counter(change.rule for each in results for change in each.changes)
    logger.info(
        "changes: %s", ", ".join(f"{rule} {n}" for rule, n in rules.most_common()) or "none"
    )


def _rewritten(sources: list[Document], options: Namespace, texts: list[Source]) -> list[Rewritten]:
    try:
        language = language_of(sources, options.language)
        for text in texts:
            refuse_other_language(text.prose, language, text.path)
        if unlabelled := [word for each in sources if not each.language for word in each.words]:
            refuse_other_language(" ".join(unlabelled), language, None)
        # Choosing refuses an unknown set, which should not have to wait for the tagger.
        swaps = chooser(sources[0], options.pronouns, language, options.seed, "token")
        must_mark = bool(swaps) and not all(document.pronouns_marked for document in sources)
        needs_tags = must_mark or not (options.keep_names and options.keep_nouns)
        documents = marked(sources, language, tag=needs_tags)[0]
        if texts and (swaps or not options.keep_names):
            documents = list(with_people(documents, language))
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
                join_pairs=bool(texts),
            )
            if document.tokens
            else Rewritten(document, ())
            for document in documents
        ]
    except InputError as error:
        raise error.in_file(options.inputs[0]) from error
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
