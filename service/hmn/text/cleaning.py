"""From text as it arrives to clean text. Training and serving both use this."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from hmn.text.folding import DROPPED, code_points, fold, text_of

Span = tuple[int, int]

_GONE = chr(DROPPED)
# Chinese and Japanese with their punctuation; Korean is written with spaces.
_UNSPACED = "\u2e80-\u9fff\U00020000-\U0010ffff"
_SPACED, _LETTER = f"[^ {_UNSPACED}]", f"[^\0-`{_UNSPACED}]"
# Every space but the first of those that part two words of a spaced script.
_LAYOUT = re.compile(f" (?!(?<={_LETTER} ) *+{_SPACED}|(?<={_SPACED} ) *+{_LETTER})")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


class Replacement(Protocol):
    """Words that are read as `token` instead, such as a taxonomy's aside."""

    @property
    def token(self) -> str: ...

    def find(self, text: str) -> list[Span]: ...


@dataclass(frozen=True)
class CleanText:
    text: str
    _folded: str
    # Round by round, each span that was replaced, with its token.
    _rounds: list[list[tuple[Span, str]]]

    @cached_property
    def origins(self) -> NDArray[np.intp]:
        """`text[i]` comes from the code point at `origins[i]` of the text as sent.

        A token's characters point into the span that it replaces, evenly spread.
        """
        spaced = code_points(_LAYOUT.sub(_GONE, self._folded.replace(_GONE, "")))
        origins: NDArray[np.intp] = np.flatnonzero(code_points(self._folded) != DROPPED)
        origins = origins[spaced != DROPPED]
        for replaced in self._rounds:
            parts, done = [], 0
            for (start, end), token in replaced:
                steps = max(1, len(token) - 1)
                spread = [start + (end - 1 - start) * step // steps for step in range(len(token))]
                parts += [origins[done:start], origins.take(spread)]
                done = end
            origins = np.concatenate([*parts, origins[done:]])
        return origins


def clean(raw: str, asides: Sequence[Replacement] = ()) -> CleanText:
    """Fold width, case, digits and traditional characters, drop layout, and replace asides."""
    folded = text_of(fold(raw))
    text, rounds = folded.replace(_GONE, ""), []
    if " " in text:
        text = _LAYOUT.sub("", text)
    if _LIGATURE.search(text):
        found = _LIGATURE.finditer(text)
        rounds.append([(own.span(), unicodedata.normalize("NFKC", own[0])) for own in found])
        text = _replace(text, rounds[-1])
    for aside in asides:
        if spans := aside.find(text):
            rounds.append([(span, aside.token) for span in spans])
            text = _replace(text, rounds[-1])
    return CleanText(text, folded, rounds)


def _replace(text: str, replaced: Sequence[tuple[Span, str]]) -> str:
    parts, done = [], 0
    for (start, end), token in replaced:
        parts += [text[done:start], token]
        done = end
    return "".join([*parts, text[done:]])
