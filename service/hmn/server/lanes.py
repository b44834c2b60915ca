"""The two ways in which queued work runs: together on the event loop, or by turns on a thread."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from time import perf_counter, time_ns
from typing import Any

from hmn.results import Usage
from hmn.server.tracing import current_trace, record_stages

# Shares are parts of one call, as the scheduler estimates them.
WHOLE_CALL = 1.0
TURN_SECONDS = 0.05
# So many fill a batch, so more are not waited for.
ENOUGH_JOBS = 64
# Clients that have just been answered tend to ask again at once. So many are waited for, so long.
AWAITED_JOBS = 16
WAIT_SECONDS = 0.001
# A trace has the stages of a job's first calls only, or an archive would have millions of spans.
TRACED_CALLS = 20


@dataclass(slots=True)
class QueuedJob:
    """`method` answers any run of `queries`, each of which takes its share of a call.

    `record` is told of each call's answers and usage, and of the seconds that it waited.
    """

    method: Callable[[Sequence[Any], Usage], list[Any]]
    queries: Sequence[Any]
    shares: Sequence[float]
    record: Callable[[list[Any], Usage, float], None]
    outcome: asyncio.Future[list[Any]] = field(default_factory=asyncio.Future)
    waiting_since: float = field(default_factory=perf_counter)
    answers: list[Any] = field(default_factory=list)
    trace: Any = field(default_factory=current_trace)
    calls: int = 0

    def new_usage(self) -> Usage:
        """For one call, which notes its stages if the job is traced."""
        return Usage(stages=None if self.trace is None else [])

    def trace_call(self, usage: Usage) -> None:
        """Records the wait for a call that has just ended, and its stages."""
        self.calls += 1
        if self.trace is not None and usage.stages and self.calls <= TRACED_CALLS:
            queued = time_ns() - int((perf_counter() - self.waiting_since) * 1e9)
            record_stages(self.trace, [("queue", min(queued, usage.stages[0][1])), *usage.stages])


class LoopLane:
    """Runs a job with whatever else has arrived, and wakes no thread. A batch costs less a text.

    It waits a moment for as many jobs as it last ran together, so a lone client never waits.
    """

    def __init__(self) -> None:
        self._jobs: deque[QueuedJob] = deque()
        self._loop = asyncio.get_running_loop()
        self._awaited = 0
        self._timer: asyncio.TimerHandle | None = None

    def add(self, job: QueuedJob) -> None:
        self._jobs.append(job)
        if len(self._jobs) == 1:
            if self._awaited > 1:
                self._timer = self._loop.call_later(WAIT_SECONDS, self._end_wait)
            else:
                self._end_wait()
        elif self._timer and len(self._jobs) >= self._awaited:
            self._timer.cancel()
            self._end_wait()

    def _end_wait(self) -> None:
        self._timer = None
        self._loop.call_soon(self._gather, 0, perf_counter())

    def _gather(self, seen: int, since: float) -> None:
        """Start once a turn of the loop has brought no more jobs."""
        if seen < len(self._jobs) < ENOUGH_JOBS:
            self._loop.call_soon(self._gather, len(self._jobs), since)
            return
        self._awaited = min(len(self._jobs), AWAITED_JOBS)
        # Jobs get as much time as the rest of the loop has had, or refusals would crowd them out.
        turn_end = 2 * perf_counter() - since
        self._run_batch()
        while self._jobs and perf_counter() < turn_end:
            self._run_batch()
        if self._jobs:
            self._loop.call_soon(self._gather, 0, perf_counter())

    def _run_batch(self) -> None:
        batches: dict[object, list[QueuedJob]] = {}
        room = WHOLE_CALL
        while self._jobs and room > 0:
            if not (job := self._jobs.popleft()).outcome.done():
                batches.setdefault(job.method, []).append(job)
                room -= sum(job.shares)
        for jobs in batches.values():
            self._answer_together(jobs)

    def _answer_together(self, jobs: list[QueuedJob]) -> None:
        first = jobs[0]
        usage, waited = first.new_usage(), perf_counter() - first.waiting_since
        try:
            answers = first.method([query for job in jobs for query in job.queries], usage)
        except Exception as error:
            if len(jobs) == 1:
                first.outcome.set_exception(error)
                return
            for job in jobs:  # One client's fault must not fail the others.
                self._answer_together([job])
            return
        start = 0
        for job in jobs:
            job.trace_call(usage)
            job.outcome.set_result(answers[start : (start := start + len(job.queries))])
        first.record(answers, usage, waited)


class ThreadLane:
    """Jobs take turns on one thread. A turn ends with the call in which `TURN_SECONDS` pass."""

    def __init__(self, name: str) -> None:
        self._jobs: deque[QueuedJob] = deque()
        self._runner: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, name)

    def add(self, job: QueuedJob) -> None:
        self._jobs.append(job)
        if self._runner is None or self._runner.done():
            self._runner = asyncio.create_task(self._run())

    async def _run(self) -> None:
        while self._jobs:
            job, turn_end = self._jobs.popleft(), perf_counter() + TURN_SECONDS
            while not job.outcome.done() and perf_counter() < turn_end:
                await self._call(job)
            if not job.outcome.done():
                self._jobs.append(job)

    async def _call(self, job: QueuedJob) -> None:
        start = end = len(job.answers)
        room = WHOLE_CALL
        while end < len(job.queries) and room > 0:
            room -= job.shares[end]
            end += 1
        usage, waited = job.new_usage(), perf_counter() - job.waiting_since
        try:
            answers = await asyncio.get_running_loop().run_in_executor(
                self._thread, job.method, job.queries[start:end], usage
            )
        except Exception as error:
            if not job.outcome.done():
                job.outcome.set_exception(error)
            return
        job.record(answers, usage, waited)
        job.trace_call(usage)
        job.answers += answers
        job.waiting_since = perf_counter()
        if len(job.answers) == len(job.queries) and not job.outcome.done():
            job.outcome.set_result(job.answers)
