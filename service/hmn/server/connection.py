"""Uvicorn's HTTP/1.1 protocol, with an express lane and a few guards."""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import Any, cast

import httptools
from starlette.types import Scope
from uvicorn.protocols.http.httptools_impl import STATUS_LINE, HttpToolsProtocol

from hmn.api.express import PATH, Express
from hmn.api.problems import header_block, problem_response
from hmn.errors import HmnError

MOST_HEAD_BYTES = 64 * 1024
MOST_EXPRESS_BYTES = 64 * 1024
# Many clients send a body just after its head, in a packet of its own.
EXPRESS_BODY_SECONDS = 0.05
_EXPRESS_URL = PATH.encode()


class Connection(HttpToolsProtocol):
    def __init__(self, on_closed: Callable[[], None], **arguments: Any) -> None:
        super().__init__(**arguments)
        self._on_closed = on_closed
        self._service = self.app_state["service"]
        self._head_bytes: int | None = 0  # None within a body
        self._express_body: bytes | None = None  # while a request may still go express
        self._express_timer: asyncio.TimerHandle | None = None
        self._express: Express | None = None
        self._idle_since: float | None = monotonic()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._idle_timer = self.loop.call_later(self.timeout_keep_alive, self._close_if_idle)

    def eof_received(self) -> None:
        self._take_express_body()
        if self._express:
            self._express.abandon()
            self._leave_express()

    def connection_lost(self, exc: Exception | None) -> None:
        self._idle_timer.cancel()
        self.eof_received()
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
        if self._express_body is not None and not self._express_timer:
            self._express_timer = self.loop.call_later(EXPRESS_BODY_SECONDS, self._hand_to_app)

    def on_headers_complete(self) -> None:
        self._head_bytes = self._idle_since = None
        if self.parser.should_upgrade():
            return
        if (
            self.url == _EXPRESS_URL
            and self.parser.get_method() == b"POST"
            and self.parser.get_http_version() == "1.1"
            and (self.cycle is None or self.cycle.response_complete)
            and not (self.expect_100_continue or self.flow.write_paused)
            and self._service.taking_work
        ):
            self._express_body = b""
        else:
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        if self._express_body is None:
            super().on_body(body)
        else:
            self._express_body += body
            if len(self._express_body) > MOST_EXPRESS_BYTES:
                self._hand_to_app()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        if (body := self._take_express_body()) is not None:
            keep_alive = self.parser.should_keep_alive() and not self.server_state.lame_duck
            self._express = Express(cast(Scope, self.scope), keep_alive, self._reply_express)
            self.cycle = self._express  # type: ignore[assignment]
            self._express.start(body)
        elif not self.parser.should_upgrade():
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

    def _take_express_body(self) -> bytes | None:
        if self._express_timer:
            self._express_timer.cancel()
        body, self._express_body, self._express_timer = self._express_body, None, None
        return body

    def _hand_to_app(self) -> None:
        if (body := self._take_express_body()) is not None:
            super().on_headers_complete()
            if body:
                super().on_body(body)

    def _reply_express(self, status: int, headers: bytes, body: bytes, keep_alive: bool) -> None:
        self._leave_express()
        self._reply(status, headers, body, keep_alive)
        self.on_response_complete()

    def _leave_express(self) -> None:
        if self.cycle is self._express:  # type: ignore[comparison-overlap]
            self.cycle = None  # type: ignore[assignment]
        self._express = None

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
        self._take_express_body()
        response = problem_response(error)
        self._reply(error.status, header_block(response), bytes(response.body), keep_alive=False)
