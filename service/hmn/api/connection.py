"""Uvicorn's HTTP/1.1 protocol, with the few changes that this service needs."""

import asyncio
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle

from hmn.api.problems import problem_response
from hmn.errors import HmnError

MOST_HEAD_BYTES = 64 * 1024
# A key that a request's scope gains once its whole body has arrived.
ARRIVED = "hmn.arrived"


class _JoinedWrites:
    """A transport that sends a head and a body of known length in one system call, not two."""

    __slots__ = ("_cycle", "_head", "_transport", "close", "is_closing")

    def __init__(self, cycle: RequestResponseCycle) -> None:
        self._transport = transport = cycle.transport
        self._cycle: RequestResponseCycle | None = cycle
        self._head = b""
        self.close, self.is_closing = transport.close, transport.is_closing

    def write(self, data: bytes) -> None:
        cycle = self._cycle
        if cycle and cycle.response_started:
            self._cycle = None
            if cycle.expected_content_length:
                self._head = data
                return
        self._transport.write(self._head + data)
        self._head = b""


class Connection(HttpToolsProtocol):
    def __init__(self, on_closed: Callable[[], None], **arguments: Any) -> None:
        super().__init__(**arguments)
        self._on_closed = on_closed
        self._head_bytes: int | None = 0  # None within a body

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        # A connection counts as idle until a whole head has come, its first one included.
        self.timeout_keep_alive_task = self.loop.call_later(
            self.timeout_keep_alive, self.timeout_keep_alive_handler
        )

    def connection_lost(self, exc: Exception | None) -> None:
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
        self._unset_keepalive_if_required()
        self._head_bytes = None
        if not self.parser.should_upgrade():
            super().on_headers_complete()
            if self.scope["method"] == "POST":
                self.cycle.transport = _JoinedWrites(self.cycle)  # type: ignore[assignment]

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        if not self.parser.should_upgrade():
            self.scope[ARRIVED] = True  # type: ignore[literal-required]
            super().on_message_complete()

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
        response = problem_response(error, headers={"connection": "close"})
        start = f"HTTP/1.1 {error.status} {HTTPStatus(error.status).phrase}".encode()
        headers = [b"%b: %b" % header for header in response.raw_headers]
        self._head_bytes = None
        self.transport.write(b"\r\n".join([start, *headers, b"", response.body]))
        self.transport.close()
