"""Passes a socket's events on to uvicorn, within the limits of time and memory that it lacks."""

import asyncio
import socket
import struct
from collections.abc import Callable
from time import monotonic
from typing import Any, cast

from hmn.api.plain_requests import plain_length
from hmn.server.service import Service

# A body in tiny chunks is slow to parse, so reads shrink until each takes about this long.
READ_SECONDS = 0.001
FEWEST_READ_BYTES = 512
# All connections share it, since what is read is copied at once.
_BUFFER = memoryview(bytearray(64 * 1024))


class Connection(asyncio.BufferedProtocol):
    """`make_protocol` makes uvicorn's protocol, for plain requests or for any, with their state.

    The first gets one request at a time. From the first that is not plain, the other takes over.
    Until then, `shortcut` is offered each request, and returns its work if it will `answer` it.

    `closed` is done once the client has left. `bytes_ahead` counts what it has sent in a row while
    a whole request awaited its answer.
    """

    def __init__(
        self,
        make_protocol: Callable[[bool, dict[str, object]], asyncio.Protocol],
        shortcut: Callable[["Connection", bytes], asyncio.Future[Any] | None] | None,
        service: Service,
        unsent: "UnsentAnswers",
        on_closed: Callable[[], None],
    ) -> None:
        self._state: dict[str, object] = {"service": service, "connection": self}
        self._make_protocol = make_protocol
        self._shortcut = shortcut
        self._work: asyncio.Future[Any] | None = None
        self._http = make_protocol(True, self._state)
        self._is_plain, self._is_answered = True, True
        # What is still to come of a plain request, and what has come after it.
        self._bytes_due, self._held = 0, b""
        self._read_bytes = len(_BUFFER)
        self._service = service
        self._unsent = unsent
        self._on_closed = on_closed
        self._is_serving = self._is_blocked = self.has_whole_request = False
        self._waiting_since = monotonic()
        self.bytes_ahead = self.bytes_unsent = 0
        self.closed: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._http.connection_made(transport)
        self._socket = cast(asyncio.Transport, transport)
        self.client = transport.get_extra_info("peername")
        self._check_timeout()

    def get_buffer(self, sizehint: int) -> memoryview:
        return _BUFFER[: self._read_bytes]

    def buffer_updated(self, nbytes: int) -> None:
        self.bytes_ahead = self.bytes_ahead + nbytes if self.has_whole_request else 0
        started = monotonic()
        self._parse(bytes(_BUFFER[:nbytes]))
        change = READ_SECONDS / max(monotonic() - started, READ_SECONDS / 2)
        self._read_bytes = min(max(int(self._read_bytes * change), FEWEST_READ_BYTES), len(_BUFFER))

    def _parse(self, data: bytes) -> None:
        if self._is_plain and not self._bytes_due and self._is_answered and not self._held:
            if self._takes_shortcut(data):
                return
            self._bytes_due, self._is_answered = plain_length(data) or 0, False
            if not self._bytes_due:
                self._change_protocol()
        if not self._is_plain:
            self._http.data_received(data)
            return
        due, ahead = data[: self._bytes_due], data[self._bytes_due :]
        self._bytes_due -= len(due)
        self._held += ahead
        self._http.data_received(due)
        if len(self._held) > len(_BUFFER):
            self._socket.pause_reading()
        self._parse_held_soon()

    def _takes_shortcut(self, data: bytes) -> bool:
        if self._shortcut and not self._is_blocked and (work := self._shortcut(self, data)):
            self._http.data_received(b"")  # Data ends its wait for a next request.
            self._work, self._is_answered, self._is_serving = work, False, True
        return self._work is not None

    def _parse_held_soon(self) -> None:
        if self._held and self._is_answered:
            asyncio.get_running_loop().call_soon(self._parse_held)

    def _parse_held(self) -> None:
        if self._held and self._is_answered and not self.is_closing:
            data, self._held = self._held, b""
            self._socket.resume_reading()
            self._parse(data)

    def _change_protocol(self) -> None:
        # Data ends its wait for a next request, and after an error it leaves the socket open.
        self._http.data_received(b"")
        self._http.connection_lost(ConnectionAbortedError())
        self._http, self._is_plain = self._make_protocol(False, self._state), False
        self._http.connection_made(self._socket)
        if self._is_blocked:
            self._http.pause_writing()

    def pause_writing(self) -> None:
        self._http.pause_writing()
        self._is_blocked, self._waiting_since = True, monotonic()
        self._unsent.add(self)

    def resume_writing(self) -> None:
        self._http.resume_writing()
        self._is_blocked, self._waiting_since = False, monotonic()
        self._unsent.remove(self)

    def eof_received(self) -> None:
        if not self.closed.done():
            self.closed.set_result(None)
        if self._work:
            self._work.cancel()

    def connection_lost(self, exc: Exception | None) -> None:
        self._http.connection_lost(exc)
        self.eof_received()
        self._timer.cancel()
        self._unsent.remove(self)
        self._held = b""
        self._state.clear()  # Case text must not wait in a cycle for a collection.
        self._on_closed()

    @property
    def is_closing(self) -> bool:
        return self._socket.is_closing()

    @property
    def is_paused(self) -> bool:
        return not (self.is_closing or self._socket.is_reading())

    def set_serving(self, is_serving: bool) -> None:
        """While the application has a request, only an unread answer counts against the client."""
        self._is_serving, self.has_whole_request = is_serving, False
        if not self._is_blocked:
            self._waiting_since = monotonic()

    def answer(self, head: bytes, body: bytes, *, close: bool) -> None:
        """Sends the answer to a request that took the shortcut."""
        if not self.is_closing:
            self.bytes_unsent = len(body)
            # Given pieces, uvloop sends a batch's answers together, so no client wakes in between.
            self._socket.writelines((head, body))
        if close:
            self._socket.close()
        self._work = None
        self.set_serving(False)
        self.end_answer()

    def end_answer(self) -> None:
        """The next request may now be parsed."""
        self._is_answered = True
        self._parse_held_soon()

    def reset_on_close(self, reset: bool) -> None:
        """Whether closing sends a reset, which no client takes for the end of an answer."""
        if not self.is_closing:
            linger = struct.pack("ii", reset, 0)
            own = self._socket.get_extra_info("socket")
            own.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)

    def cut_off(self) -> None:
        """Give up on the client."""
        if self._is_blocked:
            self._service.metrics.unread_answers.inc()
            self._unsent.remove(self)
            self.reset_on_close(True)  # Or the kernel would keep its share of the answer.
        self._socket.abort()

    def _check_timeout(self) -> None:
        left: float = self._service.settings.idle_timeout
        if self._is_blocked or not self._is_serving:
            left -= monotonic() - self._waiting_since
        if left > 0:
            self._timer = asyncio.get_running_loop().call_later(left, self._check_timeout)
        else:
            self.cut_off()


class UnsentAnswers:
    """A worker's connections that wait for their clients to read, the longest wait first."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._sizes: dict[Connection, int] = {}
        self._total = 0

    def add(self, connection: Connection) -> None:
        """Others are cut off to make room. One answer may be over the limit by itself."""
        self._sizes[connection] = connection.bytes_unsent
        self._total += connection.bytes_unsent
        while self._total > self._most_bytes and len(self._sizes) > 1:
            next(iter(self._sizes)).cut_off()

    def remove(self, connection: Connection) -> None:
        self._total -= self._sizes.pop(connection, 0)
