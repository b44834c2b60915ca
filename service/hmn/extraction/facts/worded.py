"""The facts that need no reader of their own: a yes-or-no, a quantity, or a sum with its words."""

import re
from collections.abc import Iterable, Iterator

from hmn.case.values import Bounds
from hmn.extraction.context.denial import told
from hmn.extraction.context.earlier import is_earlier
from hmn.extraction.context.subject import subject_at
from hmn.extraction.context.voice import voice_at
from hmn.extraction.document import Document, Mention, Span, once
from hmn.extraction.facts.cues import FactCue
from hmn.extraction.facts.found import Found
from hmn.extraction.facts.totals import add_up
from hmn.extraction.mentions.figure import Figure, is_called_a_total
from hmn.extraction.mentions.sums import stated_sums
from hmn.extraction.patterns import Patterns
from hmn.extraction.spans import among, clause_start
from hmn.extraction.stories import Story
from hmn.text.numerals import read_number

RATES = Patterns("rates")
# 多次 and 多人 are three or more in every interpretation that defines them.
MANY = 3
_MOST_SPANS = 3
_MOST_SHARES = 200

Matches = list[Mention[re.Match[str]]]


def matches(document: Document, pattern: re.Pattern[str] | None) -> Matches:
    """Each match in the findings that is not denied, sought once for all the defendants."""
    if pattern is None:
        return []
    # A pattern's hash is worked out anew each time, and that of its source only once.
    if (source := pattern.pattern) not in (known := _matches(document)):
        known[source] = [
            Mention("cue", found, Span(*found.span()))
            for part in document.findings
            for found in told(pattern, document.text, part)
        ]
    return known[source]


@once
def _matches(_: Document) -> dict[str, Matches]:
    return {}


def said(story: Story, cue: FactCue, field: str) -> list[Span]:
    """Where one of a cue's patterns is told of this offence."""
    document, pattern = story.document, cue.pattern(field)
    if pattern is None:
        return []
    found = among(
        matches(document, pattern), story.told if cue.reads == "clauses" else story.sentences
    )
    if not found and cue.reads != "record":
        return []
    spans = [own.span for own in found[: 4 * _MOST_SPANS]]
    if cue.reads == "record":
        entry = document.people[story.person].particulars or Span(0, 0)
        return [*(Span(*own.span()) for own in told(pattern, document.text, entry)), *spans]
    spans = [span for span in spans if not is_earlier(document, span.start)]
    if cue.own_act:
        spans = [s for s in spans if story.person in (subject_at(document, s.start) or ())]
    return spans


def read_yes_or_no(story: Story, cue: FactCue) -> Found | None:
    """What only the defence says, or an exception may undo, is left unknown."""
    if sure := said(story, cue, "sure"):
        is_found = any(voice_at(story.document, span.start) != "defence" for span in sure)
        return Found(
            True if is_found and not said(story, cue, "unless") else None, sure[:_MOST_SPANS]
        )
    return read_hint(story, cue)


def read_hint(story: Story, cue: FactCue) -> Found | None:
    hints = said(story, cue, "hint")
    return Found(None, hints[:_MOST_SPANS]) if hints and not said(story, cue, "unless") else None


def read_quantity(story: Story, cue: FactCue) -> Found | None:
    """The largest figure that is given, or with `adds_up` their total."""
    figures = list(_worded_sums(story, cue) if cue.money else _numbers(story, cue))
    if figures:
        largest = max(figures, key=lambda figure: figure.value)
        total = add_up(story.document, figures) or largest
        own, other = (total, largest) if cue.adds_up or cue.money else (largest, total)
        is_sure = own.is_total or own.value == other.value
        doubt = None if is_sure else Bounds(*sorted((own.value, other.value)))
        return Found(own.value, [Span(own.start, own.end)], doubt)
    if many := said(story, cue, "many"):
        return Found(Bounds(MANY, None), many[:1])
    return read_hint(story, cue)


def _numbers(story: Story, cue: FactCue) -> list[Figure]:
    document, found = story.document, matches(story.document, cue.pattern("number"))
    figures = _figures(document, story.own(found), cue)
    if not cue.own_share or len(document.people) == 1:
        return list(figures)
    # An appraisal of all that was seized gives the sum of everybody's own.
    shares = _shares(document, _figures(document, found[:_MOST_SHARES], cue))
    whole = sum(shares.values()) if story.person in shares and len(shares) > 1 else None
    return [own for own in figures if own.value != whole or document.clause_at(own.start).named]


def _shares(document: Document, figures: Iterable[Figure]) -> dict[int, float]:
    """The largest figure of each defendant who is given one alone, or 各 with others."""
    shares: dict[int, float] = {}
    for own in figures:
        clause = document.clause_at(own.start)
        if len(clause.named) == 1 or RATES.apiece.search(document.text, clause.start, own.end):
            shares |= {person: max(own.value, shares.get(person, 0)) for person in clause.named}
    return shares


def _figures(document: Document, found_in_text: Matches, cue: FactCue) -> Iterator[Figure]:
    text = document.text
    for _, found, span in found_in_text:
        groups = {name: own for name, own in found.groupdict().items() if own}
        # A pattern with several forms numbers its groups: number, number_2 and so on.
        number = next((own for name, own in groups.items() if name.startswith("number")), "")
        unit = next((own for name, own in groups.items() if name.startswith("unit")), "")
        if (value := read_number(number)) and not is_earlier(document, span.start):
            is_total = is_called_a_total(text, clause_start(text, span.start), span.end)
            value *= _listed_before_each(document, span)
            yield Figure(round(value * cue.units.get(unit, 1), 6), *span, is_total)


def _listed_before_each(document: Document, span: Span) -> int:
    """How many like things or other people a figure is given for, as in 猎枪、气枪各一支."""
    text, start = document.text, clause_start(document.text, span.start)
    each = text.rfind("各", max(start, span.start - 1), span.end)
    if each < 0 or len(document.clause_at(each).named) > 1:
        return 1
    *others, last = RATES.joins.split(text[start:each])
    if people := RATES.people_listed.search(text, start, each):
        return len(RATES.joins.split(people[0]))
    return 1 + sum(own[-1:] == last[-1:] for own in others)


def _worded_sums(story: Story, cue: FactCue) -> Iterator[Figure]:
    """A sum is the words' if no other sum stands between them."""
    text, pattern, done = story.document.text, cue.pattern("money"), 0
    for _, own, span in story.own(stated_sums(story.document)):
        opening = clause_start(text, span.start)
        # 赌资,共计5万元: a clause of linking words goes on from the one before.
        if opening and span.start - opening < 8 and own.is_total:
            opening = clause_start(text, opening - 1)
        lead, done = max(opening, done), span.end
        if pattern and pattern.search(text, lead, span.start) and not own.is_foreign:
            yield own
