"""Uvicorn in one worker, on the connections that the supervisor hands over."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from hmn.api.connection import Connection, UnsentAnswers
from hmn.api.delivery import deliver
from hmn.api.shortcut import Shortcut
from hmn.server import tracing
from hmn.server.service import Service

MOST_HEAD_BYTES = 64 * 1024


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # The worker has its own handlers.


class HttpFrontend:
    def __init__(self, app: ASGIApp, service: Service) -> None:
        self._service = service
        self._unsent = UnsentAnswers(service.settings.max_unsent_bytes)
        config = uvicorn.Config(
            deliver(app),
            http=H11Protocol,
            h11_max_incomplete_event_size=MOST_HEAD_BYTES,
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",  # It warns of every such offer.
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=service.settings.idle_timeout,
        )
        self._server = _Server(config)
        self._shortcut = Shortcut(service, lambda: self._server.server_state.default_headers)
        # Only the application's middleware can do these.
        self._has_shortcut = not (service.settings.cors_origin or tracing.exporter_names())
        self._serving = asyncio.create_task(self._server.serve(sockets=[]))

    def connect(self, on_closed: Callable[[], None]) -> Connection:
        """The protocol for one new connection."""
        shortcut = self._shortcut.take if self._has_shortcut else None
        return Connection(self._make_protocol, shortcut, self._service, self._unsent, on_closed)

    def _make_protocol(self, is_plain: bool, state: dict[str, object]) -> asyncio.Protocol:
        protocol = HttpToolsProtocol if is_plain else H11Protocol
        return protocol(self._server.config, self._server.server_state, state)

    async def close(self, seconds: float) -> None:
        """End every connection. Requests that are still running after `seconds` are cancelled."""
        await self._shortcut.give_up()
        self._server.config.timeout_graceful_shutdown = max(0, round(seconds))
        self._server.should_exit = True
        await self._serving
