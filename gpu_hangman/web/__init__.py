"""The local web page (the `web` extra): its server, and what every request passes through."""

import socket
from pathlib import Path, PurePath

import uvicorn
from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gpu_hangman.api.explain import UnknownWord
from gpu_hangman.errors import Cancelled, HangmanError, InputError
from gpu_hangman.web import grade, limits, playing, tables, watching
from gpu_hangman.web.served import Served, about_routes, as_field, field_label
from gpu_hangman.wording import naming
from gpu_hangman.words.reading import Ambiguous

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}
# Pydantic's own words for these are a programmer's.
_MUST_BE = {
    "int_parsing": "a whole number",
    "int_from_float": "a whole number",
    "float_parsing": "a number",
    "bool_parsing": "true or false",
}
_GRACE_SECONDS = 5  # for work in hand to notice that its client has gone


def create_app(served: Served) -> FastAPI:
    app = FastAPI(openapi_url=None)  # its documentation pages would load scripts from the internet
    for routes in (about_routes, watching.routes, tables.routes, playing.routes, grade.routes):
        app.include_router(routes(served), prefix="/api")
    app.mount("/", PageFiles(directory=Path(__file__).with_name("static"), html=True))
    app.add_middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    app.add_middleware(Guard, for_long_lists=served.command("grade", "--secrets", "FILE"))
    for kind in (HangmanError, RequestValidationError, Cancelled):
        app.add_exception_handler(kind, _error_response)
    return app


async def _error_response(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        return JSONResponse({"detail": _in_plain_words(error)}, 400)
    if isinstance(error, limits.TooSlow):
        return JSONResponse({"detail": str(error), "command": error.command}, 400)
    if isinstance(error, UnknownWord):
        detail = f"“{error.word}” is not in the list."
        return JSONResponse({"detail": detail, "word": error.word, "near": error.near}, 404)
    if isinstance(unclear := error.__cause__, Ambiguous):
        detail = f"Choose how to read this: {unclear.cause}"
        return JSONResponse({"detail": detail, "choices": grade.offered(unclear.choices)}, 400)
    if isinstance(error, Cancelled):  # if it was abandoned instead, nobody reads this
        detail = (
            f"That was stopped after {limits.SECONDS} seconds. "
            "Ask for less, or use the command line, which has no limit."
        )
        return JSONResponse({"detail": detail}, 503)
    return JSONResponse({"detail": str(error)}, 400 if isinstance(error, InputError) else 500)


def _in_plain_words(error: RequestValidationError) -> str:
    first = error.errors()[0]
    place = [part for part in first["loc"] if isinstance(part, str)]  # "query", then the field
    name = field_label(place[-1])
    if wanted := _MUST_BE.get(first["type"]):
        return f"{name} must be {wanted}, not “{first['input']}”."
    return f"{name}: {first['msg'].rstrip('.')}.".replace(": Input should", " must")


class Guard:
    """Other sites may not set this machine to work, and the page loads nothing from elsewhere.

    It is plain ASGI, so that nothing stands between a route and the news that its client has left.
    """

    def __init__(self, app: ASGIApp, for_long_lists: str) -> None:
        """`for_long_lists` is the command to suggest when a body is too long."""
        self.app, self.for_long_lists = app, for_long_lists

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        naming.set(as_field)  # each request has a context of its own
        refusal = _refusal(scope, self.for_long_lists) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_with_headers)


def _refusal(scope: Scope, for_long_lists: str) -> Response | None:
    headers = Headers(scope=scope)
    foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if foreign and scope["path"].startswith("/api/"):
        return JSONResponse({"detail": "Only this server's own page may ask."}, 403)
    if "transfer-encoding" in headers:
        return JSONResponse({"detail": "Send the body with a Content-Length."}, 411)
    if int(headers.get("content-length", 0)) > limits.BODY_BYTES:
        detail = f"That is more than {limits.BODY_BYTES // 1000} kB of text."
        return JSONResponse({"detail": detail, "command": for_long_lists}, 413)
    return None


class PageFiles(StaticFiles):
    """Some systems' tables call a script text/plain, and a browser then refuses to run it."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if isinstance(response, FileResponse):
            suffix = PurePath(response.path).suffix
            response.headers["Content-Type"] = _MEDIA_TYPES.get(suffix, "application/octet-stream")
        return response


class Server(uvicorn.Server):
    def __init__(self, app: FastAPI) -> None:
        super().__init__(
            uvicorn.Config(
                app, log_level="warning", lifespan="off", timeout_graceful_shutdown=_GRACE_SECONDS
            )
        )

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Hang up first, so that work in hand stops as it does when its client leaves."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)
