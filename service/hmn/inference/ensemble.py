"""Several experts' scores as one, each weighed by how far it is trusted on each article."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hmn.bundle.manifest import Blend, ExpertEntry
from hmn.inference.windows import Floats, Scores
from hmn.taxonomy.scheme import Taxonomy

_CERTAINTY = 1e-6


def log_odds(probabilities: Floats) -> Floats:
    clipped = probabilities.clip(_CERTAINTY, 1 - _CERTAINTY)
    odds: Floats = clipped / (1 - clipped)
    return np.log(odds)


def sigmoid(values: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-values.clip(-60, 60)))
    return chances


class Layout:
    """Where each expert's labels stand in the merged taxonomy, and what competes with what."""

    def __init__(self, taxonomy: Taxonomy, own_taxonomies: Sequence[Taxonomy]) -> None:
        self.taxonomy = taxonomy
        self.places = [
            np.array([taxonomy.position[article.id] for article in own.articles])
            for own in own_taxonomies
        ]
        self.knows = np.zeros((len(own_taxonomies), len(taxonomy.articles)), dtype=bool)
        for row, places in enumerate(self.places):
            self.knows[row, places] = True
        self.always = np.array([law.always for law in taxonomy.laws])
        self.law_starts = np.searchsorted(taxonomy.parents, range(len(taxonomy.laws)))
        offence = np.array([article.role == "offence" for article in taxonomy.articles])
        self._competes = offence & ~self.always[list(taxonomy.parents)]

    def stack(self, scores: Sequence[Scores]) -> Floats:
        """The article scores as [experts, articles]; 0 where an expert lacks the article."""
        stacked = np.zeros(self.knows.shape, dtype=np.float32)
        for row, (places, own) in enumerate(zip(self.places, scores, strict=True)):
            stacked[row, places] = own.articles
        return stacked

    def rivals(self, values: Floats) -> Floats:
        """For each offence, the highest of the other offences' log-odds; 0 for other articles."""
        if np.count_nonzero(self._competes) < 2:
            return np.zeros_like(values)
        best = np.partition(values[..., self._competes], -2, axis=-1)
        rival: Floats = np.where(values >= best[..., -1:], best[..., -2:-1], best[..., -1:])
        # A sure rival counts no more than a likely one, or a second offence could never show.
        return np.where(self._competes, rival.clip(max=0), np.float32(0))


def shares(trust: Floats, knows: NDArray[np.bool_]) -> Floats:
    """Trust [experts, articles], scaled to sum to 1 over the experts that know each article."""
    weights: Floats = (trust + np.float32(1e-12)) * knows
    weights /= weights.sum(0).clip(min=1e-30)
    return weights


def blend_articles(stacked: Floats, weights: Floats, blend: Blend, layout: Layout) -> Floats:
    """From [..., experts, articles] to [..., articles]."""
    if blend.space == "probability":
        mean: Floats = (stacked * weights).sum(-2)
        return mean
    mean = (log_odds(stacked) * weights).sum(-2)
    offsets = np.full(mean.shape[-1], blend.offset, dtype=np.float32)
    offsets[[layout.taxonomy.position[a] for a in blend.habits]] += list(blend.habits.values())
    return sigmoid(blend.scale * mean - blend.rival * layout.rivals(mean) + offsets)


def law_scores(articles: Floats, layout: Layout) -> Floats:
    """The chance that at least one of a law's articles applies."""
    none: Floats = np.multiply.reduceat(1 - articles, layout.law_starts, axis=-1)
    best = np.maximum.reduceat(articles, layout.law_starts, axis=-1)
    return np.where(layout.always, np.float32(1), np.maximum(1 - none, best))


class Ensemble:
    def __init__(
        self,
        taxonomy: Taxonomy,
        own_taxonomies: Sequence[Taxonomy],
        entries: Sequence[ExpertEntry],
        blend: Blend,
    ) -> None:
        self._layout = Layout(taxonomy, own_taxonomies)
        self._blend = blend
        trust = [[e.trust.get(a.id, 0.0) for a in taxonomy.articles] for e in entries]
        self.weights = shares(np.array(trust, dtype=np.float32), self._layout.knows)
        self._charge_sources = np.array(
            [
                [own.contested.get(pair, -1) for pair in taxonomy.contested]
                for own in own_taxonomies
            ],
            dtype=np.intp,
        )
        owners = [taxonomy.position[article] for article, _ in taxonomy.contested]
        self._charge_weights = shares(self.weights[:, owners], self._charge_sources >= 0)

    def combine(self, scores: Sequence[Scores]) -> Scores:
        stacked = self._layout.stack(scores)
        articles = blend_articles(stacked, self.weights, self._blend, self._layout)
        charges = np.stack(
            [
                np.append(own.charges, np.float32(0))[sources]
                for own, sources in zip(scores, self._charge_sources, strict=True)
            ]
        )
        is_case = sum(own.is_case for own in scores) / len(scores)
        # Recalibration lifts the best of weak scores, also for a text that is no case at all.
        ceiling = max(float(stacked.max()), *(own.is_case for own in scores))
        articles = np.minimum(articles, np.float32(ceiling))
        return Scores(
            law_scores(articles, self._layout),
            articles,
            (charges * self._charge_weights).sum(0),
            is_case,
        )
