"""Cross-validates the ways to use the experts on a court's cases, and picks one."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

import numpy as np

from hmn_export.data.merging import merge_taxonomies
from hmn_export.evaluation.metrics import SetScores, score_sets
from hmn_export.training.thresholds import LabelThresholds
from hmn_export.transfer.corrections import base_expert, correct_base
from hmn_export.transfer.expert_weights import Combination, ExpertScores, Rule, combine

FOLDS = 5
# A gain below both of these is chance, and acting on it harms a strong expert.
_CHANCE_F1, _CHANCE_CASES = 0.01, 2
# Giving up a base expert changes every article, so the gain must be this many standard errors.
_CLEAR_GAIN = 3


@dataclass
class Comparison:
    """The better combination with its cross-validated figures, and each expert's figures alone."""

    combination: Combination
    combined: SetScores
    alone: list[SetScores]
    cases: int

    @property
    def winner(self) -> int | None:
        """The one expert to use, if combining gains nothing."""
        best = max(range(len(self.alone)), key=lambda index: self.alone[index].micro_f1)
        gain = self.combined.micro_f1 - self.alone[best].micro_f1
        return None if gain > min(_CHANCE_F1, _CHANCE_CASES / self.cases) else best

    @property
    def kept(self) -> SetScores:
        """The figures of what the bundle will hold."""
        return self.combined if self.winner is None else self.alone[self.winner]


def folds(count: int, seed: int) -> Iterator[tuple[list[int], list[int]]]:
    """Rows to learn from, and rows held out."""
    order = np.random.default_rng(seed).permutation(count)
    for held_out in np.array_split(order, FOLDS):
        yield np.setdiff1d(order, held_out).tolist(), held_out.tolist()


def compare(
    experts: Sequence[ExpertScores],
    thresholds: Sequence[LabelThresholds],
    labels: Sequence[Set[str]],
    rule: Rule,
    seed: int,
) -> Comparison:
    """`thresholds` are each expert's own, with which it would serve alone."""
    taxonomy = merge_taxonomies([(expert.entry.name, expert.taxonomy) for expert in experts])
    base = base_expert(experts)

    def fit(rows: Sequence[int]) -> list[Combination]:
        """The full combination, then the corrected base if there is a base."""
        some, truth = [expert.only(rows) for expert in experts], [labels[row] for row in rows]
        full = combine(some, truth, taxonomy, rule)
        if base is None:
            return [full]
        return [full, correct_base(full, some, truth, base, thresholds[base])]

    combinations = fit(range(len(labels)))
    decided = [[set[str]()] * len(labels) for _ in combinations]
    for rest, held_out in folds(len(labels), seed):
        unseen = [expert.only(held_out) for expert in experts]
        for answers, fitted in zip(decided, fit(rest), strict=True):
            for row, answer in zip(held_out, fitted.decide(unseen), strict=True):
                answers[row] = answer
    chosen = 0 if _is_clearly_better(decided[0], decided[-1], labels) else -1
    alone = [
        score_sets(labels, own.decide(expert.scores, expert.taxonomy))
        for expert, own in zip(experts, thresholds, strict=True)
    ]
    return Comparison(combinations[chosen], score_sets(labels, decided[chosen]), alone, len(labels))


def _is_clearly_better(
    one: Sequence[Set[str]], other: Sequence[Set[str]], labels: Sequence[Set[str]]
) -> bool:
    triples = zip(one, other, labels, strict=True)
    errors_saved = np.array([len(b ^ true) - len(a ^ true) for a, b, true in triples])
    return bool(errors_saved.sum() > _CLEAR_GAIN * np.sqrt((errors_saved**2).sum()))
