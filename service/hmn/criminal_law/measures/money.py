"""Sums of money, and the amount of an offence among them."""

import re
from bisect import bisect
from dataclasses import dataclass
from itertools import groupby
from typing import Literal, cast

from hmn.criminal_law.cues import clause_end, clause_start, matches_near, sentence_end
from hmn.criminal_law.measures.totals import TOTAL_WORDS, Figure, add_up
from hmn.criminal_law.numerals import NUMBER, read_number

Role = Literal["taken", "paid", "resale", "repaid", "aside", "other"]

_SUM = re.compile(
    rf"(?P<number>{NUMBER})[余多]?(?P<scale>万)?[余多]?"
    r"(?:(?P<foreign>[美港欧日韩澳加]元|美金|港币|英镑|[新]?台币)|[元圆](?![旦月宵])|块钱"
    r"|(?<=[万亿])(?=[,。;、)]|现金|人民币|$))"
)
_UNIT = re.compile("[元圆块万亿镑]|美金|港币|台币")
_IN_DIGITS = re.compile(r"(\d{1,12}(?:\.\d{1,6})?)余?(万?)余?元\Z")
_LONGEST_DIGITS = 12
_NOT_TAKEN = re.compile("[退赔还罚每缴押冻]|[疗药理花消]费|余额|额度|用于")
_FOREIGN = re.compile(r"(?:[美港欧日韩澳加]元|美金|港币|英镑|台币)\Z")
# The last of these words before a figure says what it is.
_ROLES = re.compile(
    "(?P<repaid>退(?:还|赔|缴|出|回|赃|款|给|交|清|了)|赔偿|补偿(?![款费金资])|赔付|[归偿返发]还"
    "|还[款给了]"
    "|追[回缴]|(?<!未)上[缴交])"
    "|(?P<aside>罚[金款]|扣押|冻结|查扣|注册资[本金]|单价|每|用于|挥霍|花[费用掉]|消费了|医[疗药]费"
    "|修理费"
    "|月[息薪租]|利息|余额|额度|合同(?:总?价|金额)|造价|中标价|投资额|面[值额]为)"
    "|(?P<resale>销赃|[变转出]?卖|[销出]售|得款|得赃款|获赃款|获利|分得|分给|分赃|[典抵质][当押]"
    "|收购)"
    "|(?P<taken>[窃盗偷骗抢劫夺扒][得取走去]|盗窃|扒窃|诈骗|被[盗骗抢]|抢[劫夺]|敲诈|勒索"
    "|索[要取贿]|收受|受贿"
    "|行贿|贿赂|所送|送[给予的上]|给予|好处费|感谢费|回扣|侵[吞占]|贪污|套取|冒领|截留|私分|挪用"
    "|占有|价值|估价"
    "|鉴定|认定|透支|本金|吸收|集资|税[额款]|(?:销售|经营|涉案|犯罪|结算|流水)[总金数]{0,2}额|货值"
    "|内有|装有)"
    "|(?P<paid>现金|转[账帐入给款]|汇[款入给]|支付|交[给付纳]|付给|收[取到下]|借[款得给]"
    "|取[款出现走]|损失)"
)
_NEW_OCCASION = re.compile(
    r"[。;:](?=\(?[\d一二三四五六七八九十]{1,2}[、.)]|[^,。;]{0,12}?(?:\d|[同次])年)"
)
_OFFENCE = re.compile("[盗窃偷抢骗挪]|[据占]为己有|侵[吞占]|收受|索[要取]|敲诈|勒索|私自")
_USED = re.compile(
    r"(?:(?:驾驶|乘坐|开着|赃款[^,。;]{0,4}[购买])[^,。;盗窃偷骗抢夺劫]{0,14}(?:价值|以)"
    r"|每[次个件部辆][^,。;]{0,4})(?:人民币|约)?\Z"
)
_CAR = re.compile("车")
_INSIDE = re.compile(r"(?:\)|的[^,。;]{0,8}?车)(?:[内里中上]|的?(?:车[窗门锁内]|玻璃|后备箱))")
_STEALING = re.compile("[盗窃偷抢劫]")
_WORTH = re.compile("价值|估价|鉴定|认定")
_GOES_ON = re.compile(rf"(?:{TOTAL_WORDS}|计|金额|数额|约|折合|即|人民币|为|达|\(){{1,5}}")
_TOTAL = re.compile(TOTAL_WORDS.replace("共|", "(?<![公中一])共(?![同谋和产青])|一共|", 1))
_NET = re.compile(r"(?:实际(?:骗|诈|占有|得|损失)|尚[有欠余]|至今[仍尚]?有)[^,。;]{0,14}\Z")
_PER_UNIT = re.compile(r"/|[一每][克个只张条包吨斤月天]|不等|至\d|[^,。;]{0,3}的(?:工程|项目|合同)")
_AFTER = re.compile(
    r"(?:人民币|现金)?(?:(?P<resale>的?(?:价格?|低价)?[^,。;]{0,12}?(?:卖|售|销赃|收购|[抵质]押"
    r"|典当))"
    r"|(?P<repaid>[已均被]{0,2}(?:全部|依法)?(?:退|[发返归]还|追[回缴]|扣押))"
    r"|(?P<taken>[^,。;元]{0,24}(?:[盗偷窃骗抢拿取转][走取得]|[据占]为己有|侵吞|送给|挪)))"
)
_EARLY = re.compile("(?:案发|立案|报案)之?前")
_BEFORE_DISCOVERY = re.compile(rf"{_EARLY.pattern}[^。;]{{0,30}}\Z")
_FAILED = re.compile("未遂|未得逞|未能得逞|未果")
_UNVALUED = re.compile(
    r"手机|电脑|车|项链|戒指|手[表镯]|首饰|[烟酒]|等(?:物|财物)|电[缆线瓶视]|相机|银行卡|信用卡"
    r"|毒品|文物"
)


