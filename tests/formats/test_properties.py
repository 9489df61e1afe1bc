import contextlib
from dataclasses import replace
from itertools import accumulate, pairwise
from random import Random

import pytest
import udapi

from diens.document import Document, Role, Span, Token
from diens.errors import InputError

EXTENSIONS = [".conll", ".conllu", ".jsonl", ".parquet"]
WORDS = ["hij", "Zoë", "#", "#tag", "-", "_", "*", "(1)", "2)", "12", "a b", '"', "\\", "|", "هي"]
NAMES = ["d", "bc/x", "a b", "(a)", "x#3", "x; part 1", "#1", "7"]
INLINE = "# document: d\n# genre: g\n@A [[Zijn/poss]a kat/n]b ziet \\# [Eva/per]c .\n"


def random_document(random, name):
    ends = tuple(accumulate(random.randint(1, 6) for _ in range(random.randint(1, 4))))
    marked = random.random() < 0.5
    tokens, clusters = [], [set(), set(), set()]
    for start, end in pairwise((0, *ends)):
        for position in range(start, end):
            in_name = position > start and tokens[-1].named_entity
            token = Token(
                random.choice(WORDS),
                tag=random.choice(["", "N[soort,ev]"]),
                upos=random.choice(["", "NOUN"]),
                features=random.choice(["", "Case=Nom|Person=3"]),
                named_entity=random.choice(["", "B-PER", "I-PER" if in_name else ""]),
                speaker=random.choice(["", "A", "de gast"]),
                parent_offset=random.choice([None, random.randrange(start, end) - position]),
                role=random.choice([None, *Role]) if marked else None,
            )
            tokens.append(token)
            span, cluster = (
                Span(position, random.randint(position + 1, end)),
                random.choice(clusters),
            )
            if not any(a < span.start < b < span.end for a, b in cluster):
                cluster.add(span)
    kept = sorted(tuple(sorted(cluster)) for cluster in clusters if cluster)
    genre = random.choice(["", "news", 'a "b"\n'])
    return Document(name, tuple(tokens), ends, tuple(kept), random.randrange(3), genre, marked)


def random_corpus(seed):
    random = Random(seed)
    return [random_document(random, name) for name in random.sample(NAMES, 3)]


def without_universal_dependencies(document):
    tokens = (replace(t, upos="", features="", parent_offset=None) for t in document.tokens)
    return replace(document, tokens=tuple(tokens))


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_there_and_back(read, written, extension):
    for seed in range(30):
        corpus = expected = random_corpus(seed)
        if extension == ".conll":
            expected = list(map(without_universal_dependencies, corpus))
        assert read(written(corpus, extension)) == expected, seed


def test_through_every_format_in_turn(read, written):
    for seed in range(20):
        corpus = expected = list(map(without_universal_dependencies, random_corpus(seed)))
        for extension in Random(seed).choices(EXTENSIONS, k=6):
            corpus = read(written(corpus, extension))
        assert corpus == expected, seed


def damage(content, random):
    start = random.randrange(len(content))
    end = start + random.choice([0, 1, 1, 5, 40, len(content)])
    pieces = [
        *(bytes([byte]) for byte in b'\t\n #()[]{}|-_*"09\xff\0'),
        b"",
        content[start:end] * 2,
    ]
    return content[:start] + random.choice(pieces) + content[end:]


@pytest.mark.parametrize("extension", [*EXTENSIONS, ".inline"])
def test_a_damaged_file_is_read_or_raises_input_error(read, written, extension):
    for seed in range(20):
        random = Random(seed)
        intact = INLINE if extension == ".inline" else written(random_corpus(seed), extension)
        for _ in range(10):
            documents = None
            with contextlib.suppress(InputError):
                content = intact.encode() if isinstance(intact, str) else intact
                documents = read(damage(content, random))
            if documents:
                assert len(read(written(documents, random.choice(EXTENSIONS)))) == len(documents)


def as_udapi_reads(text):
    """The words, and each entity as the positions of its mentions."""
    document = udapi.Document()
    document.from_conllu_string(text)
    position = {node: at for at, node in enumerate(document.nodes)}
    entities = [
        sorted((position[m.words[0]], position[m.words[-1]] + 1) for m in entity.mentions)
        for entity in document.coref_entities
    ]
    return [node.form for node in position], sorted(entities)


def as_trees(document):
    """Udapi refuses cycles, which random parents make."""
    return replace(
        document,
        tokens=tuple(
            replace(token, parent_offset=min(token.parent_offset or 0, 0))
            for token in document.tokens
        ),
    )


@pytest.mark.parametrize("parsed", [as_trees, without_universal_dependencies])
def test_udapi_reads_what_is_written(written, parsed):
    for seed in range(30):
        corpus = list(map(parsed, random_corpus(seed)))
        words, entities = [], []
        for document in corpus:
            shift = len(words)
            entities += [[(a + shift, b + shift) for a, b in each] for each in document.clusters]
            words += document.words
        assert as_udapi_reads(written(corpus, ".conllu")) == (words, sorted(entities)), seed
