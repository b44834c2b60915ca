"""One decision rule for every model, tuned on valid and measured on test."""

from dataclasses import dataclass
from itertools import compress, product

import numpy as np
from benchmarks.paper.data import Data, Split

from hmn_export.evaluation.metrics import SetScores, score_sets

THRESHOLDS = (0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7)


@dataclass
class Output:
    """SetScores from 0 to 1 for a split's cases. A flat model has none for laws."""

    laws: np.ndarray | None
    articles: np.ndarray


def decide(
    laws: np.ndarray, articles: np.ndarray, law_threshold: float, article_threshold: float
) -> np.ndarray:
    """`laws` holds each article's law's score. Where nothing passes, the best article does."""
    chosen = (laws > law_threshold) & (articles > article_threshold)
    empty = np.flatnonzero(~chosen.any(1))
    chosen[empty, (laws * articles)[empty].argmax(1)] = True
    return chosen


def measure(data: Data, valid: Output, test: Output, *, true_laws: bool = False) -> SetScores:
    """With `true_laws` the model is told each case's laws, as in the authors' released code."""

    def scores(split: Split, output: Output, thresholds: tuple[float, float]) -> SetScores:
        laws = split.laws if true_laws else output.laws
        gates = np.ones_like(output.articles) if laws is None else laws[:, data.parents]
        chosen = decide(gates, output.articles, *thresholds).tolist()
        return score_sets(split.articles, [set(compress(data.article_ids, row)) for row in chosen])

    def merit(thresholds: tuple[float, float]) -> float:
        result = scores(data.valid, valid, thresholds)
        return result.macro_f1 + result.jaccard

    law_thresholds = (0.5,) if true_laws or valid.laws is None else THRESHOLDS
    return scores(data.test, test, max(product(law_thresholds, THRESHOLDS), key=merit))
