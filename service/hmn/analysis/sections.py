"""Where a document's sections lie. In an appeal they are this court's, not the quoted ones."""

import re

from hmn.analysis import kinds
from hmn.analysis.compact import compact
from hmn.analysis.document import Document, Span
from hmn.analysis.results import SectionName

# These two run on the text as sent, for every prediction. Each begins with a plain character,
# which makes the search a quick scan.
_MAY_REASON = re.compile(r"本\W{0,12}院\W{0,12}[认認]")
_MAY_DECIDE = re.compile(r"如(?<=[决決定\W]如)\W{0,12}下")

_DECIDES = re.compile("(?:判决|裁定)如下[:;,。]?|规定,?(?:判决|裁定):")
_SENTENCES = re.compile("(?:一、)?被告(?:人|单位)[^。,;]{2,30}犯[^。,;]{2,40}罪,判处")
_REASONS = re.compile(
    "(?<!原审)(?<!一审)(?:本院|本庭|合议庭)(?:经?(?:审理|审查|再审|复核|评议)后?)?认为"
)
_CONVICTS = re.compile("构成[^。]{2,30}罪")
_CITES = re.compile("(?:依照|依据|根据|按照|适用|依)(?:[^。《,]{0,40}《|(?:中华人民共和国)?刑法第)")
_QUOTED = re.compile(r"“[^“”]{0,600}”|\([^()]{0,600}\)|\[[^\[\]]{0,600}\]|【[^【】]{0,600}】")
_CLOSES = re.compile(
    "如不服本|不服本判决|本(?:判决|裁定)为终审|(?:代理)?审判[长员]|此致"
    "|附[:录]|附?(?:本案|本判决)?(?:相关|适用的?|引用的?)法[律条]"
)
_FINDS = re.compile(
    "(?:本院)?(?:现|另)?经?(?:本院)?(?:二审|再审|依法|公开|开庭|法庭){0,3}"
    "(?:审理|庭审|审查|侦查|复核|二审|再审)后?,?(?:查明|认定|确认)|本院查明|本院认定事实"
)
_EARLIER_FINDS = re.compile(
    "(?:原判决?|原审|一审|原一审)(?:法院|人民法院|判决|裁判)?(?:经?审理)?(?:查明|认定)"
    "|法院(?:经?审理|判决)(?:查明|认定)"
)
_ALLEGES = re.compile(
    "(?:公诉机关|检察机关|检察院|分院|起诉书)(?:起诉|当庭)?指控"
    "|自诉人[^。,]{0,20}(?:诉称|控诉|指控)"
)
_NAMES_CHARGE = re.compile("[^。:\\d]{0,200}?犯有?[^。:]{2,80}?罪")
_PROCEDURE_ENDS = re.compile("审理终结[。,]?|审查了全部案件材料。|开庭审理了本案。")
_EVIDENCE = re.compile(
    "(?:认定|证明|证实|针对|对于?|就|为证[明实])?(?:上述|以上|前述|上列|该)(?:指控的?|查明的?|犯罪|案件|全部){0,2}"
    "(?:事实|指控)(?![,。]?(?:后|发生))|公诉机关(?:当庭|为此|就此|并)?(?:向本院|向法庭)?(?:提供|提交|出示|宣读)"
    "|原判认定的证据"
)
_ARGUMENT = re.compile(
    "(?:公诉机关|检察机关|该院|[^。,]{2,20}检察院|原判|原审法?院?|一审法院|原审判决)(?:据此)?认为"
    "|(?<=。)(?:被告人|上诉人|辩护人)[^。,]{0,40}(?:辩称|上诉称|上诉提出|辩护意见|[无有]异议)"
)
_AGREES = re.compile("一致|相同|无异|属实|相符|事实清楚|予以确认|如下[:。]?$")
_DATED = re.compile(r"\d[年月日时]")
_ADDS = re.compile("(?:另|又|还|再|同时)(?:经审理)?查明|另查[,:]")
_SHORTEST_ACCOUNT = 20
_LONGEST_CITATION = 3000
_LONGEST_ADDITION = 600


