"""Lets an article that has no decided case be found by the words of its definition.

Training meets such an article only as a wrong answer, and so teaches the network and the sparse
term to rule it out. This match is never trained against it. Its constants were tuned on `valid`
with 20 articles hidden, since no held-out case could fit them otherwise.
"""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from hmn_export.data.examples import Example, Examples, targets
from hmn_export.training.sparse_training import incidence

_FEWEST_CASES = 3
_ARTICLES_PER_FEATURE = 3
_BACKGROUND_CASES = 5000
_SHARPNESS = 1.2
_LAW_POWER = 0.5
# The logit of "none of them", which rises as the trained model grows sure of an article.
_NONE_FITS, _SURENESS_POWER = 3.0, 0.67
# The most that a match adds to a score; less where model-written cases teach the article too.
_MOST_ADDED = 0.25
# Taken off every match, or faint ones would fill the last places among the candidates.
_FAINT = 0.001
_RULED_OUT = -60.0


class DefinitionMatch(nn.Module):
    columns: Tensor
    weights: Tensor
    article_scale: Tensor
    article_offset: Tensor
    article_ceiling: Tensor

    def __init__(self, features: int, articles: int) -> None:
        super().__init__()
        shape = (features, min(_ARTICLES_PER_FEATURE, articles))
        self.register_buffer("columns", torch.zeros(shape, dtype=torch.int16))
        self.register_buffer("weights", torch.zeros(shape, dtype=torch.int8))
        self.register_buffer("article_scale", torch.zeros(articles))
        self.register_buffer("article_offset", torch.full((articles,), _RULED_OUT))
        self.register_buffer("article_ceiling", torch.zeros(articles))

    def lift(self, overlap: Tensor, articles: Tensor, their_laws: Tensor) -> Tensor:
        """The article scores [B, A], raised where a definition fits, but never past their law's."""
        fit = (overlap * self.article_scale + self.article_offset).clamp(max=-_RULED_OUT)
        # One logarithm for both: that of a lone column would be rounded by its place in the batch.
        logs = torch.cat([their_laws + 1e-3, 1.001 - articles.amax(1, keepdim=True)], 1).log()
        powers = torch.tensor([_LAW_POWER] * len(self.article_scale) + [-_SURENESS_POWER])
        # The last column stands for "none of them".
        logits = functional.pad(fit, (0, 1), value=_NONE_FITS) + powers * logs
        added = logits.softmax(1)[:, :-1] * self.article_ceiling
        return torch.minimum(articles + (added - _FAINT).relu(), their_laws)

    def overlap(self, features: Tensor, zeros: Tensor) -> Tensor:
        """How much of each definition [B, A] is among the padded features [B, *]."""
        columns, weights = self.columns[features].long(), self.weights[features].float()
        length = (features.clamp(max=1).float().sum(1, keepdim=True) + 1).sqrt()
        return zeros.scatter_add(1, columns.flatten(1), weights.flatten(1)) / length

    def table(self) -> tuple[Tensor, Tensor]:
        """For each feature, the articles that it adds to and how much. A last column counts."""
        last = torch.full_like(self.columns[:, :1], len(self.article_scale))
        weights = self.weights.float()
        return torch.cat([self.columns, last], 1), torch.cat([weights, weights[:, :1] * 0 + 1], 1)

    def overlap_of(self, sums: Tensor) -> Tensor:
        """Like `overlap`, from a text's sum of the rows of `table`."""
        totals, count = torch.split(sums, [len(self.article_scale), 1], dim=1)
        return torch.div(totals, (count + 1) ** 0.5)

    def learn(
        self,
        examples: Examples,
        case_counts: Sequence[int],
        decided: int,
        definitions: Sequence[Example],
        written: Sequence[Example],
        first_feature: int,
    ) -> None:
        """The first `decided` examples are real cases, and `case_counts` counts their articles.

        Features below `first_feature` are left out, as the graph will leave them out.
        """
        taxonomy, features = examples.taxonomy, len(self.columns)
        counts = np.array(case_counts)
        thin = (counts < _FEWEST_CASES) & [a.role == "offence" for a in taxonomy.articles]
        if not (thin.any() and definitions):
            return
        frequency = sum(incidence(batch, features).sum(0) for batch in examples.in_order(4096))
        rarity = np.log((len(examples) + 1) / (frequency + 1))
        rarity[:first_feature] = 0

        def labels(texts: Sequence[Example]) -> NDArray[np.float32]:
            return targets(texts, taxonomy)[:, : len(counts)] * thin

        profiles = sum(
            _unit(sparse.csr_array(labels(texts).T) @ _unit(incidence(texts, features) * rarity))
            for texts in (definitions, written)
            if texts
        )
        self._keep_best(_unit(profiles) * rarity)

        # An overlap counts by how far it stands out from those of cases about something else.
        sample = [examples[i] for i in range(0, decided, 1 + decided // _BACKGROUND_CASES)]
        zeros = torch.zeros(1, len(counts))
        rows = (torch.from_numpy(e.features[e.features >= first_feature]) for e in sample)
        usual = torch.cat([self.overlap(row[None], zeros) for row in rows])
        spread, chosen = usual.std(0, correction=0), torch.from_numpy(thin)
        self.article_scale = chosen * _SHARPNESS / (spread + spread[chosen].median().clamp(min=1))
        offset = -usual.mean(0) * self.article_scale - 2 * torch.from_numpy(counts).float().log1p()
        self.article_offset = torch.where(chosen, offset, _RULED_OUT)
        ceiling = thin * _MOST_ADDED / np.sqrt(1 + labels(written).sum(0))
        self.article_ceiling = torch.from_numpy(ceiling).float()

    def _keep_best(self, profiles: sparse.csr_array) -> None:
        """Stores each feature's few weightiest articles, in 8 bits."""
        cells = profiles.tocoo()
        order = np.lexsort((-cells.data, cells.col))
        features, articles, weights = cells.col[order], cells.row[order], cells.data[order]
        ranks = np.arange(len(order)) - features.searchsorted(features)
        kept = ranks < self.columns.shape[1]
        places = features[kept], ranks[kept]
        self.columns.numpy()[places] = articles[kept]
        self.weights.numpy()[places] = (127 * weights[kept] / weights.max(initial=1e-9)).round()


def _unit(rows: sparse.sparray) -> sparse.csr_array:
    return sparse.csr_array(rows * ((rows * rows).sum(1)[:, None] + 1e-9) ** -0.5)
