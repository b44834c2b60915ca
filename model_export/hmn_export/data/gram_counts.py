"""Counts the character grams of a corpus in bounded memory, and chooses a vocabulary."""

import numpy as np
import rjieba

from hmn.text.grams import LONGEST_GRAM, SEPARATOR, GramVocabulary, gram_keys, gram_of
from hmn.text.vocabulary import Ids, distinct
from hmn_export.data.denials import CHINESE_DENIALS
from hmn_export.settings import Settings

_TEXTS_PER_MERGE = 5000
_MOST_GRAMS_COUNTED = 6_000_000
# Three characters say little that their pairs do not, and may be a name: they must be commoner.
_TRIPLE_HANDICAP = 4


class GramCounts:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._keys = np.zeros(0, dtype=np.int64)
        self._counts = np.zeros(0, dtype=np.int64)
        self._pending: list[Ids] = []

    def add(self, text: str, *, public: bool) -> None:
        """Counts each gram of a clean text once. A public text names nobody, and counts more."""
        keys = gram_keys(CHINESE_DENIALS.mark(text + SEPARATOR))
        whole = [keys[size, : max(0, len(text) - size)] for size in range(LONGEST_GRAM)]
        weight = max(1, self._settings.min_cases - 1) if public else 1
        self._pending += [distinct(np.concatenate(whole))] * weight
        if len(self._pending) >= _TEXTS_PER_MERGE:
            self._merge()

    def vocabulary(self) -> GramVocabulary:
        self._merge()
        settings = self._settings
        enough = self._counts >= settings.min_cases
        counted = zip(self._keys[enough].tolist(), self._counts[enough].tolist(), strict=True)
        worth = {}
        for key, count in counted:
            gram = gram_of(key)
            if len(gram) < LONGEST_GRAM:
                worth[gram] = float(count)
            elif count >= _TRIPLE_HANDICAP * settings.min_cases and _is_telling(gram):
                worth[gram] = count / _TRIPLE_HANDICAP
        ranked = sorted(worth, key=lambda gram: (-worth[gram], len(gram), gram))
        return GramVocabulary(
            ranked[: settings.max_grams],
            settings.common_features,
            settings.max_words,
            settings.passage_length,
            CHINESE_DENIALS,
        )

    def _merge(self) -> None:
        keys, counts = np.unique(
            np.concatenate([self._keys[:0], *self._pending]), return_counts=True
        )
        self._keys, places = np.unique(np.r_[self._keys, keys], return_inverse=True)
        self._counts = np.bincount(places, np.r_[self._counts, counts]).astype(np.int64)
        self._pending.clear()
        if len(self._keys) > _MOST_GRAMS_COUNTED:
            kept = np.argsort(-self._counts, kind="stable")[: _MOST_GRAMS_COUNTED // 2]
            self._keys, self._counts = self._keys[kept], self._counts[kept]


def _is_telling(triple: str) -> bool:
    """Not a masked or real name, and not across a clause's end."""
    if any(mark in triple for mark in ",;。、某"):
        return False
    return not any(tag.startswith("nr") and len(word) > 1 for word, tag in rjieba.tag(triple))
