"""All-or-none reloads: every worker prepares the new snapshot, then all switch or all discard."""

from collections.abc import Callable
from dataclasses import dataclass, field

from hmn.server.logs import log
from hmn.server.memory import release_free_memory
from hmn.server.pool import WorkerPool, WorkerProcess
from hmn.server.settings import ServerSettings
from hmn.server.shared_values import SharedValues
from hmn.server.snapshot import Snapshot, one_line


@dataclass
class _Reload:
    askers: list[WorkerProcess | None]
    snapshot: Snapshot | None = None
    fault: str | None = None
    decided: bool = False
    awaited: set[WorkerProcess] = field(default_factory=set)


class Reloader:
    """The supervisor's side of a reload. `on_switched` gets the snapshot that is now served."""

    def __init__(
        self,
        settings: ServerSettings,
        pool: WorkerPool,
        metrics: SharedValues,
        on_switched: Callable[[Snapshot], None],
    ) -> None:
        self._settings = settings
        self._pool = pool
        self._on_switched = on_switched
        self._loaded = metrics.value(("reloads", "loaded"))
        self._refused = metrics.value(("reloads", "refused"))
        self._askers: list[WorkerProcess | None] = []
        self._reload: _Reload | None = None

    @property
    def is_running(self) -> bool:
        return self._reload is not None

    def ask(self, asker: WorkerProcess | None) -> None:
        """Ask for a reload that begins after now. A worker that asks is told the outcome."""
        self._askers.append(asker)

    def hear_done(self, worker: WorkerProcess, fault: str | None) -> None:
        if self._reload:
            self._reload.awaited.discard(worker)
            self._reload.fault = self._reload.fault or fault

    def hear_death(self, worker: WorkerProcess) -> None:
        if self._reload and worker in self._reload.awaited:
            fault = None if self._reload.decided else "a worker died while it loaded the bundles"
            self.hear_done(worker, fault)

    def advance(self) -> None:
        """Take whichever steps no worker is holding up."""
        if self._reload is None and self._askers and self._pool.all_ready:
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
        reload.awaited = set(self._pool)
        for worker in reload.awaited:
            worker.link.say(word, value)

    def _conclude(self, reload: _Reload) -> None:
        self._reload = None
        if reload.snapshot and not reload.fault:
            self._on_switched(reload.snapshot)
            self._loaded.inc()
            log("info", "reloaded")
        else:
            self._refused.inc()
            log("error", "reload_refused", cause=reload.fault)
        release_free_memory()
        for asker in filter(None, reload.askers):
            asker.link.say("reloaded", reload.fault)
