"""The sparse term: a linear model over words and character n-grams, stored small."""

import torch
from torch import Tensor, nn

from hmn.inference.expert import AnyVocabulary

# Below the usual 0.5, so that a second offence in a text dilutes the first one less.
NORM_POWER = 0.35
# Multiples of one part in this many add up exactly, so the batch cannot change their sum.
GRID = 2.0**16


class SparseTerm(nn.Module):
    """8-bit weights: all of them for a common feature, and the largest few for a rare one.

    Its columns are the articles, the contested charges, and last whether the text is a case.
    """

    common_ids: Tensor
    common_weights: Tensor
    columns: Tensor
    weights: Tensor
    steps: Tensor
    emphasis: Tensor
    bias: Tensor

    def __init__(self, vocabulary: AnyVocabulary, columns: int, kept: int) -> None:
        super().__init__()
        features, common = vocabulary.feature_ids, torch.from_numpy(vocabulary.common)
        shape = (features, min(kept, columns))
        self.register_buffer("common_ids", common, persistent=False)
        self.register_buffer("common_weights", torch.zeros(len(common), columns, dtype=torch.int8))
        self.register_buffer("columns", torch.zeros(shape, dtype=torch.int16))
        self.register_buffer("weights", torch.zeros(shape, dtype=torch.int8))
        self.register_buffer("steps", torch.zeros(features))
        self.register_buffer("emphasis", torch.zeros(features))
        self.register_buffer("bias", torch.zeros(columns))

    def forward(self, common: Tensor, rare: Tensor, focus: Tensor) -> tuple[Tensor, ...]:
        """Margins [B, columns], each text's norm [B, 1], and each feature's part in the focus."""
        squares, scales = self.emphasis * self.emphasis, self.steps * self.emphasis
        length = squares[self.common_ids][common].sum(1) + squares[rare].sum(1)
        norm = ((length + 1e-6) ** NORM_POWER)[:, None]

        rows = self.common_weights[common].float()
        values = (scales[self.common_ids][common] / norm)[:, None]
        parts = self.weights[rare].float() * (scales[rare] / norm)[..., None]
        columns = self.columns[rare].long()
        margins = (values @ rows).squeeze(1) + self.bias
        margins = margins.scatter_add(1, columns.flatten(1), parts.flatten(1))

        by_common = rows.index_select(2, focus).transpose(1, 2) * values
        by_rare = ((columns[:, None] == focus[:, None, None]) * parts[:, None]).sum(3)
        return margins, norm, by_common, by_rare

    def common_table(self) -> Tensor:
        """Each common feature's weights [C, columns + 1], and last its part in the text's norm."""
        emphasis = self.emphasis[self.common_ids, None]
        weights = self.common_weights.float() * (self.steps[self.common_ids, None] * emphasis)
        return (torch.cat([weights, emphasis * emphasis], 1) * GRID).round() / GRID

    def rare_table(self) -> tuple[Tensor, Tensor]:
        """For each feature, the few columns of `common_table` that it adds to, and how much."""
        emphasis = self.emphasis[:, None]
        weights = self.weights.float() * (self.steps[:, None] * emphasis)
        last = torch.full_like(self.columns[:, :1], len(self.bias))
        return torch.cat([self.columns, last], 1), torch.cat([weights, emphasis * emphasis], 1)

    def margins(self, sums: Tensor) -> tuple[Tensor, Tensor]:
        """From a text's sum of those rows to its margins and its norm."""
        totals, squares = torch.split(sums, [len(self.bias), 1], dim=1)
        norm = (squares + 1e-6) ** NORM_POWER
        return totals / norm + self.bias, norm

    def dense(self) -> Tensor:
        matrix = torch.zeros(len(self.steps), len(self.bias))
        matrix.scatter_add_(1, self.columns.long(), self.weights.float())
        matrix[self.common_ids] = self.common_weights.float()
        return matrix.mul_(self.steps[:, None])

    def store(self, dense: Tensor, columns: Tensor) -> None:
        self.steps = torch.maximum(dense.amax(1), -dense.amin(1)) / 127
        steps = self.steps.clamp(min=1e-12)[:, None]
        self.columns = columns.to(torch.int16)
        self.weights = (dense.gather(1, columns) / steps).round().to(torch.int8)
        common = dense[self.common_ids] / steps[self.common_ids]
        self.common_weights = common.round().to(torch.int8)
