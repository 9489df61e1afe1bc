"""Python runs this as it starts. It hands a command or a job to server.py, and ends as that does.

Any other program goes on by itself, `python -c` too, and so does a job of Slurm.
"""

import os
import sys


def is_ours(program):
    match program:
        case ["-m", module, *_]:
            return module.partition(".")[0] in ("diens", "snakemake", "accelerate")
        case [script, *_]:
            return script.endswith("/bin/diens") or ".snakemake/scripts/" in script
    return False


def hand_over(program, address):
    import json
    import socket

    request = [program, os.getcwd(), dict(os.environ), sys.executable, sys.path]  # noqa: PTH109
    with socket.socket(socket.AF_UNIX) as server:
        server.connect(address)
        socket.send_fds(server, [b"."], [0, 1, 2])
        server.sendall(json.dumps(request).encode() + b"\n")
        answer = server.recv(16)
    if answer != b"refused":
        os._exit(int(answer or 1))


program = sys.orig_argv[1 + (sys.orig_argv[1:2] == ["-u"]) :]
address = os.environ.get("DIENS_WARM")
if address and is_ours(program) and "SLURM_JOB_ID" not in os.environ:
    hand_over(program, address)
