"""Finds the matches of many patterns in one pass, by trying each only where it can begin."""

import re
from collections.abc import Iterator, Mapping

import numpy as np

from hmn.extraction.scanning import heads
from hmn.text.folding import code_points

_SLOTS = 1 << 18
_SPREAD = 40503


class Scanner:
    """Raises ValueError for a pattern with an alternative that begins with no plain character."""

    def __init__(self, patterns: Mapping[str, re.Pattern[str]]) -> None:
        self._by_head: dict[str, list[tuple[str, re.Pattern[str]]]] = {}
        self._singles, self._pairs = np.zeros(_SLOTS, bool), np.zeros(_SLOTS, bool)
        for name, pattern in patterns.items():
            first = heads(pattern.pattern, 2)
            if "" in first:
                raise ValueError(f"{name} must begin with a plain character")
            for head in sorted(own for own in first if len(own) == 1 or own[0] not in first):
                self._by_head.setdefault(head, []).append((name, pattern))
                if len(head) == 1:
                    self._singles[ord(head)] = True
                else:
                    self._pairs[(ord(head[0]) * _SPREAD + ord(head[1])) % _SLOTS] = True

    def scan(self, text: str, end: int) -> Iterator[tuple[str, re.Match[str]]]:
        """Each match in `text[:end]` with its pattern's name, by where it begins."""
        points = code_points(text[:end]).astype(np.int64)
        pairs = self._pairs[(points[:-1] * _SPREAD + points[1:]) & (_SLOTS - 1)]
        singles = self._singles[points & (_SLOTS - 1)]
        places = [(at, 2) for at in np.flatnonzero(pairs).tolist()]
        places += [(at, 1) for at in np.flatnonzero(singles).tolist()]
        for at, width in sorted(places):
            for name, pattern in self._by_head.get(text[at : at + width], ()):
                if found := pattern.match(text, at, end):
                    yield name, found
