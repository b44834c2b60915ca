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


def closed_by_mean(states: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
    """A definition's states [A, m, d] and mask [A, m], with the states' mean as one more.

    The decomposition compares with a sibling's last state, which in a recurrent encoder sums it
    up. In any other encoder the mean stands in its place.
    """
    states = states * mask[..., None]
    summary = states.sum(1, keepdim=True) / mask.sum(1).clamp(min=1)[:, None, None]
    return torch.cat([states, summary], 1), functional.pad(mask, (0, 1), value=True)


def label_matrices(states: Tensor, mask: Tensor, parents: Tensor) -> tuple[Tensor, Tensor]:
    """A vector for each law, the mean of its articles' alignments, and each article's residual."""
    shared, residual = decompose(states, mask, parents)
    family = functional.one_hot(parents).float().T
    return family @ shared / family.sum(1, keepdim=True), residual
