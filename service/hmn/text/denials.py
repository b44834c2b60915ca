"""Marks the words that a text denies, so that a model reads them as other words."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hmn.text.folding import Points, code_points

# A denied character moves to this private plane, where it is a character of its own.
DENIED_PLANE = 0xF0000
_LAST_BASIC = 0xFFFF
_CLAUSE_MARKS = ",:;。!?\n"
_LONGEST_SUBJECT = 30


@dataclass(frozen=True)
class Denials:
    """`ahead` matches a denial, with what it denies in its last group. `behind` matches a denial
    of the clause so far, such as "... is not proven". An empty pattern matches nothing.
    """

    ahead: str = ""
    behind: str = ""

    def mark(self, text: str) -> Points:
        """The code points of a clean text, with the denied ones moved to `DENIED_PLANE`."""
        points, (ahead, behind) = code_points(text), self._patterns
        spans = [match.span(match.lastindex or 0) for match in ahead.finditer(text)]
        for match in behind.finditer(text):
            end = match.start()
            first = max(0, end - _LONGEST_SUBJECT)
            spans.append((max(first, *(text.rfind(m, first, end) + 1 for m in _CLAUSE_MARKS)), end))
        if not spans:
            return points
        marked = points.copy()
        for start, end in spans:
            marked[start:end] |= DENIED_PLANE
        np.putmask(marked, points > _LAST_BASIC, points)
        return marked

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        return [re.compile(source or "(?!)") for source in (self.ahead, self.behind)]
