"""`diens rewrite` for Arabic: the gender of speaker and listener."""

from argparse import Namespace

from diens.arabic import Rewriter
from diens.core.files import refuse_overwriting
from diens.errors import InputError
from diens.formats.writing import EXTENSIONS
from diens.text.inputs import read_inputs
from diens.text.outputs import Outputs, one_each, places_for
from diens.text.source import Source

NEEDS = ("model", "speaker", "listener")
REFUSES: tuple[str, ...] = (
    "pronouns",
    "keep_names",
    "keep_nouns",
    "keep_address",
    "no_repair",
    "seed",
    "changes",
)
REFUSES += ("all", "rename")


def run(options: Namespace) -> None:
    sources, _, files = read_inputs(
        options.inputs, own=options.output, stdin_name=options.stdin_name
    )
    is_plain = sources and all(type(each) is Source for each in sources)
    if not is_plain or (options.output and options.output.suffix.lower() in EXTENSIONS):
        raise InputError("Arabic is rewritten from and to plain text (.txt)", options.inputs[0])
    paths = places_for(files, options.output)
    refuse_overwriting(files, paths)
    outputs = Outputs(one_each(paths, files), force=options.force)
    rewriter = Rewriter.load(options.model)
    for source, path in zip(sources, paths, strict=True):
        text = rewriter.rewrite(source.text, speaker=options.speaker, listener=options.listener)
        outputs.write(path, text.encode())
