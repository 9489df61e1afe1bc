"""Write the reference pages that come from the code, and the tables of results: `make docs`."""

import argparse
import ast
import inspect
import json
import re
import runpy
import textwrap
from collections.abc import Iterable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, get_args, get_origin

import yaml
from pydantic import BaseModel

from diens.arabic.config import ArabicConfig
from diens.cli import COMMANDS
from diens.study.config import Config

DOCS = Path(__file__).parent
NOTICE = "<!-- Written by `make docs`. Edit docs/generate.py or what it reads. -->"
PUBLIC = {
    "diens": [
        "Resolver",
        "Resolution",
        "Mention",
        "Person",
        "Pronoun",
        "Finding",
        "Findings",
        "Revision",
        "Edit",
        "Listed",
    ],
    "diens.arabic": ["Rewriter"],
    "diens.audit": [
        *("audit", "Audit", "System", "Batch", "Command", "Predictions", "Library", "Endpoint"),
        *("LocalModel", "export_test_sets", "audit_writing", "WritingAudit"),
    ],
    "diens.document": ["Document", "Token", "Span", "Role"],
    "diens.errors": ["InputError"],
    "diens.formats": ["read_corpus", "write_corpus"],
    "diens.metrics": ["score", "Scores"],
    "diens.rewrite": ["mark_pronouns", "rewrite", "Rewritten", "Change"],
    "diens.tagging": ["tag_untagged"],
}
INTERNAL_METHODS = {"Resolver.read", "Person.as_dict", "Rewriter.read", "InputError.in_file"}
INTERNAL_METHODS |= {
    "Endpoint.replies",
    "LocalModel.replies",
    "Resolver.resolutions",
    "Resolver.in_language",
    "Resolver.pack",
}
REQUIRED = "required"
BLOCK = re.compile(r"(?s)(<!-- (\w+): written by `make docs` -->\n).*?(?=<!-- end -->)")

Row = tuple[str, str, str]


def table(subject: str, rows: Iterable[Row]) -> str:
    lines = [(subject, "default", "meaning"), ("---",) * 3, *rows]
    return "\n".join(f"| {' | '.join(c.replace('|', '&#124;') for c in row)} |" for row in lines)


def with_choices(meaning: str, choices: Iterable[Any]) -> str:
    """Add the allowed values, unless the text names them all."""
    values = [str(choice) for choice in choices]
    if set(values) <= set(re.findall(r"\w+", meaning)):
        return meaning
    return f"{meaning} ({', '.join(f'`{value}`' for value in values)})".strip()


def commands() -> Iterator[str]:
    yield "# Commands"
    yield (
        "An input is a file, folder or quoted glob in any [format](formats.md). Wrong input ends\n"
        "with exit status 2 and one message, and writes nothing."
    )
    for name, module in COMMANDS.items():
        parser = argparse.ArgumentParser(add_help=False)
        module.add_arguments(parser)
        actions = parser._actions  # argparse has no public way to list them
        usage = [spelling(a, 1) for a in actions if a.required or not a.option_strings]
        for group in parser._mutually_exclusive_groups:
            if group.required:
                usage.append(f"({' | '.join(spelling(a, 1) for a in group._group_actions)})")
        if any(a.option_strings and not a.required for a in actions):
            usage.append("[options]")
        yield f"## {name}"
        yield inspect.cleandoc(module.__doc__ or "")
        yield f"```sh\ndiens {name} {' '.join(usage)}\n```"
        yield table("argument", map(argument, actions))


def spelling(action: argparse.Action, flags: int | None = None) -> str:
    """As `-o, --output DIR`. Not argparse's own, which differs between Python versions."""
    value = str(action.metavar or action.dest.upper())
    value = "" if action.nargs == 0 else value if action.nargs in (None, "?") else f"{value} ..."
    return f"{', '.join(action.option_strings[:flags])} {value}".strip()


def argument(action: argparse.Action) -> Row:
    given = action.default
    shown = " ".join(map(str, given)) if isinstance(given, list | tuple) else given
    default = "" if given is False or shown in (None, "") else f"`{shown}`"
    meaning = with_choices(action.help or "", action.choices or ())
    return f"`{spelling(action)}`", REQUIRED if is_required(action) else default, meaning


