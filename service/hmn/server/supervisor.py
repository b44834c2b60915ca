"""The parent process's loop: signals, workers' messages and deaths, and the stop.

Workers are forked once the models are loaded, so they start at once and share the models' memory.
"""

import gc
import os
import shutil
import signal
import socket
import time
from multiprocessing.connection import wait

from hmn.errors import HmnError
from hmn.inference.runtime import may_use_cuda
from hmn.server.balancer import Balancer
from hmn.server.link import Link
from hmn.server.listener import url_of
from hmn.server.logs import log
from hmn.server.memory import release_free_memory
from hmn.server.pool import WorkerPool, WorkerProcess
from hmn.server.reloading import Reloader
from hmn.server.snapshot import Snapshot
from hmn.server.worker import Worker, WorkerSetup

SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
TICK_SECONDS = 0.2
RETRY_SECONDS = 0.005
KILL_AFTER_SECONDS = 3


class Supervisor:
    def __init__(self, setup: WorkerSetup, listener: socket.socket) -> None:
        self._setup = setup
        self._settings = settings = setup.settings
        self._pid = os.getpid()
        self._signals, self._signal_writer = socket.socketpair()
        self._signal_writer.setblocking(False)
        signal.set_wakeup_fd(self._signal_writer.fileno())
        for number in SIGNALS:
            signal.signal(number, lambda *_: None)
        self._snapshot = Snapshot.read(settings)
        # Workers can share a session's memory unless it has threads or a GPU, which a fork loses.
        shareable = settings.threads == 1 and not may_use_cuda(settings.device)
        self._opened = [self._snapshot.open(settings)] if shareable else []
        self._pool = WorkerPool(settings.workers, self._become_worker)
        self._balancer = Balancer(listener, self._pool)
        self._reloader = Reloader(settings, self._pool, setup.metrics.supervisor, self._keep)
        self._restarts = setup.metrics.supervisor.value(("worker_restarts",))
        self._started = False
        self._kill_at: float | None = None

    def run(self) -> None:
        """Returns once every worker has stopped."""
        release_free_memory()
        gc.freeze()  # A collection in a worker would copy every page that it looks at.
        try:
            while self._kill_at is None or (self._pool and time.monotonic() < self._kill_at):
                self._reloader.advance()
                # A worker that started during a reload would miss it.
                if self._kill_at is None and not self._reloader.is_running:
                    self._pool.fill()
                self._handle_events()
        finally:
            for worker in self._pool:
                self._pool.remove(worker)
        log("info", "stopped")

    def _handle_events(self) -> None:
        balancer = self._balancer
        sources = [self._signals, *(worker.link.control for worker in self._pool)]
        if self._started and not balancer.waiting:
            sources.append(balancer.listener)
        readable = wait(sources, RETRY_SECONDS if balancer.waiting else TICK_SECONDS)  # type: ignore[arg-type]
        if self._signals in readable:
            self._handle_signal(self._signals.recv(1)[0])
        for worker in self._pool:
            if worker.link.control in readable:
                self._handle_message(worker)
        if balancer.waiting or balancer.listener in readable:
            balancer.hand_over()

    def _handle_signal(self, number: int) -> None:
        if number == signal.SIGHUP:
            self._reloader.ask(None)
        elif self._kill_at is None:
            delay = self._settings.shutdown_delay if number == signal.SIGTERM else 0
            patience = delay + self._settings.shutdown_timeout + KILL_AFTER_SECONDS
            self._kill_at = time.monotonic() + patience
            for worker in self._pool:
                worker.link.say("stop", delay)
            log("info", "stopping")
        elif number == signal.SIGINT:
            self._kill_at = time.monotonic()

    def _handle_message(self, worker: WorkerProcess) -> None:
        try:
            word, value = worker.link.control.recv()
        except (EOFError, OSError):
            self._handle_death(worker)
            return
        match word:
            case "ready":
                worker.ready = True
                if not self._started and self._pool.all_ready:
                    self._announce(provider=value)
            case "failed" if not self._started:
                raise HmnError(value)
            case "failed":
                log("error", "worker_failed", worker=worker.slot, cause=value)
            case "reload":
                self._reloader.ask(worker)
            case "done":
                self._reloader.hear_done(worker, value)

    def _handle_death(self, worker: WorkerProcess) -> None:
        self._pool.remove(worker)
        self._setup.metrics.clear_gauges(worker.slot)
        self._reloader.hear_death(worker)
        if self._kill_at is not None:
            return
        status = worker.process.exitcode
        if not self._started:
            raise HmnError(f"a worker died while starting, with status {status}")
        self._restarts.inc()
        log("error", "worker_died", worker=worker.slot, status=status)

    def _announce(self, provider: str) -> None:
        self._started = True
        log(
            "info",
            "ready",
            always=True,
            url=url_of(self._balancer.listener, self._settings),
            workers=self._settings.workers,
            threads=self._settings.threads,
            device=self._settings.device,
            provider=provider,
            api_keys=len(self._snapshot.key_digests),
        )

    def _keep(self, snapshot: Snapshot) -> None:
        """For workers that start later."""
        self._snapshot, self._opened = snapshot, []

    def _become_worker(self, slot: int, link: Link) -> None:
        signal.set_wakeup_fd(-1)
        for number in SIGNALS:
            signal.signal(number, signal.SIG_IGN)
        for inherited in (self._balancer, self._signals, self._signal_writer):
            inherited.close()
        Worker(self._setup, slot, link).run(self._snapshot, self._opened)
        if os.getppid() != self._pid:  # The supervisor was killed, and cannot clean up.
            shutil.rmtree(self._setup.shared_folder, ignore_errors=True)
