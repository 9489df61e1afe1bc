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
from diens.formats.sources import corpus_files, default_name
from diens.formats.writing import EXTENSIONS
from diens.lang import Language
from diens.model.card import Card
from diens.model.hub import model_folder, model_language
from diens.people.analysis import Analysis
from diens.people.declared import Declarations
from diens.people.reading import Reading
from diens.resolver.folders import as_json, resolve_into
from diens.resolver.resolver import Resolver, resolution
from diens.text.files import paths_in, plain_files, read_exactly, read_other
from diens.text.markdown import prose_of
from diens.text.tokens import spaced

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
    add(
        "--pronouns", metavar="SET", action="append", default=[],
        help="a set that the text uses, as xe/xem/xeer, or who uses it, as Sam=they/them; repeat "
        "the flag for more",
    )  # fmt: skip
    add("--singletons", action="store_true", help="also give the mentions that corefer with none")
    add("--with-names", action="store_true", help="print the text, with names for the pronouns")
    add("--device", default="auto", help="cpu, cuda, cuda:1, or auto: a GPU if there is one")
    add("--int8", action="store_true", help="8 bits: less exact, and faster on some CPUs")
    add("--language", help="of the texts, for a model that knows several")
    add("--no-finder", action="store_true", help="take no unknown word for a new pronoun")


def run(options: Namespace) -> None:
    folder = model_folder(options.model)
    language = model_language(options.model, folder, options.language)
    declared = Declarations.of(options.pronouns, language)  # refused before the weights are loaded
    if options.with_names and options.output:
        raise InputError("--with-names prints the text, and does not go with -o")
    plain = plain_files(options.inputs, markdown=True)
    corpus = [] if plain else read_other(options.inputs)
    labels = [*map(default_name, plain), *(document.label for document in corpus)]
    packs = Card.read(folder).packs
    sources = [partial(_of_file, path, language) for path in plain] + [
        partial(_of_document, each, packs.get(each.language, language)) for each in corpus
    ]
    json_files = _json_files(options.output, labels) if options.output else []
    refuse_overwriting(plain or corpus_files(options.inputs), [options.output, *json_files])
    resolver = Resolver.load(
        folder,
        device=options.device,
        int8=options.int8,
        language=language,
        finder=not options.no_finder,
    )
    if len(json_files) > 1:
        texts = dict(zip(json_files, sources, strict=True))
        return resolve_into(options.output, texts, resolver, declared, options.singletons)
    progress = partial(tqdm, unit="text", leave=False, disable=len(sources) < 2 or None)
    readings = resolver.read((source() for source in progress(sources)), declared)
    analyses = (Analysis(each, declared) for each in readings)
    if json_files:
        write_text(as_json(next(analyses), options.singletons), json_files[0])
    elif options.output and corpus and not options.singletons:
        documents = [resolver.annotate(d, pronouns=options.pronouns) for d in progress(corpus)]
        _write_documents(documents, options.output)
    elif options.output:
        _write_documents(
            [_annotated(each, options.singletons) for each in analyses], options.output
        )
    else:
        for name, analysis in zip(plain or labels, analyses, strict=True):
            found = resolution(analysis, options.singletons)
            shown = found.with_names().removesuffix("\n") if options.with_names else found
            print(f"# {name}\n{shown}\n" if len(sources) > 1 else shown, flush=True)


def _of_file(path: Path, language: Language) -> Reading:
    text = read_exactly(path)
    return Reading.of(prose_of(path, text), language, default_name(path), source=text)


def _of_document(document: Document, language: Language) -> Reading:
    return Reading(spaced(document), language)


def _annotated(analysis: Analysis, singletons: bool) -> Document:
    return replace(analysis.text.document, clusters=analysis.all_clusters(singletons))


def _json_files(output: Path, labels: list[str]) -> list[Path]:
    """Where each text's clusters go; nowhere if `output` is a corpus."""
    extension = output.suffix.lower()
    if output.is_dir() or not extension:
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
