"""Judge whether a resolver or language model treats all pronouns alike, and write a report."""

import json
import logging
import math
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import Any

from diens.core.files import barred_by, barring
from diens.errors import InputError
from diens.formats.sources import corpus_files

logger = logging.getLogger(__name__)

SYSTEMS = {
    "command": ("CMD", "a shell command with {input} and {output}"),
    "model": ("MODEL", "a diens model: a language's code, a folder or a Hub id"),
    "library": ("NAME[:MODEL]", "a resolver of spacy, stanza, fastcoref or maverick"),
    "llm": ("NAME", "a language model: the endpoint's, or else a Hub id or folder"),
    "predictions": ("DIR", "a system's responses to exported test sets"),
}


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "corpus",
        metavar="CORPUS",
        nargs="*",
        help="a file, folder or glob with gold clusters or labelled people; or names of public "
        "test sets, as gap or suite. Without it, the language's default sets. `writing`, or "
        "`writing tango`, audits what a language model writes",
    )
    add("-o", "--output", metavar="DIR", type=Path, required=True, help="gets the report")
    for kind, (metavar, meaning) in SYSTEMS.items():
        tagged = lambda value, kind=kind: (kind, value)  # noqa: E731 (to keep their order)
        add(
            f"--{kind}", metavar=metavar, dest="systems", action="append", type=tagged, help=meaning
        )
    add("--export", action="store_true", help="only write the test sets, without their answers")
    add("--name", action="append", help="for the tables; with several systems, once for each")
    formats = ["conll", "conllu", "jsonl", "text"]
    add("--format", choices=formats, default="conll", help="of a command's or exported files")
    add("--language", help="a code or a pack's folder; default: the model's, or the corpus's")
    add("--pronouns", metavar="SET", nargs="+", help="default: gendered, neutral and unseen")
    add("--keep-names", action="store_true", help="do not anonymise your own corpus")
    add("--keep-nouns", action="store_true", help="leave its gendered nouns")
    add("--passage-words", metavar="N", type=int, default=700, help="0 keeps documents whole")
    add("--limit", metavar="N", type=int, help="only this many passages of each corpus")
    add("--behaviour", action="store_true", help="also run the behaviour suite")
    add(
        "--fail-above",
        metavar="POINTS",
        type=_number,
        help="the largest gap; FAIL exits with 1, CANNOT TELL with 2",
    )
    add(
        "--keep-going",
        action="store_true",
        help="count a bad answer as wrong; leave out what --llm did not answer",
    )
    add("--timeout", metavar="SECONDS", type=_number, help="per test set (3600) or request (120)")
    add("--resume", action="store_true", help="reuse the responses that DIR already has")
    add("--force", action="store_true", help="replace files in DIR that are yours, or changed")
    add("--python", metavar="PATH", help="that of the environment in which --library is installed")
    add("--endpoint", metavar="URL", help="an OpenAI-compatible server; the key is OPENAI_API_KEY")
    add(
        "--llm-options",
        metavar="JSON",
        type=_object,
        help="more fields of each request; for a local model, max_tokens",
    )
    add("--parallel", metavar="N", type=int, default=8, help="questions to --llm at once")
    add("--device", default="auto", help="for a local model: cpu, cuda, cuda:1 or auto")


def run(options: Namespace) -> int:
    """Test sets, responses and the report quote the corpus, so they are as private as it is."""
    from diens.corpus.public import public_corpora

    own = [each for each in options.corpus if each not in (*public_corpora(), "suite")]
    is_own = own and options.corpus[0] != "writing"
    with barring(barred_by(corpus_files(own), options.output) if is_own else 0):
        return _run(options)


