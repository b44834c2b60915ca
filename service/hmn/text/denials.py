"""Marks the words that a text denies, so that a model reads them as other words."""

import re
from dataclasses import dataclass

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
        points = code_points(text)
        spans = []
        if self.ahead:
            spans += [match.span(match.lastindex or 0) for match in re.finditer(self.ahead, text)]
        for match in re.finditer(self.behind, text) if self.behind else ():
            end = match.start()
            first = max(0, end - _LONGEST_SUBJECT)
            spans.append((max(first, *(text.rfind(m, first, end) + 1 for m in _CLAUSE_MARKS)), end))
        if not spans:
            return points
        planes = np.zeros(len(points), dtype=np.uint32)
        for start, end in spans:
            planes[start:end] = DENIED_PLANE
        return points | planes * (points <= _LAST_BASIC)
