"""Uvicorn's HTTP/1.1 protocol, with a few guards."""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from hmn.api.problems import header_block, problem_response
from hmn.errors import HmnError

MOST_HEAD_BYTES = 64 * 1024


class Connection(HttpToolsProtocol):
    def __init__(self, on_closed: Callable[[], None], **arguments: Any) -> None:
        super().__init__(**arguments)
        self._on_closed = on_closed
        self._service = self.app_state["service"]
        self._head_bytes: int | None = 0  # None within a body
        self._idle_since: float | None = monotonic()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._idle_timer = self.loop.call_later(self.timeout_keep_alive, self._close_if_idle)

    def connection_lost(self, exc: Exception | None) -> None:
        self._idle_timer.cancel()
        super().connection_lost(exc)
        self._on_closed()

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            self._decline_upgrade(data[upgrade.args[0] :])
        except httptools.HttpParserError:
            self._refuse(HmnError("the request is not valid HTTP", code="invalid_http"))
        if (self._head_bytes or 0) > MOST_HEAD_BYTES:
            message = f"the URL and headers are over {MOST_HEAD_BYTES:,} bytes"
            self._refuse(HmnError(message, code="headers_too_large", status=431))

    def on_headers_complete(self) -> None:
        self._head_bytes = self._idle_since = None
        if not self.parser.should_upgrade():
            super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        if not self.parser.should_upgrade():
            super().on_message_complete()

    def on_response_complete(self) -> None:
        if self.transport.is_closing():
            return
        self.flow.resume_reading()
        if self.pipeline:
            self._start_asgi_task(*self.pipeline.pop())
        else:
            self._idle_since = monotonic()

    def _close_if_idle(self) -> None:
        """Idle means between a response and the next whole head. One timer serves them all."""
        idle = monotonic() - self._idle_since if self._idle_since else 0
        if idle >= self.timeout_keep_alive:
            self.transport.close()
        else:
            left = self.timeout_keep_alive - idle
            self._idle_timer = self.loop.call_later(left, self._close_if_idle)

    def _reply(self, status: int, headers: bytes, body: bytes, keep_alive: bool) -> None:
        if self.transport.is_closing():
            return
        common = [b"%b: %b\r\n" % header for header in self.server_state.default_headers]
        end = b"\r\n" if keep_alive else b"connection: close\r\n\r\n"
        self.transport.write(b"".join([STATUS_LINE[status], *common, headers, end, body]))
        if not keep_alive:
            self.transport.close()

    def _decline_upgrade(self, rest: bytes) -> None:
        """Java's client offers HTTP/2 by default, and the parser drops such a request's body."""
        headers = [b"%b: %b" % header for header in self.headers if header[0] != b"upgrade"]
        if len(headers) == len(self.headers):
            self._refuse(HmnError("this server is not a proxy", code="invalid_http"))
            return
        start = b"%b %b HTTP/1.1" % (self.parser.get_method(), self.url)
        self.parser = httptools.HttpRequestParser(self)
        self.data_received(b"\r\n".join([start, *headers, b"", rest]))

    def _refuse(self, error: HmnError) -> None:
        self._head_bytes = None
        response = problem_response(error)
        self._reply(error.status, header_block(response), bytes(response.body), keep_alive=False)
