"""What joins a worker to the supervisor.

They exchange (word, value) pairs. A worker says `ready` or `failed` once, and `reload` when a
client asks for one. It hears `prepare`, then `switch` or `discard`, and answers `done` to each;
`reloaded` answers its own `reload`, and `stop` ends it.
"""

import ctypes
import multiprocessing
import socket
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection as Pipe

FORK = multiprocessing.get_context("fork")


@dataclass
class Link:
    """One end. `sockets` carries clients' connections to the worker, which counts those it ends."""

    control: Pipe
    sockets: socket.socket
    closed_connections: ctypes.c_longlong

    @classmethod
    def pair(cls) -> list["Link"]:
        """Both ends, to be parted by a fork."""
        closed = FORK.RawValue(ctypes.c_longlong)
        ends = zip(FORK.Pipe(), socket.socketpair(), strict=True)
        links = [cls(control, sockets, closed) for control, sockets in ends]
        for link in links:
            link.sockets.setblocking(False)
        return links

    def say(self, word: str, value: object = None) -> None:
        # If the other end has gone, reading from it will show that.
        with suppress(OSError):
            self.control.send((word, value))

    def close(self) -> None:
        self.control.close()
        self.sockets.close()
