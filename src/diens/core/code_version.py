"""A hash of all code and data that a function can reach, found by following names and imports.

Snakemake does not notice when an imported module changes. The unit here is a module's top-level
definition, without comments, docstrings and layout. A data file counts where the code names it.
"""

import ast
import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple, Protocol

import yaml

from diens.core.files import PACKAGE, RESOURCES

Symbol = tuple[str, str]  # a module or a script's path, and a name in it

ALWAYS = "<always>"  # a module's statements that define nothing
_FILE_NAME = re.compile(r"[\w-]+([./][\w-]+)*")
# Their defaults reach a step as its settings, so they count only where code calls the class.
_SETTINGS = ("diens.settings", "diens.study.config")


class Language(Protocol):
    """Of a pack, what tells where its code and tables are."""

    @property
    def folder(self) -> Path: ...
    @property
    def grammar_module(self) -> str: ...


class Module(NamedTuple):
    folder: Path
    definitions: dict[str, list[ast.stmt]]
    imports: dict[str, set[Symbol]]


@cache
def code_version(entries: tuple[str, ...], languages: tuple[Language, ...] = ()) -> str:
    """`entries` are dotted names, or paths of scripts."""
    symbols, files = reach(entries, languages)
    parts = [_source(symbol) for symbol in symbols] + [_content(file) for file in files]
    return hashlib.sha256(b"\0".join(sorted(parts))).hexdigest()[:16]


def reach(
    entries: tuple[str, ...], languages: tuple[Language, ...]
) -> tuple[set[Symbol], set[Path]]:
    symbols: set[Symbol] = set()
    files: set[Path] = set()
    todo = [symbol for entry in entries for symbol in _entry(entry)]
    while todo:
        name, own = symbol = todo.pop()
        if symbol in symbols or name == "diens._version" or not (module := _module(name)):
            continue
        todo += module.imports.get(own, ())
        if own in module.definitions:
            symbols.add(symbol)
            others, attributes, texts = _mentions(symbol)
            todo += [(name, ALWAYS), *others]
            # A pack's grammar is imported by name, and then called as `grammar.function`.
            todo += [(each.grammar_module, it) for each in languages for it in attributes]
            folders = (module.folder, RESOURCES, *(each.folder for each in languages))
            files.update(file for text in texts for at in folders for file in _named(at, text))
    return symbols, files


def _entry(entry: str) -> list[Symbol]:
    if module := _module(entry):
        return [(entry, name) for name in module.definitions]
    parent, _, name = entry.rpartition(".")
    module = _module(parent)
    assert module and name in module.definitions, f"there is no {entry}"
    return [(parent, name)]


@cache
def _mentions(symbol: Symbol) -> tuple[set[Symbol], set[str], set[str]]:
    """What it refers to, what it asks of a grammar, and its strings that may name files."""
    name, own = symbol
    module = _module(name)
    assert module
    others, attributes, texts = set(), set(), set()
    for node in (node for each in module.definitions[own] for node in ast.walk(each)):
        match node:
            case ast.Name(id=other):
                others.add((name, other))
            case ast.Call(func=ast.Name(id=other)):
                others |= {(at, f"{it}()") for at, it in module.imports.get(other, [(name, other)])}
            case ast.Attribute(value=ast.Attribute(attr="grammar"), attr=attribute):
                attributes.add(attribute)
            case ast.Attribute(value=ast.Name(id=other), attr=attribute):  # of a module, perhaps
                others |= {(f"{at}.{it}", attribute) for at, it in module.imports.get(other, ())}
            case ast.Constant(value=str(text)) if len(text) < 100 and _FILE_NAME.fullmatch(text):
                texts.add(text)
                if (program := _module(text)) and "main" in program.definitions:  # python -m
                    others.add((text, "main"))
    return others, attributes, texts


@cache
def _module(name: str) -> Module | None:
    top, *parts = name.split(".")
    inner = PACKAGE.joinpath(*parts)
    paths = [inner / "__init__.py", inner.with_suffix(".py")] if top == "diens" else [Path(name)]
    path = next((each for each in paths if each.is_absolute() and each.is_file()), None)
    if not path:
        return None
    tree = ast.parse(path.read_bytes())
    module = Module(path.parent, defaultdict(list), defaultdict(set))
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("diens"):
            for alias in node.names:
                module.imports[alias.asname or alias.name].add((str(node.module), alias.name))
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            del node.body[: bool(ast.get_docstring(node))]
    for statement in tree.body:
        for defined in _defined(statement):
            module.definitions[defined].append(statement)
        if isinstance(statement, ast.ClassDef) and name in _SETTINGS:
            for field in (each for each in statement.body if isinstance(each, ast.AnnAssign)):
                module.definitions[f"{statement.name}()"].append(
                    ast.parse(ast.unparse(field)).body[0]
                )
                field.value = None
    return module


def _defined(statement: ast.stmt) -> Iterator[str]:
    match statement:
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            yield name
        case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
            yield name
        case ast.ImportFrom(module=str(source)) if not source.startswith("diens"):
            yield from (alias.asname or alias.name for alias in statement.names)
        case ast.Import():
            yield from (alias.asname or alias.name.partition(".")[0] for alias in statement.names)
        case ast.ImportFrom() | ast.If(test=ast.Name(id="TYPE_CHECKING")):
            pass
        case _:
            yield ALWAYS


@cache
def _named(folder: Path, text: str) -> list[Path]:
    """A data file, or those in a folder of the package that holds no code."""
    path = folder / text
    if path.is_file():
        return [] if path.suffix == ".py" else [path]
    holds_data = path.is_relative_to(PACKAGE) and not path.is_relative_to(RESOURCES)
    return list(path.glob("*.*")) if holds_data and not any(path.glob("*.py")) else []


@cache
def _source(symbol: Symbol) -> bytes:
    module = _module(symbol[0])
    assert module
    statements = module.definitions[symbol[1]]
    # Of `from library import a, b`, only the library matters to a.
    own = (
        each.module if isinstance(each, ast.ImportFrom) else ast.unparse(each)
        for each in statements
    )
    return repr((symbol[1], *own)).encode()


def _content(file: Path) -> bytes:
    content = file.read_bytes()
    return _without_comments(content) if file.suffix == ".yaml" else content


@cache
def _without_comments(content: bytes) -> bytes:
    return repr(yaml.load(content, yaml.BaseLoader)).encode()
