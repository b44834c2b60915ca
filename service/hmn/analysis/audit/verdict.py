"""Reads a verdict: who is convicted of what, with which sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from hmn.analysis.document import Span
from hmn.criminal_law.numerals import read_number
from hmn.criminal_law.results import PenaltyKind

_N = r"[零〇一二两三四五六七八九十\d]{1,4}"
_NOTE = re.compile(r"\([^()]{9,400}\)|\[[^\[\]]{9,400}\]")
_QUOTATION = re.compile("“[^“”]{0,3000}”")
_ITEM = re.compile(r"(?<![^。;:)\s])\(?([一二三四五六七八九十]{1,3})[、.,)]")
_REVIEWS = re.compile(r"(?:^|(?<=[。;:、,.)\s]))(?:依法)?(?:撤销|维持|核准|驳回)")
_RETELLS = re.compile("即|:|主文|“")
_REVOCATION_ENDS = re.compile(
    "[。;]|(?<=缓刑|部分|宣告|决定),(?=被告人)|,(?=数罪并罚|与|连同|合并|决定)"
)
_RETOLD = re.compile("[,;](?:与|原|连同|加上|前罪)")
_DECIDES_ANEW = re.compile("改判|[。;](?=上诉人|原审被告[人单])")
_SENTENCED = re.compile(
    r"罪(?:\([^()]{1,8}\))?\s{0,400}[,、:;]?(?:依法|各|均|分别|从轻|减轻){0,2}"
    r"(?:(?P<exempt>(?:判处)?免[予于除](?:刑事)?处[罚分])"
    r"|(?:判处|单处|判决|改判|处以?|判)?其?(?:单处)?"
    r"(?P<penalty>死刑|无期徒刑|(?:有{0,2}期徒刑?|有?拘役|管制){1,2}|罚金)"
    rf"(?:(?P<years>{_N})年(?P<half>半)?[又零]?)?(?:(?P<months>{_N})个?月[又零]?)?"
    rf"(?:(?P<days>{_N})[日天])?)"
)
_CHARGE_BEGINS = re.compile("(?<![侵罪主从累])犯有?(?!罪)|^(?=[^,;。犯与原前判]{2,12}$)")
_DEFENDANT = re.compile(
    r"(?:被告人|被告单位|上诉人|上诉单位|被告(?!人|单位)|罪犯)(?:\([^()]{1,20}\))?:?(?P<name>[^,;。:]{0,64}?)"
    r"(?:\([^()]{1,30}\))?,?(?:的行为|均|各|因)?$"
)
_EARLIER = re.compile(
    "^(?:与|原|前|连同|加上?|合并|并与|并同|同原|其|曾|因|和|结合|以前)|判决|原犯|前犯|曾犯|前罪|原判|所犯"
)
_PROBATION = re.compile(rf"(?:宣告)?缓(?:刑|期执行)(?:考验期限?为?)?{_N}(?:年|个?月)")
_COMBINED = re.compile("数罪并罚|[二两三四五]罪并罚|并罚(?!金)|(?:决定|合并)(?:合并|对其)?执行")
_LONGEST_CLAUSE = 160


class Sentence(NamedTuple):
    """`kind` is None where punishment is waived."""

    kind: PenaltyKind | None
    months: float | None
    span: Span


class Conviction(NamedTuple):
    defendant: str | None
    charge: str
    span: Span
    sentence: Sentence


class Order(NamedTuple):
    """Probation, or the combining of several sentences."""

    defendant: str | None
    span: Span


@dataclass
class Disposition:
    """What this court itself imposes, without the earlier sentences that it repeats."""

    convictions: list[Conviction] = field(default_factory=list)
    probations: list[Order] = field(default_factory=list)
    combinations: list[Order] = field(default_factory=list)


def read_verdict(text: str, start: int, end: int, *, is_appeal: bool = False) -> Disposition:
    """The verdict in `text[start:end]`."""
    own = _own_words(text[start:end], is_appeal)
    verdict, defendant = Disposition(), None
    sentenced = list(_SENTENCED.finditer(own))
    ends = [match.start() for match in sentenced[1:]] + [len(own)]
    for match, orders_end in zip(sentenced, ends, strict=False):
        # Probation counts after this court's own sentence, or after the combined one.
        probation = None
        if charge := _own_charge(own, match.start()):
            charge_start, name = charge
            defendant = defendant if name is None else name or None
            span = Span(start + charge_start, start + match.start() + 1)
            sentence = _sentence(match, start)
            verdict.convictions.append(Conviction(defendant, text[slice(*span)], span, sentence))
            retold = _RETOLD.search(own, match.end(), orders_end)
            probation = _PROBATION.search(
                own, match.end(), retold.start() if retold else orders_end
            )
        if combined := _COMBINED.search(own, match.end(), orders_end):
            verdict.combinations.append(Order(defendant, _moved(combined, start)))
            probation = probation or _PROBATION.search(own, combined.end(), orders_end)
        if probation:
            verdict.probations.append(Order(defendant, _moved(probation, start)))
    return verdict


def _own_charge(verdict: str, end: int) -> tuple[int, str | None] | None:
    """Where the charge that ends at `end` begins, and whom it names; None for an earlier one."""
    clause = _clause_start(verdict, end)
    lead = verdict[clause:end]
    if (begins := _CHARGE_BEGINS.search(lead)) is None:
        return None
    before = lead[: begins.start()]
    if not before and verdict.endswith(",", 0, clause):
        named = _DEFENDANT.search(verdict, _clause_start(verdict, clause - 1), clause - 1)
    else:
        named = _DEFENDANT.search(before)
    name = named["name"] if named else None
    return (
        None if _EARLIER.search(before.replace(name or "", "")) else (clause + begins.end(), name)
    )


def _moved(match: re.Match[str], by: int) -> Span:
    return Span(by + match.start(), by + match.end())


def _clause_start(text: str, place: int) -> int:
    floor = max(0, place - _LONGEST_CLAUSE)
    return max(floor, *(text.rfind(mark, floor, place) + 1 for mark in ",;。"))


def _sentence(match: re.Match[str], by: int) -> Sentence:
    part = "exempt" if match["exempt"] else "penalty"
    span = Span(by + match.start(part), by + match.end())
    kinds: dict[str, PenaltyKind] = {
        "死": "death",
        "无": "life",
        "徒": "prison",
        "拘": "detention",
        "管": "surveillance",
        "罚金": "fine",
    }
    kind = next((kind for word, kind in kinds.items() if word in (match["penalty"] or "")), None)
    years, months, days = (
        read_number(match[unit] or "0") or 0 for unit in ("years", "months", "days")
    )
    total = 12 * years + months + 6 * bool(match["half"]) + days / 30
    return Sentence(kind, total or None, span)


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def _own_words(verdict: str, is_appeal: bool) -> str:
    """The verdict with spaces for its notes and for what it upholds or sets aside."""
    verdict = _NOTE.sub(_blank, verdict)
    quotes_blanked = _QUOTATION.sub(_blank, verdict)
    parts, done = [], 0
    for item_start, item_end in _items(quotes_blanked):
        while review := _REVIEWS.search(quotes_blanked, max(done, item_start), item_end):
            end = _review_end(quotes_blanked, review.end(), item_end, is_appeal)
            parts += [verdict[done : review.start()], " " * (end - review.start() - 1), "。"]
            done = end
    return "".join([*parts, verdict[done:]])


def _items(verdict: str) -> Iterator[tuple[int, int]]:
    """The numbered items, which count up from 一."""
    start, expected = 0, 1
    for match in _ITEM.finditer(verdict):
        if read_number(match[1]) == expected:
            yield start, match.start()
            start, expected = match.start(), expected + 1
    yield start, len(verdict)


def _review_end(verdict: str, start: int, item_end: int, is_appeal: bool) -> int:
    """Where the words that uphold or set aside an earlier verdict end."""
    limit = min(item_end, start + 3000)
    if is_appeal:
        anew = _DECIDES_ANEW.search(verdict, start, limit)
        retells = _RETELLS.search(verdict, start, anew.start() if anew else limit)
        # After 即, a semicolon parts the retold sentences, and a stop ends them.
        if anew and (anew[0] != ";" or not retells):
            return max(start, anew.start())
        return limit
    stop = _REVOCATION_ENDS.search(verdict, start, limit)
    return stop.end() if stop else limit
