"""The dates that a text states."""

import re
from calendar import monthrange
from datetime import date, timedelta

from hmn.criminal_law.days import Days
from hmn.extraction.document import Document, Mention, Span, once
from hmn.extraction.patterns import Patterns
from hmn.extraction.spans import matches_near
from hmn.text.numerals import read_number

PATTERN = Patterns("dates")
_SEASONS = {
    "上半年": (1, 6), "下半年": (7, 12), "初": (1, 3), "中": (5, 8), "底": (10, 12), "末": (10, 12),
    "春节": (1, 2), "春": (2, 5), "夏": (5, 9), "秋": (8, 11),
}  # fmt: skip
_MONTH_NAMES = {"元": 1, "正": 1, "冬": 11, "腊": 12}
# A lunar date falls this many days after the solar date of the same numbers, at least and at most.
_LUNAR_LAG = (15, 57)


def read_dates(text: str, start: int = 0, end: int | None = None) -> list[Mention[Days]]:
    """Every date in order, of kind `birth` or `date`. 同年6月 and 次日 go by the date before."""
    dates: list[Mention[Days]] = []
    before = None
    for found in matches_near(PATTERN.date, PATTERN.unit, text, start, end):
        if days := _days(found, before):
            is_birth = PATTERN.born_after.match(text, found.end()) or PATTERN.born_before.search(
                text, max(0, found.start() - 6), found.start()
            )
            dates.append(Mention("birth" if is_birth else "date", days, Span(*found.span())))
            before = before if is_birth else days
    return dates


@once
def stated_dates(document: Document) -> list[Mention[Days]]:
    """The dates of the heading and the findings."""
    parts = [Span(0, document.findings[0].start), *document.findings] if document.findings else []
    return [own for part in parts for own in read_dates(document.text, *part)]


def covering(dates: list[Mention[Days]]) -> Days | None:
    """From the first of some dates to the last."""
    if not dates:
        return None
    return Days(min(d.value.first for d in dates), max(d.value.last for d in dates))


def _days(found: re.Match[str], before: Days | None) -> Days | None:
    try:
        if found["next_day"]:
            return before and Days(before.first + timedelta(1), before.last + timedelta(1))
        if written := found["year"] or found["y"]:
            year = _number(written.replace("O", "0").replace("o", "0"))
        elif before:
            year = before.last.year + bool(found["next"])
        else:
            return None
        days = _within_year(found, year, before)
        if days and found["first_year"]:
            days = Days(min(days.first, date(int(found["first_year"]), 1, 1)), days.last)
        return days
    except (ValueError, OverflowError):
        return None


def _within_year(found: re.Match[str], year: int, before: Days | None) -> Days | None:
    month = found["month"] or found["m"] or found["bare_month"]
    is_lunar = found["lunar"] or month in ("正", "冬", "腊")
    is_lunar = is_lunar or PATTERN.lunar.match(found.string, max(0, found.start() - 2))
    day = found["day"] or found["d"] or found["bare_day"] or (is_lunar and found["lunar_day"])
    if month:
        months = _number(month), _number(found["last_month"] or month)
    elif day and before:
        months = before.last.month, before.last.month
    elif found["season"]:
        months = _SEASONS[found["season"].removeprefix("年")]
    elif found["year"] or found["next"]:
        months = 1, 12
    else:
        return None
    if is_lunar:
        numbers = (_number(day.removeprefix("初").replace("廿", "二十")),) * 2 if day else (1, 30)
        lags = (_LUNAR_LAG[0], _LUNAR_LAG[1] + 30 * bool(found["leap"]))
        ends = zip(months, numbers, lags, strict=True)
        return Days(*(date(year, m, 1) + timedelta(n - 1 + lag) for m, n, lag in ends))
    if day:
        first = date(year, months[1], _number(day))
        return Days(first, max(first, first.replace(day=_number(found["last_day"] or day))))
    last = max(months)
    return Days(date(year, min(months), 1), date(year, last, monthrange(year, last)[1]))


def _number(written: str) -> int:
    if written.isdecimal():
        return int(written)
    return _MONTH_NAMES.get(written) or int(read_number(written) or 0)
