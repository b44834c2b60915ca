"""All the HTTP connections of one worker."""

import asyncio
from collections.abc import Callable
from typing import Literal

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send

from hmn.api.http.guard import Guard
from hmn.api.http.transport import UnsentAnswers
from hmn.server.service import Service

POLL_SECONDS = 0.02
# For requests that are cancelled at the deadline to say so.
CANCEL_SECONDS = 1
# The guard times idle connections out.
NEVER_SECONDS = 10**8


class HttpFrontend:
    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._app = app
        self._service = service
        self._guards: set[Guard] = set()  # that have had a request
        self._tasks: set[asyncio.Task[None] | None] = set()
        self._unsent = UnsentAnswers(
            service.settings.max_unsent_bytes, service.metrics.unread_answers.inc
        )
        # h11 is slower, but only it answers HTTP/1.0 without chunks.
        self._servers = {"1.1": self._server("httptools"), "1.0": self._server("h11")}

    def connect(self, on_closed: Callable[[], None]) -> Guard:
        """The protocol for one new connection."""

        def on_lost(guard: Guard) -> None:
            self._guards.discard(guard)
            on_closed()

        idle_seconds = self._service.settings.idle_timeout
        return Guard(self._make_protocol, self._unsent, idle_seconds, on_lost)

    async def close(self, seconds: float) -> None:
        """End every connection, after up to `seconds` for those that are busy."""
        await self._wait_for_connections(seconds)
        if tasks := list(filter(None, self._tasks)):
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks, timeout=CANCEL_SECONDS)
        await self._wait_for_connections(POLL_SECONDS)

    def _server(self, http: Literal["httptools", "h11"]) -> uvicorn.Server:
        config = uvicorn.Config(
            self._run,
            interface="asgi3",
            http=http,
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            timeout_keep_alive=NEVER_SECONDS,
        )
        config.load()
        return uvicorn.Server(config)

    def _make_protocol(self, version: str, guard: Guard) -> asyncio.Protocol:
        self._guards.add(guard)
        server = self._servers[version]
        return server.config.http_protocol_class(  # type: ignore[call-arg]
            config=server.config,
            server_state=server.server_state,
            app_state={"service": self._service, "connection": guard},
        )

    async def _run(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._tasks.add(task := asyncio.current_task())
        try:
            await self._app(scope, receive, send)
        finally:
            self._tasks.discard(task)
            scope["state"]["connection"].end_request()

    async def _wait_for_connections(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        deadline = loop.time() + seconds
        while (self._guards or self._tasks) and loop.time() < deadline:
            for guard in list(self._guards):
                guard.close_if_idle()
            await asyncio.sleep(POLL_SECONDS)
