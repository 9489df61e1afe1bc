"""What this machine has free, and where it has the package."""

import os
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil

from diens.core.files import PACKAGE, fingerprint
from diens.study.provenance import STATE

MB = 10**6


def free_memory_mb() -> int:
    """Nine tenths of what is free, or of what a container or batch job is allowed."""
    return int(0.9 * min([psutil.virtual_memory().available, *cgroup_limits()]) / MB)


def cgroup_limits(
    membership: Path = Path("/proc/self/cgroup"), root: Path = Path("/sys/fs/cgroup")
) -> list[int]:
    """The memory limits, in bytes, of this process's control groups and their parents."""
    files = []
    for line in membership.read_text().splitlines() if membership.exists() else ():
        _, controllers, group = line.split(":", 2)
        folder = Path(group.lstrip("/"))
        for level in (folder, *folder.parents):
            if not controllers:
                files.append(root / level / "memory.max")
            elif "memory" in controllers.split(","):
                files.append(root / "memory" / level / "memory.limit_in_bytes")
    values = (file.read_text().strip() for file in files if os.access(file, os.R_OK))
    return [int(value) for value in values if value.isdigit()]


def gpu_count() -> int:
    """The NVIDIA GPUs that jobs will see. Asks the driver, as importing torch takes seconds."""
    try:
        listing = subprocess.run(["nvidia-smi", "-L"], capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return 0
    present = sum(line.startswith("GPU ") for line in listing.stdout.splitlines())
    visible = os.environ.get("CUDA_VISIBLE_DEVICES")
    if visible is None:
        return present
    return min(present, sum(name.strip() not in ("", "-1") for name in visible.split(",")))


def importable_folder() -> Path:
    """One that holds only this package, for another Python: site-packages would shadow its own."""
    link = STATE.resolve() / "import" / fingerprint(PACKAGE) / PACKAGE.name
    link.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):
        link.symlink_to(PACKAGE)
    return link.parent
