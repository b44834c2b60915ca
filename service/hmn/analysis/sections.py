"""Where a document's sections lie. In an appeal they are this court's, not the quoted ones."""

import re

from hmn.analysis import kinds
from hmn.analysis.accounts import find_account, own_findings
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
_ACCUSES = re.compile("综上所述,犯罪嫌疑人|本局认为")
_CONVICTS = re.compile("构成[^。]{2,30}罪")
_CITES = re.compile("(?:依照|依据|根据|按照|适用|依)(?:[^。《,]{0,40}《|(?:中华人民共和国)?刑法第)")
_QUOTED = re.compile(r"“[^“”]{0,600}”|\([^()]{0,600}\)|\[[^\[\]]{0,600}\]|【[^【】]{0,600}】")
_CLOSES = re.compile(
    "如不服本|不服本判决|本(?:判决|裁定)为终审|(?:代理)?审判[长员]|此致"
    "|附[:录]|附?(?:本案|本判决)?(?:相关|适用的?|引用的?)法[律条]"
)
# After these a judgment is over, whatever is appended to it.
_ENDS = re.compile("如不服本判决|本(?:判决|裁定)为终审|书记员[^。,]{2,60}法院刑事裁定书")
_LONGEST_CITATION = 3000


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
    """Sets `sections`, `episodes`, `findings` and `reasoning_start`."""
    text = document.text
    if document.kind == "fact":
        document.reasoning_start = len(text)
        document.episodes = document.findings = [Span(0, len(text))]
        document.sections = {"facts": Span(0, len(text))} if text else {}
        return
    ending = _indictment_ending(text) if document.kind == "indictment" else _ending(document)
    ending = {name: span for name, span in ending.items() if span.start < span.end}
    limit = document.reasoning_start = min((s.start for s in ending.values()), default=len(text))
    account = find_account(document, limit)
    spans: dict[SectionName, Span] = {
        "heading": Span(0, account.heading_end),
        "facts": Span(account.episodes[0].start, account.episodes[-1].end),
        "evidence": Span(account.evidence_start or limit, limit),
    }
    document.sections = {name: s for name, s in (spans | ending).items() if s.start < s.end}
    document.episodes = account.episodes
    document.findings = account.episodes + account.additions


def _indictment_ending(text: str) -> dict[SectionName, Span]:
    """A prosecutor's 本院认为 names articles too, but it is no court's citation line."""
    reasons = _REASONS.search(text) or _ACCUSES.search(text)
    if reasons is None:
        return {}
    closing = _CLOSES.search(text, reasons.end())
    return {"reasoning": Span(reasons.start(), closing.start() if closing else len(text))}


def _ending(document: Document) -> dict[SectionName, Span]:
    """The reasoning, the citation line and the verdict, found from the end backwards."""
    text = document.text
    markers = list(_DECIDES.finditer(text))
    over = _ENDS.search(text, markers[0].end()) if markers else None
    end = over.start() if over and not document.is_appeal else len(text)
    markers = [marker for marker in markers if marker.start() < end]
    reasons = [match.start() for match in _REASONS.finditer(text, 0, end)]
    # Where an appeal reasons after its last verdict, all are quoted: its own is cut off.
    is_own = markers and not (document.is_appeal and reasons and reasons[-1] > markers[-1].end())
    marker = markers.pop() if is_own else None
    floor = markers[-1].end() if markers and document.is_appeal else 0
    verdict = marker.end() if marker else len(text)
    reasoning = _reasoning(document, [at for at in reasons if floor <= at < verdict])
    if marker is None and reasoning is not None and (first := _SENTENCES.search(text, reasoning)):
        verdict = first.start()
    citation = verdict
    if marker or reasoning is not None:
        citation = _citation(text, floor if reasoning is None else reasoning, verdict)
    closing = _CLOSES.search(text, verdict if verdict < len(text) else citation)
    end = closing.start() if closing else len(text)
    return {
        "reasoning": Span(citation if reasoning is None else reasoning, citation),
        "citation": Span(citation, min(verdict, end)),
        "verdict": Span(verdict, end),
    }


def _reasoning(document: Document, places: list[int]) -> int | None:
    """The first 本院认为, unless it only settles a point before the facts are found."""
    text = document.text
    places = [at for at in places if text.startswith("本院认为", at)] or places
    if len(places) < 2:
        return places[0] if places else None
    first = places[0]
    found = own_findings(text, places[-1])
    if not found or (not document.is_appeal and _CONVICTS.search(text, first, found[0])):
        return first
    return next(place for place in places if place >= found[0])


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
