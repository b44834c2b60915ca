"""What the library notes of a judgment beside its analysis: its court, authority and secrecy."""

from itertools import islice
from math import inf

from hmn.analysis.analyzer import Study
from hmn.analysis.results import Analysis
from hmn.case.values import Passage
from hmn.criminal_law.general_part import general_part
from hmn.extraction import kinds, trial
from hmn.extraction.context.denial import is_denied
from hmn.extraction.document import Document, Span
from hmn.extraction.patterns import Patterns
from hmn.messages import say

PATTERN = Patterns("library")
_MOST_REVIEWED = 10
_TITLE = 120
_PUBLISHED = 2000


def court_of(document: Document) -> str | None:
    """The court above a judgment's title."""
    title = document.text[:_TITLE]
    found = PATTERN.court.search(title) or trial.PATTERN.own_court.search(title)
    return found[found.lastindex or 0] if found else None


def telling_number(document: Document) -> str | None:
    """The case number, unless it is masked or blank, when many cases would share it."""
    number = document.case_number
    return number if number and PATTERN.whole_number.fullmatch(number) else None


def reviewed_numbers(document: Document) -> list[str]:
    """The earlier judgments of the same case, which an appeal's or a retrial's heading names."""
    end = document.sections.get("heading", Span(0, 0)).end
    # Before these words come the parties, with the numbers of their earlier convictions.
    start = document.text.find("一案", 0, end) if document.is_appeal else -1
    found = kinds.PATTERN.court_number.finditer(document.text, start, end) if start >= 0 else ()
    numbers = map(kinds.written_number, islice(found, _MOST_REVIEWED))
    return [
        own
        for own in numbers
        if own != document.case_number and PATTERN.whole_number.fullmatch(own)
    ]


def authority_of(document: Document) -> str | None:
    """A guiding case says so in its title. A judgment that only cites one is none."""
    title = document.text[:_TITLE]
    found = PATTERN.guiding.search(title) or PATTERN.approved.search(title)
    is_own = found and not PATTERN.cites.search(title, 0, found.start())
    return say("library.guiding").zh if is_own else None


def parts_of(document: Document) -> dict[str, Passage]:
    """Where the facts begin, and the court's reasoning or a published case's points."""
    spans = {"facts": next(iter(document.episodes), Span(0, len(document.text)))}
    if reasoning := document.sections.get("reasoning"):
        spans["reasoning"] = reasoning
    for name, pattern in (("facts", PATTERN.story), ("reasoning", PATTERN.points)):
        if not document.case_number and (found := pattern.search(document.text, 0, _PUBLISHED)):
            spans[name] = Span(*found.span("part"))
    return {name: document.passage(*span) for name, span in spans.items()}


def is_sealed(study: Study) -> bool:
    """Whether a defendant was a minor at the offence, or the case was heard in private."""
    # After the verdict comes the statute's wording, which tells of minors and of private trials.
    end = study.document.sections.get("verdict", Span(0, len(study.document.text))).end
    return _has_a_minor(study.analysis) or _tells_of_secrecy(study.document.text[:end])


def _has_a_minor(analysis: Analysis) -> bool:
    minor = general_part().circumstances["minor"].cites[0].article
    cited = [own.article for defendant in analysis.defendants for own in defendant.circumstances]
    cited += [own.article for own in (analysis.audit.cited if analysis.audit else ())]
    counts = (count for defendant in analysis.case.defendants for count in defendant.counts)
    # An age that is only in doubt seals a case too: the harm of the other mistake is greater.
    if minor in cited or any(
        count.circumstances.get("minor", False) is not False for count in counts
    ):
        return True
    # The offence may have no date.
    born = [int(own.born[:4]) for own in analysis.case.defendants if own.born]
    year = int(analysis.case.decided[:4]) if analysis.case.decided else inf
    is_young = any(0 < year - own < general_part().ages.adult for own in born)
    return is_young or any(warning.code == "under_age" for warning in analysis.warnings)


def _tells_of_secrecy(text: str) -> bool:
    private = PATTERN.in_private.finditer(text) if "公开" in text else ()
    if any(not PATTERN.refused.match(text, found.end()) for found in private):
        return True
    return bool(PATTERN.of_a_minor.search(text)) or any(
        not PATTERN.not_this_offence.search(text, max(0, found.start() - 20), found.end())
        and not is_denied(text, Span(*found.span()))
        for found in PATTERN.offended_young.finditer(text)
    )
