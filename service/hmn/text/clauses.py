"""Cuts clean text into clauses and sentences."""

import numpy as np
from numpy.typing import NDArray

from hmn.text.folding import Points

Flags = NDArray[np.bool_]

_PLAIN, _CLAUSE_MARK, _SENTENCE_MARK, _FULL_STOP = range(4)
_KINDS = np.zeros(0x110000, dtype=np.uint8)
_KINDS[[ord(mark) for mark in ",:"]] = _CLAUSE_MARK
_KINDS[[ord(mark) for mark in "。;!?\n"]] = _SENTENCE_MARK
_KINDS[ord(".")] = _FULL_STOP


def ends(points: Points) -> tuple[Flags, Flags]:
    """Which code points end a clause, and which a sentence. The last one ends both."""
    kinds = _KINDS.take(points)
    marks = kinds[:-1].nonzero()[0]
    after = points.take(marks + 1)
    in_number = (after == ord("0")) & (points.take(marks - 1) == ord("0")) & (marks > 0)
    kind = kinds.take(marks)
    idle = np.where(kind == _FULL_STOP, after != ord(" "), in_number & (kind == _CLAUSE_MARK))
    kinds[marks[idle]] = _PLAIN
    kinds[-1:] = _SENTENCE_MARK
    return kinds > _PLAIN, kinds > _CLAUSE_MARK
