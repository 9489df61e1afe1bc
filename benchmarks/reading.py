"""CPU time to read a million tokens in each format, as copies of a corpus.

python benchmarks/reading.py $DIENS_DATA/openboek
"""

import argparse
import logging
import time
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from diens.formats import read_corpus, write_corpus


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--tokens", type=int, default=1_000_000)
    options = parser.parse_args()
    logging.disable()
    corpus = read_corpus(options.corpus)
    length = sum(len(each.tokens) for each in corpus)
    count = -(-options.tokens // length)
    copies = [replace(each, name=f"{each.name}-{n}") for n in range(count) for each in corpus]
    with TemporaryDirectory() as folder:
        for extension in (".conll", ".conllu", ".jsonl", ".parquet"):
            path = Path(folder, f"corpus{extension}")
            write_corpus(copies, path)
            start = time.process_time()
            read_corpus(path)
            print(f"{extension}: {count * length} tokens in {time.process_time() - start:.1f} s")


if __name__ == "__main__":
    main()
