"""`diens rewrite --person`: change one person's pronouns in an editor's files."""

import logging
import sys
from argparse import Namespace

from diens.core.files import refuse_overwriting
from diens.people.correcting import NOT_ASKED
from diens.people.findings import edits_of
from diens.resolver.choosing import resolver_for
from diens.text.inputs import read_inputs
from diens.text.outputs import Outputs, one_each, places_for
from diens.text.source import moved_in
from diens.text.word import untracked

logger = logging.getLogger(__name__)

NEEDS = ("pronouns",)
REFUSES = ("speaker", "listener", "no_repair", "seed", "changes")  # it keeps names and nouns anyway


def run(options: Namespace) -> None:
    given = {"own": options.output, "stdin_name": options.stdin_name}
    sources, _, files = read_inputs(options.inputs, corpora=False, **given)
    sources = untracked(sources) if options.no_tracking else sources
    paths = places_for(files, options.output)
    refuse_overwriting(files, paths)
    outputs = Outputs(one_each(paths, files), force=options.force)
    specs = dict.fromkeys([options.pronouns, options.person.partition("=")[2]])
    resolver = resolver_for(sources, specs, options.model, options.language)
    revisions = resolver.rewrite_all(
        sources,
        options.person,
        options.pronouns,
        everything=options.all,
        rename=options.rename or "",
    )
    moved = moved_in(sources, [edits_of(each.changed) for each in revisions])
    contents, changed, left = [], [], []
    for source, revision in zip(sources, revisions, strict=True):
        edits = edits_of(revision.changed)
        contents.append(source.write(edits, moved))
        changed += [
            source.remark(a, b, f"{source.text[a:b]} -> {new or 'nothing'}") for a, b, new in edits
        ]
        for each in revision.left:
            unsure = f"the chance that it means {each.person} is only {each.confidence:.0%}"
            why = "that takes --all" if each.doubt == NOT_ASKED else each.doubt or unsure
            left.append(source.remark(each.start, each.end, f"left, as {why}"))
    for content, path in zip(contents, paths, strict=True):
        outputs.write(path, content)
    for remark in (*changed, *left):
        print(remark, file=sys.stderr)
    logger.info("words changed: %d; left for you to judge: %d", len(changed), len(left))
