"""From a passage's grams to one vector: the largest value that any of them has in each place."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from hmn.text.grams import LONGEST_GRAM, GramVocabulary

# Vectors are learned small, so that Adam moves them faster.
_GAIN = 5.0
_STARTING_SPREAD = 0.03
# Numbers that fit a processor's cache.
_CACHED = 100_000
_MOST_PARTS = LONGEST_GRAM * (LONGEST_GRAM + 1) // 2


@torch.no_grad()
def largest_rows(values: Tensor, groups: Tensor) -> Tensor:
    """For each group of rows [G, size] and each column, the row with the largest value.

    Each value carries its row's number in its lowest bits, so that a plain maximum finds both.
    That is several times as fast as torch's own, and errs only between nearly equal values.
    """
    low_bits = (1 << (len(values) - 1).bit_length()) - 1
    rows = torch.arange(len(values), dtype=torch.int32, device=values.device)
    tagged = (values.view(torch.int32) & ~low_bits).bitwise_or_(rows[:, None]).view(torch.float32)
    at_once = len(groups) if values.is_cuda else 1 + _CACHED // groups.shape[1] // values.shape[1]
    best = [functional.embedding(part, tagged).amax(1) for part in torch.split(groups, at_once)]
    return (torch.cat(best).view(torch.int32) & low_bits).long()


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
            # Written as pooling, for which ONNX Runtime has fast 8-bit kernels.
            rows = functional.embedding(passages[:, None], self.table).permute(0, 3, 1, 2)
            largest = functional.max_pool2d(rows, (1, self._vocabulary.passage_length))
            return largest.permute(0, 2, 3, 1).flatten(1).float() * self.steps
        present = torch.bincount(passages.flatten(), minlength=len(self.table)) > 0
        vectors = self._vectors(present.nonzero().flatten())
        return vectors.gather(0, largest_rows(vectors, (present.cumsum(0) - 1)[passages]))

    def thaw(self, first_guess: Tensor | None) -> None:
        """Makes the vectors learnable: from a guess of unit variance, or from those stored."""
        grams = ["", *self._vocabulary.grams[: len(self.table) - 1]]
        ids = {gram: place for place, gram in enumerate(grams)}
        parts = np.zeros((len(grams), _MOST_PARTS), dtype=np.int64)
        for row, gram in enumerate(grams):
            size = len(gram)
            inner = [gram[a:b] for a in range(size) for b in range(a + 1, size + 1)]
            parts[row, : len(inner)] = [ids.get(part, 0) for part in inner]
        if first_guess is not None:
            start = first_guess * _STARTING_SPREAD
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
