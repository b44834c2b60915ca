"""HMN's ablations and TextCNN. Each returns law logits (None if flat) and article logits."""

import torch
from torch import Tensor, nn

from hmn_export.model.paper_network import PaperNetwork


def _mean(states: Tensor, mask: Tensor) -> Tensor:
    return (states * mask.unsqueeze(2)).sum(1) / mask.sum(1, keepdim=True).clamp(min=1)


class Undecomposed(PaperNetwork):
    """HMN-I: an article's whole definition stands for it and for its law."""

    def label_matrices(self) -> tuple[Tensor, Tensor]:
        whole = _mean(self.encode(self.definitions), self.definitions != 0)
        return whole, whole


class RandomLabels(PaperNetwork):
    """HMN-R: the label matrices start at random and are learned without definitions."""

    def __init__(self, vocabulary_size: int, definitions: Tensor, parents: Tensor, dimension: int):
        super().__init__(vocabulary_size, definitions, parents, dimension)
        self.matrices = nn.Parameter(torch.randn(2, len(parents), dimension) * 0.1)

    def label_matrices(self) -> tuple[Tensor, Tensor]:
        return self.matrices[0], self.matrices[1]


class Flat(PaperNetwork):
    """FMN: all articles are siblings, and no law is predicted."""

    def __init__(self, vocabulary_size: int, definitions: Tensor, parents: Tensor, dimension: int):
        super().__init__(vocabulary_size, definitions, torch.zeros_like(parents), dimension)

    def forward(self, words: Tensor, lengths: Tensor) -> tuple[None, Tensor]:
        return None, super().forward(words, lengths)[1]


class WithoutDefinitions(nn.Module):
    """HN: laws and then articles from the fact's mean state alone."""

    def __init__(self, vocabulary_size: int, definitions: Tensor, parents: Tensor, dimension: int):
        super().__init__()
        self.embedding = nn.Embedding(vocabulary_size, dimension, padding_idx=0)
        self.gru = nn.GRU(dimension, dimension, batch_first=True)
        self.law_output = nn.Linear(dimension, int(parents.max()) + 1)
        self.article_output = nn.Linear(dimension, len(parents))

    def forward(self, words: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        fact = _mean(self.gru(self.embedding(words))[0], words != 0)
        return self.law_output(fact), self.article_output(fact)


class TextCNN(nn.Module):
    WIDTHS = (2, 3, 4)

    def __init__(self, vocabulary_size: int, definitions: Tensor, parents: Tensor, dimension: int):
        super().__init__()
        self.embedding = nn.Embedding(vocabulary_size, dimension, padding_idx=0)
        self.filters = nn.ModuleList(
            nn.Conv1d(dimension, dimension, width, padding=width - 1) for width in self.WIDTHS
        )
        self.article_output = nn.Linear(len(self.WIDTHS) * dimension, len(parents))

    def forward(self, words: Tensor, lengths: Tensor) -> tuple[None, Tensor]:
        vectors = self.embedding(words).transpose(1, 2)
        pooled = [convolve(vectors).max(2).values.relu() for convolve in self.filters]
        return None, self.article_output(torch.cat(pooled, dim=1))
