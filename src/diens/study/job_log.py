"""Send a job's messages, and the cause of its failure, to its log and to the terminal."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from diens.errors import InputError
from diens.process import tune_process


@contextmanager
def job_log(path: str) -> Iterator[None]:
    tune_process()
    logger = logging.getLogger("diens")
    logger.setLevel(logging.INFO)
    logger.propagate = False
    file = logging.FileHandler(path, mode="w", encoding="utf-8")
    terminal = logging.StreamHandler()
    terminal.setFormatter(
        logging.Formatter("%(job)s: %(message)s", defaults={"job": Path(path).stem})
    )
    logger.handlers = [file, terminal]
    started = time.perf_counter()
    try:
        yield
    except InputError as error:
        logger.error("%s", error)
        raise SystemExit(2) from None
    except Exception:
        logger.exception("failed")
        raise SystemExit(1) from None
    logger.removeHandler(terminal)
    logger.info("finished in %.1f s", time.perf_counter() - started)
