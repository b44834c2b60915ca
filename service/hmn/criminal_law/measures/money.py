"""The amount of an offence, among the sums that a text states."""

import re
from bisect import bisect
from dataclasses import dataclass
from itertools import groupby

from hmn.criminal_law.cues import clause_end, clause_start, sentence_end
from hmn.criminal_law.measures.sums import WORTH, Role, Sum, read_sums
from hmn.criminal_law.measures.totals import Figure, add_up

_IN_DIGITS = re.compile(r"(\d{1,12}(?:\.\d{1,6})?)余?(万?)余?元\Z")
_LONGEST_DIGITS = 12
_NOT_TAKEN = re.compile("[退赔还罚每缴押冻]|[疗药理花消]费|余额|额度|用于")
_NEW_OCCASION = re.compile(
    r"[。;:](?=\(?[\d一二三四五六七八九十]{1,2}[、.)]|[^,。;]{0,12}?(?:\d|[同次])年)"
)
_OFFENCE = re.compile("[盗窃偷抢骗挪]|[据占]为己有|侵[吞占]|收受|索[要取]|敲诈|勒索|私自")
_NET = re.compile(r"(?:实际(?:骗|诈|占有|得|损失)|尚[有欠余]|至今[仍尚]?有)[^,。;]{0,14}\Z")
_EARLY = re.compile(
    "(?:(?:案发|立案|报案)之?前|(?<=[,。;])(?:在此)?[其期]间(?=[^。;]{0,16}[返归退]还))"
)
_BEFORE_DISCOVERY = re.compile(rf"{_EARLY.pattern}[^。;]{{0,30}}\Z")
_UNVALUED = re.compile(
    r"手机(?![银转支])|电脑|车(?![祸主站费票上内里中间]|司机)|项链|戒指|手[表镯]|首饰|烟|酒(?![店后吧楼])"
    r"|等(?:物|财物)|电[缆线瓶视]|相机|银行卡|信用卡|毒品|文物"
)
# Goods that a clause names before these words are a pretext or a means, not what was taken.
_TAKES = re.compile("[窃盗偷抢夺拿扒取得将把有送]|骗走|索要|收受|勒索")
# What a bribe bought is counted in money too.
_FAVOUR = re.compile("税|贷款|补[贴助偿]|工程|拨付|损失|货款|资金|中标|出让金|采购")
_BRIBE = re.compile("收[受下到取]|[受行索]贿|贿赂|索[要取]|送|给予|好处|感谢|回扣")


@dataclass(frozen=True)
class Amount:
    """An offence's amount. `ceiling` is all the money that could count, if that is known."""

    value: float
    start: int
    end: int
    ceiling: float | None
    # False where no figure is plainly what was taken.
    is_sure: bool
    is_total: bool
    # How many figures it rests on.
    parts: int


def read_amount(
    text: str, *, deduct_repaid: bool = False, resale: bool = False, bribe: bool = False
) -> Amount | None:
    """A stated total, else the sum of what was taken: no refund, fine or price of resale.

    Completed and attempted sums are not added; the larger counts. `deduct_repaid` takes off what
    was paid back before the case came to light. With `resale`, a price counts if no value is given.
    For a `bribe`, the worth of the favour is left out.
    """
    sums, has_foreign = read_sums(text)
    if bribe:
        sums = [own for own in sums if not _is_favour(text, own)]
    own = _counted(text, sums, resale)
    if not own:
        return None
    total = _total(text, own)
    value, is_sure = total.value, any(s.role in ("taken", "paid") for s in own)
    if deduct_repaid:
        net = [s for s in sums if s.role != "repaid" and _is_net(text, s)]
        early = [s for s in sums if s.role == "repaid" and _is_early(text, s)]
        if early and net and net[-1].value <= value:
            total, value = net[-1], net[-1].value
        elif (repaid := add_up(text, early)) and repaid.value <= value:
            value = round(value - repaid.value, 2)
    ceiling = None
    if is_sure and not has_foreign and not _has_unvalued_goods(text, own):
        counted = total.value if total.is_total else sum(s.value for s in own)
        counted_ids = set(map(id, own))
        unplaced = sum(
            s.value for s in sums if s.role in ("paid", "other") and id(s) not in counted_ids
        )
        prices = (s.value for s in sums if s.role == "resale")
        ceiling = max([counted - (total.value - value) + unplaced, *prices])
    return Amount(value, total.start, total.end, ceiling, is_sure, total.is_total, len(own))


