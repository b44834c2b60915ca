"""One spelling of a text, so that layout, width and script change no analysis."""

from functools import cache

import numpy as np

from hmn.extraction.document import Document
from hmn.extraction.patterns import Patterns
from hmn.text.folding import DROPPED, SPACE, Points, code_points, fold, text_of

PATTERN = Patterns("compact")
_AS_DIGIT = {"l": "1", "I": "1", "O": "0"}
_WIDE = 0xFEE0
_SURROGATES = slice(0xD800, 0xE000)


def compact(sent: str) -> Document:
    """A document with no annotation yet."""
    points = _table().take(code_points(sent))
    # A draft's notes ask about things, and state none of them.
    for note in PATTERN.note.finditer(sent) if "【待核实" in sent else ():
        points[note.start() : note.end()] = DROPPED
    (origins,) = points.nonzero()
    text = PATTERN.mistyped_digit.sub(lambda own: _AS_DIGIT[own[0]], text_of(points.take(origins)))
    return Document(sent, text, origins)


@cache
def _table() -> Points:
    characters = np.arange(0x110000, dtype=np.uint32)
    characters[_SURROGATES] = DROPPED
    table = fold(text_of(characters))
    table[table == SPACE] = DROPPED
    # Folding gives 0 for every digit. A circled one numbers a list, and is no part of a figure.
    table[table == ord("0")] = ord("、")
    # Figures and names need their digits and their capitals.
    plain = characters[SPACE + 1 : 0x7F]
    table[plain] = table[plain + _WIDE] = plain
    return table
