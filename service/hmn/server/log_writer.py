"""Writes log lines on a thread, so that a standard error that nobody reads stops nothing."""

import os
import select
import time
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

MOST_WAITING_LINES = 4096
# Waking for every line would cost more than writing it.
PAUSE_SECONDS = 0.1
CLOSE_SECONDS = 1
_STDERR = 2


class LogWriter:
    """One for each process. `on_dropped` is told how many lines were lost."""

    def __init__(self, on_dropped: Callable[[int], None]) -> None:
        self._on_dropped = on_dropped
        self._waiting: SimpleQueue[bytes] = SimpleQueue()
        self._thread = Thread(target=self._run, name="log", daemon=True)
        self._thread.start()

    def write(self, line: bytes) -> None:
        """Never waits."""
        if self._waiting.qsize() < MOST_WAITING_LINES:
            self._waiting.put(line)
        else:
            self._on_dropped(1)

    def close(self) -> None:
        """Give the waiting lines a moment to be written."""
        self._waiting.put(b"")
        self._thread.join(CLOSE_SECONDS)

    def _run(self) -> None:
        piece = b""
        while line := self._waiting.get():
            # A pipe keeps a write of up to PIPE_BUF whole, so workers' lines cannot mix.
            if len(piece) + len(line) > select.PIPE_BUF:
                self._write(piece)
                piece = b""
            piece += line
            if self._waiting.empty():
                self._write(piece)
                piece = b""
                time.sleep(PAUSE_SECONDS)
        self._write(piece)

    def _write(self, piece: bytes) -> None:
        with suppress(OSError):  # A full disk, or a reader that has gone.
            while piece:
                piece = piece[os.write(_STDERR, piece) :]
        self._on_dropped(piece.count(b"\n"))
