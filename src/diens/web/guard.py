"""Only this computer's own programs and this page may ask, and only for so much."""

from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

from fastapi import Request, Response
from fastapi.responses import JSONResponse

MOST_BYTES = 30_000_000  # of a request
HOSTS = ("127.0.0.1", "localhost")  # another name that leads here is a site's trick
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'; "
    "base-uri 'none'; form-action 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",  # or the browser would keep documents on disk
    "Referrer-Policy": "same-origin",
}


async def guard(request: Request, proceed: Callable[[Request], Awaitable[Response]]) -> Response:
    refusal = _refusal(request)
    response = (
        JSONResponse({"detail": refusal[1]}, refusal[0]) if refusal else await proceed(request)
    )
    response.headers.update(HEADERS)
    return response


def _refusal(request: Request) -> tuple[int, str] | None:
    given = request.headers.get
    host, length = given("host", ""), given("content-length", "0")
    if urlsplit(f"//{host}".replace("[", "")).hostname not in HOSTS:
        return 403, f"ask for {HOSTS[0]} or {HOSTS[1]}"
    is_own = given("sec-fetch-site", "none") in ("none", "same-origin")
    if not is_own or given("origin", f"http://{host}") != f"http://{host}":
        return 403, "another site may not use this server"
    if given("transfer-encoding") or not length.isdecimal():
        return 411, "a request must state its length"
    if int(length) > MOST_BYTES:
        return 413, f"a request may have at most {MOST_BYTES:,} bytes"
    return None
