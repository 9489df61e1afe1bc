"""Open a page on which to correct documents, with a JSON API, for this computer alone."""

import socket
import webbrowser
from argparse import ArgumentParser, Namespace

from diens.errors import InputError

LOOPBACK = "127.0.0.1"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=int, default=8765, help="0 takes any free one")
    add("--no-browser", action="store_true", help="only print the address")
    add("--model", help="as for check")
    add("--device", default="auto", help="cpu, cuda, cuda:1, or auto: a GPU if there is one")


def run(options: Namespace) -> None:
    import uvicorn

    from diens.resolver.choosing import resolvers_of
    from diens.web.app import make_app

    try:
        listener = socket.create_server((LOOPBACK, options.port))
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot use port {options.port}: {error}; see --port") from error
    with listener:
        app = make_app(resolvers_of(options.model, options.device))
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        print(f"The page is at {address}. Stop it with Ctrl+C.", flush=True)
        if not options.no_browser:
            webbrowser.open(address)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
