"""Prometheus metrics, summed over workers. Every label's value comes from the server itself."""

import os
from collections import Counter as Tally
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from prometheus_client import Counter, Gauge, Histogram, Metric, multiprocess, values

from hmn.analysis.results import Analysis
from hmn.predictor import Predictor
from hmn.results import Prediction, Usage
from hmn.taxonomy.scheme import Taxonomy

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)
FACTS = (1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024)
REFUSALS = ("queue_requests", "queue_characters", "body_buffer", "shutting_down")


def keep_values_in(folder: Path, owner: str) -> None:
    """Metrics made from now on live in `owner`'s files.

    A worker's owner is its slot, not its process id, so its replacement carries on in the same
    files and they never pile up.
    """
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)
    values.ValueClass = values.MultiProcessValue(lambda: owner)  # type: ignore[no-untyped-call]


def shared_folder() -> Path:
    """A private folder that all workers of this server share, and that goes when it stops."""
    return Path(os.environ["PROMETHEUS_MULTIPROC_DIR"])


def forget_gauges(owner: str) -> None:
    multiprocess.mark_process_dead(owner)  # type: ignore[no-untyped-call]


class AllWorkers:
    """A collector of every process's values."""

    def collect(self) -> Iterator[Metric]:
        for family in multiprocess.MultiProcessCollector(None).collect():  # type: ignore[no-untyped-call]
            if family.name == "hmn_model_info":
                # A series cannot be deleted from the files, so a replaced model's is set to 0.
                family.samples = [sample for sample in family.samples if sample.value]
            yield family


def _counter(name: str, meaning: str, *labels: str) -> Counter:
    return Counter(f"hmn_{name}", meaning, labels, registry=None)


def _gauge(name: str, meaning: str) -> Gauge:
    return Gauge(f"hmn_{name}", meaning, registry=None, multiprocess_mode="livesum")


def _histogram(name: str, meaning: str, buckets: Sequence[float], *labels: str) -> Histogram:
    return Histogram(f"hmn_{name}", meaning, labels, registry=None, buckets=buckets)


class SupervisorMetrics:
    def __init__(self) -> None:
        self.restarts = _counter("worker_restarts", "Workers that died and were replaced.")
        reloads = _counter("reloads", "Attempts to load new bundles.", "outcome")
        self.loaded, self.refused = reloads.labels("loaded"), reloads.labels("refused")


class WorkerMetrics:
    def __init__(self, queue_requests: int, queue_chars: int) -> None:
        _gauge("workers", "Workers that are serving.").set(1)
        _gauge("queue_requests_limit", "Room in the queue, in requests.").set(queue_requests)
        _gauge("queue_characters_limit", "Room in the queue, in characters.").set(queue_chars)
        self.queue_requests = _gauge("queue_requests", "Requests waiting or being scored.")
        self.queue_chars = _gauge("queue_characters", "Characters waiting or being scored.")
        self.abandoned = _counter("abandoned", "Requests dropped because the client left.")
        refusals = _counter("refusals", "Requests turned away.", "reason")
        self.refusals = {reason: refusals.labels(reason) for reason in REFUSALS}

        # `labels` is slow beside a cached child.
        self.requests = cache(_counter("requests", "Requests.", "route", "status").labels)
        self.request_seconds = cache(
            _histogram("request_seconds", "Time to answer a request.", SECONDS, "route").labels
        )
        self._stage = cache(
            _histogram("stage_seconds", "Time by stage of a model call.", SECONDS, "stage").labels
        )
        self._batch_size = _histogram("batch_size", "Facts in a model call.", FACTS)
        self._by_model = {
            name: cache(_counter(name, meaning, "model").labels)
            for name, meaning in {
                "facts": "Facts scored.",
                "no_match": "Facts that got no_match.",
                "low_confidence": "Facts that got low_confidence.",
                "words": "Words read.",
                "unknown_words": "Words read that the model does not know.",
            }.items()
        }
        self._suggestions = cache(
            _counter("suggestions", "Answers that suggest a law.", "model", "law").labels
        )
        self._info = Gauge(
            "hmn_model_info",
            "The models being served.",
            ("model", "version", "provider"),
            registry=None,
            multiprocess_mode="livemax",
        )
        self._served: list[Gauge] = []

    def record_models(self, predictors: Mapping[str, Predictor]) -> None:
        for info in self._served:
            info.set(0)
        self._served = []
        for name, predictor in predictors.items():
            self._served.append(self._info.labels(name, predictor.info.version, predictor.provider))
            self._served[-1].set(1)
            # A series that starts at zero lets `increase` see its first event.
            for counter in self._by_model.values():
                counter(name)
            for law in predictor.taxonomy.laws:
                self._suggestions(name, law.id)

    def record_call(
        self,
        predictor: Predictor,
        answers: Sequence[Prediction | Analysis],
        usage: Usage,
        waited: float,
    ) -> None:
        """Count one call of the model, whose first job had `waited` so many seconds."""
        model = predictor.info.name
        self._stage("queue").observe(waited)
        self._stage("tokenize").observe(usage.tokenize_seconds)
        self._stage("infer").observe(usage.infer_seconds)
        self._stage("decide").observe(usage.decide_seconds)
        self._batch_size.observe(len(answers))
        warnings = [warning.code for answer in answers for warning in answer.warnings]
        for name, amount in (
            ("facts", len(answers)),
            ("no_match", warnings.count("no_match")),
            ("low_confidence", warnings.count("low_confidence")),
            ("words", usage.words),
            ("unknown_words", usage.unknown_words),
        ):
            if amount:
                self._by_model[name](model).inc(amount)
        laws = Tally(law for answer in answers for law in _laws_of(answer, predictor.taxonomy))
        for law, amount in laws.items():
            self._suggestions(model, law).inc(amount)


def _laws_of(answer: Prediction | Analysis, taxonomy: Taxonomy) -> set[str]:
    if isinstance(answer, Prediction):
        return {law.id for law in answer.laws}
    articles = {offence.article for person in answer.defendants for offence in person.offences}
    places = [taxonomy.position[article] for article in articles if article in taxonomy.position]
    return {taxonomy.laws[taxonomy.parents[place]].id for place in places}
