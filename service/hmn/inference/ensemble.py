"""Several experts' scores as one, with a weight for each expert on each article."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from hmn.bundle.manifest import Blend, ExpertEntry
from hmn.inference.windows import Floats, Scores
from hmn.taxonomy.scheme import Taxonomy

_CERTAINTY = 1e-6
# In `Blend.corrected`: the base expert suggested no article.
NO_ARTICLE = ""
# A law keeps the base expert's score unless one of its articles moved by more than this.
_UNCHANGED = 0.05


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
        # Capped at even odds, or a sure first offence would hide every second one.
        return np.where(self._competes, rival.clip(max=0), np.float32(0))


def shares(raw: Floats, knows: NDArray[np.bool_]) -> Floats:
    """Weights [experts, articles], scaled to sum to 1 over the experts that know each article."""
    weights: Floats = (raw + np.float32(1e-12)) * knows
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


class Corrections:
    """A base expert's scores, with the blend's only where a court's cases corrected it."""

    def __init__(self, layout: Layout, base: int, own: Taxonomy, blend: Blend) -> None:
        self._layout, self._base = layout, base
        position = layout.taxonomy.position
        laws = [law.id for law in layout.taxonomy.laws]
        self._law_places = [laws.index(law.id) for law in own.laws]
        self._corrected = [position[article] for article in blend.corrected]
        # One more column stands for NO_ARTICLE.
        self._replaces = np.zeros((len(blend.corrected), len(position) + 1), dtype=bool)
        for row, (article, replaced) in enumerate(blend.corrected.items()):
            self._replaces[row, [position.get(other, -1) for other in (article, *replaced)]] = True
        # For each corrected article: itself and those that replace it.
        self._successors = self._replaces[:, self._corrected].T

    def apply(self, blended: Scores, stacked: Floats, scores: Sequence[Scores]) -> Scores:
        """A corrected article scores no higher than the base scores it or one that it replaces.

        So a habit of calling thefts something else cannot reach a text that tells of no theft.
        """
        base, own = scores[self._base], stacked[self._base]
        articles = np.where(self._layout.knows[self._base], own, blended.articles)
        ceilings = (self._replaces * np.append(own, 1 - own.max())).max(1)
        local = blended.articles[self._corrected]
        articles[self._corrected] = np.maximum(
            np.minimum(local, ceilings), self._floors(own, local)
        )
        laws = np.zeros_like(blended.laws)
        laws[self._law_places] = base.laws
        moved = np.maximum.reduceat(np.abs(articles - own), self._layout.law_starts) > _UNCHANGED
        laws = np.where(moved, law_scores(articles, self._layout), laws)
        return Scores(laws, articles, blended.charges, base.is_case)

    def _floors(self, own: Floats, local: Floats) -> Floats:
        """The base's score for a replaced article, shared out: a theft still gets some article."""
        claims = self._successors * (local + np.float32(_CERTAINTY))
        parts = own[self._corrected, None] * claims / claims.sum(1, keepdims=True)
        is_replaced = self._successors.sum(1, keepdims=True) > 1
        floors: Floats = (parts * is_replaced).max(0, initial=0)
        return floors


class Ensemble:
    """The experts of an adapted bundle. docs/transfer.md describes how they are combined."""

    def __init__(
        self,
        taxonomy: Taxonomy,
        own_taxonomies: Sequence[Taxonomy],
        entries: Sequence[ExpertEntry],
        blend: Blend,
    ) -> None:
        self._layout = Layout(taxonomy, own_taxonomies)
        self._blend = blend
        stored = [[e.trust.get(a.id, 0.0) for a in taxonomy.articles] for e in entries]
        self.weights = shares(np.array(stored, dtype=np.float32), self._layout.knows)
        self._charge_sources = np.array(
            [
                [own.contested.get(pair, -1) for pair in taxonomy.contested]
                for own in own_taxonomies
            ],
            dtype=np.intp,
        )
        owners = [taxonomy.position[article] for article, _ in taxonomy.contested]
        self._charge_weights = shares(self.weights[:, owners], self._charge_sources >= 0)
        self._corrections = None
        if blend.base is not None:
            own = own_taxonomies[blend.base]
            self._corrections = Corrections(self._layout, blend.base, own, blend)

    def combine(self, scores: Sequence[Scores]) -> Scores:
        """One text's scores, from each expert's."""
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
        blended = Scores(
            law_scores(articles, self._layout),
            articles,
            (charges * self._charge_weights).sum(0),
            is_case,
        )
        if self._corrections is None:
            return blended
        return self._corrections.apply(blended, stacked, scores)
