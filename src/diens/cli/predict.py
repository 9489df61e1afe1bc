"""Resolve text (.txt, .md) or a corpus with a trained model."""

import logging
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path

from tqdm import tqdm

from diens.core.files import refuse_overwriting, write_text
from diens.document import Document
from diens.errors import InputError
from diens.formats import write_corpus
from diens.formats.writing import EXTENSIONS
from diens.model.hub import model_folder, model_language
from diens.people.declared import Declarations
from diens.resolver.folders import as_json, resolve_into
from diens.resolver.resolver import Resolver, Text
from diens.text.inputs import STDIN_NAME, read_inputs
from diens.text.outputs import FORCE, Outputs, is_folder, names_for, one_each, paths_in

logger = logging.getLogger(__name__)


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "model",
        metavar="MODEL",
        help="a language's code for the bundled resolver, a folder, or a Hub id",
    )
    add("inputs", metavar="IN", nargs="+", help="files, folders or globs")
    add(
        "-o", "--output", metavar="OUT", type=Path,
        help="a .json file, a corpus (.conll, .conllu, .jsonl, .parquet), or a folder that gets "
        "a .json file for each text; without it, the clusters are printed",
    )  # fmt: skip
    add("--stdin-name", metavar="NAME", help=STDIN_NAME)
    add("--force", action="store_true", help=FORCE)
    add(
        "--pronouns", metavar="SET", action="append", default=[],
        help="a set that the text uses, as xe/xem/xeer, or who uses it, as Sam=they/them; repeat "
        "the flag for more",
    )  # fmt: skip
    add("--singletons", action="store_true", help="also give the mentions that corefer with none")
    add("--with-names", action="store_true", help="print the text, with names for the pronouns")
    add("--threshold", metavar="CHANCE", type=float, default=0, help="below it, a pronoun stays")
    add("--everyone", action="store_true", help="also list the named people without a pronoun")
    add("--device", default="auto", help="cpu, cuda, cuda:1, or auto: a GPU if there is one")
    add("--int8", action="store_true", help="8 bits: less exact, and faster on some CPUs")
    add("--language", help="of the texts, for a model that knows several")
    add("--no-finder", action="store_true", help="take no unknown word for a new pronoun")


def run(options: Namespace) -> None:
    folder, output = model_folder(options.model), options.output
    language = model_language(options.model, folder, options.language)
    Declarations.of(options.pronouns, language)  # refused before the weights are loaded
    if options.with_names and output:
        raise InputError("--with-names prints the text, and does not go with -o")
    if options.threshold and not (options.with_names and 0 < options.threshold <= 1):
        raise InputError("--threshold takes a chance from 0 to 1, and goes with --with-names")
    sources, corpus, files = read_inputs(options.inputs, own=output, stdin_name=options.stdin_name)
    texts: list[Text] = [*sources, *corpus]
    labels = [each.label for each in corpus] or names_for(files)
    json_files = _json_files(output, labels) if output else []
    refuse_overwriting(files, [output, *json_files])
    planned: dict[Path | None, list[Path]] = dict.fromkeys(json_files or [output], files)
    if sources and json_files:
        planned = one_each(json_files, files)
    outputs = Outputs(planned, force=options.force)
    resolver = Resolver.load(
        folder,
        device=options.device,
        int8=options.int8,
        language=language,
        finder=not options.no_finder,
    )
    wanted = options.pronouns, options.singletons, options.everyone
    if len(json_files) > 1:
        by_file = dict(zip(json_files, texts, strict=True))
        return resolve_into(output, by_file, outputs, resolver, *wanted)
    shown = tqdm(texts, unit="text", leave=False, disable=len(texts) < 2 or None)
    found = resolver.resolutions(shown, *wanted)
    if json_files:
        outputs.write(json_files[0], as_json(texts[0], next(found)).encode())
    elif output:
        documents = [each.as_document() for each in found]
        if sources:
            documents = [replace(d, name=name) for d, name in zip(documents, labels, strict=True)]
        outputs.write_with(output, partial(_write_documents, documents))
    else:
        for name, each in zip(files if sources else labels, found, strict=True):
            text = (
                each.with_names(options.threshold).removesuffix("\n")
                if options.with_names
                else each
            )
            print(f"# {name}\n{text}\n" if len(texts) > 1 else text, flush=True)


def _json_files(output: Path, labels: list[str]) -> list[Path]:
    """Where each text's clusters go; nowhere if `output` is a corpus."""
    extension = output.suffix.lower()
    if is_folder(output):
        return paths_in(output, labels, ".json")
    if extension in EXTENSIONS:
        paths_in(output, labels, "")  # a name that is used twice is refused before the work
        return []
    if extension != ".json":
        raise InputError(f"name a folder, or a file in .json, {', '.join(EXTENSIONS)}", output)
    if len(labels) > 1:
        raise InputError(
            f"a .json file holds one text, not {len(labels)}; name a folder, or a .jsonl file",
            output,
        )
    return [output]


def _write_documents(documents: list[Document], output: Path) -> None:
    for document in documents:
        if not document.tokens:
            logger.warning("%s has no words, so it is not in %s", document.label, output)
    filled = [document for document in documents if document.tokens]
    if filled or output.suffix.lower() == ".parquet":
        write_corpus(filled, output)
    else:
        write_text("", output)
