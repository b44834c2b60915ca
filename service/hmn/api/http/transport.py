"""The transport that uvicorn is given. It keeps count of what clients have not yet read."""

import asyncio
import socket
import struct
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

# A socket's transport takes any amount, and under TLS hides what it holds, so it gets pieces.
PIECE_BYTES = 64 * 1024


class UnsentAnswers:
    """A worker's transports that hold bytes, in the order in which they last made progress."""

    def __init__(self, most_bytes: int, on_cut_off: Callable[[], None]) -> None:
        self._most_bytes = most_bytes
        self._on_cut_off = on_cut_off
        self._sizes: dict[GuardedTransport, int] = {}
        self._total = 0

    def update(self, transport: "GuardedTransport", size: int) -> None:
        """Note what a transport now holds, and cut others off if there is too much in all."""
        self._total += size - self._sizes.pop(transport, 0)
        if size:
            self._sizes[transport] = size
            # One answer may be larger than the limit by itself.
            while self._total > self._most_bytes and len(self._sizes) > 1:
                self.cut_off(next(iter(self._sizes)))

    def cut_off(self, transport: "GuardedTransport") -> None:
        """Give up on a client that does not read."""
        self._on_cut_off()
        transport.reset_on_close(True)  # Or the kernel would keep its share of the answer.
        transport.abort()


class GuardedTransport(asyncio.Transport):
    """Uvicorn's wishes to close and to read are only noted: `on_change` acts on them."""

    def __init__(
        self, real: asyncio.Transport, unsent: UnsentAnswers, on_change: Callable[[], None]
    ) -> None:
        self.is_blocked = self.wants_close = self.answer_began = False
        self.wants_data = True
        self._real = real
        self._unsent = unsent
        self._on_change = on_change
        self._loop = asyncio.get_running_loop()
        self._head = b""
        self._waiting: deque[bytes] = deque()
        self._offset = 0  # in the first of them
        self._finishing = False

    @property
    def unsent_bytes(self) -> int:
        return sum(map(len, self._waiting))

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        return self._real.get_extra_info(name, default)

    def is_closing(self) -> bool:
        return self.wants_close or self._real.is_closing()

    def close(self) -> None:
        self.wants_close = True
        self._on_change()

    def pause_reading(self) -> None:
        self.wants_data = False

    def resume_reading(self) -> None:
        self.wants_data = True
        self._on_change()

    def write(self, data: bytes) -> None:  # type: ignore[override]
        if self.is_closing():
            return
        if not self.answer_began and not data.startswith(b"HTTP/1.1 100 "):
            # The body usually follows at once, and one packet costs half as much as two.
            self.answer_began, self._head = True, data
            self._loop.call_soon(self._send_head)
        else:
            data, self._head = self._head + data, b""
            self._send(data)

    def abort(self) -> None:
        self._waiting.clear()
        self._unsent.update(self, 0)
        self._real.abort()

    def finish(self) -> None:
        """Really close, once everything is sent."""
        self._send_head()
        self.wants_close = self._finishing = True
        self.flush()

    def flush(self) -> None:
        """Pass on as much as the socket's transport has room for."""
        while self._waiting and not self.is_blocked and not self._real.is_closing():
            piece = self._waiting[0][self._offset : self._offset + PIECE_BYTES]
            self._offset += PIECE_BYTES
            if self._offset >= len(self._waiting[0]):
                self._waiting.popleft()
                self._offset = 0
            self._real.write(piece)
        self._unsent.update(self, self.unsent_bytes)
        if self._finishing and not self._waiting and not self._real.is_closing():
            self._real.close()

    def reset_on_close(self, reset: bool) -> None:
        """Whether closing sends a reset, which no client takes for the end of an answer."""
        if not self._real.is_closing():
            with suppress(OSError):
                linger = struct.pack("ii", reset, 0)
                self.get_extra_info("socket").setsockopt(
                    socket.SOL_SOCKET, socket.SO_LINGER, linger
                )

    def _send_head(self) -> None:
        if self._head and not self._real.is_closing():
            head, self._head = self._head, b""
            self._send(head)

    def _send(self, data: bytes) -> None:
        if self.is_blocked or len(data) > PIECE_BYTES:
            self._waiting.append(data)
            self.flush()
            self._on_change()
        else:
            self._real.write(data)
