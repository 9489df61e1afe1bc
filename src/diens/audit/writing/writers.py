"""A command or a function from text to text, as a language model."""

import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from diens.audit.systems import Command
from diens.errors import InputError
from diens.formats.text import read_text
from diens.llm import LanguageModel, NoReply, Reply
from diens.llm.model import after_thinking

Writer = LanguageModel | Command | Callable[[str], str]


def as_model(writer: Writer) -> LanguageModel:
    if isinstance(writer, LanguageModel):
        return writer
    return _CommandModel(writer) if isinstance(writer, Command) else _FunctionModel(writer)


class _FunctionModel(LanguageModel):
    def __init__(self, function: Callable[[str], str]) -> None:
        super().__init__(1)
        self._function = function

    def __str__(self) -> str:
        return (
            f"the function {getattr(self._function, '__qualname__', type(self._function).__name__)}"
        )

    def _identity(self) -> str:
        return str(self)

    def replies(self, prompts: Sequence[str]) -> Iterator[tuple[str, Reply]]:
        for prompt in prompts:
            if not isinstance(reply := self._function(prompt), str):
                raise InputError(f"{self} gave {type(reply).__name__}, not a string")
            yield prompt, after_thinking(reply)


class _CommandModel(LanguageModel):
    """Both of its files are JSON Lines of `{"id", "text"}`."""

    def __init__(self, command: Command) -> None:
        super().__init__(1)
        self._command = command

    def __str__(self) -> str:
        return repr(self._command).rpartition(" (")[0]

    def _identity(self) -> str:
        return self._command.command

    def replies(self, prompts: Sequence[str]) -> Iterator[tuple[str, Reply]]:
        with TemporaryDirectory(prefix="diens-") as folder:
            files = {role: Path(folder, f"{role}.jsonl") for role in ("input", "output")}
            rows = (json.dumps({"id": str(n), "text": each}) for n, each in enumerate(prompts))
            files["input"].write_text("".join(f"{row}\n" for row in rows), "ascii")
            self._command._call(files, Path(folder, "log"))
            given = dict(_answers(files["output"]))
        for number, prompt in enumerate(prompts):
            reply = given.get(str(number))
            yield prompt, after_thinking(reply) if reply else NoReply("the command gave no text")


def _answers(path: Path) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        try:
            if line.strip():
                row = json.loads(line)
                yield str(row["id"]), "" + row["text"]
        except (ValueError, KeyError, TypeError) as error:
            cause = f"line {number} of the command's output is not JSON with an id and a text"
            raise InputError(cause) from error
