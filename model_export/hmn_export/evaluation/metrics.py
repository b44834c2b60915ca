"""Accuracy measures over each case's true and predicted labels. Every figure is a share of 1."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence, Set
from dataclasses import dataclass
from statistics import fmean
from typing import TypeVar

from hmn_export.criminal_law.cail import SCORED_ARTICLES

Label = TypeVar("Label", bound=Hashable)


@dataclass(frozen=True)
class LabelCounts:
    """How often a label was true, was predicted, and both."""

    true: int
    predicted: int
    right: int

    @property
    def precision(self) -> float:
        return self.right / self.predicted if self.right else 0.0

    @property
    def recall(self) -> float:
        return self.right / self.true if self.right else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.true + self.predicted) if self.right else 0.0


@dataclass(frozen=True)
class SetScores:
    macro_precision: float
    macro_recall: float
    macro_f1: float
    micro_f1: float
    jaccard: float


@dataclass(frozen=True)
class Bin:
    """The scores from `low` up to `high`: how many, their mean, and the share that were right."""

    low: float
    high: float
    count: int
    mean_score: float
    share_right: float


def count_labels(
    true: Sequence[Set[Label]], predicted: Sequence[Set[Label]]
) -> dict[Label, LabelCounts]:
    trues = Counter(label for labels in true for label in labels)
    predictions = Counter(label for labels in predicted for label in labels)
    rights = Counter(label for t, p in zip(true, predicted, strict=True) for label in t & p)
    return {
        key: LabelCounts(trues[key], predictions[key], rights[key]) for key in trues | predictions
    }


def score_sets(true: Sequence[Set[Label]], predicted: Sequence[Set[Label]]) -> SetScores:
    """Macro figures average over the labels that are true at least once, Jaccard over cases."""
    counts = count_labels(true, predicted).values()
    occurring = [label for label in counts if label.true]
    pairs = zip(true, predicted, strict=True)
    return SetScores(
        macro_precision=_mean(label.precision for label in occurring),
        macro_recall=_mean(label.recall for label in occurring),
        macro_f1=_mean(label.f1 for label in occurring),
        micro_f1=_pooled(counts).f1,
        jaccard=_mean(len(t & p) / len(t | p) if t or p else 1.0 for t, p in pairs),
    )


def recall_at(k: int, true: Sequence[Set[Label]], ranked: Sequence[Sequence[Label]]) -> float:
    """The share of all true labels that are among their case's first `k`."""
    return _pooled(count_labels(true, [set(labels[:k]) for labels in ranked]).values()).recall


def cail_score(true: Sequence[Set[str]], predicted: Sequence[Set[str]]) -> float:
    """CAIL2018's mean of micro- and macro-F1 over its 183 articles, with 133-1 folded into 133.

    As in the contest, an article that is never true and never predicted has an F1 of 1.
    """
    counts = count_labels(_folded(true), _folded(predicted))
    macro = fmean(counts[a].f1 if a in counts else 1.0 for a in SCORED_ARTICLES)
    micro = _pooled(counts.values()).f1 if counts else 1.0
    return (macro + micro) / 2


def reliability(outcomes: Iterable[tuple[float, bool]], bins: int = 10) -> list[Bin]:
    """Groups (score, was it right) into bins of equal width, leaving out the empty ones."""
    groups: list[list[tuple[float, bool]]] = [[] for _ in range(bins)]
    for score, right in outcomes:
        groups[min(int(score * bins), bins - 1)].append((score, right))
    return [
        Bin(
            low=index / bins,
            high=(index + 1) / bins,
            count=len(group),
            mean_score=fmean(score for score, _ in group),
            share_right=fmean(right for _, right in group),
        )
        for index, group in enumerate(groups)
        if group
    ]


def calibration_error(bins: Sequence[Bin]) -> float:
    """The gap between score and accuracy, averaged over all scores."""
    gaps = sum(group.count * abs(group.mean_score - group.share_right) for group in bins)
    return gaps / max(sum(group.count for group in bins), 1)


def _folded(cases: Iterable[Set[str]]) -> list[frozenset[str]]:
    return [SCORED_ARTICLES & {label.partition("-")[0] for label in labels} for labels in cases]


def _pooled(counts: Iterable[LabelCounts]) -> LabelCounts:
    labels = list(counts)
    return LabelCounts(
        true=sum(label.true for label in labels),
        predicted=sum(label.predicted for label in labels),
        right=sum(label.right for label in labels),
    )


def _mean(values: Iterable[float]) -> float:
    return fmean(list(values) or [0.0])
