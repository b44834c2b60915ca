"""Stands between a client's socket and uvicorn's protocol, and bounds what the client can hold."""

import asyncio
from collections.abc import Callable
from http import HTTPStatus
from time import monotonic
from typing import cast

from hmn.api.http.splitter import RawRequest, RequestSplitter
from hmn.api.http.transport import PIECE_BYTES, GuardedTransport, UnsentAnswers
from hmn.api.problems import problem_response
from hmn.errors import HmnError

# The parser cannot be stopped within a piece, so this bounds how many requests can be waiting.
PARSE_BYTES = 8 * 1024
# Many clients read no answer, not even a refusal, until they have sent the whole body.
DISCARD_SECONDS = 30
# For the last bytes of a cut-off answer to leave before the reset.
RESET_SECONDS = 0.1


class Guard(asyncio.Protocol):
    """Gives uvicorn one request at a time, and the next only once the client reads its answers.

    `make_protocol` makes uvicorn's protocol for an HTTP version. `closed` is done once the client
    has left.
    """

    def __init__(
        self,
        make_protocol: Callable[[str, "Guard"], asyncio.Protocol],
        unsent: UnsentAnswers,
        idle_seconds: float,
        on_lost: Callable[["Guard"], None],
    ) -> None:
        self._make_protocol = make_protocol
        self._unsent = unsent
        self._idle_seconds = idle_seconds
        self._on_lost = on_lost
        self._loop = asyncio.get_running_loop()
        self.closed: asyncio.Future[None] = self._loop.create_future()
        self._protocols: dict[str, asyncio.Protocol] = {}
        self._splitter = RequestSplitter()
        self._unparsed = bytearray()
        self._request: RawRequest | None = None  # the latest that uvicorn was given
        self._running = False
        self._refusal: HmnError | None = None  # to follow the answers that are still due
        self._is_reading = self._uvicorn_may_write = True
        self._last_activity = monotonic()

    @property
    def is_receiving(self) -> bool:
        """Whether part of a request's body has yet to come."""
        return self._splitter.arriving is not None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._real = cast(asyncio.Transport, transport)
        self._transport = GuardedTransport(self._real, self._unsent, self._advance_soon)
        self._check_timeout()

    def data_received(self, data: bytes) -> None:
        self._unparsed += data
        self._advance()

    def eof_received(self) -> None:
        if not self.closed.done():
            self.closed.set_result(None)

    def connection_lost(self, exc: Exception | None) -> None:
        self.eof_received()
        self._timer.cancel()
        self._transport.abort()
        self._splitter.close()
        self._unparsed.clear()
        self._request = None
        while self._protocols:
            self._protocols.popitem()[1].connection_lost(None)
        self._on_lost(self)

    def pause_writing(self) -> None:
        self._transport.is_blocked = True
        self._last_activity = monotonic()

    def resume_writing(self) -> None:
        self._transport.is_blocked = False
        self._last_activity = monotonic()
        self._transport.flush()
        self._advance_soon()

    def end_request(self) -> None:
        """For when the application has returned."""
        if self._request and self._request.version == "1.0":
            # Its answer ends by closing, so only a reset can show that it was cut off.
            if not self._transport.wants_close:
                self._loop.call_later(RESET_SECONDS, self._transport.abort)
                return
            self._transport.reset_on_close(False)
        self._running, self._last_activity = False, monotonic()
        if self._splitter.waiting or self._unparsed or self._refusal or self._transport.wants_close:
            self._advance_soon()  # Not now: uvicorn may yet close over an unfinished answer.

    def close_if_idle(self) -> None:
        if not (self._running or self._splitter.waiting or self._splitter.arriving):
            self._transport.finish()

    def _advance_soon(self) -> None:
        self._loop.call_soon(self._advance)

    def _advance(self) -> None:
        """Move bytes towards uvicorn for as long as there is room."""
        if self._real.is_closing():
            return
        while self._pass_on():
            if not self._running and self._start_next():
                continue
            if self._splitter.waiting or self._refusal or not self._unparsed:
                break
            self._parse_piece()
        self._apply_pressure()

    def _pass_on(self) -> bool:
        """Give uvicorn what has come of its request, unless it asks to wait.

        It gets even a body that it has already answered, or it would read the next request as that.
        """
        if (request := self._request) and request.pieces:
            if self._running and not self._transport.wants_data:
                return False
            data, request.pieces = b"".join(request.pieces), []
            if not self._transport.wants_close:
                self._protocols[request.version].data_received(data)
        return True

    def _parse_piece(self) -> None:
        piece = bytes(self._unparsed[:PARSE_BYTES])
        del self._unparsed[:PARSE_BYTES]
        try:
            self._splitter.feed(piece)
        except HmnError as error:
            self._refusal = HmnError(str(error), code=error.code, status=error.status)
            broken, self._splitter.arriving = self._splitter.arriving, None
            if broken in self._splitter.waiting:
                self._splitter.waiting.pop()
            elif broken:  # Uvicorn is waiting for a body that will never end.
                if not self._transport.answer_began:
                    self._transport.write(_refusal_bytes(error))
                self._transport.finish()

    def _start_next(self) -> bool:
        """Take the next request, if one may start; or close, if none is to come."""
        transport, splitter = self._transport, self._splitter
        if transport.wants_close:
            if splitter.waiting or not splitter.arriving:
                transport.finish()
        elif splitter.waiting and not transport.is_blocked:
            self._request = request = splitter.waiting.popleft()
            self._running, transport.wants_data, transport.answer_began = True, True, False
            if request.version not in self._protocols:
                self._protocols[request.version] = self._make_protocol(request.version, self)
                self._protocols[request.version].connection_made(transport)
            if request.version == "1.0":
                transport.reset_on_close(True)
        elif self._refusal and not splitter.waiting:
            transport.write(_refusal_bytes(self._refusal))
            transport.finish()
        return self._running

    def _apply_pressure(self) -> None:
        """Stop whichever side is ahead: the client's sending, or uvicorn's writing."""
        if self._is_reading == bool(self._unparsed) and not self._real.is_closing():
            self._is_reading = not self._unparsed
            (self._real.resume_reading if self._is_reading else self._real.pause_reading)()
        may_write = not self._transport.is_blocked or self._transport.unsent_bytes <= PIECE_BYTES
        if may_write != self._uvicorn_may_write:
            self._uvicorn_may_write = may_write
            for protocol in self._protocols.values():
                (protocol.resume_writing if may_write else protocol.pause_writing)()

    def _check_timeout(self) -> None:
        """One timer ends a connection whose client neither sends a whole head nor reads."""
        transport = self._transport
        is_discarding = self._splitter.arriving and not transport.is_blocked
        limit = DISCARD_SECONDS if is_discarding else self._idle_seconds
        is_clients_turn = transport.is_blocked or not self._running
        left = limit - (monotonic() - self._last_activity if is_clients_turn else 0)
        if left <= 0:
            left = limit
            if transport.is_blocked or self._real.is_closing():
                self._unsent.cut_off(transport)
            else:
                transport.finish()
        wait = min(left, self._idle_seconds, DISCARD_SECONDS)
        self._timer = self._loop.call_later(wait, self._check_timeout)


def _refusal_bytes(error: HmnError) -> bytes:
    response = problem_response(error)
    start = b"HTTP/1.1 %d %b" % (error.status, HTTPStatus(error.status).phrase.encode())
    headers = map(b": ".join, response.raw_headers)
    return b"\r\n".join([start, *headers, b"connection: close", b"", response.body])
