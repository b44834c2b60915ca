"""Finding words in compact text, and telling whether the text denies them.

Compact text has no spaces, simplified characters, and ASCII digits, letters and punctuation
(but for 。 and 、). Every reader of this package takes it.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

import numpy as np

from hmn.text.folding import DROPPED, SPACE, Points, code_points, fold, text_of

_CLAUSE_START = re.compile(r".*(?:[。;:!?]|,(?!\d{3}))", re.DOTALL)
_CLAUSE_END = re.compile(r"[。;!?]|,(?!\d{3}(?!\d))")
_LONGEST_CLAUSE = 80
_LONGEST_FIGURE = 22
_LONGEST_SENTENCE = 400
_DENIAL = re.compile(
    r"(?:(?:[未没无不]|并非|而非)"
    r"(?:有|曾|能|是|系|属于?|存在|构成|达到?|造成|发生|导致|致|人员?|任何|其他|使用|实施|采[取用]"
    r"|进行|具有|符合|予?认定为?|发现|受过?|携带|进入|交通|肇事后?|驾车|[持拿]刀|他人|被害人){0,4}"
    r"|(?:没有|不存在|未实施|未使用|[不未]构成|未造成)[^,。;]{1,8}(?:、|或者?)"
    r"|(?:(?:不能|无法|不足以|难以|[无没]有?证据|尚不能)(?:证明|证实|认定)|否认)[^,。;]{0,14})\Z"
)
_RECORD = re.compile("因[^,。;因]{2,30}?被[^,。;被]{0,24}?判[处刑过]")
_DENIAL_CHARS = 22
_REFUTED = re.compile(
    r"[^,。;]{0,14},?(?:不能成立|不成立|不予采[纳信]|不予认定|证据不足|与事实不符)"
)


class Cue:
    """A pattern that is compiled when it is first needed, as most offences never need it.

    `needs` lists plain words, parted by |, of which every match holds one. They are found several
    times faster than a pattern that opens with a group, and spare most texts the search.
    """

    def __init__(self, pattern: str, needs: str | None = None) -> None:
        self.pattern = pattern
        self._needs = needs.split("|") if needs else []

    @cached_property
    def regex(self) -> re.Pattern[str]:
        return re.compile(self.pattern)

    def all_told(self, text: str) -> Iterator[re.Match[str]]:
        """Each match that the text does not deny."""
        denied_to = -2
        for found in self.regex.finditer(text):
            # A denial goes on through the words that follow at once, as in 没有贩卖、运输.
            goes_on = found.start() - denied_to <= 1 and text[denied_to : found.start()] in "、或"
            if goes_on or is_denied(text, *found.span()):
                denied_to = found.end()
            else:
                yield found

    def told(self, text: str) -> re.Match[str] | None:
        """The first match that the text does not deny."""
        if self._needs and not has_any(text, self._needs):
            return None
        return next(self.all_told(text), None)


def has_any(text: str, words: Iterable[str]) -> bool:
    """Whether a text holds one of some words. One character is found far faster than two."""
    for word in words:  # noqa: SIM110  A generator would double the cost.
        if word[-1] in text and word in text:
            return True
    return False


def matches_near(
    pattern: re.Pattern[str], unit: re.Pattern[str], text: str
) -> Iterator[re.Match[str]]:
    """The matches of a figure's pattern, sought only around its `unit`, which is quick to find."""
    done = 0
    for anchor in unit.finditer(text):
        place = anchor.start()
        if place >= done:
            found = pattern.search(
                text, max(done, place - _LONGEST_FIGURE), place + _LONGEST_FIGURE
            )
            if found and found.start() <= place:
                done = found.end()
                yield found


def is_denied(text: str, start: int, end: int) -> bool:
    """Whether the words at that place are denied, as in 未造成人员死亡, or rejected as a plea."""
    before = _DENIAL.search(text, max(0, start - _DENIAL_CHARS), start)
    return bool(before or _REFUTED.match(text, end))


def clause_start(text: str, place: int) -> int:
    """Where the clause that holds a place begins."""
    earliest = max(0, place - _LONGEST_CLAUSE)
    found = _CLAUSE_START.match(text, earliest, place)
    return found.end() if found else earliest


def clause_end(text: str, place: int) -> int:
    """Where the clause that holds a place ends, before its punctuation."""
    found = _CLAUSE_END.search(text, place, place + _LONGEST_CLAUSE)
    return found.start() if found else min(len(text), place + _LONGEST_CLAUSE)


def sentence_start(text: str, place: int) -> int:
    """Where the sentence that holds a place begins."""
    earliest = max(0, place - _LONGEST_SENTENCE)
    return max(earliest, text.rfind("。", earliest, place) + 1)


def sentence_end(text: str, place: int) -> int:
    """Where the sentence that holds a place ends, before its full stop."""
    found = text.find("。", place, place + _LONGEST_SENTENCE)
    return found if found >= 0 else min(len(text), place + _LONGEST_SENTENCE)


def without_record(text: str) -> str:
    """A text with its earlier convictions blanked out, so that offsets stay."""
    if "判" not in text or "因" not in text:
        return text
    return _RECORD.sub(lambda found: "_" * len(found[0]), text)


def compact(sent: str) -> str:
    """A text as sent, made compact. Offsets are not kept."""
    points = _compacting_table().take(code_points(sent), mode="clip")
    return text_of(points).replace(chr(DROPPED), "")


@cache
def _compacting_table() -> Points:
    characters = np.arange(0x10000, dtype=np.uint32)
    characters[0xD800:0xE000] = DROPPED  # Surrogates cannot be decoded.
    table = fold(text_of(characters))
    table[table == SPACE] = DROPPED
    # Folding gives 0 for every digit. A circled one numbers a list, and is no part of a figure.
    table[table == ord("0")] = ord("、")
    for zero in "0０":
        table[ord(zero) : ord(zero) + 10] = code_points("0123456789")
    return table
