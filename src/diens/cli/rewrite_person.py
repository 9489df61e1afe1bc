"""`diens rewrite --person`: change one person's pronouns in an editor's files."""

import logging
import sys
from argparse import Namespace

from diens.core.files import refuse_overwriting
from diens.people.findings import edits_of
from diens.resolver.choosing import resolver_for
from diens.text.inputs import read_inputs
from diens.text.outputs import Outputs, places_for
from diens.text.source import moved_in

logger = logging.getLogger(__name__)

NEEDS = ("pronouns",)
REFUSES = ("speaker", "listener", "no_repair", "seed", "changes")  # it keeps names and nouns anyway


def run(options: Namespace) -> None:
    sources, _, files = read_inputs(options.inputs, corpora=False, own=options.output)
    paths = places_for(files, options.output)
    refuse_overwriting(files, paths)
    outputs = Outputs(
        {new: [old] for new, old in zip(paths, files, strict=True)}, force=options.force
    )
    specs = [options.pronouns, options.person.partition("=")[2]]
    resolver = resolver_for(sources, specs, options.model, options.language)
    revisions = resolver.rewrite_all(sources, options.person, options.pronouns)
    moved = moved_in(sources, [edits_of(each.changed) for each in revisions])
    contents, changed, left = [], [], []
    for source, revision in zip(sources, revisions, strict=True):
        edits = edits_of(revision.changed)
        contents.append(source.write(edits, moved))
        changed += [source.remark(a, b, f"{source.text[a:b]} -> {new}") for a, b, new in edits]
        for each in revision.left:
            unsure = f"the chance that it means {each.person} is only {each.confidence:.0%}"
            left.append(source.remark(each.start, each.end, f"left, as {each.doubt or unsure}"))
    for content, path in zip(contents, paths, strict=True):
        outputs.write(path, content)
    for remark in (*changed, *left):
        print(remark, file=sys.stderr)
    logger.info("words changed: %d; pronouns left for you to judge: %d", len(changed), len(left))
