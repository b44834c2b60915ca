"""Splits each article's definition into what it shares with its siblings and what is its own."""

import torch
from torch import Tensor
from torch.nn import functional


def alignment_share(states: Tensor, mask: Tensor, parents: Tensor) -> Tensor:
    """a(t) [A, m]: each position's mean cosine with the last states of the article's siblings.

    `states` is [A, m, d], `mask` [A, m] marks real words and `parents` [A] gives each article's
    law. The share is 0 at padding and for an only child.
    """
    directions = functional.normalize(states * mask.unsqueeze(-1), dim=-1)
    positions = torch.arange(mask.shape[1], device=mask.device)
    last = directions[torch.arange(len(states), device=mask.device), (positions * mask).amax(1)]
    # A mean of cosines is one dot product with the mean of the siblings' directions.
    family = functional.one_hot(parents).to(states.dtype)
    siblings = (family @ family.sum(0) - 1).unsqueeze(1)
    others = family @ (family.T @ last) - last
    centre = others * (siblings > 0) / siblings.clamp(min=1)
    return (directions * centre.unsqueeze(1)).sum(-1)


def decompose(states: Tensor, mask: Tensor, parents: Tensor) -> tuple[Tensor, Tensor]:
    """Each article's alignment and residual vectors [A, d], averaged over its words."""
    share = alignment_share(states, mask, parents)
    weights = mask.to(states.dtype) / mask.sum(1, keepdim=True).clamp(min=1)
    parts = torch.stack([weights * share, weights * (1 - share)], dim=1) @ states
    return parts[:, 0], parts[:, 1]
