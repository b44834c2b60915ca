"""The parent process: it forks workers, deals out connections, and runs reloads and the stop.

Uvicorn's own supervisor starts each worker from nothing, which takes longer and shares no memory,
and lets workers race for connections, so that one of them may win nearly all of a burst.
"""

import ctypes
import fcntl
import gc
import multiprocessing
import os
import resource
import shutil
import signal
import socket
import tempfile
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from pathlib import Path

import uvicorn

from hmn.api.app import create_app
from hmn.errors import HmnError
from hmn.inference.runtime import may_use_cuda
from hmn.server.listener import listen, tls_context, url_of
from hmn.server.logs import configure_logging, log
from hmn.server.memory import release_free_memory
from hmn.server.metrics import SupervisorMetrics, forget_gauges, keep_values_in
from hmn.server.settings import Settings
from hmn.server.snapshot import Snapshot, one_line
from hmn.server.worker import Link, Worker

SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
TICK_SECONDS = 0.2
RETRY_SECONDS = 0.005
RESTART_PAUSE_SECONDS = 1
KILL_AFTER_SECONDS = 3
FORK = multiprocessing.get_context("fork")


@dataclass(eq=False)
class _Child:
    slot: int
    process: BaseProcess
    link: Link
    ready: bool = False
    dealt: int = 0

    @property
    def load(self) -> tuple[int, int]:
        return self.dealt - self.link.closed_connections.value, self.dealt


@dataclass
class _Reload:
    """Workers first prepare the new snapshot; then all switch to it, or all discard it."""

    askers: list[_Child | None]
    snapshot: Snapshot | None = None
    fault: str | None = None
    decided: bool = False
    awaited: set[_Child] = field(default_factory=set)


def serve(settings: Settings) -> None:
    """Run the service until it is told to stop."""
    configure_logging(settings.log_level)
    with ExitStack() as stack:
        listener = stack.enter_context(listen(settings))
        folder = Path(tempfile.mkdtemp(prefix="hmn-"))
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        # systemd's cleaner of old temporary files leaves a locked folder alone.
        stack.callback(os.close, lock := os.open(folder, os.O_RDONLY))
        fcntl.flock(lock, fcntl.LOCK_SH)
        with suppress(ValueError):
            most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
            resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
        _Supervisor(settings, listener, folder).run()


