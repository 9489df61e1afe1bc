"""The bundled sample, whose file says how a gendered word is written."""

from diens.arabic.corpus import Corpus, Sentence
from diens.arabic.labels import INVARIANT, TARGETS
from diens.files import RESOURCES

SAMPLE = RESOURCES / "ar/sample.txt"


def read_sample(split: str) -> Corpus:
    """As in APGC, a sentence is a source once in each of its forms."""
    section = SAMPLE.read_text("utf-8").partition(f"[{split}]\n")[2].partition("\n[")[0]
    sources, labels = [], []
    targets: dict[str, list[Sentence]] = {target: [] for target in TARGETS}
    for line in filter(None, section.split("\n")):
        versions = {target: _version(line, target) for target in TARGETS}
        for words, own in dict.fromkeys(versions.values()):
            sources.append(words)
            labels.append(own)
            for target in TARGETS:
                targets[target].append(versions[target][0])
    return Corpus(sources, labels, targets)


def _version(line: str, target: str) -> tuple[Sentence, Sentence]:
    words, labels = [], []
    for token in line.split():
        person, _, forms = token.partition(":")
        if person in ("1", "2"):
            gender = target[int(person) - 1]
            words.append(forms.split("/")["MF".index(gender)])
            labels.append(f"{person}{gender}+B")
        else:
            words.append(token)
            labels.append(INVARIANT)
    return tuple(words), tuple(labels)
