"""Linear-time searches for two patterns that format 1 bundles store.

Both read a list of charges, which a backtracking search tries to split in every way: twice the
time for each charge. The stored text stays as it is, and these searches find the same spans.
"""

import re
from collections.abc import Callable
from functools import partial

_OPENINGS = ("因犯", "曾犯", "因(?!为|涉嫌|本案)")
_BECAUSE = f"(?:{'|'.join(_OPENINGS)})"
_OF_DRUGS = "(?=[^,。;]{0,20}毒品罪)"
_FIRST_CHARGE = "(?:(?!犯罪|被告)[^,。;]){2,22}(?<!犯)罪"
_NEXT_CHARGE = "[、和及](?:(?!被|于0)[^,。;]){2,18}罪"
_SENTENCED = "(?=[^。;]{0,60}(?:判处|判刑|获刑|判过|服刑|入狱|刑满|坐过?牢))"

_CHARGE_END = re.compile("罪")
_FIRST = re.compile(_FIRST_CHARGE)
_NEXT = re.compile(_NEXT_CHARGE)
_IS_SENTENCED = re.compile(_SENTENCED)


def _search(
    start: re.Pattern[str], openings: list[re.Pattern[str]], text: str
) -> list[tuple[int, int]]:
    if "罪" not in text or not (found := start.search(text)):
        return []
    list_ends = _list_ends(text)
    spans = []
    while found:
        opened = filter(None, (opening.match(text, found.start()) for opening in openings))
        ends = (_end_after(_FIRST, text, opening.end(), list_ends) for opening in opened)
        if end := next(filter(None, ends), None):
            spans.append((found.start(), end))
        found = start.search(text, end or found.start() + 1)
    return spans


def _list_ends(text: str) -> dict[int, int]:
    """For each place where a charge ends, where the match ends, if there is one.

    That depends only on what follows, so one pass from the right settles every place once.
    """
    ends: dict[int, int] = {}
    for place in reversed([found.end() for found in _CHARGE_END.finditer(text)]):
        if end := _end_after(_NEXT, text, place, ends):
            ends[place] = end
        elif _IS_SENTENCED.match(text, place):
            ends[place] = place
    return ends


def _end_after(charge: re.Pattern[str], text: str, start: int, ends: dict[int, int]) -> int | None:
    """Where the match ends after a charge at `start`. The longest reading comes first."""
    limit = len(text)
    while found := charge.match(text, start, limit):
        if found.end() in ends:
            return ends[found.end()]
        limit = found.end() - 1
    return None


# By the stored text of the pattern.
LINEAR_SEARCHES: dict[str, Callable[[str], list[tuple[int, int]]]] = {
    f"{_BECAUSE}{condition}{_FIRST_CHARGE}(?:{_NEXT_CHARGE})*{_SENTENCED}": partial(
        _search,
        re.compile(f"{_BECAUSE}{condition}{_FIRST_CHARGE}"),
        [re.compile(opening + condition) for opening in _OPENINGS],
    )
    for condition in (_OF_DRUGS, "")
}
