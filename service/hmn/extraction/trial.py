"""Where and when a case is tried."""

from bisect import bisect_left
from datetime import date

from hmn.case.case import Case
from hmn.criminal_law.days import Days
from hmn.extraction.document import Document, Mention, Span, once
from hmn.extraction.mentions.conduct_dates import conduct_dates
from hmn.extraction.mentions.dates import covering, read_dates, stated_dates
from hmn.extraction.patterns import Patterns
from hmn.extraction.spans import among

PATTERN = Patterns("trial")
_STEPS_OF_TRIAL = 500
_HEAD = 200
# No limitation is nearly so short, so the events of a shorter story need not be sought.
_YEARS_APART = 4


@once
def signed_date(document: Document) -> Mention[Days] | None:
    """The date under the judges' names, or the prosecutor's."""
    part = document.sections.get("reasoning" if document.kind == "indictment" else "verdict")
    signs = part and PATTERN.signs.search(document.text, part.end, part.end + 600)
    days = read_dates(document.text, signs.end(), signs.end() + 80) if signs else []
    return days[0] if days else None


def signed_day(document: Document) -> date | None:
    """The day of a judgment."""
    signed = signed_date(document) if "verdict" in document.sections else None
    return signed.value.last if signed else None


def numbered_year(document: Document) -> int | None:
    """The year of the case number."""
    numbered = PATTERN.year.search(document.case_number or "")
    return int(numbered[0]) or None if numbered else None


def last_step(document: Document) -> date | None:
    """The last day of the trial that the heading names. A term of bail may end later."""
    end = document.sections.get("heading", Span(0, 0)).end
    dates = among(stated_dates(document), [Span(max(0, end - _STEPS_OF_TRIAL), end)])
    steps = (own for own in dates if PATTERN.step.match(document.text, own.span.end))
    return max((own.value.first for own in steps), default=None)


def decided(document: Document) -> str | None:
    """The day of the judgment; failing that, the last year that its number or its steps show."""
    # An indictment's year is that of the charge, and its trial is yet to come.
    if document.kind == "indictment":
        return None
    if day := signed_day(document):
        return day.isoformat()
    step = last_step(document)
    year = max(numbered_year(document) or 0, step.year if step else 0)
    return f"{year:04}" if year else None


def province(document: Document) -> str | None:
    """That of the court or the prosecutor's office in the heading."""
    end = min(_HEAD, document.sections.get("heading", Span(0, 0)).end)
    found = PATTERN.court.search(document.text, 0, end)
    return found["province"] if found else None


def name_offices(document: Document, case: Case) -> None:
    """Gives a case what a draft needs of a first-instance judgment's or an indictment's heading."""
    if document.is_appeal or document.kind not in ("judgment", "indictment"):
        return
    text = document.text
    end = max(0, min(len(text), document.sections.get("verdict", Span(0, len(text))).end) - _HEAD)
    court = PATTERN.own_court.search(text, 0, _HEAD) or PATTERN.sent_to.search(
        text, end, end + 2 * _HEAD
    )
    higher = PATTERN.appeal_court.search(text, end, end + 2 * _HEAD)
    prosecutor = PATTERN.prosecutor.search(text, 0, _HEAD)
    case.court, case.appeal_court = court and court["name"], higher and higher["name"]
    case.procuratorate = prosecutor and (prosecutor["name"] or prosecutor["own"])
    if document.kind == "judgment" and document.case_number:
        case.case_number = document.case_number[:_HEAD]


@once
def pursued(document: Document) -> str | None:
    """The first complaint, filing or capture that a text dates, if it comes years after conduct.

    An undated one goes by the date before it.
    """
    dates = [own for own in stated_dates(document) if own.kind == "date"]
    conduct = covering(conduct_dates(document))
    if not conduct or max(own.value.last for own in dates).year - conduct.first.year < _YEARS_APART:
        return None
    starts, days = [own.span.start for own in dates], []
    for part in document.findings:
        for found in PATTERN.pursuit.finditer(document.text, *part):
            if place := bisect_left(starts, found.start()):
                days.append(dates[place - 1].value)
    return min(days).rough() if days else None
