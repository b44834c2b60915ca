"""A linear model of whether a text tells of several offences, whichever they are.

The scores alone cannot tell a second offence from a second reading of one act. Numbered parts, a
second date or a word such as "besides" can.
"""

import numpy as np
import torch
from scipy import special
from torch import Tensor, nn

from hmn_export.data.examples import Examples, targets
from hmn_export.model.sparse_term import NORM_POWER
from hmn_export.training.sparse_training import incidence

_EPOCHS = 4
_BATCH = 256
_RATE = 0.03
# Adagrad starts from this sum of squares, which keeps a rare gram's steps small.
_DAMPING = 20.0
_DROPOUT = 0.3
_STARTING_BIAS = -2.0
_BIAS_RATE = 0.3
# Weights are whole parts of this many, so they add up alike in any batch.
_UNITS = 256


class SeveralOffences(nn.Module):
    """One weight for each gram. Their sum is divided by the sparse term's norm."""

    weights: Tensor
    bias: Tensor

    def __init__(self, features: int) -> None:
        super().__init__()
        self.register_buffer("weights", torch.zeros(features, 1, dtype=torch.int8))
        self.register_buffer("bias", torch.full((1,), _STARTING_BIAS))

    def forward(self, total: Tensor, norm: Tensor) -> Tensor:
        """From a text's sum of the rows of `table` to the log-odds [B, 1]."""
        return total / norm + self.bias

    def table(self) -> tuple[Tensor, Tensor]:
        """For each gram, the one column that it adds to, and how much."""
        return (self.weights * 0).to(torch.int16), self.weights.float() / _UNITS

    def learn(self, examples: Examples, emphasis: Tensor, seed: int) -> None:
        """A logistic regression over the examples that tell of any offence."""
        taxonomy, rng = examples.taxonomy, np.random.default_rng(seed)
        offences = [i for i, article in enumerate(taxonomy.articles) if article.role == "offence"]
        squares = (emphasis * emphasis).numpy()
        weights, moved = np.zeros_like(squares), np.full_like(squares, _DAMPING)
        bias, steps = _STARTING_BIAS, -(-len(examples) // _BATCH)
        for epoch in range(_EPOCHS):
            for group in np.array_split(rng.permutation(len(examples)), steps):
                batch = [examples[index] for index in group]
                counts = targets(batch, taxonomy)[:, offences].sum(1)
                present = incidence(batch, len(squares))
                norms = (present @ squares + 1e-6) ** NORM_POWER
                present.data *= (rng.random(present.nnz) >= _DROPOUT) / (1 - _DROPOUT)
                chances = special.expit(present @ weights / norms + bias)
                errors = ((counts > 1) - chances) * (counts > 0)
                slopes = present.T @ (errors / norms)
                moved += slopes * slopes
                weights += _RATE * (1 - epoch / _EPOCHS) * slopes / np.sqrt(moved)
                bias += _BIAS_RATE * float(errors.mean())
        self.weights[:, 0] = torch.from_numpy(weights * _UNITS).round().clamp(-127, 127)
        self.bias[0] = bias
