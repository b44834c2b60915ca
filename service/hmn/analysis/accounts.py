"""Finds the account of the facts that counts, among those that a document gives.

That is the court's own finding. Where the court only adopts an earlier court's finding or the
allegation, it is that one.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from hmn.analysis.document import Document, Span

_FINDS = re.compile(
    "(?:本院|二审|再审)?现?经(?:本院)?(?:二审|再审|依法|公开|开庭|法庭){0,3}"
    "(?:审理|庭审|审查|侦查|复核|二审|再审)后?,?(?:查明|认定|确认)"
    "|(?:本院)?(?:二审|再审|本院|法庭)(?:审理|庭审|复核)?查明|(?<=。)(?:审理|庭审)查明|本院认定事实"
)
_NOT_OWN = (
    "原审",
    "一审",
    "法院",
    "判决",
    "原判",
    "与",
    "的",
    "机关",
    "另",
    "又",
    "还",
    "根据",
    "结合",
)
_EARLIER_FINDS = re.compile(
    "(?:原判决?|原审|一审|原一审)(?:法院|人民法院|判决|裁判)?(?:经?审理)?(?:查明|认定)"
    "|法院(?:经?审理|判决)(?:查明|认定)"
)
_ALLEGES = re.compile(
    "(?:公诉机关|检察机关|检察院|分院|起诉书?)(?:起诉|当庭)?指控|自诉人[^。,]{0,20}(?:诉称|控诉|指控)"
)
_NAMES_CHARGE = re.compile(r"[^。:\d]{0,200}?犯有?[^。:]{2,80}?罪")
_PROCEDURE_ENDS = re.compile("审理终结[。,]?|审查了全部案件材料。")
_PROOF = re.compile(
    "(?<=[。;)”,])(?:认定|证明|证实|针对|对于?|就|为证[明实])?"
    "(?:上述|以上|前述|上列|该[起节]?)[^。,]{0,12}?(?:事实|指控)(?![,。]?(?:后|发生))"
    "|(?<=[。;])(?:原判认定的证据|认定依据)"
)
_LISTS_PROOF = re.compile(
    "(?:下列|如下|以下|等|了相[关应]的?)证据(?![材予]?[料以]?[销毁丢藏])|证据(?:如下|有:)"
    "|证人[^。,]{0,30}证言(?:[,、;:及等]|证[实明])"
)
_TESTIFIES = re.compile("证实|证明(?!书)|证言|的供述|供述[与和及:]|陈述|笔录|证据")
_EPISODE = re.compile(
    r"(?<=[。;])(?:[一二三四五六七八九十]{1,2}、|\([一二三四五六七八九十\d]{1,2}\)、?|\d{1,2}[、.])"
    r"(?=[^。]{0,40}(?:\d[年月]|事实|罪))|(?<=。)(?=\d{4}年[^。]{0,40}被告人)"
)
_ARGUMENT = re.compile(
    "(?:公诉机关|检察机关|该院|检察院|原判|原审法?院?|一审法院|原审判决|本院)(?:据此)?认为"
    "|(?:原判|[原一]审法院|[原一]审判决)(?:根据|依据|依照|据此)"
    "|(?<=。)(?:被告人|上诉人|辩护人)[^。,]{0,40}(?:辩称|上诉称|上诉提出|辩护意见|[无有]异议)"
)
_AGREES = re.compile("一致|相同|异议|属实|相符|清楚|真实|确认|采信|成立|正确")
_REFERS = re.compile("指控|起诉|原判|原审|一审|上述")
_DATED = re.compile(r"\d[年月日时]")
_BEGINS = re.compile(r"\d[年月日时]|被告|上诉人|嫌疑人")
_ADDS = re.compile("(?:另|又|还|再|同时)经?(?:本院)?(?:审理|庭审)?查明|另查[,:]")
_SHORTEST = 20
_LONGEST_ADDITION = 600


@dataclass
class Account:
    """`episodes` are the facts without the evidence that a court may set out after each."""

    heading_end: int
    episodes: list[Span]
    additions: list[Span]
    evidence_start: int | None


def own_findings(text: str, end: int) -> list[int]:
    """Where this court says what it finds, rather than an earlier one or a party who quotes it."""
    places = (match.start() for match in _FINDS.finditer(text, 0, end))
    return [at for at in places if not text[max(0, at - 2) : at].endswith(_NOT_OWN)]


def find_account(document: Document, limit: int) -> Account:
    """The facts in the text before `limit`, where the reasoning begins."""
    text = document.text
    found = own_findings(text, limit)
    procedure = _PROCEDURE_ENDS.search(text, 0, limit)
    after = [procedure.end()] if procedure else []
    earlier = _openings(text, _EARLIER_FINDS, limit) if document.is_appeal else []
    earlier = [at for at in earlier if at >= min(after, default=0)] or earlier
    alleged = _openings(text, _ALLEGES, limit)
    choices = found[:2] + earlier[:1] + alleged[:2] + after
    for start in [*choices, min(choices, default=0)]:
        # An allegation or an earlier finding ends where this court's own begins.
        later = [] if start in found else [at for at in found if at > start + _SHORTEST]
        bound = min(later, default=limit)
        first = Span(start, _account_end(text, start, bound))
        if _is_account(text[first.start : first.end], start in found):
            break
    episodes = [first, *_later_episodes(text, first.end, bound)]
    end = episodes[-1].end
    additions = _additions(text, end, limit)
    return Account(min([*choices, start]), episodes, additions, _proof(text, end, limit))


def _openings(text: str, pattern: re.Pattern[str], limit: int) -> list[int]:
    """Where the clauses begin in which `pattern` leads to facts, not to the steps of the trial."""
    starts = []
    for match in pattern.finditer(text, 0, limit):
        sentence = text[match.end() : match.end() + 300].partition("。")[0]
        tells = "事实" in sentence and _DATED.search(sentence) and "提起公诉" not in sentence
        if pattern is _EARLIER_FINDS or tells or not _NAMES_CHARGE.match(sentence):
            starts.append(_back_to(text, match.start(), "。,;:", 60))
    return starts


def _back_to(text: str, place: int, marks: str, most: int) -> int:
    start = max(text.rfind(mark, max(0, place - most), place) for mark in marks) + 1
    return start or place


def _proof(text: str, start: int, end: int) -> int | None:
    """Where the evidence begins."""
    stated = _PROOF.search(text, start, end)
    listed = _LISTS_PROOF.search(text, start, stated.start() if stated else end)
    if listed and (sentence := _back_to(text, listed.start(), "。", 400)) >= start:
        return sentence
    return stated.start() if stated else None


def _account_end(text: str, start: int, end: int) -> int:
    if argument := _ARGUMENT.search(text, start + _SHORTEST, end):
        end = max(start + _SHORTEST, _back_to(text, argument.start(), "。,;", 24))
    return _proof(text, start + 6, end) or end


def _is_account(account: str, is_own: bool) -> bool:
    """False for a mere reference, such as 经审理查明的事实与指控一致."""
    opening = account.partition("。")[0]
    if is_own and _AGREES.search(opening) and _REFERS.search(opening) and "如下" not in opening:
        return len(opening) > 120 and bool(_DATED.search(opening))
    return len(account) >= _SHORTEST and bool(_BEGINS.search(account, 0, 150))


def _later_episodes(text: str, start: int, end: int) -> Iterator[Span]:
    """Each lies between the evidence for the episode before it and its own 上述事实."""
    for proof in _PROOF.finditer(text, start + 1, end):
        last = max(
            (m.end() for m in _TESTIFIES.finditer(text, start, proof.start())), default=start
        )
        opening = _EPISODE.search(text, last, proof.start())
        start = proof.end()
        if opening and _DATED.search(text, opening.start(), proof.start()):
            episode = text[opening.start() : proof.start()]
            if "被告人" in episode and not _ADDS.search(text, last, opening.end()):
                yield Span(opening.start(), proof.start())


def _additions(text: str, start: int, limit: int) -> list[Span]:
    spans: list[Span] = []
    for match in _ADDS.finditer(text, start, limit):
        if not spans or match.start() >= spans[-1].end:
            end = min(limit, match.start() + _LONGEST_ADDITION)
            spans.append(Span(match.start(), _proof(text, match.end(), end) or end))
    return spans
