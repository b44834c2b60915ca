"""Finding one's way in compact text: the clause or sentence around a place, and what lies where."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from hmn.extraction.document import Mention, Span
from hmn.extraction.patterns import Patterns

PATTERN = Patterns("clauses")
T = TypeVar("T")
_LONGEST_CLAUSE = 80
_LONGEST_SENTENCE = 400
_LONGEST_FIGURE = 26


def clause_start(text: str, place: int) -> int:
    """Where the clause that holds a place begins."""
    earliest = max(0, place - _LONGEST_CLAUSE)
    found = PATTERN.up_to_last_mark.match(text, earliest, place)
    return found.end() if found else earliest


def clause_end(text: str, place: int) -> int:
    """Where the clause that holds a place ends, before its punctuation."""
    found = PATTERN.mark.search(text, place, place + _LONGEST_CLAUSE)
    return found.start() if found else min(len(text), place + _LONGEST_CLAUSE)


def sentence_start(text: str, place: int) -> int:
    """Where the sentence that holds a place begins."""
    earliest = max(0, place - _LONGEST_SENTENCE)
    return max(earliest, text.rfind("。", earliest, place) + 1)


def sentence_end(text: str, place: int) -> int:
    """Where the sentence that holds a place ends, before its full stop."""
    found = text.find("。", place, place + _LONGEST_SENTENCE)
    return found if found >= 0 else min(len(text), place + _LONGEST_SENTENCE)


def without_notes(words: str) -> str:
    """The words less what stands in brackets."""
    return PATTERN.note.sub("", words)


def after_note(text: str, place: int) -> int:
    """Where the text goes on after any brackets that open at a place."""
    note = PATTERN.note.match(text, place)
    return note.end() if note else place


def matches_near(
    pattern: re.Pattern[str],
    unit: re.Pattern[str],
    text: str,
    start: int = 0,
    end: int | None = None,
) -> Iterator[re.Match[str]]:
    """The matches of a figure's pattern, sought only around its `unit`, which is quick to find."""
    done, end = start, len(text) if end is None else end
    for anchor in unit.finditer(text, start, end):
        if (place := anchor.start()) >= done:
            reach = max(done, place - _LONGEST_FIGURE), min(end, place + _LONGEST_FIGURE)
            found = pattern.search(text, *reach)
            while found and found.end() <= place:
                found = pattern.search(text, found.end(), reach[1])
            if found and found.start() <= place:
                done = found.end()
                yield found


def among(mentions: Sequence[Mention[T]], spans: Iterable[Span]) -> list[Mention[T]]:
    """Those of `mentions`, which are in order, that begin inside any of `spans`."""
    if not mentions:
        return []
    return [
        mention
        for start, end in spans
        for mention in mentions[
            bisect_left(mentions, start, key=_start) : bisect_left(mentions, end, key=_start)
        ]
    ]


def _start(mention: Mention[T]) -> int:
    return mention.span.start
