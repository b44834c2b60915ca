"""The way of a fact: text, tokens, ONNX, scores, hierarchy, result."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from time import perf_counter

from hmn.bundle.folder import TAXONOMY, Bundle
from hmn.errors import BundleError, HmnError, InputError
from hmn.inference.answer import AnswerWriter
from hmn.inference.ensemble import Ensemble
from hmn.inference.evidence import find_evidence
from hmn.inference.expert import Expert, Reading
from hmn.inference.hierarchy import Decision, Hierarchy
from hmn.inference.runtime import Device
from hmn.results import Evidence, ModelInfo, Prediction, Query, Usage

# Facts read at a time, which bounds the memory of a long list.
_CPU_GROUP = 64
_CUDA_GROUP = 1024


class Predictor:
    """Suggests laws and articles from one bundle. It may be shared between threads."""

    def __init__(
        self,
        bundle: Bundle,
        threads: int | None = None,
        *,
        device: Device = "cpu",
        name: str = "default",
        wording: Mapping[str, str] | None = None,
    ) -> None:
        self.path = bundle.path
        self.manifest = manifest = bundle.manifest
        self.taxonomy = bundle.taxonomy.with_wording(wording) if wording else bundle.taxonomy
        self.info = ModelInfo(name, bundle.version, self.taxonomy.version)
        try:
            self._experts = [
                Expert.open(entry, bundle.files, threads, device) for entry in manifest.experts
            ]
            self._ensemble = None
            if [entry.taxonomy for entry in manifest.experts] != [TAXONOMY]:
                own = [expert.taxonomy for expert in self._experts]
                self._ensemble = Ensemble(self.taxonomy, own, manifest.experts, manifest.blend)
            self._hierarchy = Hierarchy(
                self.taxonomy, manifest.law_thresholds, manifest.article_thresholds
            )
            self._writer = AnswerWriter(self.taxonomy, manifest, self.info)
            self.answer([Query("预热")])
        except HmnError:
            raise
        except Exception as error:  # ONNX Runtime's exceptions share no base class.
            cause = " ".join(f"{type(error).__name__} {error}".split())
            raise BundleError(f"cannot load the bundle {self.path}: {cause}") from None
        self.provider = self._experts[0].provider

    @classmethod
    def load(
        cls,
        path: Path | str | None = None,
        threads: int | None = None,
        *,
        device: Device = "cpu",
        statute: Path | str | None = None,
        name: str = "default",
    ) -> "Predictor":
        """Opens a bundle, by default the shipped one. `statute` adds wording to the answers."""
        wording = None
        if statute is not None:
            from hmn.taxonomy.wording import read_statute  # Slow to import, and seldom needed.

            wording = read_statute(statute)
        return cls(Bundle.read(path), threads, device=device, name=name, wording=wording)

    def predict(
        self,
        facts: Iterable[str],
        *,
        top_k: int = 5,
        explain: bool = False,
        offence_date: date | str | None = None,
    ) -> list[Prediction]:
        """One result for each fact, in order."""
        if isinstance(facts, str):
            raise InputError("predict takes a list of facts: write predict([fact])")
        if isinstance(offence_date, str):
            try:
                offence_date = date.fromisoformat(offence_date)
            except ValueError:
                raise InputError("offence_date must be a date such as 2023-05-06") from None
        return self.answer([Query(fact, None, top_k, explain, offence_date) for fact in facts])

    def answer(self, queries: Sequence[Query], usage: Usage | None = None) -> list[Prediction]:
        """Like `predict`, with an id and options for each fact."""
        usage = usage or Usage()
        size = _CUDA_GROUP if self._experts[0].token_budget else _CPU_GROUP
        predictions = []
        for first in range(0, len(queries), size):
            group = queries[first : first + size]
            facts = [query.fact for query in group]
            readings = [expert.read(facts, usage) for expert in self._experts]
            started = perf_counter()
            for query, *own in zip(group, *readings, strict=True):
                predictions.append(self._decide(query, own))
            usage.decide_seconds += perf_counter() - started
        return predictions

    def _decide(self, query: Query, readings: Sequence[Reading]) -> Prediction:
        scores = readings[0].scores
        if self._ensemble:
            scores = self._ensemble.combine([reading.scores for reading in readings])
        understood = any(reading.has_known_word for reading in readings)
        decision = self._hierarchy.decide(scores) if understood else Decision([], [])
        return self._writer.write(query, scores, decision, partial(self._explain, query, readings))

    def _explain(self, query: Query, readings: Sequence[Reading], index: int) -> list[Evidence]:
        """The evidence of the expert that speaks most for the article."""
        article = self.taxonomy.articles[index].id
        voices = {
            (row, place): (self._ensemble.weights[row, index] if self._ensemble else 1)
            * readings[row].scores.articles[place]
            for row, expert in enumerate(self._experts)
            if (place := expert.taxonomy.position.get(article)) is not None
        }
        row, place = max(voices, key=voices.__getitem__)
        return find_evidence(query.fact, self._experts[row], readings[row], place)
