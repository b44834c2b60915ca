"""A finished expert in torch, with all that a bundle will say about it."""

from dataclasses import asdict, dataclass, field
from typing import Any

from pydantic import BaseModel

from hmn.bundle.manifest import ExpertEntry
from hmn.inference.expert import Expert
from hmn.taxonomy.scheme import Taxonomy
from hmn.text.vocabulary import Vocabulary
from hmn_export.evaluation.metrics import Scores
from hmn_export.model.graph import Model
from hmn_export.settings import Settings

_TOKEN_BUDGET = 16_384


def rounded(figures: Scores) -> dict[str, float]:
    return {name: round(value, 4) for name, value in asdict(figures).items()}


class Report(BaseModel):
    """What training found out. `definitions` is what `hmn inspect --article` shows."""

    name: str = "default"
    training_counts: dict[str, int] = {}
    law_thresholds: dict[str, float] = {}
    article_thresholds: dict[str, float] = {}
    metrics: dict[str, Any] = {}
    provenance: dict[str, Any] = {}
    definitions: dict[str, Any] = {}


@dataclass
class Trained:
    settings: Settings
    taxonomy: Taxonomy
    vocabulary: Vocabulary
    model: Model
    report: Report = field(default_factory=Report)

    @property
    def entry(self) -> ExpertEntry:
        return ExpertEntry(
            name=self.report.name,
            segmenter=self.settings.segmenter,
            window=self.settings.window,
            length_penalty=self.settings.length_penalty,
            training_counts=self.report.training_counts,
        )

    def expert(self) -> Expert:
        """Scores facts with the serving code, but in torch."""
        return Expert(self.entry, self.taxonomy, self.vocabulary, self.model, "", _TOKEN_BUDGET)
