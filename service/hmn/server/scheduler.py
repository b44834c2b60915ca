"""A worker's bounded queue, and the two lanes in which its work is scored.

Short jobs are scored on the event loop, together with whatever else has arrived by then: nothing
waits for company, and no thread is woken. Long jobs take turns on one thread, a slice at a time,
so that they hold up neither short jobs nor each other.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from time import perf_counter

from starlette.requests import ClientDisconnect
from starlette.types import Receive

from hmn.errors import HmnError
from hmn.inference.runtime import CUDA
from hmn.predictor import Predictor
from hmn.results import Prediction, Query, Usage
from hmn.server.metrics import WorkerMetrics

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


Outcome = list[Prediction] | Exception


@dataclass(slots=True)
class Job:
    predictor: Predictor
    queries: Sequence[Query]
    deliver: Callable[[Outcome], None] | None  # None once the job is over
    weight: int
    places: int
    chars: int
    since: float
    answers: list[Prediction] = field(default_factory=list)


class Scheduler:
    def __init__(self, most_requests: int, most_chars: int, metrics: WorkerMetrics) -> None:
        self._most_requests = most_requests
        self._most_chars = most_chars
        self._metrics = metrics
        self._requests = self._chars = 0
        self._short: deque[Job] = deque()
        self._long: deque[Job] = deque()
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

    def submit(
        self,
        predictor: Predictor,
        queries: Sequence[Query],
        deliver: Callable[[Outcome], None],
        background: bool = False,
    ) -> Job:
        """Queue some facts, or raise `Overloaded`. `deliver` is called once, unless withdrawn."""
        chars = weight = 0
        for query in queries:
            chars += len(query.fact)
            weight += _weigh(query)
        # A request larger than the queue fits an empty one, and leaves room for short ones.
        places, chars = (0, 0) if background else (1, min(chars, self._most_chars * 3 // 4))
        if places:
            self.check_room(chars)
        job = Job(predictor, queries, deliver, weight, places, chars, perf_counter())
        self._requests += places
        self._chars += chars
        if background or weight > SHORT_JOB:
            self._long.append(job)
            self._publish_depth()
            if self._long_lane is None or self._long_lane.done():
                self._long_lane = self._loop.create_task(self._run_long_lane())
        else:
            if not self._short:
                self._loop.call_soon(self._gather, 0)
            self._short.append(job)
        return job

    def withdraw(self, job: Job) -> None:
        self._finish(job, None)
        self._publish_depth()

    def fail_all(self, error: Exception) -> None:
        for job in (*self._short, *self._long):
            self._finish(job, error)

    async def score(
        self,
        predictor: Predictor,
        queries: Sequence[Query],
        receive: Receive | None,
        background: bool,
    ) -> list[Prediction]:
        if not queries:
            return []
        outcome: asyncio.Future[Outcome] = self._loop.create_future()

        def deliver(result: Outcome) -> None:
            if not outcome.done():
                outcome.set_result(result)

        async def watch(receive: Receive) -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            self._metrics.abandoned.inc()
            deliver(ClientDisconnect())

        job = self.submit(predictor, queries, deliver, background)
        watcher = self._loop.create_task(watch(receive)) if receive else None
        try:
            result = await outcome
        finally:
            self.withdraw(job)
            if watcher:
                watcher.cancel()
        if isinstance(result, Exception):
            raise result
        return result

    def _finish(self, job: Job, outcome: Outcome | None) -> None:
        """A withdrawn job stays in its lane until its turn, but its text goes now."""
        if deliver := job.deliver:
            job.deliver, job.queries = None, ()
            self._requests -= job.places
            self._chars -= job.chars
            if outcome is not None:
                deliver(outcome)

    def _gather(self, seen: int) -> None:
        """Score once a turn of the loop has found no more requests in the sockets.

        A batch keeps the model in the processor's caches, so a larger one costs less a fact.
        """
        if len(self._short) > seen:
            self._loop.call_soon(self._gather, len(self._short))
        else:
            self._run_short_lane()

    def _run_short_lane(self) -> None:
        self._publish_depth()
        batches: dict[Predictor, list[Job]] = {}
        room = LOOP_SLICE * _slice_factor(self._short[0].predictor)
        while self._short and room > 0:
            if (job := self._short.popleft()).deliver:
                batches.setdefault(job.predictor, []).append(job)
                room -= job.weight
        if self._short:
            self._loop.call_soon(self._gather, 0)
        for predictor, jobs in batches.items():
            self._answer_together(predictor, jobs)
        self._publish_depth()

    def _answer_together(self, predictor: Predictor, jobs: list[Job]) -> None:
        usage, waited = Usage(), perf_counter() - jobs[0].since
        try:
            answers = predictor.answer([query for job in jobs for query in job.queries], usage)
        except Exception as error:
            if len(jobs) == 1:
                self._finish(jobs[0], error)
                return
            for job in jobs:  # One client's fault must not fail the others.
                self._answer_together(predictor, [job])
            return
        start = 0
        for job in jobs:
            self._finish(job, answers[start : (start := start + len(job.queries))])
        self._metrics.record_call(predictor.info.name, answers, usage, waited)

    async def _run_long_lane(self) -> None:
        while self._long:
            if (job := self._long[0]).deliver:
                await self._answer_slice(job)
                self._publish_depth()
            self._long.popleft()
            if job.deliver:
                job.since = perf_counter()
                self._long.append(job)

    async def _answer_slice(self, job: Job) -> None:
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
            self._finish(job, error)
            return
        self._metrics.record_call(job.predictor.info.name, answers, usage, waited)
        job.answers += answers
        if len(job.answers) == len(job.queries):
            self._finish(job, job.answers)

    def _publish_depth(self) -> None:
        self._metrics.queue_requests.set(self._requests)
        self._metrics.queue_chars.set(self._chars)


def _weigh(query: Query) -> int:
    return (len(query.fact) + FACT_WEIGHT) * (EXPLAIN_FACTOR if query.explain else 1)


def _slice_factor(predictor: Predictor) -> int:
    return CUDA_SLICE_FACTOR if predictor.provider == CUDA else 1