def facts_span(text: str) -> tuple[int, int] | None:
    """Where a whole judgment's facts lie in the text as sent; None for any other text."""
    if not (_MAY_REASON.search(text) or _MAY_DECIDE.search(text)):
        return None
    document = compact(text)
    kinds.annotate(document)
    if document.kind != "judgment":
        return None
    annotate(document)
    if "facts" not in document.sections or document.reasoning_start == len(document.text):
        return None
    facts = document.passage(*document.sections["facts"])
    return facts.start, facts.end


def annotate(document: Document) -> None:
    """Sets `sections`, `findings` and `reasoning_start`."""
    text = document.text
    ending = {} if document.kind == "fact" else _ending(document)
    limit = document.reasoning_start = min((s.start for s in ending.values()), default=len(text))
    spans: dict[SectionName, Span] = {}
    if document.kind == "fact":
        spans["facts"] = Span(0, limit)
    else:
        heading_end, facts = _account(document, limit)
        spans["heading"], spans["facts"] = Span(0, heading_end), facts
        if evidence := _EVIDENCE.search(text, facts.end, limit):
            spans["evidence"] = Span(evidence.start(), limit)
    document.sections = {name: s for name, s in (spans | ending).items() if s.start < s.end}
    if "facts" in document.sections:
        document.findings = [spans["facts"], *_additions(text, spans["facts"].end, limit)]


def _ending(document: Document) -> dict[SectionName, Span]:
    """The reasoning, the citation line and the verdict, found from the end backwards."""
    text = document.text
    markers = [] if document.kind == "indictment" else list(_DECIDES.finditer(text))
    reasons = [match.start() for match in _REASONS.finditer(text)]
    if markers and document.is_appeal and reasons and reasons[-1] > markers[-1].end():
        # All are quoted: this court's own verdict is cut off, or worded otherwise.
        markers.append(None)
    marker = markers.pop() if markers else None
    quoted = markers[-1] if markers and document.is_appeal else None
    floor = quoted.end() if quoted else 0
    verdict = marker.end() if marker else len(text)
    reasoning = _reasoning(document, [at for at in reasons if floor <= at < verdict])
    unmarked = marker is None and document.kind == "judgment"
    if unmarked and reasoning is not None and (sentences := _SENTENCES.search(text, reasoning)):
        verdict = sentences.start()
    citation = verdict
    if document.kind != "indictment" and (marker or reasoning is not None):
        citation = _citation(text, floor if reasoning is None else reasoning, verdict)
    closing = _CLOSES.search(text, verdict if verdict < len(text) else citation)
    end = closing.start() if closing else len(text)
    if document.kind == "indictment" and reasoning is not None:
        closing = _CLOSES.search(text, reasoning)
        citation = verdict = end = closing.start() if closing else len(text)
    spans: dict[SectionName, Span] = {
        "reasoning": Span(citation if reasoning is None else reasoning, citation),
        "citation": Span(citation, min(verdict, end)),
        "verdict": Span(verdict, end),
    }
    return {name: span for name, span in spans.items() if span.start < span.end}


def _reasoning(document: Document, places: list[int]) -> int | None:
    """The first 本院认为, unless it only settles a point before the facts are found."""
    text = document.text
    places = [at for at in places if text.startswith("本院认为", at)] or places
    if len(places) < 2:
        return places[0] if places else None
    first = places[0]
    found = next((m for m in _FINDS.finditer(text, 0, places[-1]) if _is_own(text, m)), None)
    if found is None or (not document.is_appeal and _CONVICTS.search(text, first, found.start())):
        return first
    return next(place for place in places if place >= found.start())


