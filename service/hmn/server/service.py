"""What the routes of one worker share: its settings, models and queue."""

from asyncio import Future
from collections.abc import Awaitable, Callable, Coroutine, Sequence

from fastapi import Request

from hmn.analysis.results import Analysis, CaseQuery
from hmn.errors import HmnError
from hmn.predictor import Predictor
from hmn.results import Prediction, Query
from hmn.server.metrics import WorkerMetrics, shared_folder
from hmn.server.request_log import Journal
from hmn.server.scheduler import Scheduler
from hmn.server.settings import DEFAULT_MODEL, Settings


class ShuttingDown(HmnError):
    def __init__(self) -> None:
        super().__init__("the server is shutting down", code="shutting_down", status=503)


class Service:
    def __init__(
        self, settings: Settings, slot: int, reload: Callable[[], Awaitable[None]]
    ) -> None:
        self.shared_folder = shared_folder()
        self.settings = settings
        self.slot = slot
        self.reload = reload
        self.metrics = WorkerMetrics(settings.queue_requests, settings.queue_chars)
        self.scheduler = Scheduler(settings.queue_requests, settings.queue_chars, self.metrics)
        self.journal = Journal(self.metrics, slot)
        self.predictors: dict[str, Predictor] = {}
        self.key_digests: tuple[bytes, ...] = ()
        self.ready = True
        self.taking_work = True
        self.requests_in_hand = 0
        self.buffered_bytes = 0

    def serve(self, predictors: dict[str, Predictor]) -> None:
        """Switch models. A request in hand finishes on the one that it began with."""
        self.predictors = predictors
        self.metrics.record_models(predictors)

    def predictor(self, name: str | None = None) -> Predictor:
        name = DEFAULT_MODEL if name is None else name
        if predictor := self.predictors.get(name):
            return predictor
        if name == DEFAULT_MODEL:
            return next(iter(self.predictors.values()))
        message = f"there is no such model: this server has {', '.join(self.predictors)}"
        raise HmnError(message, code="unknown_model", status=404)

    def check_length(self, fact: str) -> None:
        if len(fact) > (limit := self.settings.max_fact_chars):
            message = f"the fact has {len(fact):,} characters, and the limit is {limit:,}"
            raise HmnError(message, code="fact_too_long", status=413)

    def check_count(self, cases: int) -> None:
        if cases > (limit := self.settings.max_cases):
            message = f"the request has {cases:,} cases, and the limit is {limit:,}"
            raise HmnError(message, code="too_many_cases", status=413)

    def score(
        self,
        predictor: Predictor,
        queries: Sequence[Query],
        outcome: Future[list[Prediction]] | None = None,
        background: bool = False,
    ) -> Coroutine[None, None, list[Prediction]]:
        """Predictions, through the queue: see `Scheduler.run`."""
        return self.scheduler.run(predictor, predictor.answer, queries, outcome, background)

    def analyze(
        self,
        predictor: Predictor,
        queries: Sequence[CaseQuery],
        outcome: Future[list[Analysis]] | None = None,
        background: bool = False,
    ) -> Coroutine[None, None, list[Analysis]]:
        """Analyses, through the same queue."""
        return self.scheduler.run(predictor, predictor.answer_cases, queries, outcome, background)


def service_of(request: Request) -> Service:
    service: Service = request.scope["state"]["service"]
    return service
