"""The ages and dates of birth that a text states, and whose each is."""

import re
from itertools import islice
from typing import NamedTuple

from hmn.criminal_law.conditions import Interval
from hmn.criminal_law.days import Days
from hmn.extraction.context.earlier import is_earlier
from hmn.extraction.context.subject import subject_at
from hmn.extraction.document import Document, Mention, Span, once
from hmn.extraction.mentions.dates import stated_dates
from hmn.extraction.patterns import Patterns
from hmn.extraction.spans import clause_start, matches_near, sentence_end, sentence_start
from hmn.text.numerals import read_number

PATTERN = Patterns("ages")
OLDEST = 150
_LONGEST_LINK = 36
_MOST_AGES = 400
_NOBODY: frozenset[int] = frozenset()


class StatedAge(NamedTuple):
    """Years or a date of birth. `owners` are defendants, so it is empty for anybody else."""

    told: Interval | Days
    owners: frozenset[int]


@once
def stated_ages(document: Document) -> list[Mention[StatedAge]]:
    """The ages that the findings give, in order."""
    text = document.text
    if "岁" not in text:
        return []
    found = (
        m for p in document.findings for m in matches_near(PATTERN.stated, PATTERN.unit, text, *p)
    )
    return [
        Mention("age", StatedAge(years, _owners(document, span)), span)
        for match in islice(found, _MOST_AGES)
        for span in [Span(*match.span())]
        if (years := _years(match)) and not is_earlier(document, span.start)
    ]


@once
def births(document: Document) -> list[Mention[StatedAge]]:
    """The dates of birth in the heading and the findings, in order."""
    if not PATTERN.birth.search(document.text, 0, document.reasoning_start):
        return []
    found = islice((own for own in stated_dates(document) if own.kind == "birth"), _MOST_AGES)
    return [Mention("birth", StatedAge(d, _owners(document, span)), span) for _, d, span in found]


def holder(text: str, span: Span) -> Span | None:
    """The masked name, if any, of the person whom an age or a birth describes."""
    found = PATTERN.name_after.match(text, span.end)
    if not found and not PATTERN.child.match(text, span.end):
        found = PATTERN.named.search(text, max(0, span.start - _LONGEST_LINK), span.start)
    return Span(*found.span(1)) if found else None


def _years(found: re.Match[str]) -> Interval | None:
    if not (years := read_number(found["years"])):
        return None
    if found["below"]:
        return Interval(years, max(years, (read_number(found["below"]) or 0) - 1))
    if found["under"]:
        return Interval(0, years - 1)
    return Interval(years, OLDEST if found["over"] else years)


def _owners(document: Document, span: Span) -> frozenset[int]:
    text, people = document.text, document.people
    for person, own in enumerate(people):
        if own.particulars and own.particulars.start <= span.start < own.particulars.end:
            return frozenset([person])
    if not people or people[0].name is None:
        return frozenset([0]) if people and _is_the_offenders(document, span) else _NOBODY
    if _is_at_the_offence(text, span.start):
        owners = subject_at(document, span.start) or _NOBODY
        names = set(PATTERN.name.findall(text, clause_start(text, span.start), span.start))
        return owners if names <= {a for n in owners for a in people[n].aliases} else _NOBODY
    owners = _described(document, span)
    # Someone who is taken for the offender only because the text opens with them may be its victim.
    is_doubted = len(people) == 1 and people[0].is_presumed and not _acts(text, span)
    return _NOBODY if is_doubted else owners


def _described(document: Document, span: Span) -> frozenset[int]:
    """The defendant whose name the words are linked to."""
    text, floor = document.text, max(0, span.start - _LONGEST_LINK)
    is_after, name = PATTERN.child.match(text, span.end), holder(text, span)
    for person, own in enumerate(document.people):
        for alias in own.aliases:
            if is_after:
                at = text.find(alias, span.end, span.end + 10 + len(alias))
                is_linked = at >= 0 and (not name or name.end > at)
            else:
                at = text.rfind(alias, floor, span.start)
                is_linked = at >= 0 and bool(
                    PATTERN.link.fullmatch(text, at + len(alias), span.start)
                )
            if is_linked and person in document.clause_at(at).named:
                return frozenset([person])
    return _NOBODY


def _is_the_offenders(document: Document, span: Span) -> bool:
    """With no names to go by: whether it is said of the one person who offends."""
    text = document.text
    is_titled = not PATTERN.child.match(text, span.end) and PATTERN.titled.search(
        text, max(0, span.start - _LONGEST_LINK), span.start
    )
    is_theirs = is_titled or _is_at_the_offence(text, span.start)
    return bool(is_theirs or (_acts(text, span) and _may_offend(document, span))) and _is_alone(
        document
    )


def _may_offend(document: Document, span: Span) -> bool:
    name = holder(document.text, span)
    titles = _titled(document)
    return not titles or (name is not None and document.text[name.start : name.start + 2] in titles)


def _is_at_the_offence(text: str, start: int) -> bool:
    floor = max(0, start - _LONGEST_LINK)
    if PATTERN.at_the_offence.search(text, floor, start):
        return True
    if not PATTERN.at_the_time.search(text, floor, start):
        return False
    lead = text[sentence_start(text, start) : start]
    return len(set(PATTERN.name.findall(lead))) == 1 and not PATTERN.anyone.search(lead)


def _acts(text: str, span: Span) -> bool:
    """Whether the person of that age opens a clause and goes on to do something."""
    name = holder(text, span)
    if name is None and not PATTERN.child.match(text, span.end):
        return False
    begins, rest = min(span.start, (name or span).start), max(span.end, (name or span).end)
    lead = text[clause_start(text, begins) : begins]
    if PATTERN.object.search(lead) or PATTERN.name.search(lead) or PATTERN.act.search(lead):
        return False
    act = PATTERN.act.search(text, rest, sentence_end(text, sentence_end(text, rest) + 1))
    if act is None or PATTERN.someone_else.search(text, rest, act.end()):
        return False
    subject = PATTERN.name.search(text, max(rest, clause_start(text, act.start())), act.start())
    if subject is None or (name and subject[0] == text[slice(*name)]):
        return True
    return bool(PATTERN.object.search(text, rest, subject.start()))


@once
def _titled(document: Document) -> set[str]:
    text = document.text
    return {text[title.end() : title.end() + 2] for title in PATTERN.defendant.finditer(text)}


@once
def _is_alone(document: Document) -> bool:
    return len(_titled(document)) <= 1 and not PATTERN.company.search(document.text)
