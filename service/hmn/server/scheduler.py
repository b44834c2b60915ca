"""A worker's bounded queue of predictions and analyses.

Short jobs run on the event loop, in one batch with whatever else has arrived by then: none waits
for a batch to fill, and no thread is woken. Long jobs take turns on one thread, a slice at a time,
so that they hold up neither short jobs nor each other.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any, TypeVar

from hmn.analysis.results import CaseQuery
from hmn.errors import HmnError
from hmn.inference.runtime import CUDA
from hmn.predictor import Predictor
from hmn.results import Query, Usage
from hmn.server.worker_metrics import WorkerMetrics

# The cost of work is counted in characters of a plain prediction.
COST_PER_TEXT = 50
EXPLAIN_FACTOR = 4
ANALYSIS_FACTOR = 4
SHORT_JOB = 8_000
LOOP_SLICE = 24_000
THREAD_SLICE = 160_000
CUDA_SLICE_FACTOR = 8

Q = TypeVar("Q", Query, CaseQuery)
A = TypeVar("A")


class Overloaded(HmnError):
    code = "overloaded"
    status = 429


@dataclass(slots=True)
class _Job:
    predictor: Predictor
    method: Callable[[Sequence[Any], Usage], list[Any]]
    queries: Sequence[Query | CaseQuery]
    outcome: asyncio.Future[list[Any]]
    cost: int
    waiting_since: float
    answers: list[Any] = field(default_factory=list)


class Scheduler:
    def __init__(self, most_requests: int, most_chars: int, metrics: WorkerMetrics) -> None:
        self._most_requests = most_requests
        self._most_chars = most_chars
        self._metrics = metrics
        self._requests = self._chars = 0
        self._short: deque[_Job] = deque()
        self._long: deque[_Job] = deque()
        self._long_runner: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, "scoring")
        self._loop = asyncio.get_running_loop()

    def check_room(self, chars: int = 0) -> None:
        """Raise `Overloaded` unless the queue can take one more request of this many characters."""
        if self._requests >= self._most_requests:
            reason = "queue_requests"
        elif self._chars + chars > self._most_chars:
            reason = "queue_characters"
        else:
            return
        self._metrics.refusals[reason].inc()
        raise Overloaded("the queue is full: try again shortly")

    async def run(
        self,
        predictor: Predictor,
        method: Callable[[Sequence[Q], Usage], list[A]],
        queries: Sequence[Q],
        background: bool = False,
    ) -> list[A]:
        """The answers of one of the predictor's methods, or `Overloaded` if the queue is full.

        Work in the `background` is never refused. Cancelling the caller drops the work.
        """
        if not queries:
            return []
        chars = cost = 0
        for query in queries:
            chars += _length(query)
            cost += _cost(query)
        # A request larger than the queue fits an empty one, and leaves room for short ones.
        places, chars = (0, 0) if background else (1, min(chars, self._most_chars * 3 // 4))
        if places:
            self.check_room(chars)
        outcome: asyncio.Future[list[A]] = self._loop.create_future()
        job = _Job(predictor, method, queries, outcome, cost, perf_counter())
        self._add_depth(places, chars)
        if background or cost > SHORT_JOB:
            self._long.append(job)
            if self._long_runner is None or self._long_runner.done():
                self._long_runner = self._loop.create_task(self._run_long_jobs())
        else:
            if not self._short:
                self._loop.call_soon(self._gather, 0)
            self._short.append(job)
        try:
            return await outcome
        finally:
            job.queries = ()  # A dropped job stays queued until its turn, but its text must go now.
            self._add_depth(-places, -chars)

    def _gather(self, seen: int) -> None:
        """Start a batch once a turn of the loop has brought no more jobs: it costs less a text."""
        if len(self._short) > seen:
            self._loop.call_soon(self._gather, len(self._short))
        else:
            self._run_short_jobs()

    def _run_short_jobs(self) -> None:
        batches: dict[object, list[_Job]] = {}
        room = LOOP_SLICE * _slice_factor(self._short[0].predictor)
        while self._short and room > 0:
            if not (job := self._short.popleft()).outcome.done():
                batches.setdefault(job.method, []).append(job)
                room -= job.cost
        if self._short:
            self._loop.call_soon(self._gather, 0)
        for jobs in batches.values():
            self._answer_together(jobs)

    def _answer_together(self, jobs: list[_Job]) -> None:
        first = jobs[0]
        usage, waited = Usage(), perf_counter() - first.waiting_since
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
            job.outcome.set_result(answers[start : (start := start + len(job.queries))])
        self._metrics.record_call(first.predictor, answers, usage, waited)

    async def _run_long_jobs(self) -> None:
        while self._long:
            if not (job := self._long.popleft()).outcome.done():
                await self._answer_slice(job)
            if not job.outcome.done():
                job.waiting_since = perf_counter()
                self._long.append(job)

    async def _answer_slice(self, job: _Job) -> None:
        start = end = len(job.answers)
        room = THREAD_SLICE * _slice_factor(job.predictor)
        while end < len(job.queries) and room > 0:
            room -= _cost(job.queries[end])
            end += 1
        usage, waited = Usage(), perf_counter() - job.waiting_since
        try:
            answers = await self._loop.run_in_executor(
                self._thread, job.method, job.queries[start:end], usage
            )
        except Exception as error:
            if not job.outcome.done():
                job.outcome.set_exception(error)
            return
        self._metrics.record_call(job.predictor, answers, usage, waited)
        job.answers += answers
        if len(job.answers) == len(job.queries) and not job.outcome.done():
            job.outcome.set_result(job.answers)

    def _add_depth(self, requests: int, chars: int) -> None:
        self._requests += requests
        self._chars += chars
        self._metrics.queue_requests.set(self._requests)
        self._metrics.queue_chars.set(self._chars)


def _length(query: Query | CaseQuery) -> int:
    return len(query.fact if isinstance(query, Query) else query.text)


def _cost(query: Query | CaseQuery) -> int:
    factor = EXPLAIN_FACTOR**query.explain if isinstance(query, Query) else ANALYSIS_FACTOR
    return (_length(query) + COST_PER_TEXT) * factor


def _slice_factor(predictor: Predictor) -> int:
    return CUDA_SLICE_FACTOR if predictor.provider == CUDA else 1
