"""Finds a court's cases that tell like facts and yet have different labels."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from scipy import sparse

from hmn.taxonomy.scheme import Taxonomy
from hmn.text.cleaning import clean
from hmn.text.vocabulary import distinct, gram_keys
from hmn_export.data.corpus import LabelledCase
from hmn_export.transfer.expert_weights import ExpertScores

# The cosine of two facts' grams from which they are much the same words.
_SAME_WORDS = 0.7
_ROWS_AT_ONCE = 256
# A borrowed expert that is this sure of one article in two facts takes them for like conduct.
_SURE = 0.8
# An expert may misread one case. So many with the same other label are the court's doing.
_FEWEST_ON_A_SIDE = 3


@dataclass
class Contradiction:
    """`lines` gives each label's rows. `read_as` is None where the very wording is alike."""

    read_as: str | None
    lines: dict[tuple[str, ...], list[int]]


def by_wording(cases: Sequence[LabelledCase], taxonomy: Taxonomy) -> list[Contradiction]:
    """Groups of cases in much the same words, among which two share no offence."""
    rows = _unit_rows(cases)
    offences = [_offences(case, taxonomy) for case in cases]
    found, taken = [], set[int]()
    for first in range(0, len(cases), _ROWS_AT_ONCE):
        near = (rows[first : first + _ROWS_AT_ONCE] @ rows.T).toarray() >= _SAME_WORDS
        for row, flags in enumerate(near, first):
            alike = [other for other in flags.nonzero()[0].tolist() if other not in taken]
            own = set(offences[row])
            if row in alike and any(
                own.isdisjoint(offences[o]) and (own or offences[o]) for o in alike
            ):
                taken.update(alike)
                found.append(Contradiction(None, _lines([cases[o] for o in alike], taxonomy)))
    return found


def by_conduct(
    cases: Sequence[LabelledCase], experts: Sequence[ExpertScores], taxonomy: Taxonomy
) -> list[Contradiction]:
    """Cases that the best-trained expert surely reads as one offence, filed in two ways."""
    expert = max(experts, key=lambda own: sum(own.entry.training_counts.values()))
    scores = np.array([own.articles for own in expert.scores])
    scores *= [article.role == "offence" for article in expert.taxonomy.articles]
    alone = (scores >= _SURE) & ((scores >= 1 - _SURE).sum(1, keepdims=True) == 1)
    found = []
    for place in alone.any(0).nonzero()[0].tolist():
        lines = _lines([cases[row] for row in alone[:, place].nonzero()[0]], taxonomy)
        # An offence that it never met is taken for the nearest one, through no fault of the court.
        sides = {
            label: own
            for label, own in lines.items()
            if len(own) >= _FEWEST_ON_A_SIDE and all(map(expert.entry.training_counts.get, label))
        }
        if any(set(one).isdisjoint(other) for one, other in combinations(sides, 2)):
            found.append(Contradiction(expert.taxonomy.articles[place].id, sides))
    return found


def _offences(case: LabelledCase, taxonomy: Taxonomy) -> tuple[str, ...]:
    articles, position = taxonomy.articles, taxonomy.position
    return tuple(sorted(a for a in case.articles if articles[position[a]].role == "offence"))


def _lines(cases: Sequence[LabelledCase], taxonomy: Taxonomy) -> dict[tuple[str, ...], list[int]]:
    lines: dict[tuple[str, ...], list[int]] = {}
    for case in cases:
        lines.setdefault(_offences(case, taxonomy), []).append(case.line)
    return lines


def _unit_rows(cases: Sequence[LabelledCase]) -> sparse.csr_array:
    """Each fact's grams, weighted by rarity so that a court's set phrases count for little."""
    keys = [distinct(gram_keys(clean(case.fact).text)) for case in cases]
    _, ids, counts = np.unique(np.concatenate(keys), return_inverse=True, return_counts=True)
    weights = np.log((len(cases) + 1) / counts).astype(np.float32)[ids]
    rows = sparse.csr_array((weights, ids, np.cumsum([0, *map(len, keys)])))
    return sparse.csr_array(rows * ((rows * rows).sum(1)[:, None] + 1e-9) ** -0.5)
