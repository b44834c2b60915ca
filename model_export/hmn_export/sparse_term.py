"""The sparse term: a linear model over words and character n-grams, stored small."""

import torch
from torch import Tensor, nn

# Below the usual 0.5, so that a second offence in a text dilutes the first one less.
NORM_POWER = 0.35


class SparseTerm(nn.Module):
    """Each feature keeps its few largest weights, as 8-bit numbers.

    Its columns are the articles, the contested charges, and last whether the text is a case.
    """

    columns: Tensor
    weights: Tensor
    steps: Tensor
    emphasis: Tensor
    bias: Tensor

    def __init__(self, features: int, columns: int, kept: int) -> None:
        super().__init__()
        shape = (features, min(kept, columns))
        self.register_buffer("columns", torch.zeros(shape, dtype=torch.int16))
        self.register_buffer("weights", torch.zeros(shape, dtype=torch.int8))
        self.register_buffer("steps", torch.zeros(features))
        self.register_buffer("emphasis", torch.zeros(features))
        self.register_buffer("bias", torch.zeros(columns))

    def forward(self, features: Tensor, focus: Tensor) -> tuple[Tensor, Tensor]:
        """Margins [B, columns], and each feature's part in the focused ones [B, F, G]."""
        emphasis = self.emphasis[features]
        norm = ((emphasis * emphasis).sum(1, keepdim=True) + 1e-6) ** NORM_POWER
        parts = self.weights[features].float() * (self.steps[features] * emphasis / norm)[..., None]
        columns = self.columns[features].long()
        start = self.bias + torch.zeros_like(norm)
        margins = start.scatter_add(1, columns.flatten(1), parts.flatten(1))
        focused = (columns[:, None] == focus[:, None, None]) * parts[:, None]
        return margins, focused.sum(3)

    def dense(self) -> Tensor:
        matrix = torch.zeros(len(self.steps), len(self.bias))
        return matrix.scatter_add_(1, self.columns.long(), self.weights * self.steps[:, None])

    def store(self, dense: Tensor, columns: Tensor) -> None:
        kept = dense.gather(1, columns)
        self.steps = kept.abs().amax(1) / 127
        self.weights = (kept / self.steps.clamp(min=1e-12)[:, None]).round().to(torch.int8)
        self.columns = columns.to(torch.int16)