def is_required(action: argparse.Action) -> bool:
    """For a positional argument, `action.required` differs between Python versions."""
    return action.required if action.option_strings else action.nargs not in ("?", "*", "...")


def config() -> Iterator[str]:
    meanings = comments(DOCS.parent / "config.yaml")
    further = yaml.safe_load((DOCS / "config-keys.yaml").read_text(encoding="utf-8"))
    keys = dict(config_keys(Config, Config(name="study")))
    if wrong := further.keys() & meanings.keys() | further.keys() - keys.keys():
        raise SystemExit(f"docs/config-keys.yaml: unknown, or in config.yaml too: {sorted(wrong)}")
    meanings |= further
    yield "# Config keys"
    yield (
        "[Run a study](../tasks/study.md#the-config) says how to give a config. The defaults are\n"
        "those for Dutch. The pronoun sets under `experiments` come from the language's pack, and\n"
        "`behaviour.cases` is 0 in a language without a suite. A study leaves out\n"
        "[what its pack has no set for](packs.md#pronounscsv)."
    )
    sections: dict[str, list[Row]] = {}
    for key, (default, choices) in keys.items():
        top = key.partition(".")[0]
        section = top if any(other.startswith(f"{top}.") for other in keys) else ""
        sections.setdefault(section, []).append(config_row(key, default, choices, meanings))
    for section, rows in sections.items():
        if section:
            yield f"## {section}"
        yield table("key", rows)

    yield "## Arabic"
    yield (
        "With `language: ar` a config has these keys instead, and `model` and `training` as\n"
        "above. Of those two sections, a key that only a resolver uses gives a warning."
    )
    meanings |= comments(DOCS.parent / "configs/arabic.yaml")
    arabic = config_keys(ArabicConfig, ArabicConfig(name="study", language="ar"))
    own = ((key, about) for key, about in arabic if not key.startswith(("model.", "training.")))
    yield table("key", (config_row(key, *about, meanings) for key, about in own))


def config_keys(
    schema: type[BaseModel], filled: BaseModel | None, prefix: str = ""
) -> Iterator[tuple[str, tuple[str, tuple[Any, ...]]]]:
    """Each dotted key, with its default and its allowed values."""
    for name, field in schema.model_fields.items():
        key, kind = prefix + name, field.annotation
        value = getattr(filled, name, field.get_default(call_default_factory=True))
        if is_section(kind):
            yield from config_keys(kind, value, f"{key}.")
            continue
        if key == "name":  # the schema requires it, but the loader fills it in
            default = "`null`"
        elif field.is_required() and not (filled and key.startswith("experiments.")):
            default = REQUIRED
        else:
            default = f"`{as_yaml(value)}`"
        yield key, (default, get_args(kind) if get_origin(kind) is Literal else ())
        if get_origin(kind) is dict and is_section(entry := get_args(kind)[1]):
            yield from config_keys(entry, None, f"{key}.NAME.")


def is_section(kind: Any) -> bool:
    return get_origin(kind) is None and inspect.isclass(kind) and issubclass(kind, BaseModel)


def as_yaml(value: Any) -> str:
    return json.dumps(value).replace('"', "") or '""'


def config_row(key: str, default: str, choices: Iterable[Any], meanings: dict[str, str]) -> Row:
    if key not in meanings:
        raise SystemExit(f"{key} needs a comment in its config, or a line in docs/config-keys.yaml")
    return f"`{key}`", default, with_choices(meanings[key], choices)


