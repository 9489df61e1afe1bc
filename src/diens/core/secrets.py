"""Keys that users put into commands and options, which logs must not repeat."""

import os
import re
from collections.abc import Iterable

SHORTEST = 8  # a shorter one is a stand-in, which innocent text may spell

_NAME = r"key|token|secret|password|passwd|auth|authorization|credentials?|bearer"
_VALUE = re.compile(rf"""(?=(?:(?:{_NAME})["'=:\s]+|://[^/\s:@]*:)([^\s"'@&;,]+))""", re.I)
_VARIABLE = re.compile(f"(?:{_NAME})$", re.I)


def secrets_in(text: str) -> list[str]:
    """What follows a name such as TOKEN or --api-key, here or in the environment."""
    inherited = (value for name, value in os.environ.items() if _VARIABLE.search(name))
    return [*_VALUE.findall(text), *map(str.strip, inherited)]


def hidden(text: str, secrets: Iterable[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        text = text.replace(secret, "[key]") if len(secret) >= SHORTEST else text
    return text
