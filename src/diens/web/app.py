"""The page, its requests and the API, as one application."""

from collections.abc import Mapping
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles

from diens._version import __version__
from diens.errors import InputError
from diens.resolver.resolver import Resolver
from diens.web.api import api
from diens.web.desk import Desk, GoneError
from diens.web.guard import guard
from diens.web.review import review


def make_app(resolvers: Mapping[str, Resolver]) -> FastAPI:
    # FastAPI's own pages of docs would load scripts from a network, and its logs quote requests.
    app = FastAPI(
        title="diens",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.middleware("http")(guard)
    app.include_router(api(resolvers))
    app.include_router(review(Desk(resolvers)))
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))

    @app.exception_handler(InputError)
    def refuse(_: Request, error: InputError) -> JSONResponse:
        return JSONResponse({"detail": str(error)}, 404 if isinstance(error, GoneError) else 400)

    return app
