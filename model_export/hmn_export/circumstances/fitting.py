"""Fits a logistic regression and a threshold for each circumstance."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from hmn.analysis.circumstances import PROVISIONS
from hmn.analysis.circumstances.decision import SUPPORT
from hmn.analysis.circumstances.model import BIAS, CircumstanceModel
from hmn_export.circumstances.examples import JudgmentExample

FEWEST_JUDGMENTS = 15
PENALTY = 8.0
THRESHOLDS = (0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6)
# A suggestion raises F1 if it is right more often than half of F1, which is about 0.8.
BREAK_EVEN = 0.4


def fit(judgments: Sequence[JudgmentExample]) -> CircumstanceModel:
    """A model of the features that enough judgments have."""
    counts = Counter(f for j in judgments for f in {f for d in j.defendants for f in d.features})
    names = sorted([BIAS, *(name for name, count in counts.items() if count >= FEWEST_JUDGMENTS)])
    rows = {name: row for row, name in enumerate(names)}
    defendants = [defendant for judgment in judgments for defendant in judgment.defendants]
    owners = np.repeat(np.arange(len(judgments)), [len(j.defendants) for j in judgments])
    # A case of twenty defendants is one court's habit, not twenty.
    shares = np.bincount(owners)[owners] ** -0.5
    table = np.zeros((len(defendants), len(names)))
    for place, defendant in enumerate(defendants):
        table[place, [rows[f] for f in (BIAS, *defendant.features) if f in rows]] = 1
    columns, thresholds = [], {}
    for label in SUPPORT:
        supported = np.array([label in defendant.supported for defendant in defendants])
        known = np.array([label in defendant.labels for defendant in defendants])
        truth = np.array([defendant.labels.get(label, False) for defendant in defendants])
        weights = _regress(table[known], truth[known], shares[known]).round(2)
        best = np.zeros(len(judgments))
        np.maximum.at(best, owners, expit(table @ weights) * supported)
        gain = np.array([j.cited[label] - BREAK_EVEN if label in j.cited else 0 for j in judgments])
        thresholds[label] = THRESHOLDS[int(np.argmax([gain[best >= t].sum() for t in THRESHOLDS]))]
        columns.append(weights)
    return CircumstanceModel(thresholds, _rule_scores(judgments), rows, np.stack(columns, axis=1))


def _rule_scores(judgments: Sequence[JudgmentExample]) -> dict[str, float]:
    scores = {}
    for label in PROVISIONS:
        cited = [
            judgment.cited[label]
            for judgment in judgments
            if label in judgment.cited and any(label in d.stated for d in judgment.defendants)
        ]
        # One more of each keeps a rare label's share from 0 and 1.
        scores[label] = round((sum(cited) + 1) / (len(cited) + 2), 2)
    return scores


def _regress(
    table: NDArray[np.float64], truth: NDArray[np.bool_], shares: NDArray[np.float64]
) -> NDArray[np.float64]:
    sparse = csr_array(table)

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logits = sparse @ weights
        value = (
            shares @ (np.logaddexp(0, logits) - truth * logits) + PENALTY * weights @ weights / 2
        )
        return value, sparse.T @ (shares * (expit(logits) - truth)) + PENALTY * weights

    fitted: NDArray[np.float64] = minimize(
        loss, np.zeros(table.shape[1]), jac=True, method="L-BFGS-B"
    ).x
    return fitted
