"""Run one step of the workflow: log it, check its inputs' records, and write its own.

Snakemake reruns a `script:` rule when its file is merely reinstalled, and then all that follows.
So the steps that training depends on are functions, run by `python -m diens.study.steps LOG <CALL`.
"""

import json
import logging
import time
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from pydantic import validate_call

from diens.core.process import tune_process
from diens.errors import InputError
from diens.study.provenance import Record, read_record, stamp_of, write_record

logger = logging.getLogger("diens")


def run(log: str, call: str, step: Callable[..., None] | None = None) -> None:
    """`call` comes from `Job.call`. A script gives its own `step`."""
    tune_process()
    logger.setLevel(logging.INFO)
    logger.propagate = False
    terminal = logging.StreamHandler()
    terminal.setFormatter(
        logging.Formatter("%(job)s: %(message)s", defaults={"job": Path(log).stem})
    )
    logger.handlers = [logging.FileHandler(log, mode="w", encoding="utf-8"), terminal]
    started, job = time.perf_counter(), json.loads(call)
    try:
        record = _inherited(job["inputs"]) | {job["name"]: job["own"]}
        function: Any = step or resolve_name(job["step"])
        validate_call(function)(**job["arguments"])
        write_record(record, job["name"], map(Path, job["outputs"]))
    except InputError as error:
        logger.error("%s", error)
        raise SystemExit(2) from None
    except Exception:
        logger.exception("failed")
        raise SystemExit(1) from None
    logger.removeHandler(terminal)
    logger.info("finished in %.1f s", time.perf_counter() - started)


def _inherited(stamps: dict[str, str]) -> Record:
    inherited: Record = {}
    for path, stamp in stamps.items():
        record = read_record(Path(path))
        if stamp_of(record) != stamp:
            cause = "was not made with the settings and code in force; delete it, and run again"
            raise InputError(cause, path)
        inherited |= record
    return inherited
