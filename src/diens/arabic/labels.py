"""A word's label: the person and gender of its base and of its clitic, as `1F+B`."""

from itertools import product

TARGETS = ("MM", "FM", "MF", "FF")  # the speaker, then the listener
PARTS = ("B", "1M", "1F", "2M", "2F")  # B: the same for every target
LABELS = tuple(f"{base}+{clitic}" for base, clitic in product(PARTS, PARTS))
INVARIANT = "B+B"


def in_target(label: str, target: str) -> str:
    """The label of this word once it is rewritten."""
    return "+".join(
        part if part == "B" else part[0] + target[int(part[0]) - 1] for part in label.split("+")
    )


def basic(label: str) -> str:
    """The base's part, or the clitic's if the base has no gender."""
    base, clitic = label.split("+")
    return clitic if base == "B" else base


def of_sentence(labels: tuple[str, ...]) -> str:
    """The speaker's gender and the listener's, as `MB`. A base counts before a clitic."""
    bases, clitics = zip(*(label.split("+") for label in labels), strict=True)
    return "".join(
        next((part[1] for part in bases + clitics if part[0] == person), "B") for person in "12"
    )
