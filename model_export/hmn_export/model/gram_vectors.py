"""From a passage's grams to one vector: the largest value that any of them has in each place."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from hmn.text.grams import LONGEST_GRAM, GramVocabulary

# Vectors are learned small, so that Adam moves them faster.
_GAIN = 5.0
_CHARACTER_SPREAD, _GRAM_SPREAD = 0.02, 0.002
_MOST_PARTS = LONGEST_GRAM * (LONGEST_GRAM + 1) // 2


class GramVectors(nn.Module):
    """While it learns, a gram's vector is the sum of its own and of the shorter grams in it.

    Freezing stores those sums in 8 bits, so that serving looks up one row for each character.
    """

    table: Tensor
    steps: Tensor
    parts: Tensor

    def __init__(self, vocabulary: GramVocabulary, size: int) -> None:
        super().__init__()
        self.register_buffer("table", torch.zeros(vocabulary.word_ids, size, dtype=torch.int8))
        self.register_buffer("steps", torch.ones(size))
        self.register_buffer("parts", torch.zeros(0), persistent=False)
        self.learned: nn.Parameter | None = None
        self._vocabulary = vocabulary

    def forward(self, passages: Tensor) -> Tensor:
        """From ids [N, length] to vectors [N, size]."""
        if self.learned is None:
            return functional.embedding(passages, self.table).float().amax(1) * self.steps
        kinds, places = torch.unique(passages, return_inverse=True)
        return functional.embedding_bag(places, self._vectors(kinds), mode="max")

    def thaw(self, *, fresh: bool) -> None:
        """Makes the vectors learnable: from small random ones, or from those stored."""
        grams = ["", *self._vocabulary.grams[: len(self.table) - 1]]
        ids = {gram: place for place, gram in enumerate(grams)}
        parts = np.zeros((len(grams), _MOST_PARTS), dtype=np.int64)
        for row, gram in enumerate(grams):
            size = len(gram)
            inner = [gram[a:b] for a in range(size) for b in range(a + 1, size + 1)]
            parts[row, : len(inner)] = [ids.get(part, 0) for part in inner]
        if fresh:
            spread = [_CHARACTER_SPREAD if len(gram) == 1 else _GRAM_SPREAD for gram in grams]
            start = torch.randn(self.table.shape) * torch.tensor(spread)[:, None]
        else:
            # The stored vectors hold their parts already.
            parts = np.arange(len(grams))[:, None]
            start = self.table * self.steps / _GAIN
        self.parts, self.learned = torch.from_numpy(parts), nn.Parameter(start)

    @torch.no_grad()
    def freeze(self) -> None:
        if self.learned is None:
            return
        vectors = self._vectors(torch.arange(len(self.table)))
        self.steps = vectors.abs().amax(0).clamp(min=1e-9) / 127
        self.table = (vectors / self.steps).round().to(torch.int8)
        self.learned = None

    def _vectors(self, ids: Tensor) -> Tensor:
        assert self.learned is not None
        sums = functional.embedding_bag(self.parts[ids], self.learned, mode="sum", padding_idx=0)
        return sums * _GAIN