@dataclass(slots=True)
class Sum(Figure):
    """Money in yuan, with what the text says of it."""

    role: Role = "other"
    is_attempt: bool = False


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


def read_amount(text: str, *, deduct_repaid: bool = False, resale: bool = False) -> Amount | None:
    """A stated total, else the sum of what was taken: no refund, fine or price of resale.

    Completed and attempted sums are not added; the larger counts. `deduct_repaid` takes off what
    was paid back before the case came to light. With `resale`, a price counts if no value is given.
    """
    sums, has_foreign = read_sums(text)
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
    return Amount(value, total.start, total.end, ceiling, is_sure, total.is_total)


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


def read_sums(text: str) -> tuple[list[Sum], bool]:
    """Each sum in yuan, and whether the text also has money of another currency."""
    sums: list[Sum] = []
    has_foreign = False
    for found in matches_near(_SUM, _UNIT, text):
        start, end = found.span()
        if found["foreign"] or _FOREIGN.search(text, max(0, start - 2), start):
            has_foreign = True
        elif not text.endswith(("几", "数"), 0, start) and (value := read_number(found["number"])):
            opening = clause_start(text, start)
            before = sums[-1] if sums and sums[-1].end > opening - 12 else None
            lead = max(opening, before.end) if before else opening
            role = _role(text, opening, start, end, before)
            is_total = bool(_TOTAL.search(text, lead, start))
            is_attempt = "未" in text and _is_attempt(text, lead, end)
            value *= 10_000 if found["scale"] else 1
            sums.append(Sum(value, start, end, is_total, role, is_attempt))
    return sums, has_foreign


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


def _role(text: str, opening: int, start: int, end: int, before: Sum | None) -> Role:
    if _PER_UNIT.match(text, end) or _is_bystanding(text, opening, start, end):
        return "aside"
    words = list(_ROLES.finditer(text, opening, start))
    if not words and opening and _GOES_ON.fullmatch(text, opening, start):
        words = list(_ROLES.finditer(text, clause_start(text, opening - 1), opening))
    roles = [word.lastgroup for word in words]
    after = _AFTER.match(text, end)
    if "repaid" in roles and not _WORTH.fullmatch(words[-1][0]):
        return "repaid"
    if after and after.lastgroup == "resale" and text.endswith(("以", "以人民币"), 0, start):
        return "resale"
    if after and after.lastgroup == "repaid":
        return "repaid"
    # 销赃得现金500元 is still the price.
    role = next((r for r in reversed(roles) if r != "paid"), roles[-1] if roles else None)
    if role in (None, "paid") and after and after.lastgroup == "taken":
        return "taken"
    is_cash = role == "paid" and words[-1][0] == "现金"
    if is_cash and _STEALING.search(text, max(0, start - 60), clause_end(text, end)):
        return "taken"
    if role and role != "repaid":
        return cast(Role, role)
    return (
        before.role
        if before and (before.end >= opening or text.startswith("其中", opening))
        else "other"
    )


def _is_bystanding(text: str, opening: int, start: int, end: int) -> bool:
    """Whether it is the price of a car that was driven, broken into or bought with the proceeds."""
    if _USED.search(text, opening, start):
        return True
    return bool(_CAR.search(text, opening, end + 10) and _INSIDE.match(text, end))


def _is_attempt(text: str, lead: int, end: int) -> bool:
    stop = clause_end(text, end)
    if _FAILED.search(text, lead, min(stop, end + 5)):
        return True
    last = sentence_end(text, end)
    failed = _FAILED.search(text, end, last)
    return bool(failed) and not _SUM.search(text, end, last) and "既遂" not in text[lead:end]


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


def _is_net(text: str, own: Sum) -> bool:
    return bool(_NET.search(text, max(0, own.start - 20), own.start))


def _is_early(text: str, repaid: Sum) -> bool:
    said = _BEFORE_DISCOVERY.search(text, max(0, repaid.start - 34), repaid.start)
    return bool(said) and "案发后" not in text[said.start() if said else 0 : repaid.start]


def _has_unvalued_goods(text: str, own: list[Sum]) -> bool:
    """Whether goods were taken beside the cash, with no word of their worth."""
    if _WORTH.search(text):
        return bool(
            re.search("无法(?:估价|鉴定|核价|认定|评估)|未[作予能]?(?:估价|鉴定)|不予", text)
        )
    return any(
        _UNVALUED.search(text, clause_start(text, s.start), sentence_end(text, s.end)) for s in own
    )
