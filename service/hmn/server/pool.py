"""The worker processes, as the supervisor sees them."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from multiprocessing.process import BaseProcess

from hmn.server.link import FORK, Link

RESTART_PAUSE_SECONDS = 1


@dataclass(eq=False)
class WorkerProcess:
    slot: int
    process: BaseProcess
    link: Link
    ready: bool = False
    connections_given: int = 0

    @property
    def open_connections(self) -> int:
        return self.connections_given - self.link.closed_connections.value


class WorkerPool:
    """A fixed number of slots. Each new process runs `work(slot, link)`."""

    def __init__(self, size: int, work: Callable[[int, Link], None]) -> None:
        self._work = work
        self._workers: dict[int, WorkerProcess] = {}
        self._not_before = [0.0] * size

    def __iter__(self) -> Iterator[WorkerProcess]:
        return iter(list(self._workers.values()))

    def __len__(self) -> int:
        return len(self._workers)

    @property
    def all_ready(self) -> bool:
        return bool(self._workers) and all(worker.ready for worker in self)

    def fill(self) -> None:
        """Fork a worker for each empty slot, unless its last one has only just started."""
        for slot, not_before in enumerate(self._not_before):
            if slot not in self._workers and time.monotonic() >= not_before:
                ours, theirs = Link.pair()
                process = FORK.Process(target=self._in_child, args=(slot, theirs))
                self._workers[slot] = WorkerProcess(slot, process, ours)
                process.start()
                theirs.close()
                self._not_before[slot] = time.monotonic() + RESTART_PAUSE_SECONDS

    def remove(self, worker: WorkerProcess) -> None:
        """Kill a worker, if it still lives, and free its slot."""
        worker.process.kill()
        worker.process.join()
        worker.link.close()
        del self._workers[worker.slot]

    def _in_child(self, slot: int, link: Link) -> None:
        # With these copies open, no worker would notice the supervisor's death.
        for worker in self:
            worker.link.close()
        self._work(slot, link)
