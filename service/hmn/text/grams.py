"""The runs of one to three characters that an expert knows, looked up for many texts at once."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate

import numpy as np
import orjson
from numpy.typing import NDArray

from hmn.text import clauses
from hmn.text.denials import Denials
from hmn.text.folding import Points, text_of
from hmn.text.vocabulary import Ids, Tokens, distinct

LONGEST_GRAM = 3
# Cleaning leaves none of these in a text, and no gram holds one.
SEPARATOR = "\n"
# A leaning is kept in so many parts of a unit of log-odds. Whole numbers add up alike in any batch.
LEANING_UNITS = 32
_BITS = 21
_SLOT_BITS_OVER_GRAMS = 3
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)
_SHARED_SLOT = -1


def gram_keys(points: Points) -> NDArray[np.int64]:
    """[3, n]: a number for the one, two and three characters that begin at each place."""
    keys = np.empty((LONGEST_GRAM, len(points)), dtype=np.int64)
    keys[0] = points
    for size in range(1, LONGEST_GRAM):
        np.left_shift(keys[size - 1], _BITS, out=keys[size])
        keys[size, :-size] |= keys[0, size:]
    return keys


def gram_of(key: int) -> str:
    points = (key >> _BITS * place & (1 << _BITS) - 1 for place in range(LONGEST_GRAM))
    return "".join(chr(point) for point in points if point)[::-1]


@dataclass
class GramBatch:
    """Several texts end to end, each followed by a separator. Nothing is padded but `passages`."""

    # [texts + 1]: where each text begins.
    offsets: Ids
    # [3, places]: the id of each gram that begins at a place, or 0.
    grams: NDArray[np.int32]
    # [passages + 1]: where each passage begins.
    passage_offsets: Ids
    # [passages, passage_length]: each place's longest embedded gram; the last place fills the row.
    passages: NDArray[np.int32]


class GramVocabulary:
    """Ids count from 1, commonest gram first, so that each limit below is a count of the first.

    The sparse term keeps every weight of the `common` grams. The network reads the `embedded`.
    `leanings` says for each id how far it speaks of a crime rather than of other matter.
    """

    def __init__(
        self,
        grams: Sequence[str],
        common: int,
        embedded: int,
        passage_length: int,
        denials: Denials,
        leanings: Sequence[int] | None = None,
    ) -> None:
        self.leanings = None if leanings is None else np.array(leanings, dtype=np.int8)
        self.denials, self.passage_length = denials, passage_length
        self.feature_ids = len(grams) + 1
        self.word_ids = min(embedded, len(grams)) + 1
        self.common = np.arange(min(common, len(grams)) + 1)
        points = np.array(["", *grams], dtype=f"<U{LONGEST_GRAM}").view(np.uint32)
        self._keys = np.zeros(self.feature_ids, dtype=np.int64)
        for column in points.reshape(-1, LONGEST_GRAM).T:
            self._keys = np.where(column > 0, self._keys << _BITS | column, self._keys)
        self._characters = np.zeros(0x110000, dtype=np.int32)
        single = (self._keys < len(self._characters)).nonzero()[0]
        self._characters[self._keys[single]] = single
        self.is_letter = np.zeros(self.feature_ids, dtype=bool)
        self.is_letter[single] = [chr(key).isalpha() for key in self._keys[single].tolist()]

        bits = self.feature_ids.bit_length() + _SLOT_BITS_OVER_GRAMS
        self._shift = np.uint64(64 - bits)
        slots = self._slots(self._keys)
        self._table = np.zeros(1 << bits, dtype=np.int32)
        self._table[slots] = range(self.feature_ids)
        shared = np.flatnonzero(np.bincount(slots)[slots] > 1)
        self._table[slots[shared]] = _SHARED_SLOT
        self._shared_ids = shared[self._keys[shared].argsort()].astype(np.int32)
        self._shared_keys = self._keys[self._shared_ids]
        # By a passage's length: its places in a row, counted back from its end.
        places = np.arange(passage_length) - np.arange(passage_length + 1)[:, None]
        self._rows = places.clip(max=-1)

    @property
    def grams(self) -> list[str]:
        return [gram_of(key) for key in self._keys[1:].tolist()]

    def encode_batch(self, texts: Sequence[str]) -> GramBatch:
        """Takes clean texts. What it finds in one does not depend on the others."""
        offsets = np.array([0, *accumulate(len(text) + 1 for text in texts)])
        points = self.denials.mark(SEPARATOR.join([*texts, ""]))
        grams = np.empty((LONGEST_GRAM, len(points)), dtype=np.int32)
        self._characters.take(points, out=grams[0])
        grams[1:] = self._find(gram_keys(points)[1:].ravel()).reshape(LONGEST_GRAM - 1, -1)
        # A gram is no commoner than its beginning, so the longest has the highest id.
        embedded = grams * (grams < self.word_ids)
        longest = np.maximum(np.maximum(embedded[0], embedded[1]), embedded[2])
        edges = np.array(clauses.passage_edges(text_of(points), self.passage_length))
        ends = edges[1:]
        places = self._rows.take(ends - edges[:-1], 0) + ends[:, None]
        return GramBatch(offsets, grams, edges, longest.take(places))

    def encode(self, text: str) -> Tokens:
        """One clean text as training keeps it: its passages end to end, and its set of grams."""
        batch = self.encode_batch([text])
        features = distinct(batch.grams.ravel().astype(np.int64))[1:]
        return Tokens(batch.passages.ravel().astype(np.int64), features, len(text), 0)

    def _slots(self, keys: Ids) -> Ids:
        scrambled = keys.view(np.uint64) * _SCRAMBLE
        scrambled >>= self._shift
        return scrambled.view(np.int64)

    def _find(self, keys: Ids) -> NDArray[np.int32]:
        """A hash table, and a binary search for the few keys whose slot is shared."""
        ids = self._table.take(self._slots(keys))
        shared = (ids == _SHARED_SLOT).nonzero()[0]
        places = self._shared_keys.searchsorted(keys[shared])
        ids[shared] = self._shared_ids.take(places, mode="clip")
        ids *= self._keys.take(ids) == keys
        return ids

    def to_json(self) -> bytes:
        return orjson.dumps(
            {
                "grams": self.grams,
                "common": len(self.common) - 1,
                "embedded": self.word_ids - 1,
                "passage_length": self.passage_length,
                "denials": asdict(self.denials),
                "leanings": None if self.leanings is None else self.leanings.tolist(),
            }
        )

    @classmethod
    def from_json(cls, content: bytes) -> "GramVocabulary":
        fields = orjson.loads(content)
        return cls(**fields | {"denials": Denials(**fields["denials"])})
