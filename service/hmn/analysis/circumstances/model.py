"""A logistic regression for each circumstance that courts cite often enough to learn."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import orjson
from numpy.typing import NDArray

MODEL_FILE = Path(__file__).with_suffix(".json")
# A feature that is always true.
BIAS = "bias"


@dataclass(frozen=True)
class CircumstanceModel:
    """`weights` has a row for each feature, and a column for each label of `thresholds`.

    `rule_scores` says how often courts cited each label where its rule held.
    """

    thresholds: dict[str, float]
    rule_scores: dict[str, float]
    rows: dict[str, int]
    weights: NDArray[np.float64]

    def score(self, features: Iterable[str]) -> dict[str, float]:
        """How likely a court is to cite each label for a defendant with these features."""
        rows = sorted(self.rows[feature] for feature in (BIAS, *features) if feature in self.rows)
        scores = 1 / (1 + np.exp(-self.weights[rows].sum(axis=0)))
        return dict(zip(self.thresholds, scores.tolist(), strict=True))

    def save(self, path: Path) -> None:
        """Writes a line for each feature, so that a change can be read."""
        lines = b",\n".join(
            orjson.dumps(feature) + b":" + orjson.dumps(self.weights[row].round(2).tolist())
            for feature, row in sorted(self.rows.items())
        )
        head = orjson.dumps({"thresholds": self.thresholds, "rule_scores": self.rule_scores})
        path.write_bytes(head[:-1] + b',\n"weights":{\n' + lines + b"\n}}\n")


@cache
def load_model() -> CircumstanceModel:
    """The shipped model."""
    stored = orjson.loads(MODEL_FILE.read_bytes())
    rows = {feature: row for row, feature in enumerate(stored["weights"])}
    weights = np.array(list(stored["weights"].values()))
    return CircumstanceModel(stored["thresholds"], stored["rule_scores"], rows, weights)
