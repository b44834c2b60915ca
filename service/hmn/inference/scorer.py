"""A bundle's experts as one model: from texts to scores, a decision and evidence."""

from collections.abc import Sequence
from dataclasses import dataclass

from hmn.bundle.folder import TAXONOMY, Bundle
from hmn.inference.ensemble import Ensemble
from hmn.inference.evidence import SupportingPassage, find_evidence, find_passages
from hmn.inference.expert import Expert, Reading
from hmn.inference.hierarchy import Decision, Hierarchy
from hmn.inference.runtime import Device
from hmn.inference.windows import Scores
from hmn.results import Evidence, Usage

# Texts read at a time, which bounds the memory of a long list.
_CPU_GROUP = 256
_CUDA_GROUP = 1024


@dataclass
class ScoredText:
    """What the model made of one text. Articles are places in the bundle's taxonomy."""

    text: str
    scores: Scores
    decision: Decision
    readings: Sequence[Reading]


class Scorer:
    def __init__(self, bundle: Bundle, threads: int | None, device: Device) -> None:
        self.taxonomy = bundle.taxonomy
        self.manifest = manifest = bundle.manifest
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
        self.provider = self._experts[0].provider
        self.group_size = _CUDA_GROUP if self._experts[0].token_budget else _CPU_GROUP

    def score(self, texts: Sequence[str], usage: Usage) -> list[ScoredText]:
        """One result for each text. Give it `group_size` texts at a time."""
        readings = [expert.read(texts, usage) for expert in self._experts]
        return [self._decide(text, own) for text, *own in zip(texts, *readings, strict=True)]

    def evidence(self, scored: ScoredText, article: int) -> list[Evidence]:
        """The clauses that speak for an article, weightiest first."""
        return find_evidence(scored.text, *self._surest(scored, article))

    def passages(self, scored: ScoredText, article: int) -> list[SupportingPassage]:
        """Every sentence that supports an article, in the text's order."""
        return find_passages(*self._surest(scored, article))

    def _surest(self, scored: ScoredText, article: int) -> tuple[Expert, Reading, int]:
        """The expert that is surest of an article, its reading, and the article's place in it."""
        article_id = self.taxonomy.articles[article].id
        support = {
            (row, place): (self._ensemble.weights[row, article] if self._ensemble else 1)
            * scored.readings[row].scores.articles[place]
            for row, expert in enumerate(self._experts)
            if (place := expert.taxonomy.position.get(article_id)) is not None
        }
        row, place = max(support, key=support.__getitem__)
        return self._experts[row], scored.readings[row], place

    def _decide(self, text: str, readings: Sequence[Reading]) -> ScoredText:
        scores = readings[0].scores
        if self._ensemble:
            scores = self._ensemble.combine([reading.scores for reading in readings])
        may_be_a_case = any(reading.may_be_a_case for reading in readings)
        decision = self._hierarchy.decide(scores) if may_be_a_case else Decision([], [])
        return ScoredText(text, scores, decision, readings)