class _Supervisor:
    def __init__(self, settings: Settings, listener: socket.socket, folder: Path) -> None:
        self._settings = settings
        self._listener = listener
        self._folder = folder
        self._pid = os.getpid()
        self._signals, self._signal_writer = socket.socketpair()
        self._signal_writer.setblocking(False)
        signal.set_wakeup_fd(self._signal_writer.fileno())
        for number in SIGNALS:
            signal.signal(number, lambda *_: None)
        self._tls = tls_context(settings)
        self._shelf = Snapshot.read(settings)
        # Workers can share a session's memory unless it has threads or a GPU, which a fork loses.
        shareable = settings.threads == 1 and not may_use_cuda(settings.device)
        self._opened = self._shelf.open(settings) if shareable else {}
        self._config = uvicorn.Config(
            create_app(),
            http="httptools",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=settings.idle_timeout,
        )
        self._config.load()
        keep_values_in(folder, "supervisor")
        self._metrics = SupervisorMetrics()
        self._children: dict[int, _Child] = {}
        self._not_before = [0.0] * settings.workers
        self._started = False
        self._undealt: socket.socket | None = None
        self._askers: list[_Child | None] = []
        self._reload: _Reload | None = None
        self._kill_at: float | None = None

    def run(self) -> None:
        release_free_memory()
        gc.freeze()  # A collection in a worker would copy every page that it looks at.
        try:
            while self._kill_at is None or (self._children and time.monotonic() < self._kill_at):
                self._advance_reload()
                self._fill_slots()
                self._attend()
        finally:
            for child in self._children.values():
                child.process.kill()
                child.process.join()
        log("info", "stopped")

    def _attend(self) -> None:
        children = list(self._children.values())
        sources = [self._signals, *(child.link.control for child in children)]
        if self._started and not self._undealt:
            sources.append(self._listener)
        readable = wait(sources, RETRY_SECONDS if self._undealt else TICK_SECONDS)  # type: ignore[arg-type]
        if self._signals in readable:
            self._obey(self._signals.recv(1)[0])
        for child in children:
            if child.link.control in readable:
                self._hear(child)
        if self._undealt or self._listener in readable:
            self._deal()

    def _deal(self) -> None:
        """Give the next connection to the worker that has the fewest."""
        try:
            self._undealt = connection = self._undealt or self._listener.accept()[0]
        except OSError:
            return
        ready = [child for child in self._children.values() if child.ready]
        for child in sorted(ready, key=lambda child: child.load):
            with suppress(OSError):
                socket.send_fds(child.link.sockets, [b"."], [connection.fileno()])
                child.dealt += 1
                connection.close()
                self._undealt = None
                return

    def _obey(self, number: int) -> None:
        if number == signal.SIGHUP:
            self._askers.append(None)
        elif self._kill_at is None:
            delay = self._settings.shutdown_delay if number == signal.SIGTERM else 0
            patience = delay + self._settings.shutdown_timeout + KILL_AFTER_SECONDS
            self._kill_at = time.monotonic() + patience
            for child in self._children.values():
                child.link.say("stop", delay)
            log("info", "stopping")
        elif number == signal.SIGINT:
            self._kill_at = time.monotonic()

    def _hear(self, child: _Child) -> None:
        try:
            word, value = child.link.control.recv()
        except (EOFError, OSError):
            self._bury(child)
            return
        match word:
            case "ready":
                child.ready = True
                self._announce(provider=value)
            case "failed" if not self._started:
                raise HmnError(value)
            case "failed":
                log("error", "worker_failed", worker=child.slot, cause=value)
            case "reload":
                self._askers.append(child)
            case "done" if self._reload:
                self._reload.awaited.discard(child)
                self._reload.fault = self._reload.fault or value

    def _announce(self, provider: str) -> None:
        if not self._started and all(child.ready for child in self._children.values()):
            self._started = True
            log(
                "info",
                "ready",
                always=True,
                url=url_of(self._listener, self._settings),
                workers=self._settings.workers,
                threads=self._settings.threads,
                device=self._settings.device,
                provider=provider,
                api_keys=len(self._shelf.key_digests),
            )

    def _fill_slots(self) -> None:
        # A worker that is born during a reload would miss it.
        if self._kill_at is None and self._reload is None:
            for slot, not_before in enumerate(self._not_before):
                if slot not in self._children and time.monotonic() >= not_before:
                    self._fork(slot)

    def _fork(self, slot: int) -> None:
        closed = FORK.RawValue(ctypes.c_longlong)
        ours, theirs = (
            Link(control, sockets, closed)
            for control, sockets in zip(FORK.Pipe(), socket.socketpair(), strict=True)
        )
        ours.sockets.setblocking(False)
        process = FORK.Process(target=self._become_worker, args=(slot, theirs))
        self._children[slot] = _Child(slot, process, ours)
        process.start()
        theirs.close()
        self._not_before[slot] = time.monotonic() + RESTART_PAUSE_SECONDS

    def _become_worker(self, slot: int, link: Link) -> None:
        signal.set_wakeup_fd(-1)
        for number in SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        links = [child.link for child in self._children.values()]
        for inherited in (
            self._listener,
            self._signals,
            self._signal_writer,
            self._undealt,
            *links,
        ):
            if inherited:
                inherited.close()
        keep_values_in(self._folder, str(slot))
        worker = Worker(self._config, self._settings, self._tls, slot, link)
        worker.work(self._shelf, self._opened)
        if os.getppid() != self._pid:
            shutil.rmtree(self._folder, ignore_errors=True)

    def _bury(self, child: _Child) -> None:
        child.process.kill()
        child.process.join()
        child.link.close()
        del self._children[child.slot]
        forget_gauges(str(child.slot))
        if self._reload and child in self._reload.awaited:
            self._reload.awaited.discard(child)
            if not self._reload.decided:
                self._reload.fault = "a worker died while it loaded the bundles"
        if self._kill_at is not None:
            return
        if not self._started:
            raise HmnError(f"a worker died while starting, with status {child.process.exitcode}")
        self._metrics.restarts.inc()
        log("error", "worker_died", worker=child.slot, status=child.process.exitcode)

    def _advance_reload(self) -> None:
        ready = self._children and all(child.ready for child in self._children.values())
        if self._reload is None and self._askers and ready:
            self._reload, self._askers = _Reload(self._askers), []
            try:
                self._reload.snapshot = Snapshot.read(self._settings)
            except Exception as error:
                self._reload.fault = one_line(error)
            else:
                self._tell_all(self._reload, "prepare", self._reload.snapshot)
        while (reload := self._reload) and not reload.awaited:
            if reload.decided:
                self._conclude(reload)
            else:
                reload.decided = True
                self._tell_all(reload, "discard" if reload.fault else "switch")

    def _tell_all(self, reload: _Reload, word: str, value: object = None) -> None:
        reload.awaited = set(self._children.values())
        for child in reload.awaited:
            child.link.say(word, value)

    def _conclude(self, reload: _Reload) -> None:
        self._reload = None
        if reload.snapshot and not reload.fault:
            self._shelf, self._opened = reload.snapshot, {}
            self._metrics.loaded.inc()
            log("info", "reloaded")
        else:
            self._metrics.refused.inc()
            log("error", "reload_refused", cause=reload.fault)
        release_free_memory()
        for asker in filter(None, reload.askers):
            asker.link.say("reloaded", reload.fault)
