"""Finding the judgment among a law database's menus, summaries and other cases' titles."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

_CASE_NUMBER = r"[(（〔\[［]\d{4}[)）〕\]］].{1,30}号"
_KIND = "(?:刑事|民事|行政|执行|附带){0,4}(?:判决|裁定|调解|决定|起诉)书"
_COURT = r"[^，。：:]{2,30}(?:法院|检察院)"
_TITLE = re.compile(rf"(?:{_COURT})?{_KIND}(?:$|{_CASE_NUMBER}|公诉机关)")
_HEADING = re.compile(rf"{_COURT}|{_KIND}|中华人民共和国|(?:案号[:：]?)?{_CASE_NUMBER}")
_PARTY = re.compile("[公抗]诉机关|[自上]诉人|原告|申请|罪犯|^被告")
_PROSECUTOR = re.compile("原?[公抗]诉机关[^，。]{2,30}检察院(?:。|$)")
_SIGNATURE = re.compile(r"(?:代理?|见习)?(?:书记员|审判[长员])[^，。]{0,30}$")
_LAW_LINK = re.compile("《|第.{1,12}条|中华人民共和国")
_SITE = re.compile(
    "(?:相关|同类|类似|相似|推荐|热门|关联)(?:案例|案件|文书|阅读)|版权所有|copyright|©|公告$|[上下]一篇",
    re.I,
)
# What databases call the parts of a judgment. No court writes these on a line of their own.
_LABEL = re.compile(
    "[【\\[]?(?:当事人信息|审理经过|(?:本院|一审法院|二审法院)查明|一审法院认为|裁判结果|审判人员"
    "|裁判日期|本院认为)[】\\]]?"
)


class PageLine(NamedTuple):
    """A line of a web page, with the ids of the blocks around it, outermost first."""

    text: str
    blocks: tuple[int, ...]
    is_link: bool


def main_text(lines: Sequence[PageLine]) -> list[str]:
    """From the title to the end of what follows the signatures; failing those, all the prose."""
    compact = ["".join(line.text.split()) for line in lines]
    prose = [
        len(text) if "。" in text and not line.is_link else 0
        for line, text in zip(lines, compact, strict=True)
    ]
    if not any(prose):
        return [line.text for line in lines if not line.is_link]
    titles = [i for i, line in enumerate(lines) if not line.is_link and _is_title(compact, i)]
    # Many published judgments have lost their title, and open with the prosecutor.
    titles = titles or [i for i, text in enumerate(compact) if _PROSECUTOR.match(text)]
    start, end = max(pairwise([0, *titles, len(lines)]), key=lambda s: sum(prose[s[0] : s[1]]))
    told = [i for i in range(start, end) if prose[i]]
    signed = [i for i in range(told[0], end) if _SIGNATURE.search(compact[i][-40:])]
    first = start if start in titles else told[0]
    last = (signed or told)[-1]
    around = _shared_blocks(lines[first], lines[last])
    if first == last and start not in titles:
        around = around[:-1]

    def belongs(index: int) -> bool:
        line = lines[index]
        if line.is_link and not _LAW_LINK.match(compact[index]):
            return False
        return line.blocks[: len(around)] == around and not _SITE.match(compact[index])

    if start not in titles:
        first -= len(list(takewhile(belongs, range(first - 1, start - 1, -1))))
    above = range(first - 1, max(first - 4, -1), -1)
    first -= len(list(takewhile(lambda i: _is_heading(lines[i], compact[i]), above)))
    last += len(list(takewhile(belongs, range(last + 1, len(lines)))))
    return [
        lines[i].text
        for i in range(first, last + 1)
        if not _is_label(compact, i) and (not lines[i].is_link or _LAW_LINK.match(compact[i]))
    ]


def _is_title(compact: Sequence[str], index: int) -> bool:
    """A list of evidence may name an earlier judgment too, but no parties follow that."""
    return bool(_TITLE.match(compact[index])) and any(
        _PARTY.search(text[:120] if at == index else text[:10])
        for at, text in enumerate(compact[index : index + 4], index)
    )


def _is_heading(line: PageLine, compact: str) -> bool:
    return not line.is_link and bool(_HEADING.fullmatch(compact))


def _is_label(compact: Sequence[str], index: int) -> bool:
    if compact[index] == "本院认为":
        return any("本院认为" in text for text in compact[index + 1 : index + 2])
    return bool(_LABEL.fullmatch(compact[index]))


def _shared_blocks(one: PageLine, other: PageLine) -> tuple[int, ...]:
    pairs = zip(one.blocks, other.blocks, strict=False)
    return tuple(block for block, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
