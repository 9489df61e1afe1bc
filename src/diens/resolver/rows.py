"""A log of outputs: lines of `{"id", "text", "people": {NAME: SET}}`, read one at a time."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from diens.errors import InputError


class Row(BaseModel):
    id: int | str
    text: str
    people: dict[str, str] = Field(min_length=1)


def read_log(path: Path) -> Iterator[tuple[int, Row]]:
    """With each one's line."""
    number = 0
    try:
        with path.open(encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                if line.strip():
                    yield number, Row.model_validate_json(line)
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(
            ": ".join([*map(str, first["loc"]), first["msg"]]), path, number
        ) from error
    except UnicodeDecodeError as error:
        raise InputError("is not in UTF-8, as JSON Lines must be", path) from error
    except OSError as error:
        raise InputError(f"cannot read: {error.strerror}", path) from error
