"""Which of several offences one act is, by data/competing.toml."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from typing import Annotated

from pydantic import BeforeValidator

from hmn.criminal_law.records import Record
from hmn.extraction.document import Span
from hmn.extraction.facts.worded import matches
from hmn.extraction.occasions import occasion_at
from hmn.extraction.patterns import DATA, Patterns
from hmn.extraction.scanning import compile_for_scanning
from hmn.extraction.spans import among
from hmn.extraction.stories import Story

PATTERN = Patterns("competing")
Words = Annotated[re.Pattern[str], BeforeValidator(compile_for_scanning)]


class Absorption(Record):
    """A rule of the data file, which describes the fields."""

    article: str
    absorbs: str
    source: str
    cue: Words
    own: Words
    unless: Words | None = None
    needs: Words | None = None
    promotes_unless: Words | None = None


class CompetingTable(Record):
    rules: tuple[Absorption, ...]
    # Groups of offences that one act cannot be two of, with the words that mark each.
    alternatives: tuple[dict[str, Words], ...]


@cache
def competing_table() -> CompetingTable:
    return CompetingTable.model_validate(
        tomllib.loads((DATA / "competing.toml").read_text("utf-8"))
    )


@cache
def absorptions(article: str) -> list[Absorption]:
    """The rules by which another offence may absorb this one."""
    return [rule for rule in competing_table().rules if rule.absorbs == article]


def settle(articles: Sequence[str], story: Story) -> list[str]:
    """What remains of articles, given likeliest first, for a story. One may be new."""
    kept = list(articles)
    for absorbed in articles:
        for rule in absorptions(absorbed):
            if absorbed not in kept:
                break
            if rule.article not in kept and _is_promoted(rule, story):
                kept.insert(kept.index(absorbed), rule.article)
            if rule.article in kept:
                kept = _decide(rule, kept, story)
    return _one_of_each(kept, story) if len(kept) > 1 else kept


def _told(story: Story, words: Words | None) -> list[Span]:
    return [own.span for own in among(matches(story.document, words), story.told)]


def _is_promoted(rule: Absorption, story: Story) -> bool:
    return bool(
        rule.promotes_unless and _told(story, rule.cue) and not _told(story, rule.promotes_unless)
    )


def _decide(rule: Absorption, articles: list[str], story: Story) -> list[str]:
    shown = _told(story, rule.cue)
    if not shown or _told(story, rule.promotes_unless):
        is_denied = not shown and any(rule.cue.search(story.document.text, *p) for p in story.told)
        goes = is_denied or (rule.needs and not _told(story, rule.needs))
        return [a for a in articles if not (goes and a == rule.article)]
    if _has_several_defendants(story) or _told(story, rule.unless):
        return articles
    own = [*_told(story, rule.own), *_told(story, PATTERN.masked_act)]
    if _occasions(story, own) - _occasions(story, shown):
        return articles
    return [article for article in articles if article != rule.absorbs]


def _occasions(story: Story, spans: list[Span]) -> set[int]:
    return {occasion_at(story.document, span.start) for span in spans}


def _one_of_each(articles: list[str], story: Story) -> list[str]:
    for group in competing_table().alternatives:
        first, *others = [article for article in articles if article in group] or [""]
        if others and is_one_act(story):
            gone = [
                a for a in others if not (_told(story, group[first]) and _told(story, group[a]))
            ]
            articles = [article for article in articles if article not in gone]
    return articles


def is_one_act(story: Story) -> bool:
    """Whether a story tells of one defendant on one occasion."""
    ends = [Span(at, at) for start, end in story.told for at in (start, end - 1)]
    return (
        not _told(story, PATTERN.another_act)
        and not _has_several_defendants(story)
        and len(_occasions(story, ends)) <= 1
    )


def _has_several_defendants(story: Story) -> bool:
    titled = among(matches(story.document, PATTERN.titled), story.told)
    return len({own.value[1] for own in titled}) > 1
