"""Short texts for the network, cut from long ones.

A decided case is long and mostly tells one offence, yet users also send a sentence that tells
three. The passages that the sparse term weighs most make such texts, with the case's labels.
"""

from collections.abc import Sequence

import numpy as np

from hmn.text.vocabulary import Ids
from hmn_export.data.examples import Example
from hmn_export.model.sparse_term import SparseTerm

_PASSAGES_PER_LABEL = 2
_MOST_PARTS = 3
# Weights are scaled at random by up to this share, so that not always the same passages win.
_JITTER = 0.4


class KeyPassages:
    def __init__(self, term: SparseTerm, embedded: int, articles: int, length: int) -> None:
        weights = (term.dense()[:embedded, :articles] * term.emphasis[:embedded, None]).T
        self._weights = weights.clamp(min=0).half().contiguous().numpy()
        self._length = length

    def texts(
        self, batch: Sequence[Example], count: int, rng: np.random.Generator
    ) -> list[Example]:
        """So many texts, each of the key passages of one to three of the examples."""
        texts = []
        for size in rng.integers(_MOST_PARTS, size=count) + 1:
            parts = [batch[index] for index in rng.integers(len(batch), size=size)]
            words = np.concatenate([self._cut(part, rng) for part in parts])
            labels = np.concatenate([part.labels for part in parts])
            texts.append(Example(words, words[:0], labels))
        return texts

    def _cut(self, example: Example, rng: np.random.Generator) -> Ids:
        passages = example.words.reshape(-1, self._length)
        articles = example.labels[example.labels < len(self._weights)]
        if not len(articles):
            return passages[rng.integers(len(passages), size=1)].ravel()
        weights = self._weights[articles[:, None, None], passages].sum(2, dtype=np.float32)
        weights *= rng.uniform(1 - _JITTER, 1 + _JITTER, weights.shape)
        return passages[np.unique(np.argsort(-weights)[:, :_PASSAGES_PER_LABEL])].ravel()
