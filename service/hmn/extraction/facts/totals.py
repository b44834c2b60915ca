"""Adding up figures, some of which are totals of others or repeat them."""

from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import TypeVar

from hmn.extraction.document import Document, Span, once
from hmn.extraction.mentions.conduct_dates import conduct_dates
from hmn.extraction.mentions.figure import Figure
from hmn.extraction.patterns import Patterns
from hmn.extraction.spans import among, sentence_start
from hmn.extraction.stories import Story

PATTERN = Patterns("totals")

F = TypeVar("F", bound=Figure)
# A short account tells each thing once.
_SHORT_ACCOUNT = 250
_REACH = 60
_DATED_WITHIN = 400
# Totals are often rounded, as in 12万余元.
_TOLERANCE = 0.02
_ROUND_DIGITS = 2
# Details may leave out a few small items.
_ROUGHLY = 0.15
# How far back a figure may sum up, by whether it is called a total.
_MOST_PARTS = {True: 200, False: 12}


def add_up(document: Document, figures: Sequence[Figure]) -> Figure | None:
    """A stated total, else the sum, in which nothing is counted twice."""
    if len(figures) < 2:
        return figures[0] if figures else None
    text, (events, dates) = document.text, _turns(document)
    counted: list[Figure] = []
    last_seen: dict[float, Figure] = {}
    # How much of the last total the text has yet to give in detail.
    untold = 0.0
    for before, figure in pairwise([figures[0], *figures]):
        earlier, last_seen[figure.value] = last_seen.get(figure.value), figure
        if earlier and _repeats(text, earlier, figure, events):
            continue
        if untold and before is counted[-1] and _goes_beyond(document, before, figure):
            untold = 0.0
        if figure.value <= untold * (1 + _TOLERANCE):
            continue
        if counted and _is_part(text, counted[-1], figure):
            untold = counted[-1].value
            continue
        parts = _parts_of(text, figure, counted[-_MOST_PARTS[figure.is_total] :], dates)
        if parts and before.is_total and _is_another_subtotal(document, before, figure):
            parts = 0
        counted[len(counted) - parts :] = [figure]
        untold = figure.value if _opens_details(text, figure, counted, parts) else 0.0
    if len(counted) == 1:
        return counted[0]
    return Figure(round(sum(f.value for f in counted), 6), counted[0].start, counted[-1].end)


def own_share(story: Story, figures: Sequence[F]) -> list[F]:
    """The largest tally of this defendant's own part, such as 王某参与骗取4万元."""
    document, text = story.document, story.document.text
    shares = []
    for own in figures if len(document.people) > 1 else ():
        about = document.clause_at(own.start).about
        if story.person not in about or len(about) == len(document.people):
            continue
        sentence = sentence_start(text, own.start)
        opening = max(sentence, text.rfind(";", sentence, own.start) + 1)
        is_tally = text.startswith("综上", sentence) or PATTERN.personal.search(
            text, max(opening, own.start - 40), own.start
        )
        if is_tally and (
            own.is_total or not among(conduct_dates(document), [Span(opening, own.start)])
        ):
            shares.append(own)
    return [max(shares, key=lambda own: own.value)] if shares else []


def other_readings(story: Story, figures: Sequence[Figure], *, is_total: bool) -> list[float]:
    """What some figures come to if they repeat each other, or if only some are this defendant's."""
    document, values = story.document, []
    is_long = story.length > _SHORT_ACCOUNT
    if is_long and not is_total:
        values.append(max(own.value for own in figures))
    if is_long and len(document.people) > 1:
        own = [f for f in figures if story.person in document.clause_at(f.start).actors]
        values.append(
            total.value if (total := add_up(document, own)) else min(f.value for f in figures)
        )
    return values


def _repeats(text: str, earlier: Figure, figure: Figure, events: list[int]) -> bool:
    """The same round figure may well be paid twice, but only on another occasion."""
    digits = f"{figure.value:f}".replace(".", "").strip("0")
    if len(digits) > _ROUND_DIGITS or (earlier.is_total and figure.is_total):
        return True
    if PATTERN.said_before.search(text, max(0, figure.start - 8), figure.start):
        return True
    return bisect(events, earlier.end) == bisect(events, figure.start)


