"""Each expert's weight on each article, from a court's cases (Šavelka and Ashley, ICAIL 2015)."""

from collections.abc import Sequence, Set
from dataclasses import dataclass
from typing import Literal

import numpy as np
import torch
from torch.nn import functional

from hmn.bundle.manifest import Blend, ExpertEntry
from hmn.inference.ensemble import Ensemble, Layout, log_odds, shares
from hmn.inference.windows import Floats, Scores
from hmn.taxonomy.scheme import Taxonomy
from hmn_export.training.calibration import minimise
from hmn_export.training.thresholds import LabelThresholds, Truth, learn_thresholds, truth_matrix

Rule = Literal["likelihood", "f1", "accuracy"]

_F1_PRIOR_CASES = 5
# A weight falls by a factor of e for each 1 / _LOSS_RATE of log loss on the court's cases.
_LOSS_RATE = 0.1
_UNSEEN_COUNT = 0.1
_BLEND_PULL = 2.0
_HABIT_FREEDOM = 3.5
# Past this many cases of an article, more of them earn little more weight.
_AMPLE_COUNT = 50


@dataclass
class ExpertScores:
    """An expert with its scores for a list of cases."""

    entry: ExpertEntry
    taxonomy: Taxonomy
    scores: list[Scores]

    def only(self, rows: Sequence[int]) -> "ExpertScores":
        return ExpertScores(self.entry, self.taxonomy, [self.scores[row] for row in rows])


@dataclass
class Combination:
    """Experts as an adapted bundle weighs them, with thresholds for their combined scores."""

    taxonomy: Taxonomy
    entries: list[ExpertEntry]
    blend: Blend
    thresholds: LabelThresholds

    def scores(self, experts: Sequence[ExpertScores]) -> list[Scores]:
        ensemble = Ensemble(self.taxonomy, [e.taxonomy for e in experts], self.entries, self.blend)
        return [ensemble.combine(case) for case in zip(*(e.scores for e in experts), strict=True)]

    def decide(self, experts: Sequence[ExpertScores]) -> list[set[str]]:
        return self.thresholds.decide(self.scores(experts), self.taxonomy)


def combine(
    experts: Sequence[ExpertScores], labels: Sequence[Set[str]], taxonomy: Taxonomy, rule: Rule
) -> Combination:
    """Weighs every expert on every article, by how it does on the labelled cases."""
    layout = Layout(taxonomy, [expert.taxonomy for expert in experts])
    cases = zip(*(expert.scores for expert in experts), strict=True)
    stacked = np.stack([layout.stack(case) for case in cases])
    truth = truth_matrix(labels, taxonomy)
    blend = Blend()
    if rule == "accuracy":
        weights = accuracy_matrix(stacked, truth)
    elif rule == "f1":
        weights = _shrunk_f1(stacked, truth)
    else:
        counts = [[e.entry.training_counts.get(a, 0) for a in taxonomy.position] for e in experts]
        weights = shares(_likelihood(stacked, truth, np.array(counts), layout), layout.knows)
        blend = _recalibration((log_odds(stacked) * weights).sum(1), truth, layout)
    entries = [
        expert.entry.model_copy(
            update={"trust": {a: row[taxonomy.position[a]] for a in expert.taxonomy.position}}
        )
        for expert, row in zip(experts, weights.astype(float).round(4).tolist(), strict=True)
    ]
    combination = Combination(taxonomy, entries, blend, LabelThresholds({}, {}))
    combination.thresholds = learn_thresholds(combination.scores(experts), labels, taxonomy)
    return combination


def accuracy_matrix(stacked: Floats, truth: Truth) -> Floats:
    """A[i, j] of Šavelka and Ashley: how often expert i is right about article j."""
    accuracy: Floats = ((stacked >= 0.5) == truth[:, None]).mean(0, dtype=np.float32)
    return accuracy


def _shrunk_f1(stacked: Floats, truth: Truth) -> Floats:
    chosen = stacked >= 0.5
    right, either = 2 * (chosen & truth[:, None]).sum(0), chosen.sum(0) + truth.sum(0)
    overall = right.sum(1, keepdims=True) / either.sum(1, keepdims=True)
    shrunk: Floats = (right + _F1_PRIOR_CASES * overall) / (either + _F1_PRIOR_CASES)
    return shrunk


def _likelihood(stacked: Floats, truth: Truth, counts: Floats, layout: Layout) -> Floats:
    """Training cases are the prior; the court's cases overturn it where an expert keeps erring."""
    loss = np.logaddexp(0, np.where(truth[:, None], -1, 1) * log_odds(stacked)).sum(0)
    merit = np.log((counts + _UNSEEN_COUNT) / (counts + _AMPLE_COUNT)) - _LOSS_RATE * loss
    merit = np.where(layout.knows, merit, -np.inf)
    weights: Floats = np.exp(merit - merit.max(0)).astype(np.float32)
    return weights


def _recalibration(mean: Floats, truth: Truth, layout: Layout) -> Blend:
    """Fits the mean to the court: three shared numbers, and a shift for each article."""
    inputs = torch.from_numpy(np.stack([mean, -layout.rivals(mean), np.ones_like(mean)], axis=-1))
    weights = torch.tensor([1.0, 0.0, 0.0], requires_grad=True)
    shifts = torch.zeros(mean.shape[1], requires_grad=True)
    wanted = torch.from_numpy(truth).float()

    def loss() -> torch.Tensor:
        logits = inputs @ weights + shifts * _HABIT_FREEDOM
        return functional.binary_cross_entropy_with_logits(logits, wanted, reduction="sum")

    minimise(loss, [weights, shifts], _BLEND_PULL)
    scale, rival, offset = (round(weight, 4) for weight in weights.tolist())
    by_article = zip(layout.taxonomy.position, (shifts * _HABIT_FREEDOM).tolist(), strict=True)
    habits = {article: round(shift, 2) for article, shift in by_article if abs(shift) >= 0.1}
    return Blend(space="log-odds", scale=scale, rival=rival, offset=offset, habits=habits)
