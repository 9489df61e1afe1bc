"""Import the libraries once, and fork for each process that sitecustomize.py hands over.

Importing torch and transformers takes longer than any job of a tiny study. A fork gets the
arguments, folder, environment, path and streams of its process, and imports diens itself.
"""

import atexit
import gc
import json
import os
import runpy
import select
import signal
import socket
import sys
import threading
import traceback
from contextlib import suppress
from functools import cache
from importlib import import_module, invalidate_caches
from pathlib import Path

LIBRARIES = """
    accelerate.commands.launch jinja2 matplotlib.backends.backend_agg
    matplotlib.backends.backend_pdf matplotlib.figure pandas peft pyarrow.compute pyarrow.dataset
    pyarrow.parquet
    pydantic.main regex scipy.sparse.csgraph scipy.special snakemake.cli
    snakemake.script snakemake.workflow tabulate torch._dynamo
    transformers.models.auto.modeling_auto transformers.models.auto.tokenization_auto
    transformers.models.bert.modeling_bert
"""
READ_ON_IMPORT = ("HF_", "HOME", "LANG", "LC_", "PYTHON", "XDG_")


def read_on_import(environment):
    own = {key: value for key, value in environment.items() if key.startswith(READ_ON_IMPORT)}
    return own | {"PYTHONPATH": None}  # a fork gets its path


@cache
def import_libraries():
    gc.disable()
    for name in LIBRARIES.split():
        import_module(name)
    del sys.modules["accelerate.commands.launch"]  # it is run as a program
    gc.freeze()  # or each fork's collector would copy all their pages
    gc.enable()


def become(program, folder, environment, executable, path):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    is_module = program[0] == "-m"
    sys.executable, sys.argv = executable, program[is_module:]
    sys.path[:] = [folder if is_module else str(Path(program[0]).parent), *path]
    invalidate_caches()
    torch = sys.modules["torch"]
    torch.set_num_threads(int(environment.get("OMP_NUM_THREADS", torch.get_num_threads())))
    torch.seed()  # else a forgotten seed would go unnoticed
    import_module("numpy.random").seed()
    if is_module:
        runpy.run_module(program[1], run_name="__main__", alter_sys=True)
    else:
        runpy.run_path(program[0], run_name="__main__")


def run(request):
    """End as Python does, but without the second that it takes to unload the libraries."""
    status = 0
    try:
        become(*request)
    except SystemExit as stop:
        status = stop.code or 0
    except BaseException:
        status = traceback.format_exc()
    if not isinstance(status, int):
        print(status, file=sys.stderr)
        status = 1
    threading._shutdown()
    atexit._run_exitfuncs()
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(status)


def attend(client, expected):
    """Run its program in a further fork, which may replace itself, and answer with the status."""
    streams = socket.recv_fds(client, 1, 3)[1]
    with client.makefile() as lines:
        request = json.loads(lines.readline())
    if read_on_import(request[2]) != expected:
        return b"refused"
    if not (child := os.fork()):
        client.close()
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
            os.close(stream)
        run(request)

    def end_with_client():
        with suppress(OSError):
            client.recv(1)
        with suppress(ProcessLookupError):  # it has just ended
            os.kill(child, signal.SIGKILL)

    threading.Thread(target=end_with_client, daemon=True).start()
    return b"%d" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def serve(listener):
    """Until stdin closes."""
    expected = read_on_import(os.environ)
    while sys.stdin not in select.select([listener, sys.stdin], [], [])[0]:
        import_libraries()
        with listener.accept()[0] as client:
            if not os.fork():
                try:
                    listener.close()
                    client.sendall(attend(client, expected))
                finally:
                    os._exit(0)
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass


if __name__ == "__main__":
    serve(socket.socket(fileno=int(sys.argv[1])))
