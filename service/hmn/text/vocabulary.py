"""The words and character n-grams that an expert knows, and a text as their ids."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import orjson
from numpy.typing import NDArray

from hmn.text.cutting import Segmenter, cutter, is_word
from hmn.text.folding import code_points

Ids = NDArray[np.int64]
_Whole = TypeVar("_Whole", np.int32, np.int64)

PADDING = 0
UNKNOWN = 1
FIRST_WORD = 2
_SPELLED_CHARACTERS = 4
_CODE_POINT_BITS = 21
_NUMBERS = [
    "0" * whole + "." * bool(part) + "0" * part for whole in range(1, 9) for part in range(4)
]
_COMMON_NON_WORDS = [*",.;:!?()[]\"' 。、“”《》【】×*-—/%", *_NUMBERS]


@dataclass
class Tokens:
    """`words` keeps the text's order; `features` is the set of its words and n-grams."""

    words: Ids
    features: Ids
    word_count: int
    unknown_count: int


def gram_keys(text: str) -> Ids:
    """A number for each character, then for each pair of neighbours."""
    points = code_points(text).astype(np.int64)
    firsts = points << _CODE_POINT_BITS
    return np.concatenate((firsts, firsts[:-1] | points[1:]))


def gram_of(key: int) -> str:
    first, second = divmod(key, 1 << _CODE_POINT_BITS)
    return chr(first) + (chr(second) if second else "")


def distinct(ids: NDArray[_Whole]) -> NDArray[_Whole]:
    """`np.unique`, which is several times slower on short arrays."""
    ids = ids.copy()
    ids.sort()
    first = np.empty(len(ids), dtype=bool)
    first[:1] = True
    np.not_equal(ids[1:], ids[:-1], out=first[1:])
    return ids.compress(first)


class _PackedIds(dict[str, bytes]):
    """A piece's ids as bytes, so that a whole text is looked up by one join."""

    spelled: dict[str, bytes]

    def __missing__(self, piece: str) -> bytes:
        """An unknown word is spelled out, in negated ids. Storing it would keep case text."""
        if not is_word(piece):
            return b""
        return _UNKNOWN_PACKED + b"".join(map(self.spelled.get, piece[:_SPELLED_CHARACTERS], _NONE))


def _pack(word_id: int) -> bytes:
    return word_id.to_bytes(8, "little", signed=True)


_UNKNOWN_PACKED = _pack(UNKNOWN)
_NONE = (b"",) * _SPELLED_CHARACTERS


def _tokens(signed: Ids, grams: Ids) -> Tokens:
    whole = signed.compress(signed > UNKNOWN)
    unknown = int(np.count_nonzero(signed == UNKNOWN))
    features = np.concatenate((distinct(whole), grams))
    return Tokens(np.abs(signed), features, len(whole) + unknown, unknown)


class Vocabulary:
    """Feature ids run: padding, unknown, the words, then the n-grams. Both lists are sorted.

    `common` lists the ids of the commonest features, which the graph takes apart from the rest.
    """

    def __init__(
        self,
        segmenter: Segmenter,
        words: Sequence[str],
        grams: Sequence[str],
        common: Sequence[int] = (),
    ) -> None:
        self.segmenter = segmenter
        self.cut = cutter(segmenter)
        self._packed = _PackedIds((piece, b"") for piece in _COMMON_NON_WORDS)
        self._packed.update((word, _pack(i)) for i, word in enumerate(words, FIRST_WORD))
        self._packed.spelled = {
            word: _pack(-i) for i, word in enumerate(words, FIRST_WORD) if len(word) == 1
        }
        self.word_ids = FIRST_WORD + len(words)
        self.feature_ids = self.word_ids + len(grams)
        pairs = np.array(grams, dtype="<U2").view(np.uint32).reshape(-1, 2).astype(np.int64)
        keys = pairs[:, 0] << _CODE_POINT_BITS | pairs[:, 1]
        # The last key matches nothing, and keeps every search inside the array.
        self._keys = np.append(keys, np.iinfo(np.int64).max)
        self.common = np.array([PADDING, *common], dtype=np.int64)
        self.common_places = np.zeros(self.feature_ids, dtype=np.int64)
        self.common_places[self.common] = range(len(self.common))

    @property
    def words(self) -> list[str]:
        return [word for word, packed in self._packed.items() if packed]

    def encode(self, text: str) -> Tokens:
        return self.encode_all([text])[0]

    def encode_all(self, texts: Sequence[str]) -> list[Tokens]:
        """Stage by stage, which keeps each stage's tables in the processor's cache."""
        pieces = [self.cut(text) for text in texts]
        signed = [self._signed_ids(own) for own in pieces]
        grams = [self._known_grams(text) for text in texts]
        return [_tokens(*pair) for pair in zip(signed, grams, strict=True)]

    def piece_ids(self, piece: str) -> Ids:
        """The entries of `Tokens.words` that one piece of a text gives."""
        return np.abs(self._signed_ids([piece]))

    def gram_ids(self, text: str) -> Ids:
        """The feature id of each of `gram_keys(text)`, or padding."""
        keys = gram_keys(text)
        places = self._keys.searchsorted(keys)
        return np.where(self._keys[places] == keys, places + self.word_ids, PADDING)

    def _known_grams(self, text: str) -> Ids:
        keys = distinct(gram_keys(text))
        places = self._keys.searchsorted(keys)
        known: Ids = places.compress(self._keys.take(places) == keys)
        return known + self.word_ids

    def _signed_ids(self, pieces: list[str]) -> Ids:
        return np.frombuffer(b"".join(map(self._packed.__getitem__, pieces)), dtype="<i8")

    def to_json(self) -> bytes:
        grams = [gram_of(key) for key in self._keys[:-1].tolist()]
        fields = {"segmenter": self.segmenter, "words": self.words, "grams": grams}
        return orjson.dumps(fields | {"common": self.common[1:].tolist()})

    @classmethod
    def from_json(cls, content: bytes) -> "Vocabulary":
        return cls(**orjson.loads(content))
