"""A worker's bounded queue, which picks a lane for each job.

Only a prediction's cost follows from its text, so only short predictions run on the event loop.
Any other work may take any time, and runs on a thread, one query a call. Short and long texts
have a thread each, so that a clerk's case does not wait for an archive.
"""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from hmn.analysis.results import Analysis, CaseQuery
from hmn.errors import HmnError
from hmn.inference.runtime import CUDA
from hmn.predictor import Predictor
from hmn.results import Prediction, Query, Usage
from hmn.server.lanes import WHOLE_CALL, LoopLane, QueuedJob, ThreadLane
from hmn.server.worker_metrics import WorkerMetrics

# A prediction's cost is counted in characters of plain prose.
COST_PER_TEXT = 50
EXPLAIN_FACTOR = 4
SHORT_JOB = 8_000
LOOP_CALL = 24_000
THREAD_CALL = 160_000
CUDA_CALL_FACTOR = 8

A = TypeVar("A")


class Overloaded(HmnError):
    code = "overloaded"
    status = 429


class Scheduler:
    """Work in the `background` is never refused. Cancelling a caller drops its work."""

    def __init__(self, most_requests: int, most_chars: int, metrics: WorkerMetrics) -> None:
        self._most_requests = most_requests
        self._most_chars = most_chars
        self._metrics = metrics
        self._requests = self._chars = 0
        self._on_loop = LoopLane()
        self._short = ThreadLane("short")
        self._long = ThreadLane("long")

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

    async def score(
        self, predictor: Predictor, queries: Sequence[Query], *, background: bool = False
    ) -> list[Prediction]:
        """A prediction for each query, or `Overloaded` if the queue is full."""
        return await self.queue(predictor, queries, background=background)

    def queue(
        self, predictor: Predictor, queries: Sequence[Query], *, background: bool = False
    ) -> asyncio.Future[list[Prediction]]:
        """Like `score`, for a caller that has no task. Cancelling the future drops its work."""
        costs = [_cost(query) for query in queries]
        is_long = background or sum(costs) > SHORT_JOB
        room = THREAD_CALL if is_long else LOOP_CALL
        room *= CUDA_CALL_FACTOR if predictor.provider == CUDA else 1
        record = partial(self._metrics.record_call, predictor)
        job = QueuedJob(predictor.answer, queries, [cost / room for cost in costs], record)
        chars = sum(len(query.fact) for query in queries)
        return self._add(job, self._long if is_long else self._on_loop, chars, background)

    async def analyze(
        self, predictor: Predictor, queries: Sequence[CaseQuery], *, background: bool = False
    ) -> list[Analysis]:
        """An analysis for each query, or `Overloaded`."""
        record = partial(self._metrics.record_call, predictor)
        job = QueuedJob(predictor.answer_cases, queries, [WHOLE_CALL] * len(queries), record)
        chars = sum(len(query.text) for query in queries)
        return await self._add(job, self._thread_for(chars, background), chars, background)

    async def call(self, work: Callable[[], A], chars: int) -> A:
        """The result of any other `work` on so many characters, or `Overloaded`."""
        job = QueuedJob(
            _do_work,
            [work],
            [WHOLE_CALL],
            lambda _answers, _usage, waited: self._metrics.record_wait(waited),
        )
        result: A = (await self._add(job, self._thread_for(chars, False), chars, False))[0]
        return result

    def _thread_for(self, chars: int, background: bool) -> ThreadLane:
        return self._long if background or chars > SHORT_JOB else self._short

    def _add(
        self, job: QueuedJob, lane: LoopLane | ThreadLane, chars: int, background: bool
    ) -> asyncio.Future[list[Any]]:
        if not job.queries:
            job.outcome.set_result([])
            return job.outcome
        # A request larger than the queue fits an empty one, and leaves room for short ones.
        places, chars = (0, 0) if background else (1, min(chars, self._most_chars * 3 // 4))
        if places:
            self.check_room(chars)
        self._add_depth(places, chars)
        lane.add(job)

        def release(_: object) -> None:
            job.queries = ()  # A dropped job stays queued until its turn, but its text must go now.
            self._add_depth(-places, -chars)

        job.outcome.add_done_callback(release)
        return job.outcome

    def _add_depth(self, requests: int, chars: int) -> None:
        self._requests += requests
        self._chars += chars
        self._metrics.queue_requests.set(self._requests)
        self._metrics.queue_chars.set(self._chars)


def _do_work(works: Sequence[Callable[[], A]], usage: Usage) -> list[A]:
    usage.begin("law")
    return [works[0]()]


def _cost(query: Query) -> int:
    return (len(query.fact) + COST_PER_TEXT) * (EXPLAIN_FACTOR if query.explain else 1)
