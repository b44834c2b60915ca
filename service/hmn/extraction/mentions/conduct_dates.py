"""Which of a text's dates are those of the conduct."""

from hmn.criminal_law.days import Days
from hmn.extraction.context.earlier import of_this_case
from hmn.extraction.document import Document, Mention, once
from hmn.extraction.mentions.dates import PATTERN, stated_dates
from hmn.extraction.spans import among, clause_end, clause_start, sentence_end, without_notes


@once
def conduct_dates(document: Document) -> list[Mention[Days]]:
    """The facts' dates, less those of births, earlier sentences, arrests, refunds and the like."""
    text = document.text
    dates = [d for d in among(stated_dates(document), document.episodes) if d.kind == "date"]
    dates = of_this_case(document, dates)
    events = [_event(text, dates, place) for place in range(len(dates))]
    own = [d for d, e in zip(dates, events, strict=True) if not PATTERN.other_event.search(e)]
    own = [d for d in own if not PATTERN.office.match(text, d.span.end)] or own
    # An arrest in the act is the only date that some facts give.
    return own or [d for d, event in zip(dates, events, strict=True) if "抓获" in event][:1]


def _event(text: str, dates: list[Mention[Days]], place: int) -> str:
    """The words that say what happened on a date."""
    own = last = dates[place].span
    following = dates[place + 1].span if place + 1 < len(dates) else None
    if following and PATTERN.span_word.fullmatch(text, own.end, following.start):
        last = following
    start, end = clause_start(text, own.start), clause_end(text, last.end)
    if PATTERN.only_time.fullmatch(text, last.end, end) and end < sentence_end(text, last.end):
        end = clause_end(text, end + 1)
    # 因犯盗窃罪, is followed by its sentence.
    if text[end - 1 : end] == "罪":
        end = clause_end(text, end + 1)
    # A note on someone, such as (已判刑), is no event of that day.
    words = without_notes(text[last.end : end])
    return f"{text[max(start, own.start - 8) : own.start]} {words}"
