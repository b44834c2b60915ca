"""Hands each new connection to the worker that has the fewest.

Workers that accept for themselves race, and one may win nearly all of a burst of connections that
then stay open for hours.
"""

import socket
from contextlib import suppress

from hmn.server.pool import WorkerPool


class Balancer:
    def __init__(self, listener: socket.socket, pool: WorkerPool) -> None:
        self.listener = listener
        self.waiting: socket.socket | None = None  # Accepted, but no worker could take it yet.
        self._pool = pool

    def hand_over(self) -> None:
        """Pass on the connection that is waiting, or else the listener's next."""
        try:
            self.waiting = connection = self.waiting or self.listener.accept()[0]
        except OSError:
            return
        ready = [worker for worker in self._pool if worker.ready]
        ready.sort(key=lambda worker: (worker.open_connections, worker.connections_given))
        for worker in ready:
            with suppress(OSError):
                socket.send_fds(worker.link.sockets, [b"."], [connection.fileno()])
                worker.connections_given += 1
                connection.close()
                self.waiting = None
                return

    def close(self) -> None:
        self.listener.close()
        if self.waiting:
            self.waiting.close()
