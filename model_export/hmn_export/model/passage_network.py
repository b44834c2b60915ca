"""The default Hierarchical Matching Network: every passage is matched with every label."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from hmn.inference.passage_graph import layout
from hmn.text.grams import GramVocabulary
from hmn.text.vocabulary import Ids
from hmn_export.model.decomposition import alignment_share, closed_by_mean, label_matrices
from hmn_export.model.gram_vectors import GramVectors, largest_rows
from hmn_export.model.network import matching_loss
from hmn_export.model.protocol import Network
from hmn_export.model.window_layer import WindowLayer, mean_states
from hmn_export.settings import Settings

# The labels' own parts are stored small, so that Adam moves them faster.
_GAIN = 5.0
_STEPS_PER_DEFINITION_PASS = 8
_WHOLE_FACT_WEIGHT = 0.3
_STARTING_BIAS = -5.0
_MASKS = 128


class PassageNetwork(Network):
    """A label's logit is that of its best passage, plus a term for the window as a whole."""

    parents: Tensor
    alignment: Tensor
    residual: Tensor

    def __init__(self, vocabulary: GramVocabulary, parents: Tensor, settings: Settings) -> None:
        super().__init__()
        articles, laws, size = len(parents), int(parents.max()) + 1, settings.dimension
        self.grams = GramVectors(vocabulary, size)
        self.mixing = nn.Linear(3 * size, size)
        self.norm = nn.LayerNorm(size)
        width = settings.window_layer
        self.window = WindowLayer(size, width) if width else None
        # Each label's weights for a passage and for the whole window, side by side.
        self.from_definition = nn.Linear(size, 2 * size)
        self.article_own = nn.Parameter(torch.zeros(articles, 2 * size))
        self.law_own = nn.Parameter(torch.zeros(laws, 2 * size))
        self.article_bias = nn.Parameter(torch.full((articles,), _STARTING_BIAS))
        self.law_bias = nn.Parameter(torch.full((laws,), _STARTING_BIAS))
        self.register_buffer("alignment", torch.zeros(laws, size))
        self.register_buffer("residual", torch.zeros(articles, size))
        self.register_buffer("parents", parents, persistent=False)
        self.definitions: Sequence[Ids] | None = None
        self._size, self._passage_length = size, vocabulary.passage_length
        self._dropout = settings.dropout
        self._steps = 0

    def forward(
        self, passages: Tensor, neighbours: Tensor, windows: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Logits of laws [B, L] and articles [B, A], and of each passage [N, A + L]."""
        states = self._encode(passages, neighbours)
        alignment, residual = self._label_matrices()
        own = torch.cat([self.article_own, self.law_own])
        labels = self.from_definition(torch.cat([residual, alignment])) + own * _GAIN
        for_passage, for_window = (labels * self._size**-0.5).T.split(self._size)

        by_passage = self._drop(states) @ for_passage
        whole = self._best(states, windows)
        if self.window:
            whole = whole + self.window(self._drop(whole), self._drop(mean_states(states, windows)))
        logits = self._best(by_passage, windows)
        logits = logits + self._drop(whole) @ (for_window * _WHOLE_FACT_WEIGHT)
        logits = logits + torch.cat([self.article_bias, self.law_bias])
        articles, laws = logits.split([len(self.residual), len(self.alignment)], dim=1)
        return laws, articles, by_passage

    def inputs(self, rows: Sequence[Ids]) -> tuple[Tensor, Tensor, Tensor]:
        """What `forward` takes, from each text's passages end to end."""
        offsets = np.cumsum([0, *(len(row) // self._passage_length for row in rows)])
        passages = np.concatenate(rows).reshape(-1, self._passage_length)
        first, second, third = (
            torch.from_numpy(part).to(self.parents.device) for part in (passages, *layout(offsets))
        )
        return first, second, third

    def logits(self, rows: Sequence[Ids]) -> tuple[Tensor, Tensor]:
        laws, articles, _ = self(*self.inputs(rows))
        return laws, articles

    def thinned(self, row: Ids, stays: NDArray[np.bool_]) -> Ids:
        """A passage keeps its length, so its grams become unknown instead."""
        # The copies that fill a passage up would let its last gram outlive any dropping.
        stays[1:] &= row[1:] != row[:-1]
        return row * stays

    def thaw(self, definitions: Sequence[Ids] | None, guess: Callable[[], Tensor] | None) -> None:
        self.grams.thaw(guess() if guess else None)
        self.definitions = definitions

    def loss(self, law_logits: Tensor, article_logits: Tensor, articles: Tensor) -> Tensor:
        return matching_loss(law_logits, article_logits, articles, self.parents)

    def definition_shares(self, definitions: Sequence[Ids]) -> Tensor:
        return alignment_share(*self._definition_states(definitions), self.parents)

    def train(self, mode: bool = True) -> "PassageNetwork":
        self._steps = 0
        return super().train(mode)

    @torch.no_grad()
    def freeze(self) -> None:
        """Fixes the label matrices, and stores the grams' vectors in 8 bits."""
        self.eval()
        self._label_matrices()
        self.grams.freeze()
        self.definitions = None

    def _encode(self, passages: Tensor, neighbours: Tensor) -> Tensor:
        alone = self._drop(self.grams(passages))
        in_context = self.mixing(functional.embedding(neighbours, alone).flatten(1)).relu()
        states: Tensor = self.norm(alone + in_context)
        return states

    def _definition_states(self, definitions: Sequence[Ids]) -> tuple[Tensor, Tensor]:
        passages, neighbours, windows = self.inputs(definitions)
        states = functional.embedding(windows, self._encode(passages, neighbours))
        return closed_by_mean(states, functional.pad(windows.diff() > 0, (1, 0), value=True))

    def _label_matrices(self) -> tuple[Tensor, Tensor]:
        due = self._steps % _STEPS_PER_DEFINITION_PASS == 0
        self._steps += 1
        if self.definitions is None or not due:
            return self.alignment, self.residual
        states, mask = self._definition_states(self.definitions)
        alignment, residual = label_matrices(states, mask, self.parents)
        self.alignment, self.residual = alignment.detach(), residual.detach()
        return alignment, residual

    def _drop(self, states: Tensor) -> Tensor:
        """Dropout. Rows draw their masks from a small stock, which needs few random numbers."""
        if not self.training:
            return states
        stock = functional.dropout(states.new_ones(_MASKS, self._size), self._dropout)
        return states * stock[torch.randint(_MASKS, (len(states),), device=states.device)]

    def _best(self, values: Tensor, windows: Tensor) -> Tensor:
        """The largest value among each window's passages."""
        if self.training:
            return values.gather(0, largest_rows(values, windows))
        return functional.embedding(windows, values).amax(1)
