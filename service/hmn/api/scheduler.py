"""A worker's bounded queue, and the two lanes in which its work is scored.

Short jobs are scored on the event loop, together with whatever else has arrived by then: nothing
waits for company, and no thread is woken. Long jobs take turns on one thread, a slice at a time,
so that they hold up neither short jobs nor each other.
"""

import asyncio
from collections import deque
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from time import perf_counter

from starlette.requests import ClientDisconnect
from starlette.types import Receive

from hmn.api.metrics import WorkerMetrics
from hmn.errors import HmnError
from hmn.predictor import Predictor
from hmn.results import Prediction, Query, Usage
from hmn.runtime import CUDA

# Work is weighed in characters; a fact costs this many more, however short it is.
FACT_WEIGHT = 50
EXPLAIN_FACTOR = 4
SHORT_JOB = 8_000
LOOP_SLICE = 24_000
THREAD_SLICE = 160_000
CUDA_SLICE_FACTOR = 8


class Overloaded(HmnError):
    code = "overloaded"
    status = 429


@dataclass(slots=True)
class _Job:
    predictor: Predictor
    queries: Sequence[Query]
    weight: int
    receive: Receive | None
    outcome: asyncio.Future[list[Prediction]]
    since: float
    answers: list[Prediction] = field(default_factory=list)
    watcher: asyncio.Task[None] | None = None


class Scheduler:
    def __init__(self, most_requests: int, most_chars: int, metrics: WorkerMetrics) -> None:
        self._most_requests = most_requests
        self._most_chars = most_chars
        self._metrics = metrics
        self._requests = self._chars = 0
        self._short: deque[_Job] = deque()
        self._long: deque[_Job] = deque()
        self._short_lane_due = False
        self._long_lane: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, "scoring")
        self._loop = asyncio.get_running_loop()

    def check_room(self, chars: int = 0) -> None:
        if self._requests >= self._most_requests:
            reason = "queue_requests"
        elif self._chars + chars > self._most_chars:
            reason = "queue_characters"
        else:
            return
        self._metrics.refusals[reason].inc()
        raise Overloaded("the queue is full: try again shortly")

    async def score(
        self,
        predictor: Predictor,
        queries: Sequence[Query],
        receive: Receive | None,
        background: bool,
    ) -> list[Prediction]:
        if not queries:
            return []
        # A request larger than the queue fits an empty one, and leaves room for short ones.
        chars = min(sum([len(query.fact) for query in queries]), self._most_chars * 3 // 4)
        if background:
            places = chars = 0
        else:
            self.check_room(chars)
            places = 1
        weight = sum(map(_weigh, queries))
        job = _Job(predictor, queries, weight, receive, self._loop.create_future(), perf_counter())
        self._requests += places
        self._chars += chars
        self._enqueue(job, background)
        try:
            return await job.outcome
        finally:
            self._requests -= places
            self._chars -= chars
            # An abandoned job stays in its lane until its turn, but its text goes now.
            job.queries, job.receive = (), None
            if job.watcher:
                job.watcher.cancel()
                self._publish_depth()
            elif not self._requests:
                self._publish_depth()

    def _enqueue(self, job: _Job, background: bool) -> None:
        if background or job.weight > SHORT_JOB:
            self._long.append(job)
            self._watch(job)
            self._publish_depth()
            if self._long_lane is None or self._long_lane.done():
                self._long_lane = self._loop.create_task(self._run_long_lane())
        else:
            self._short.append(job)
            if not self._short_lane_due:
                self._short_lane_due = True
                self._loop.call_soon(self._run_short_lane)

    def _run_short_lane(self) -> None:
        self._publish_depth()
        batches: dict[Predictor, list[_Job]] = {}
        room = LOOP_SLICE * _slice_factor(self._short[0].predictor)
        while self._short and room > 0:
            job = self._short.popleft()
            if not job.outcome.done():
                batches.setdefault(job.predictor, []).append(job)
                room -= job.weight
        for predictor, jobs in batches.items():
            self._answer_together(predictor, jobs)
        self._short_lane_due = bool(self._short)
        if self._short_lane_due:
            # Watching costs a task, so only jobs that have to wait are watched.
            for job in self._short:
                self._watch(job)
            # A turn later, so that the answers just made are written out first.
            self._loop.call_soon(self._loop.call_soon, self._run_short_lane)

    def _answer_together(self, predictor: Predictor, jobs: list[_Job]) -> None:
        usage, waited = Usage(), perf_counter() - jobs[0].since
        try:
            answers = predictor.answer([query for job in jobs for query in job.queries], usage)
        except Exception as error:
            if len(jobs) == 1:
                jobs[0].outcome.set_exception(error)
                return
            for job in jobs:  # One client's fault must not fail the others.
                self._answer_together(predictor, [job])
            return
        self._metrics.record_call(predictor.info.name, answers, usage, waited)
        start = 0
        for job in jobs:
            job.outcome.set_result(answers[start : (start := start + len(job.queries))])

    async def _run_long_lane(self) -> None:
        while self._long:
            job = self._long.popleft()
            if not job.outcome.done():
                await self._answer_slice(job)
            if not job.outcome.done():
                job.since = perf_counter()
                self._long.append(job)

    async def _answer_slice(self, job: _Job) -> None:
        start = end = len(job.answers)
        room = THREAD_SLICE * _slice_factor(job.predictor)
        while end < len(job.queries) and room > 0:
            room -= _weigh(job.queries[end])
            end += 1
        usage, waited = Usage(), perf_counter() - job.since
        try:
            answers = await self._loop.run_in_executor(
                self._thread, job.predictor.answer, job.queries[start:end], usage
            )
        except Exception as error:
            if not job.outcome.done():
                job.outcome.set_exception(error)
            return
        self._metrics.record_call(job.predictor.info.name, answers, usage, waited)
        job.answers += answers
        if len(job.answers) == len(job.queries) and not job.outcome.done():
            job.outcome.set_result(job.answers)

    def _watch(self, job: _Job) -> None:
        if job.receive and not job.watcher:
            job.watcher = self._loop.create_task(self._drop_if_left(job, job.receive))

    async def _drop_if_left(self, job: _Job, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        if not job.outcome.done():
            self._metrics.abandoned.inc()
            job.outcome.set_exception(ClientDisconnect())

    def _publish_depth(self) -> None:
        self._metrics.queue_requests.set(self._requests)
        self._metrics.queue_chars.set(self._chars)


def _weigh(query: Query) -> int:
    return (len(query.fact) + FACT_WEIGHT) * (EXPLAIN_FACTOR if query.explain else 1)


def _slice_factor(predictor: Predictor) -> int:
    return CUDA_SLICE_FACTOR if predictor.provider == CUDA else 1
