"""Tell a lock that a killed run left from that of a running one. Snakemake records no owner."""

import atexit
import logging
import shlex
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from diens.core.files import write_text
from diens.study.provenance import STATE

logger = logging.getLogger(__name__)

LOCKS = STATE.parent / "locks"
RUNS = STATE / "runs"  # an empty file for each, `HOST PID`, which only a kill leaves behind


def advise_on_stale_lock(arguments: Sequence[str]) -> None:
    """Call as a run starts, with Snakemake's arguments."""
    host, own = socket.gethostname(), psutil.Process()
    runs = {path: path.name.rpartition(" ")[::2] for path in RUNS.glob("[!.]*")}
    dead = [path for path, (at, pid) in runs.items() if at == host and not _lives(path, int(pid))]
    elsewhere = sorted(f"process {pid} on {at}" for at, pid in runs.values() if at != host)
    if not any(LOCKS.glob("*.lock")) or "--unlock" in arguments:
        for path in runs if "--unlock" in arguments else dead:
            path.unlink(missing_ok=True)
    elif runs and len(dead) + len(elsewhere) == len(runs):
        owner = "by a run that was killed. Once"
        if elsewhere:
            owner = f"by {' or '.join(elsewhere)}. If that is dead and"
        command = shlex.join([sys.executable, "-m", "snakemake", "--unlock", *arguments])
        logger.warning(
            "diens: this folder is locked %s its jobs have ended, run:\n  %s", owner, command
        )
    write_text("", mark := RUNS.absolute() / f"{host} {own.pid}")
    atexit.register(mark.unlink, missing_ok=True)


def _lives(mark: Path, pid: int) -> bool:
    """A process that started well after the mark was made has only inherited the number."""
    with suppress(psutil.NoSuchProcess, FileNotFoundError):
        process = psutil.Process(pid)
        is_same = process.create_time() < mark.stat().st_mtime + 60
        return is_same and process.status() != psutil.STATUS_ZOMBIE
    return False
