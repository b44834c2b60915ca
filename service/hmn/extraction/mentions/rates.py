"""A figure that is given for each of several things, as in 五包,每包3克 or 三人各4万元."""

from hmn.extraction.patterns import Patterns
from hmn.extraction.spans import sentence_start
from hmn.text.numerals import read_number

PATTERN = Patterns("rates")
_REACH = 60


def times_over(text: str, start: int) -> tuple[int, int] | None:
    """How many things the figure at `start` is given for, and where the text counts them."""
    each = PATTERN.each.search(text, max(0, start - 14), start)
    if each is None:
        return None
    opening = max(sentence_start(text, start), each.start() - _REACH)
    # What is split into packets has been weighed as a whole.
    if "分装" in text[opening:start]:
        return None
    if each[0][0] == "各" and (listed := PATTERN.listed.search(text, opening, each.start())):
        return len(PATTERN.joins.split(listed[0])), listed.start()
    counter = each["counter"] or PATTERN.people.pattern
    counters = (
        PATTERN.goods.pattern
        if each["price"]
        else PATTERN.people.pattern
        if counter in PATTERN.people.pattern
        else counter
    )
    counts = [
        own for own in PATTERN.count.finditer(text, opening, each.start()) if own[2] in counters
    ]
    count = int(read_number(counts[-1][1]) or 0) if counts else 0
    return (count, counts[-1].start()) if count else None
