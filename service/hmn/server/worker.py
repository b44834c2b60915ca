"""A worker process: uvicorn, serving the connections that the supervisor hands it.

It exchanges (word, value) pairs with the supervisor. It says `ready` or `failed` once, and `reload`
when a client asks for one. It hears `prepare`, then `switch` or `discard`, and answers `done` to
each; `reloaded` answers its own `reload`, and `stop` ends it.
"""

import asyncio
import ctypes
import gc
import os
import signal
import socket
import ssl
import sys
from collections import deque
from collections.abc import Coroutine
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from functools import cache
from multiprocessing.connection import Connection as Pipe
from typing import Any

import uvicorn

from hmn.errors import BundleError
from hmn.predictor import Predictor
from hmn.server.connection import Connection
from hmn.server.memory import release_free_memory
from hmn.server.service import Service, ShuttingDown
from hmn.server.settings import Settings
from hmn.server.snapshot import Snapshot, one_line

# How long the loop may have to wait for the scoring thread to give up the interpreter.
SWITCH_SECONDS = 0.001
POLL_SECONDS = 0.02
# At the default of 700, every batch would be searched for cycles that it does not have.
OBJECTS_PER_COLLECTION = 50_000


@dataclass
class Link:
    """One end of what joins a worker to the supervisor."""

    control: Pipe
    sockets: socket.socket
    closed_connections: ctypes.c_longlong

    def say(self, word: str, value: object = None) -> None:
        # If the other end has gone, reading from it will show that.
        with suppress(OSError):
            self.control.send((word, value))

    def close(self) -> None:
        self.control.close()
        self.sockets.close()


class Worker(uvicorn.Server):
    def __init__(
        self,
        config: uvicorn.Config,
        settings: Settings,
        tls: ssl.SSLContext | None,
        slot: int,
        link: Link,
    ) -> None:
        super().__init__(config)
        self._settings = settings
        self._tls = tls
        self._slot = slot
        self._link = link
        self._tasks: set[asyncio.Task[None]] = set()
        self._reloads: deque[asyncio.Future[str | None]] = deque()
        self._next: tuple[dict[str, Predictor], tuple[bytes, ...]] | None = None

    def work(self, snapshot: Snapshot, opened: dict[str, Predictor]) -> None:
        """Serve until told to stop. `opened`, if it holds the snapshot's predictors, is emptied."""
        try:
            self._next = dict(opened) or snapshot.open(self._settings), snapshot.key_digests
            opened.clear()
            sys.setswitchinterval(SWITCH_SECONDS)
            gc.set_threshold(OBJECTS_PER_COLLECTION)
            self.run(sockets=[])
        except Exception as error:
            # Once a case may have been seen, only the type is safe to tell.
            self._link.say("failed", type(error).__name__ if self.started else one_line(error))

    def capture_signals(self) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._loop = asyncio.get_running_loop()
        self._service = Service(self._settings, self._slot, self._ask_for_reload)
        self._switch()
        self._link.sockets.setblocking(False)
        self._loop.add_reader(self._link.sockets, self._take_connections)
        self._loop.add_reader(self._link.control.fileno(), self._listen)
        # The loop has just made it non-blocking, but a snapshot must be read whole.
        os.set_blocking(self._link.control.fileno(), True)
        self._loop.add_signal_handler(signal.SIGTERM, self._stop, self._settings.shutdown_delay)
        self._link.say("ready", self._service.predictor().provider)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._loop.remove_reader(self._link.sockets)
        await super().shutdown(sockets)
        await asyncio.sleep(POLL_SECONDS)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = self._loop.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _take_connections(self) -> None:
        with suppress(BlockingIOError):
            while True:
                mark, descriptors, _, _ = socket.recv_fds(self._link.sockets, 1, 1)
                if not mark:
                    self._loop.remove_reader(self._link.sockets)
                    return
                if descriptors:
                    self._spawn(self._adopt(socket.socket(fileno=descriptors[0])))
                else:  # This process is out of descriptors.
                    self._link.closed_connections.value += 1

    async def _adopt(self, client: socket.socket) -> None:
        @cache
        def count_once() -> None:
            self._link.closed_connections.value += 1

        def connection() -> Connection:
            return Connection(
                count_once,
                config=self.config,
                server_state=self.server_state,
                app_state={"service": self._service},
            )

        try:
            client.setblocking(False)
            await self._loop.connect_accepted_socket(connection, client, ssl=self._tls)
        except OSError:  # A failed handshake, or a client that has already left.
            client.close()
            count_once()

    def _listen(self) -> None:
        try:
            word, value = self._link.control.recv()
        except (EOFError, OSError):
            self._loop.remove_reader(self._link.control.fileno())
            word, value = "stop", 0
        match word:
            case "prepare":
                self._spawn(self._prepare(value))
            case "switch":
                self._switch()
                self._link.say("done")
            case "discard":
                self._next = None
                release_free_memory()
                self._link.say("done")
            case "reloaded":
                if not (asker := self._reloads.popleft()).done():
                    asker.set_result(value)
            case "stop":
                self._stop(value)

    async def _prepare(self, snapshot: Snapshot) -> None:
        try:
            self._next = (
                await asyncio.to_thread(snapshot.open, self._settings),
                snapshot.key_digests,
            )
        except Exception as error:
            self._link.say("done", one_line(error))
        else:
            self._link.say("done")

    def _switch(self) -> None:
        assert self._next is not None
        predictors, self._service.key_digests = self._next
        self._service.serve(predictors)
        self._next = None
        release_free_memory()

    async def _ask_for_reload(self) -> None:
        if not self._service.ready:
            raise ShuttingDown
        self._reloads.append(outcome := self._loop.create_future())
        self._link.say("reload")
        if fault := await outcome:
            raise BundleError(f"nothing was reloaded: {fault}")

    def _stop(self, delay: float) -> None:
        if self._service.ready:
            self._service.ready = False
            self._spawn(self._drain(delay))

    async def _drain(self, delay: float) -> None:
        # From here each answer closes its connection, which sends its client to another server.
        self.server_state.lame_duck = True
        for connection in self.server_state.connections:
            connection.retire(within=delay)
        await asyncio.sleep(delay)
        self._service.taking_work = False
        deadline = self._loop.time() + self._settings.shutdown_timeout
        while self._service.requests_in_hand and self._loop.time() < deadline:
            await asyncio.sleep(POLL_SECONDS)
        self.config.timeout_graceful_shutdown = max(0, int(deadline - self._loop.time()))
        self.should_exit = True