def _citation(text: str, floor: int, verdict: int) -> int:
    """Where the line begins: in the sentence that ends in the verdict."""
    floor = max(floor, verdict - _LONGEST_CITATION)
    # A line may quote each article's wording, stops and all.
    plain = _QUOTED.sub(lambda match: " " * len(match[0]), text[floor:verdict])
    sentence = plain.rfind("。", 0, max(0, len(plain) - 8)) + 1
    if lead := _CITES.search(plain, sentence):
        return floor + lead.start()
    leads = [lead.start() for lead in _CITES.finditer(plain)]
    return floor + leads[-1] if leads and verdict < len(text) else verdict


def _is_own(text: str, finding: re.Match[str]) -> bool:
    """Whether this court finds, rather than an earlier one or a party who quotes it."""
    before = text[max(0, finding.start() - 4) : finding.start()]
    return not before.endswith(("原审", "一审", "法院", "判决", "原判", "与", "的", "机关"))


def _account(document: Document, limit: int) -> tuple[int, Span]:
    """Where the heading ends, and the facts: as found, else as first found, else as alleged."""
    text = document.text
    found = [m.start() for m in _FINDS.finditer(text, 0, limit) if _is_own(text, m)]
    earlier = [_clause_start(text, m.start()) for m in _EARLIER_FINDS.finditer(text, 0, limit)]
    alleged = [
        _clause_start(text, m.start())
        for m in _ALLEGES.finditer(text, 0, limit)
        if not _NAMES_CHARGE.match(text, m.end(), limit) or _tells_facts(text, m.end())
    ]
    procedure = _PROCEDURE_ENDS.search(text, 0, limit)
    after = [procedure.end()] if procedure else []
    if not document.is_appeal:
        earlier = []
    elif procedure:
        earlier = [at for at in earlier if at >= procedure.end()] or earlier
    openings = sorted(found[:1] + earlier[:1] + alleged[:1] + after)
    for start in found[:2] + earlier[:1] + alleged[:2] + after:
        facts = Span(start, _account_end(text, start, limit, found))
        if _is_account(text[facts.start : facts.end]):
            return min(openings[0], start), facts
    start = openings[0] if openings else 0
    return start, Span(start, _account_end(text, start, limit, []))


def _tells_facts(text: str, start: int) -> bool:
    """Whether 指控被告人某犯某罪 leads to facts, rather than to the steps of the trial."""
    sentence = text[start : start + 300].partition("。")[0]
    return "事实" in sentence and bool(_DATED.search(sentence)) and "提起公诉" not in sentence


def _clause_start(text: str, place: int) -> int:
    """Back over the name of whoever speaks, such as a procuratorate."""
    start = max(text.rfind(mark, max(0, place - 60), place) for mark in "。,;:") + 1
    return start or place


def _account_end(text: str, start: int, limit: int, found: list[int]) -> int:
    end = next((at for at in found if at > start + _SHORTEST_ACCOUNT), limit)
    if start in found:
        end = limit
    if argument := _ARGUMENT.search(text, start + _SHORTEST_ACCOUNT, end):
        end = argument.start()
    proofs = [
        match.start()
        for match in _EVIDENCE.finditer(text, start + 6, end)
        if text[match.start() - 1] in "。;)”" or "证" in text[match.end() : match.end() + 40]
    ]
    return next((at for at in proofs if text[at - 1] in "。;)”,"), end)


def _is_account(account: str) -> bool:
    """False for a mere reference, such as 经审理查明的事实与指控一致."""
    opening = account.partition("。")[0]
    refers = _AGREES.search(opening) and re.search("指控|起诉|原判|原审|一审|上述", opening[4:])
    if refers and "如下" not in opening:
        return len(opening) > 120 and bool(_DATED.search(opening))
    return len(account) >= _SHORTEST_ACCOUNT


def _additions(text: str, start: int, limit: int) -> list[Span]:
    spans: list[Span] = []
    for match in _ADDS.finditer(text, start, limit):
        if not spans or match.start() >= spans[-1].end:
            end = min(limit, match.start() + _LONGEST_ADDITION)
            proof = _EVIDENCE.search(text, match.end(), end)
            spans.append(Span(match.start(), proof.start() if proof else end))
    return spans
