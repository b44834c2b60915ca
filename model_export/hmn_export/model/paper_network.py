"""The Hierarchical Matching Network as printed (Wang et al., SIGIR 2019)."""

import torch
from torch import Tensor, nn

from hmn_export.model.decomposition import decompose

# Far enough below any affinity to get no attention, yet finite for a fact with no words.
_IGNORED = -1e9


def match(states: Tensor, mask: Tensor, labels: Tensor) -> Tensor:
    """Co-attention of facts [B, T, d] with a label matrix [K, d], as features [B, 2d]."""
    affinity = labels @ states.transpose(1, 2)
    padding = (~mask).unsqueeze(1) * _IGNORED
    # Averaging the attention before applying it gives the same means without [B, K, d] tensors.
    word_weights = (affinity + padding).softmax(2).mean(1, keepdim=True)
    real_words = mask.to(states.dtype) / mask.sum(1, keepdim=True).clamp(min=1)
    label_weights = affinity.softmax(1) @ real_words.unsqueeze(2)
    return torch.cat([(word_weights @ states).squeeze(1), label_weights.squeeze(2) @ labels], dim=1)


class PaperNetwork(nn.Module):
    """`definitions` [A, m] holds word ids, padded with 0; `parents` [A] numbers the laws from 0."""

    definitions: Tensor
    parents: Tensor
    alignment: Tensor
    residual: Tensor

    def __init__(
        self, vocabulary_size: int, definitions: Tensor, parents: Tensor, dimension: int
    ) -> None:
        super().__init__()
        articles, laws = len(parents), int(parents.max()) + 1
        self.embedding = nn.Embedding(vocabulary_size, dimension, padding_idx=0)
        self.gru = nn.GRU(dimension, dimension, batch_first=True)
        self.law_output = nn.Linear(2 * dimension, laws)
        self.article_output = nn.Linear(2 * dimension, articles)
        self.frozen = False
        self._families = [(parents == law).nonzero().flatten().tolist() for law in range(laws)]
        # Word ids would give the wording away, so they stay out of checkpoints.
        self.register_buffer("definitions", definitions, persistent=False)
        self.register_buffer("parents", parents, persistent=False)
        self.register_buffer("alignment", torch.zeros(articles, dimension))
        self.register_buffer("residual", torch.zeros(articles, dimension))

    def encode(self, words: Tensor) -> Tensor:
        """The GRU reads forwards only, so padding cannot reach a real word and needs no packing."""
        states: Tensor = self.gru(self.embedding(words))[0]
        return states

    def label_matrices(self) -> tuple[Tensor, Tensor]:
        """The alignment vectors, which stand for the laws, and the articles' residuals."""
        if self.frozen:
            return self.alignment, self.residual
        return decompose(self.encode(self.definitions), self.definitions != 0, self.parents)

    def forward(self, words: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """Logits of the laws [B, L], and of the articles given their law [B, A]."""
        states = self.encode(words)
        mask = torch.arange(words.shape[1], device=words.device) < lengths.unsqueeze(1)
        alignment, residual = self.label_matrices()
        law_logits = self.law_output(match(states, mask, alignment))
        by_law = torch.stack([match(states, mask, residual[f]) for f in self._families], dim=1)
        features = by_law.index_select(1, self.parents)
        return law_logits, (features * self.article_output.weight).sum(2) + self.article_output.bias

    @torch.no_grad()
    def freeze(self) -> None:
        """Fixes the label matrices for export. No definition is read afterwards."""
        self.alignment, self.residual = (matrix.clone() for matrix in self.label_matrices())
        self.frozen = True
        self.eval()