def comments(file: Path) -> dict[str, str]:
    """Each dotted key's comment: on its line, or else on the line above."""
    lines = file.read_text(encoding="utf-8").splitlines()
    found: dict[str, str] = {}
    path: list[str] = []
    for above, line in zip(["", *lines], lines, strict=False):
        if match := re.match(r"( *)(\w+):[^#]*(?:# (.*))?", line):
            path[len(match[1]) // 2 :] = [match[2]]
            if text := match[3] or (above[2:] if above.startswith("# ") else ""):
                found[".".join(path)] = re.sub(r"; default: [^;]*$|\.$", "", text)
    return found


def library() -> Iterator[str]:
    yield "<!-- fmt: off -->"  # else ruff would restyle the signatures
    yield "# Python library"
    yield (
        "These names are public and stay compatible, as do the commands, flags, config keys,\n"
        "targets and result tables. Everything else in the package may change."
    )
    for module, names in PUBLIC.items():
        yield f"## {module}"
        for name in names:
            thing = inspect.unwrap(getattr(import_module(module), name))
            node = ast.parse(inspect.getsource(thing)).body[0]
            yield f"### {name}"
            yield from definition(node, vars(import_module(thing.__module__)))


def definition(node: Any, scope: dict[str, Any], owner: str = "") -> Iterator[str]:
    """A class or function as its source spells it, which is the same in every Python version."""
    if isinstance(node, ast.ClassDef):
        bases = f"({', '.join(map(ast.unparse, node.bases))})" if node.bases else ""
        fields = [n for n in node.body if isinstance(n, ast.AnnAssign | ast.Assign)]
        fields = [n for n in fields if not ast.unparse(n).startswith("_")]
        for field in fields:
            field.value = resolved(field.value, scope)
        head = f"class {node.name}{bases}{':' if fields else ''}"
        code = "\n    ".join([head, *map(ast.unparse, fields)])
    else:
        code = owner + signature(node, scope)
    yield f"```python\n{code}\n```"
    if text := ast.get_docstring(node):
        text = re.sub(r"\n {8}", " ", text)
        text = re.sub(r"(?m)^ {4}(\w+):", r"- `\1`:", text)
        yield re.sub(r"(?m)^(\w+:)$", r"\1\n", text)
    for method in node.body if isinstance(node, ast.ClassDef) else ():
        is_public = isinstance(method, ast.FunctionDef) and not method.name.startswith("_")
        if is_public and f"{node.name}.{method.name}" not in INTERNAL_METHODS:
            yield from definition(method, scope, f"{node.name}.")


def signature(node: ast.FunctionDef, scope: dict[str, Any]) -> str:
    returns = ast.unparse(node.returns).strip("'") if node.returns else "None"
    if any(ast.unparse(each).endswith("property") for each in node.decorator_list):
        return f"{node.name}: {returns}"
    given = node.args
    given.args = [each for each in given.args if each.arg not in ("self", "cls")]
    given.defaults = [resolved(each, scope) for each in given.defaults]
    given.kw_defaults = [resolved(each, scope) for each in given.kw_defaults]
    parameters = ast.unparse(given)
    if len(parameters) > 70:
        unbroken = re.sub(r"(?<!,) |(?<=,) (?!\w+:|\*)", "\0", parameters)
        wrapped = textwrap.fill(unbroken, 90, break_long_words=False).replace("\0", " ")
        parameters = f"\n{textwrap.indent(wrapped, '    ')}\n"
    return f"{node.name}({parameters}) -> {returns}"


def resolved(default: Any, scope: dict[str, Any]) -> Any:
    """A default's value, in place of the name of a constant."""
    value = scope.get(default.id) if isinstance(default, ast.Name) else None
    return ast.Constant(value) if isinstance(value, str | int | float | tuple) else default


def with_figures() -> dict[Path, str]:
    """The pages of results, each block filled with the table that it names."""
    made: dict[str, str] = {}
    for script in ("resolver_figures.py", "study_figures.py"):
        made |= runpy.run_path(str(DOCS / script))["tables"]()
    return {
        page: BLOCK.sub(lambda found: f"{found[1]}\n{made[found[2]]}\n\n", page.read_text("utf-8"))
        for page in (DOCS.parent / "README.md", *DOCS.glob("results/*.md"))
    }


def pages() -> dict[Path, str]:
    return with_figures() | {
        DOCS / "reference" / f"{page.__name__}.md": "\n\n".join([NOTICE, *page()]) + "\n"
        for page in (commands, config, library)
    }


if __name__ == "__main__":
    for file, content in pages().items():
        file.write_text(content, encoding="utf-8")