def may_reach(text: str, floor: float) -> bool:
    """A quick look for one sum of at least `floor` that may have been taken, as most facts have."""
    place = text.find("元")
    while place >= 0:
        found = _IN_DIGITS.search(text, max(0, place - _LONGEST_DIGITS), place + 1)
        is_large = found and float(found[1]) * (10_000 if found[2] else 1) >= floor
        if is_large and not _NOT_TAKEN.search(text, max(0, place - 32), place):
            return True
        place = text.find("元", place + 1)
    return False


def was_repaid_early(text: str) -> bool:
    """Whether the text may tell of money that was paid back before the case came to light."""
    return bool(_EARLY.search(text))


def _counted(text: str, sums: list[Sum], resale: bool) -> list[Sum]:
    """What was taken. On an occasion that names no such sum, the nearest thing to it."""
    if len(sums) > 1 and any(own.role == "taken" for own in sums):
        cuts = [0, *(found.start() for found in _NEW_OCCASION.finditer(text)), len(text)]
        counted = []
        for place, group in groupby(sums, key=lambda own: bisect(cuts, own.start)):
            tells_of_offence = _OFFENCE.search(text, cuts[place - 1], cuts[place])
            roles: tuple[Role, ...] = ("taken", "paid", "other") if tells_of_offence else ("taken",)
            counted += _first_of(list(group), roles)
        return counted
    last: tuple[Role, ...] = ("resale", "other") if resale else ("other",)
    return _first_of(sums, ("taken", "paid", *last))


def _first_of(sums: list[Sum], roles: tuple[Role, ...]) -> list[Sum]:
    return next(filter(None, ([own for own in sums if own.role == role] for role in roles)), [])


def _total(text: str, own: list[Sum]) -> Figure:
    completed = add_up(text, [s for s in own if not s.is_attempt])
    attempts = [s for s in own if s.is_attempt]
    attempted = add_up(text, attempts)
    if completed and attempted:
        # 共计8万元,其中未遂3万元.
        if "其中" in text[completed.end : attempts[0].start][:40] and completed.is_total:
            value = round(completed.value - attempted.value, 2)
            completed = Figure(value, completed.start, completed.end, is_total=True)
        return max(completed, attempted, key=lambda figure: figure.value)
    return completed or attempted or own[0]


def _is_favour(text: str, own: Sum) -> bool:
    start = clause_start(text, own.start)
    return bool(_FAVOUR.search(text, start, own.start)) and not _BRIBE.search(
        text, start, clause_end(text, own.end)
    )


def _is_net(text: str, own: Sum) -> bool:
    return bool(_NET.search(text, max(0, own.start - 20), own.start))


def _is_early(text: str, repaid: Sum) -> bool:
    said = _BEFORE_DISCOVERY.search(text, max(0, repaid.start - 34), repaid.start)
    return bool(said) and "案发后" not in text[said.start() if said else 0 : repaid.start]


def _has_unvalued_goods(text: str, own: list[Sum]) -> bool:
    """Whether goods were taken beside the cash, with no word of their worth."""
    if WORTH.search(text):
        return bool(
            re.search("无法(?:估价|鉴定|核价|认定|评估)|未[作予能]?(?:估价|鉴定)|不予", text)
        )
    for cash in own:
        opening = clause_start(text, cash.start)
        takes = _TAKES.search(text, opening, cash.start)
        if _UNVALUED.search(
            text, takes.start() if takes else opening, sentence_end(text, cash.end)
        ):
            return True
    return False
