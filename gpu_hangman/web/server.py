"""uvicorn, set to end soon and quietly on Ctrl-C."""

import socket

import uvicorn
from fastapi import FastAPI

_GRACE_SECONDS = 5  # a search looks up once a second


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
