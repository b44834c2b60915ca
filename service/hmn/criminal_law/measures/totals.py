"""Adding up figures, some of which are totals of others or repeat them."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from hmn.criminal_law.cues import sentence_start

TOTAL_WORDS = "共|合计|总计|累计|总[价额值金数重]|总的|综上|以上|上述|计(?=[人价现净重折]|$)"

_NEW_EVENT = re.compile(r"\d[年月日]|[又再另]|分别|各|次日|几天后|同[年月日]")
_NEW_DATE = re.compile(r"\d[年月日时]|此外|另外|随后|又[在从]")
_OF_WHICH = re.compile("其中|包括")
_DETAILS_FOLLOW = re.compile("如下|具体|分述")
_OF_ALL = re.compile(r"综上|以上|上述|先后|累计|总计|多次|期间|至\d|[次起笔名],?[共合]|[次起],")
_OF_THE_OFFENCE = re.compile("(?:盗窃|诈骗|受贿|贪污|涉案|犯罪)[总金数]{1,2}额")
_REACH = 60
# Totals are often rounded, as in 12万余元.
_TOLERANCE = 0.02
_ROUND_DIGITS = 2
# How far back a figure may sum up, by whether it is called a total.
_MOST_PARTS = {True: 200, False: 12}


@dataclass(slots=True)
class Figure:
    """A quantity at a place in the text. `is_total` if the text calls it one."""

    value: float
    start: int
    end: int
    is_total: bool = False


def add_up(text: str, figures: Sequence[Figure]) -> Figure | None:
    """A stated total, else the sum, in which nothing is counted twice."""
    if len(figures) < 2:
        return figures[0] if figures else None
    events = [found.start() for found in _NEW_EVENT.finditer(text)]
    dates = [found.start() for found in _NEW_DATE.finditer(text)]
    counted: list[Figure] = []
    last_seen: dict[float, Figure] = {}
    # How much of the last total the text has yet to give in detail.
    untold = 0.0
    for figure in figures:
        earlier, last_seen[figure.value] = last_seen.get(figure.value), figure
        if earlier and _repeats(earlier, figure, events):
            continue
        if figure.value <= untold * (1 + _TOLERANCE):
            continue
        if counted and _is_part(text, counted[-1], figure):
            untold = counted[-1].value
            continue
        parts = _parts_of(text, figure, counted[-_MOST_PARTS[figure.is_total] :], dates)
        counted[len(counted) - parts :] = [figure]
        untold = figure.value if _opens_details(text, figure, counted, parts) else 0.0
    if len(counted) == 1:
        return counted[0]
    return Figure(round(sum(f.value for f in counted), 6), counted[0].start, counted[-1].end)


def _repeats(earlier: Figure, figure: Figure, events: list[int]) -> bool:
    """The same round figure may well be paid twice, but only on another occasion."""
    digits = f"{figure.value:f}".replace(".", "").strip("0")
    if len(digits) > _ROUND_DIGITS or (earlier.is_total and figure.is_total):
        return True
    return bisect(events, earlier.end) == bisect(events, figure.start)


def _is_part(text: str, whole: Figure, figure: Figure) -> bool:
    start = max(whole.end, figure.start - _REACH)
    return figure.value < whole.value and bool(_OF_WHICH.search(text, start, figure.start))


def _opens_details(text: str, figure: Figure, counted: list[Figure], parts: int) -> bool:
    """Whether a figure is a summary, and the smaller ones after it are its parts."""
    if _DETAILS_FOLLOW.search(text, figure.end, figure.end + _REACH):
        return figure.is_total or len(counted) == 1
    if not figure.is_total or len(counted) > 1:
        return False
    return parts > 1 or bool(_OF_ALL.search(text, sentence_start(text, figure.start), figure.start))


def _parts_of(text: str, figure: Figure, counted: list[Figure], dates: list[int]) -> int:
    """How many of the last figures a figure sums up."""
    sums = list(accumulate(part.value for part in reversed(counted)))
    tolerance = figure.value * (_TOLERANCE if figure.is_total else _TOLERANCE / 20)
    exact = [n for n, total in enumerate(sums, 1) if abs(total - figure.value) <= tolerance]
    if exact and (figure.is_total or exact[-1] > 1):
        return exact[-1]
    is_of_all = _OF_THE_OFFENCE.search(text, max(0, figure.start - 14), figure.start)
    if not counted or not (figure.is_total or is_of_all):
        return 0
    is_of_all = is_of_all or _OF_ALL.search(text, sentence_start(text, figure.start), figure.start)
    if is_of_all and figure.value >= max(part.value for part in counted):
        return len(counted)
    occasion = bisect(dates, figure.start)
    return sum(
        total <= figure.value and bisect(dates, part.start) == occasion
        for total, part in zip(sums, reversed(counted), strict=True)
    )