def _is_part(text: str, whole: Figure, figure: Figure) -> bool:
    start = max(whole.end, figure.start - _REACH)
    return figure.value < whole.value and bool(PATTERN.of_which.search(text, start, figure.start))


def _opens_details(text: str, figure: Figure, counted: list[Figure], parts: int) -> bool:
    """Whether a figure is a summary, and the smaller ones after it are its parts."""
    if PATTERN.details_follow.search(text, figure.end, figure.end + _REACH):
        return figure.is_total or len(counted) == 1
    if not figure.is_total or len(counted) > 1:
        return False
    return parts > 1 or bool(
        PATTERN.of_all.search(text, sentence_start(text, figure.start), figure.start)
    )


def if_subtotal(document: Document, total: Figure, figures: Sequence[Figure]) -> float:
    """What a total comes to with the figures after it, if nothing shows them to be its parts."""
    later = [own for own in figures if own.start > total.start]
    if not total.is_total or not later or _is_detailed(document.text, total, later[0]):
        return total.value
    rest = add_up(document, later) or total
    adds_up = abs(rest.value - total.value) <= _ROUGHLY * total.value
    return total.value if adds_up else total.value + rest.value


def _is_another_subtotal(document: Document, total: Figure, figure: Figure) -> bool:
    """Whether a total that follows another is that of the further act which its sentence tells."""
    opening = sentence_start(document.text, figure.start)
    return (
        opening >= total.end
        and not PATTERN.of_all.search(document.text, opening, figure.start)
        and _goes_beyond(document, total, figure)
    )


def _is_detailed(text: str, total: Figure, figure: Figure) -> bool:
    return bool(
        PATTERN.in_detail.search(text, total.end, figure.start)
        or PATTERN.details_follow.search(text, figure.end, figure.end + _REACH)
    )


def _goes_beyond(document: Document, total: Figure, figure: Figure) -> bool:
    """Whether the figure after a total is of a further act, so that the total is only a part's."""
    text, between = document.text, Span(total.end, figure.start)
    if _is_detailed(text, total, figure):
        return False
    if PATTERN.further.search(text, *between):
        return True
    dates = conduct_dates(document)
    covered, later = (
        among(dates, [Span(total.start - _DATED_WITHIN, total.start)]),
        among(dates, [between]),
    )
    if not covered or not later or PATTERN.open_ended.match(text, covered[-1].span.end):
        return False
    return later[0].value.first > max(own.value.last for own in covered)


def _parts_of(text: str, figure: Figure, counted: list[Figure], dates: list[int]) -> int:
    """How many of the last figures a figure sums up."""
    sums = list(accumulate(part.value for part in reversed(counted)))
    tolerance = figure.value * (_TOLERANCE if figure.is_total else _TOLERANCE / 20)
    exact = [n for n, total in enumerate(sums, 1) if abs(total - figure.value) <= tolerance]
    if exact and (figure.is_total or exact[-1] > 1):
        return exact[-1]
    is_of_all = PATTERN.of_the_offence.search(text, max(0, figure.start - 14), figure.start)
    if not counted or not (figure.is_total or is_of_all):
        return 0
    is_of_all = is_of_all or PATTERN.of_all.search(
        text, sentence_start(text, figure.start), figure.start
    )
    if is_of_all and figure.value >= max(part.value for part in counted):
        return len(counted)
    occasion = bisect(dates, figure.start)
    return sum(
        total <= figure.value and bisect(dates, part.start) == occasion
        for total, part in zip(sums, reversed(counted), strict=True)
    )


@once
def _turns(document: Document) -> tuple[list[int], list[int]]:
    """Where the findings turn to another event, and where to another time."""
    events, dates = (
        [
            found.start()
            for part in document.findings
            for found in own.finditer(document.text, *part)
        ]
        for own in (PATTERN.new_event, PATTERN.new_date)
    )
    return events, dates
