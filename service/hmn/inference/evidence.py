"""The clauses and sentences of a text that support an article."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hmn.inference.expert import Expert, Reading
from hmn.results import Evidence
from hmn.text import clauses
from hmn.text.cleaning import CleanText

MOST_CLAUSES = 12
# A clause supports an article from this share of the weightiest clause's weight.
_LEAST_SHARE = 0.3
# A window is searched from this share of the best window's score.
_LEAST_WINDOW_SHARE = 0.3


@dataclass
class SupportingPassage:
    """A whole sentence. Offsets count code points of the text as sent.

    `score` is its support for the article, as a share of the strongest sentence's.
    """

    start: int
    end: int
    score: float


def find_passages(expert: Expert, reading: Reading, article: int) -> list[SupportingPassage]:
    """Every sentence with a clause that supports the article, in the text's order."""
    ends, weights, sentence_ends = _weigh_clauses(expert, reading, article)
    if not weights.any():
        return []
    totals = np.bincount(sentence_ends.searchsorted(ends), weights)
    shares = totals / totals.max()
    return [
        SupportingPassage(*_span(reading.text, sentence_ends, index), round(shares.item(index), 4))
        for index in totals.nonzero()[0].tolist()
    ]


def find_evidence(fact: str, expert: Expert, reading: Reading, article: int) -> list[Evidence]:
    """Whole clauses, weightiest first: the best of each supporting sentence, and a few more.

    A weight is the clause's share of the weight of all supporting clauses.
    """
    ends, weights, sentence_ends = _weigh_clauses(expert, reading, article)
    ranked = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]
    kept = np.arange(len(ranked)) < MOST_CLAUSES
    kept[np.unique(sentence_ends.searchsorted(ends[ranked]), return_index=True)[1]] = True
    evidence, total = [], float(weights.sum())
    for index in ranked[kept].tolist():
        start, end = _span(reading.text, ends, index)
        end -= fact[end - 1] in ",，:：;；。.!！?？" and end - start > 1
        evidence.append(
            Evidence(start, end, fact[start:end], round(weights.item(index) / total, 4))
        )
    return evidence


def _weigh_clauses(
    expert: Expert, reading: Reading, article: int
) -> tuple[NDArray[np.intp], NDArray[np.float64], NDArray[np.intp]]:
    """Each clause's last place and weight (0 unless it supports), and each sentence's last."""
    text = reading.text.text
    ends, sentence_ends = (np.array(own, dtype=np.intp) for own in clauses.ends(text))
    weights = np.zeros(len(ends))
    told = [float(window.articles[article]) for window in reading.windows]
    least = _LEAST_WINDOW_SHARE * max(told)
    for score, (start, end) in zip(told, reading.spans, strict=True):
        if score < least or start == end:
            continue
        owners = ends.searchsorted(np.arange(start, end))
        own = np.bincount(owners - owners[0], expert.weigh(text[start:end], article)).clip(min=0)
        if own.any():
            own = own / own.max()
            part = weights[owners[0] : owners[-1] + 1]
            np.maximum(part, own * (own >= _LEAST_SHARE) * score, out=part)
    return ends, weights, sentence_ends


def _span(text: CleanText, ends: NDArray[np.intp], index: int) -> tuple[int, int]:
    first, last = ends.item(index - 1) + 1 if index else 0, ends.item(index)
    first += text.text[first] == " " and first < last
    return text.origins.item(first), text.origins.item(last) + 1
