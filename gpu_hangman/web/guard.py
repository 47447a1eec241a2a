"""What every request passes through, and the page's own files."""

from pathlib import PurePath

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gpu_hangman.web import limits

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
        detail = (
            f"That is more than {limits.BODY_BYTES // 1000} kB of text. "
            f"For a long list, run: {for_long_lists}"
        )
        return JSONResponse({"detail": detail}, 413)
    return None


class PageFiles(StaticFiles):
    """Some systems' tables call a script text/plain, and a browser then refuses to run it."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        if isinstance(response, FileResponse):
            suffix = PurePath(response.path).suffix
            response.headers["Content-Type"] = _MEDIA_TYPES.get(suffix, "application/octet-stream")
        return response
