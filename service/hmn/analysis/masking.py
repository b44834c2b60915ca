"""Blanks the charges and articles that a text names, so that the model gives its own opinion.

So too the crimes of others, on which a defendant informs, and their own custody or disability.
"""

import re
from collections.abc import Iterable, Iterator

_NUMBER = "[零〇一二三四五六七八九十百\\d]{1,8}"
_ARTICLES = re.compile(
    f"(?:《[^《》]{{0,12}}刑法》|刑法)(?:[、,和及]?第?\\(?{_NUMBER}\\)?(?:[条款项](?:之{_NUMBER})?|(?=、))){{0,60}}"
)
_CHARGE_END = re.compile("(?<![犯认有无悔漏前新数定])罪(?![犯证])")
# These need no list of charges, so they also find a name that has since been replaced.
_ANNOUNCED = re.compile(
    "(?:(?<![侵主从罪案疑])犯有?(?!罪)|构成了?|涉嫌犯?(?!罪))([^,。;:罪]{2,24})(?<![犯认有的])罪"
    "|(?:因|以)涉嫌(?!犯罪)([^,。;:罪\\d]{2,12}?)(?=被|于\\d|一案|,|立案)"
)
# The crime that a defendant informs on is another's.
_INFORMED_ON = re.compile(
    "(?:检举|揭发|[到归]案后向(?:警方|公安机关|民警)提供|协助(?:警方|公安机关|民警)抓[获捕]|得以侦破)"
    "(?![^,。;]{0,24}(?:威胁|要挟|为由|为名))([^,。;]{2,40})(?=[,。;])"
)
# Beside a short fact, words on custody or disability draw offences such as 脱逃 and 组织残疾人乞讨.
_OF_THE_PERSON = re.compile(
    "(?<=[罪刑])(?:正在|现在)[^,。;]{0,8}服刑|入狱前|因病(?:被?暂予监外执行|保外就医)"
    "|(?<=某)[系是](?:[^,。;]{0,8}残疾人|聋哑人|盲人)(?=[,。;])"
)
_LONGEST_CHARGE = 40


class ChargeMask:
    """Knows the charges of a taxonomy, whole or cut to the conduct as courts write them."""

    def __init__(self, charges: Iterable[str]) -> None:
        self._by_ending: dict[str, list[str]] = {}
        for charge in charges:
            name = charge.removesuffix("罪")
            # A cut name ends where the whole one does, or where one of its choices does.
            for ending in {choice[-2:] for choice in name.split("、")}:
                self._by_ending.setdefault(ending, []).append(name)

    def apply(self, text: str) -> str:
        """The compact `text` with spaces for those words, so that offsets hold."""
        parts, done = [], 0
        for start, end in sorted(self._named(text)):
            start = max(start, done)
            if start < end:
                parts += [text[done:start], " " * (end - start)]
                done = end
        return "".join(parts) + text[done:]

    def _named(self, text: str) -> Iterator[tuple[int, int]]:
        yield from (match.span() for match in _ARTICLES.finditer(text))
        yield from (match.span(match.lastindex or 0) for match in _ANNOUNCED.finditer(text))
        yield from (match.span(1) for match in _INFORMED_ON.finditer(text))
        yield from (match.span() for match in _OF_THE_PERSON.finditer(text))
        for match in _CHARGE_END.finditer(text):
            end = match.start()
            before = text[max(0, end - _LONGEST_CHARGE) : end]
            if names := self._by_ending.get(before[-2:]):
                yield end - max(_shared_ending(before, name) for name in names), end


def _shared_ending(before: str, name: str) -> int:
    """How many of the last characters of `before` come in `name`, in the same order."""
    place = len(name)
    for length, character in enumerate(reversed(before)):
        place = name.rfind(character, 0, place)
        if place < 0:
            return length
    return len(before)
