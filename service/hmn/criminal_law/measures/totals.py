"""Adding up figures, some of which are totals of others or repeat them."""

import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass

TOTAL_WORDS = "共|合计|总计|累计|总[价额值金数重]|总的|综上|以上|上述|计(?=[人价现净重折]|$)"

_NEW_EVENT = re.compile(r"\d[年月日]|[又再另]|分别|各|次日|几天后|同[年月日]")
_DETAILS_FOLLOW = re.compile("其中|如下|具体|分述|分别|包括")
# Totals are often rounded, as in 12万余元.
_TOLERANCE = 0.02
_ROUND_DIGITS = 2
_MOST_PARTS = 200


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
    counted: list[Figure] = []
    last_seen: dict[float, Figure] = {}
    # How much of the last total the text has yet to give in detail.
    untold = 0.0
    for figure in figures:
        earlier, last_seen[figure.value] = last_seen.get(figure.value), figure
        if earlier and _repeats(earlier, figure, events):
            continue
        if not figure.is_total or figure.value < untold:
            if figure.value <= untold * (1 + _TOLERANCE):
                untold -= figure.value
                continue
            if counted and _is_part(text, counted[-1], figure):
                untold = counted[-1].value - figure.value
                continue
        parts = _parts_of(figure, counted)
        told = sum(part.value for part in counted[len(counted) - parts :])
        counted[len(counted) - parts :] = [figure]
        is_summary = figure.is_total and _DETAILS_FOLLOW.search(text, figure.end, figure.end + 60)
        untold = figure.value if is_summary else 0.0
        if figure.is_total and not told and len(counted) == 1 and len(figures) > 2:
            untold = figure.value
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
    start = max(whole.end, figure.start - 60)
    return figure.value < whole.value and bool(_DETAILS_FOLLOW.search(text, start, figure.start))


def _parts_of(figure: Figure, counted: list[Figure]) -> int:
    """How many of the last figures a figure sums up."""
    parts, total = 0, 0.0
    for part in reversed(counted):
        if total + part.value > figure.value * (1 + _TOLERANCE):
            break
        if not figure.is_total and parts == _MOST_PARTS:
            return 0
        parts, total = parts + 1, total + part.value
    if figure.is_total:
        # A total that is a little under the sum so far corrects it.
        nearly_all = parts + 1 == len(counted) > 2 and total > figure.value / 2
        return parts + nearly_all
    return parts if parts > 1 and abs(total - figure.value) < figure.value / 1000 else 0
