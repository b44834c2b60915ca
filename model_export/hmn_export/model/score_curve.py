"""A rising curve from scores to scores, which mends the calibration without changing any rank."""

import torch
from torch import Tensor, nn

_PIECES = 10


class ScoreCurve(nn.Module):
    """Straight pieces of equal width from (0, 0) to (1, 1). It starts as the identity."""

    _starts: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.log_slopes = nn.Parameter(torch.zeros(_PIECES))
        self.register_buffer("_starts", torch.arange(_PIECES)[:, None] / _PIECES, persistent=False)

    def forward(self, scores: Tensor) -> Tensor:
        """Takes and gives [B, labels]."""
        covered = (scores[:, None] - self._starts).clamp(0, 1 / _PIECES)
        slopes = self.log_slopes.softmax(0)[None] * _PIECES
        # `squeeze` would be exported as a branch, which costs as much as a dozen steps.
        return (slopes @ covered)[:, 0].clamp(max=1)
