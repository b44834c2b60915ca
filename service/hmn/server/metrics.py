"""The Prometheus metrics, summed over all processes. No label's value comes from a request."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import Literal

from prometheus_client import Metric
from prometheus_client.utils import floatToGoString

from hmn.server.shared_values import Name, SharedValues

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, inf)
FACTS = (1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, inf)


@dataclass(frozen=True)
class Definition:
    kind: Literal["counter", "gauge", "histogram"]
    meaning: str
    labels: tuple[str, ...] = ()
    buckets: tuple[float, ...] = ()


DEFINITIONS = {
    "requests": Definition("counter", "Requests.", ("route", "status")),
    "request_seconds": Definition("histogram", "Time to answer a request.", ("route",), SECONDS),
    "stage_seconds": Definition("histogram", "Time by stage of a model call.", ("stage",), SECONDS),
    "batch_size": Definition("histogram", "Facts in a model call.", (), FACTS),
    "queue_requests": Definition("gauge", "Requests waiting or being scored."),
    "queue_requests_limit": Definition("gauge", "Room in the queue, in requests."),
    "queue_characters": Definition("gauge", "Characters waiting or being scored."),
    "queue_characters_limit": Definition("gauge", "Room in the queue, in characters."),
    "refusals": Definition("counter", "Requests turned away.", ("reason",)),
    "abandoned": Definition("counter", "Requests dropped because the client left."),
    "unread_answers": Definition("counter", "Connections cut because the client did not read."),
    "log_lines_dropped": Definition("counter", "Log lines that standard error did not take."),
    "model_info": Definition("gauge", "The models being served.", ("model", "version", "provider")),
    "reloads": Definition("counter", "Attempts to load new bundles.", ("outcome",)),
    "workers": Definition("gauge", "Workers that are serving."),
    "worker_restarts": Definition("counter", "Workers that died and were replaced."),
    "facts": Definition("counter", "Facts scored.", ("model",)),
    "no_match": Definition("counter", "Facts that got no_match.", ("model",)),
    "low_confidence": Definition("counter", "Facts that got low_confidence.", ("model",)),
    "words": Definition("counter", "Words read.", ("model",)),
    "unknown_words": Definition("counter", "Words read that the model does not know.", ("model",)),
    "suggestions": Definition("counter", "Answers that suggest a law.", ("model", "law")),
}


class Histogram:
    """One series of a histogram. `name` is the metric's, followed by its labels' values."""

    def __init__(self, values: SharedValues, name: Name) -> None:
        self._bounds = DEFINITIONS[name[0]].buckets
        self._counts = [values.value((*name, str(bound))) for bound in self._bounds]
        self._sum = values.value((*name, "sum"))

    def observe(self, amount: float) -> None:
        self._counts[bisect_left(self._bounds, amount)].inc()
        self._sum.inc(amount)


class MetricStore:
    """Every process's values. A worker's belong to its slot, so its replacement counts on."""

    def __init__(self, workers: int) -> None:
        self.supervisor = SharedValues()
        self.workers = [SharedValues() for _ in range(workers)]

    def clear_gauges(self, slot: int) -> None:
        """For when the slot's worker has died."""
        values = self.workers[slot]
        for name in values.read():
            if DEFINITIONS[name[0]].kind == "gauge":
                values.value(name).set(0)

    def collect(self) -> Iterator[Metric]:
        """The sums, as prometheus-client's `generate_latest` asks for them."""
        totals: dict[str, dict[Name, float]] = {name: defaultdict(float) for name in DEFINITIONS}
        for values in (self.supervisor, *self.workers):
            for name, number in values.read().items():
                totals[name[0]][name[1:]] += number
        # 1 however many workers serve a model, and no series once none does.
        totals["model_info"] = {
            labels: 1 for labels, count in totals["model_info"].items() if count
        }
        for metric, definition in DEFINITIONS.items():
            family = Metric(f"hmn_{metric}", definition.meaning, definition.kind)
            for suffix, labels, number in _samples(definition, totals[metric]):
                names = (*definition.labels, "le")
                family.add_sample(
                    family.name + suffix, dict(zip(names, labels, strict=False)), number
                )
            yield family


def _samples(
    definition: Definition, totals: Mapping[Name, float]
) -> Iterator[tuple[str, Sequence[str], float]]:
    for labels, number in totals.items():
        if definition.kind != "histogram":
            yield "_total" if definition.kind == "counter" else "", labels, number
        elif labels[-1] == "sum":
            series, count = labels[:-1], 0.0
            for bound in definition.buckets:
                count += totals.get((*series, str(bound)), 0)
                yield "_bucket", (*series, floatToGoString(bound)), count  # type: ignore[no-untyped-call]
            yield "_count", series, count
            yield "_sum", series, number