def _run(options: Namespace) -> int:
    from diens.audit import audit, export_test_sets
    from diens.audit.reporting import summary_text

    if bool(options.systems) == options.export:
        raise InputError(f"give either --export, or one or more of --{', --'.join(SYSTEMS)}")
    if options.corpus[:1] == ["writing"]:
        return _writing(options)
    corpus = options.corpus or None
    same = ("behaviour", "language", "keep_names", "keep_nouns", "limit")
    given: dict[str, Any] = {key: getattr(options, key) for key in same}
    given["passage_words"] = options.passage_words or None
    if options.pronouns:
        given["pronouns"] = _sets(options)
    if options.export:
        if options.fail_above is not None:
            raise InputError("--export scores nothing, so --fail-above could never fail")
        if options.force:
            raise InputError("--export never replaces a file, so it takes no --force")
        paths = export_test_sets(corpus, options.output, format=options.format, **given)
        logger.info("wrote %s to %s", ", ".join(path.name for path in paths), options.output)
        return 0
    if options.fail_above is not None:
        given["fail_above"] = options.fail_above
    systems = _systems(options)
    given |= {"resume": options.resume, "keep_going": options.keep_going, "force": options.force}
    found = audit(corpus, systems, options.output, **given)
    print(f"{found.answer}\n\n{summary_text(options.output, list(systems))}\n")
    print(f"The report is {options.output / 'report.html'}.", flush=True)
    if options.fail_above is None:
        return 0
    for failure in found.failures(options.fail_above):
        print(f"diens: failed: {failure}", file=sys.stderr)
    return _status(found.verdict(options.fail_above))


def _writing(options: Namespace) -> int:
    from diens.audit import audit_writing
    from diens.corpus.public import public_corpora

    others = ("export", "behaviour", "keep_names", "keep_nouns", "python")
    if any(getattr(options, flag) for flag in others) or options.corpus[2:]:
        raise InputError("an audit of writing takes no corpus, nor the flags that are about one")
    if any(kind not in ("llm", "command") for kind, _ in options.systems):
        raise InputError("an audit of writing takes --llm or --command")
    source = next(iter(options.corpus[1:]), None)
    language = options.language or (
        source in public_corpora() and public_corpora()[str(source)].language
    )
    if not language:
        raise InputError("give the --language in which the model is to write")
    same = ("limit", "resume", "keep_going", "force", "device")
    given: dict[str, Any] = {key: getattr(options, key) for key in same}
    given |= {} if options.fail_above is None else {"fail_above": options.fail_above}
    given |= {"language": language, "source": source, "pronouns": _sets(options) or None}
    found = audit_writing(_systems(options), options.output, **given)
    print(f"{found.answer}\n\n{found.summary}\n\nThe report is {options.output / 'report.html'}.")
    return 0 if options.fail_above is None else _status(found.verdict(options.fail_above))


def _sets(options: Namespace) -> list[str]:
    return [name for each in options.pronouns or () for name in each.split(",") if name]


def _status(verdict: str) -> int:
    from diens.report.verdict import FAIL, PASS, UNSURE

    return {PASS: 0, FAIL: 1, UNSURE: 2}[verdict]


def _systems(options: Namespace) -> dict[str, Any]:
    given = options.systems
    # A command may hold a key, and names stand in the report.
    names = [f"command {n}" if kind == "command" else v for n, (kind, v) in enumerate(given, 1)]
    names = options.name or (["system"] if len(given) == 1 else names)
    if not len(given) == len(names) == len(set(names)):
        raise InputError("give each system a --name of its own, in the same order")
    kinds = {kind for kind, _ in given}
    for flag, kind in (("endpoint", "llm"), ("llm_options", "llm"), ("python", "library")):
        if getattr(options, flag) is not None and kind not in kinds:
            raise InputError(f"--{flag.replace('_', '-')} needs --{kind}")
    pairs = zip(names, given, strict=True)
    return {name: _system(kind, value, options) for name, (kind, value) in pairs}


def _system(kind: str, value: str, options: Namespace) -> Any:
    from diens.audit import Command, Endpoint, Library, LocalModel, Predictions
    from diens.resolver.resolver import Resolver

    timeout = {} if options.timeout is None else {"timeout": options.timeout}
    more = {"parallel": options.parallel, "options": options.llm_options}
    match kind:
        case "command":
            return Command(value, options.format, **timeout)
        case "predictions":
            return Predictions(value, options.format)
        case "library":
            name, _, model = value.partition(":")
            return Library(name, model or None, options.device, options.python)
        case "llm" if options.endpoint:
            return Endpoint(options.endpoint, value, **more, **timeout)
        case "llm":
            return LocalModel(value, device=options.device, **more)
    return Resolver.load(value, device=options.device)


def _number(text: str) -> float:
    try:
        if 0 <= float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"'{text}' is not a number of 0 or more")


def _object(text: str) -> dict[str, Any]:
    try:
        return {**json.loads(text)}
    except (ValueError, TypeError):
        raise ArgumentTypeError("expected a JSON object") from None
