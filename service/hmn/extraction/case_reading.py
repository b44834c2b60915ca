"""From a document and the model's scores of it to a case."""

from collections.abc import Sequence
from datetime import date

from hmn.case.case import MOST_ENTRIES, Allegation, Case, Discharge
from hmn.criminal_law.assessment import Trial
from hmn.criminal_law.thresholds import Thresholds
from hmn.extraction import trial as trial_of
from hmn.extraction.allegation import alleged_charges
from hmn.extraction.attribution.views import Views
from hmn.extraction.circumstances import read_circumstances
from hmn.extraction.clauses import within
from hmn.extraction.counts import ReadDefendant, has_far_dates, read_count
from hmn.extraction.document import Document, Span
from hmn.extraction.doubts import Doubts
from hmn.extraction.offences import ChosenOffence
from hmn.extraction.on_appeal import beside_the_verdict, doubt_what_is_corrected
from hmn.extraction.particulars import read_particulars
from hmn.extraction.recommendation import recommendations
from hmn.extraction.ruling.reading import ruling_on
from hmn.extraction.stories import Evidence, Story, acts_with_others, before_aftermath, stories_of
from hmn.taxonomy.scheme import Taxonomy

# The stories of a case may together be this many times its text, or this many characters.
_READINGS = 3
_LEAST_BUDGET = 400_000


def read_case(
    document: Document,
    views: Views,
    taxonomy: Taxonomy,
    chosen: Sequence[Sequence[ChosenOffence]],
    thresholds: Thresholds,
    offence_date: date | None = None,
    doubtful: Sequence[tuple[int, int]] = (),
) -> tuple[Case, Trial]:
    """`chosen` holds each defendant's offences, and `doubtful` what a scan may have misread."""
    case = Case([], trial_of.province(document), trial_of.decided(document))
    trial_of.name_offices(document, case)
    trial = Trial.of(case, thresholds)
    articles = {own.article for offences in chosen for own in offences if own.applies}
    accused, budget = [], max(_LEAST_BUDGET, _READINGS * len(document.text))
    for person, offences in enumerate(chosen):
        defendant = read_particulars(document, person)
        defendant.pursued = trial_of.pursued(document)
        defendant.alleged = _allegation(document, person)
        defendant.discharged = _discharge(document, person)
        if document.is_appeal and (ruled := ruling_on(document, person)):
            offences = beside_the_verdict(offences, ruled)
        offences = [] if defendant.discharged == "acquitted" else offences[:MOST_ENTRIES]
        stories = _stories(document, views, taxonomy, person, offences)
        # Elsewhere in the facts, a figure is surely this offence's only if all did it together.
        if len(articles) == 1 and len(chosen) > 1 and acts_with_others(document, person):
            for story in stories:
                story.elsewhere = document.findings
        for story in stories:
            budget -= story.length
            story.is_too_long = budget < 0
        counts = [
            read_count(story, offence, defendant, trial, offence_date)
            for story, offence in zip(stories, offences, strict=True)
        ]
        defendant.counts = [own.count for own in counts]
        accused.append(ReadDefendant(defendant, counts))
    of_units = {c.article for own in accused if own.defendant.is_unit for c in own.defendant.counts}
    doubts = [
        Doubts(count, own.defendant, trial, count.count.article in of_units)
        for own in accused
        for count in own.counts
    ]
    for one in doubts:
        one.settle_offence()
    read_circumstances(document, accused)
    if document.is_appeal:
        doubt_what_is_corrected(document, accused)
    misread = _marks(doubtful)
    for one in doubts:
        one.settle_bracket()
        if misread:
            one.doubt_misprints(misread)
    case.defendants = [own.defendant for own in accused]
    case.unsure = unsure_paths(accused)
    return case, trial


def unsure_paths(accused: Sequence[ReadDefendant]) -> list[str]:
    """The counts' values that are in doubt, as pointers into the case."""
    return [
        f"/defendants/{d}/counts/{c}/{path}"
        for d, own in enumerate(accused)
        for c, count in enumerate(own.counts)
        for path in sorted(count.unsure)
    ]


def _marks(spans: Sequence[tuple[int, int]]) -> bytearray:
    """1 for each character in the spans, up to the last."""
    marks = bytearray()
    for start, end in sorted(spans):
        marks += bytes(max(start - len(marks), 0))
        marks += b"\1" * (end - len(marks))
    return marks


def _allegation(document: Document, person: int) -> Allegation | None:
    charges = list(
        dict.fromkeys(own.written for own in alleged_charges(document)[person] if own.written)
    )
    # Of several sentences, the last is the combined or the revised one.
    asked = [own.value for own in recommendations(document)[person][-1:]]
    return Allegation(charges[:MOST_ENTRIES], *asked) if charges or asked else None


def _discharge(document: Document, person: int) -> Discharge | None:
    if document.kind == "non_prosecution":
        return "not_prosecuted"
    ruled = ruling_on(document, person)
    return "acquitted" if ruled and ruled.outcome == "acquitted" else None


def _stories(
    document: Document,
    views: Views,
    taxonomy: Taxonomy,
    person: int,
    offences: Sequence[ChosenOffence],
) -> list[Story]:
    """An offence that is only asked about takes no sentence from those that apply."""

    told = [span for own in offences if own.applies for span in own.told]
    admitted = set(_clause_starts(document, told))

    def evidence(offence: ChosenOffence) -> Evidence:
        place = taxonomy.position.get(offence.article)
        if len(offences) == 1:
            return _of_only_offence(document, views, person, place)
        if offence.told:
            return dict.fromkeys(_clause_starts(document, offence.told), 1)
        support = {} if place is None else views.about[person].support(place)
        return {start: weight for start, weight in support.items() if start not in admitted}

    applying = iter(
        stories_of(document, person, [evidence(own) for own in offences if own.applies])
    )
    return [
        next(applying) if own.applies else stories_of(document, person, [evidence(own)])[0]
        for own in offences
    ]


def _clause_starts(document: Document, spans: list[Span]) -> list[int]:
    whole = (Span(document.clause_at(start).start, end) for start, end in spans)
    return [clause.start for clause in within(document, whole)]


def _of_only_offence(document: Document, views: Views, person: int, place: int | None) -> Evidence:
    """It matters only which sentences tell of it, so the graph runs again as seldom as will do."""
    about = views.about[person]
    # A court's facts tell of little else.
    if document.kind != "fact" and not has_far_dates(document):
        return before_aftermath(document, about.clauses)
    if place is None or not about.clauses:
        return {}
    if about.clauses[0].sentence == about.clauses[-1].sentence:
        return {about.clauses[0].start: 1}
    return (views.whole if place in views.whole.scored.decision.articles else about).support(place)
