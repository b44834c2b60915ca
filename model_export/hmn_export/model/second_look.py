"""Scores the few best articles again, by whether they rest on passages of their own.

The combiner takes every strong article for a rival of the others. That suits two readings of one
act, and drowns a second offence that another passage tells.
"""

import torch
from torch import Tensor, nn

from hmn.taxonomy.scheme import Taxonomy

_SHORTLIST = 8
_HIDDEN = 12
_ARTICLE_FEATURES = 12
_CERTAINTY = 1e-6
# Brings logits near the range of the other features.
_LOGIT_SCALE = 0.25


class SecondLook(nn.Module):
    """One small network for all articles, which adds to their log-odds. It starts as no change."""

    _no_offence: Tensor
    _laws: Tensor
    _rivals: Tensor

    def __init__(self, taxonomy: Taxonomy, text_features: int) -> None:
        super().__init__()
        features = _ARTICLE_FEATURES + text_features
        self.hidden = nn.Linear(features, _HIDDEN)
        self.output = nn.Linear(features + _HIDDEN, 1)
        nn.init.zeros_(self.output.weight)
        nn.init.zeros_(self.output.bias)
        self._size = min(_SHORTLIST, len(taxonomy.articles))
        # The first article's rival is the second, and every other's is the first.
        rivals = torch.tensor([min(1, self._size - 1)] + [0] * (self._size - 1))
        laws = torch.tensor(taxonomy.parents)[:, None] == torch.arange(len(taxonomy.laws))
        no_offence = torch.tensor([article.role != "offence" for article in taxonomy.articles])
        self.register_buffer("_rivals", rivals, persistent=False)
        self.register_buffer("_laws", laws.float(), persistent=False)
        self.register_buffer("_no_offence", no_offence.float(), persistent=False)

    def shortlist(self, articles: Tensor, logits: Tensor) -> Tensor:
        """The places [B, K] of the best articles, by their score and by the network alone."""
        merit = articles + logits.sigmoid() / 4
        if torch.onnx.is_in_onnx_export():
            return merit.topk(self._size).indices
        # ONNX gives a tie to the earlier article; torch's topk gives it to either.
        return merit.sort(descending=True, stable=True).indices[:, : self._size]

    def features(
        self,
        places: Tensor,
        articles: Tensor,
        margins: Tensor,
        of_text: Tensor,
        logits: Tensor,
        log_counts: Tensor,
        by_passage: Tensor,
    ) -> Tensor:
        """[B, K, features]. `by_passage` [B, P, K] holds the shortlist's logits by passage."""
        chances = articles.gather(1, places).clamp(_CERTAINTY, 1 - _CERTAINTY)
        log_odds = (chances / (1 - chances)).log()
        # 0 where an article is the best of the shortlist in some passage, and below 0 otherwise.
        lead = by_passage - by_passage.amax(2, keepdim=True)
        by_logits = [log_odds, logits.gather(1, places), (lead + by_passage).amax(1), lead.amax(1)]
        others = [
            margins.gather(1, places),
            self._no_offence[places],
            (log_counts / 3 - 1.5)[places],
        ]
        side_by_side = torch.cat([torch.cat(by_logits, 1) * _LOGIT_SCALE, *others], 1)
        own = side_by_side.reshape(-1, len(by_logits) + len(others), self._size).transpose(1, 2)
        laws = self._laws[places]
        same_law = (laws * laws.index_select(1, self._rivals)).sum(2, keepdim=True)
        of_text = of_text[:, None].expand(-1, self._size, -1)
        of_rival = own.index_select(1, self._rivals)[..., [0, 1, 4, 5]]
        return torch.cat([own, of_rival, same_law, of_text], 2)

    def forward(self, features: Tensor) -> Tensor:
        """The shortlist's new scores [B, K]."""
        change = self.output(torch.cat([features, self.hidden(features).tanh()], 2))
        scores: Tensor = (features[..., 0] / _LOGIT_SCALE + change[..., 0]).sigmoid()
        return scores

    def apply_to(
        self, laws: Tensor, articles: Tensor, places: Tensor, scores: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Laws and articles with the shortlist's new scores. A law is no less than its articles."""
        raised = torch.maximum(laws, (self._laws[places] * scores[..., None]).amax(1))
        return raised, articles.scatter(1, places, scores)
