"""Spares a prediction the reading of a fact against which the law plainly has nothing.

A glance at the words and the plain sums passes over most facts. Of the rest, a second look reads
only what the floor and the conversions ask for, and misses nothing that an assessment would find.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from hmn.case.case import Count, Defendant, FactValue
from hmn.criminal_law.assessment import Trial, screen_count
from hmn.criminal_law.count_values import CountValues
from hmn.criminal_law.floors import is_clear_of_floors
from hmn.criminal_law.rulebook import rulebook, rules_of
from hmn.criminal_law.rules import OffenceRules
from hmn.criminal_law.statute import load_statute
from hmn.criminal_law.thresholds import Province
from hmn.extraction.circumstances import read_defences
from hmn.extraction.facts.cues import FactCue, cue_for
from hmn.extraction.facts.money import plain_amounts
from hmn.extraction.facts.reader import FactReader
from hmn.extraction.facts.worded import read_yes_or_no
from hmn.extraction.mentions.ages import births, stated_ages
from hmn.extraction.patterns import DATA
from hmn.extraction.scanning import compile_for_scanning
from hmn.extraction.stories import Story


class _Sights(NamedTuple):
    """What to look for under one article."""

    rules: OffenceRules
    words: re.Pattern[str] | None
    may_become: bool
    may_withdraw: bool
    amount: FactCue | None


def needs_reading(story: Story, article: str, day: date) -> FactReader | None:
    """The facts so far, if the law may withdraw the article, warn of it or make it another."""
    document, own = story.document, _sights(article)
    ages = [*stated_ages(document), *births(document)]
    if any(age.value.owners for age in ages) or read_defences(story, article):
        return FactReader(story, article)
    # A floor that withdraws nothing is an open list of grounds, and a victim's age is often one.
    if not ((ages and not own.may_withdraw) or _catches_the_eye(document.text, article, day)):
        return None
    facts = FactReader(story, article)
    return facts if may_change(facts, day) else None


def may_change(facts: FactReader, day: date) -> bool:
    """Whether a count may be another offence or short of its floor. It reads no date for that."""
    own = _sights(facts.article)
    if own.may_become and _becomes_another(own.rules, facts):
        return True
    if own.amount and is_clear_of_floors(own.rules, _Unmeasured(facts), day):
        return False
    return not is_clear_of_floors(own.rules, facts, day)


@cache
def may_be_renamed(article: str) -> bool:
    """Whether a rule may give a count another charge of the same article."""
    rules = (rules_of(article, charge.name) for charge in load_statute()[article].charges)
    return any(rule.article == article for own in rules for rule in own.becomes)


def _catches_the_eye(text: str, article: str, day: date) -> bool:
    own = _sights(article)
    if own.words.search(text) if own.words else own.may_become:
        return True
    if own.amount:
        amounts = plain_amounts(text, own.amount)
        return not any(_is_over_floor(article, _first_digit(least), day) for least in amounts)
    return own.may_withdraw and not own.words


def _becomes_another(rules: OffenceRules, facts: FactReader) -> bool:
    values = CountValues(facts, {}, rules.measures)
    return any(r.article != facts.article and values.check(r.when, []) for r in rules.becomes)


class _Unmeasured(Mapping[str, FactValue]):
    """A count with every number at nought, and every yes-or-no true that the words may tell of.

    A floor that it reaches is reached or left open whatever the sums are, so they need no reading.
    """

    def __init__(self, facts: FactReader) -> None:
        self.story, self.article = facts.story, facts.article

    def __getitem__(self, name: str) -> FactValue:
        if rulebook().facts[name].type != "yes_no":
            return 0
        return read_yes_or_no(self.story, cue_for(name, self.article)) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(rulebook().facts)

    def __len__(self) -> int:
        return len(rulebook().facts)


@cache
def _sights(article: str) -> _Sights:
    rules = rules_of(article, load_statute()[article].charges[0].name)
    floors = [period for period in rules.periods if period.floor]
    return _Sights(
        rules,
        _words().get(article),
        any(rule.article != article for rule in rules.becomes),
        any(period.withdraws for period in floors),
        cue_for("amount", article) if floors and "amount" in rules.measures else None,
    )


@cache
def _words() -> dict[str, re.Pattern[str]]:
    table = tomllib.loads((DATA / "glance.toml").read_text(encoding="utf-8"))
    return {article: compile_for_scanning(words) for article, words in table.items()}


def _first_digit(amount: float) -> int:
    """Rounded down, so that few amounts are ever put before the law, and none is a case's."""
    digits = str(int(amount))
    return int(digits[0].ljust(len(digits), "0"))


@lru_cache(maxsize=4096)
def _is_over_floor(article: str, amount: int, day: date) -> bool:
    count = Count(article, facts={"amount": amount})
    floor = screen_count(Defendant([]), count, Trial(day, Province())).floor
    return floor is not None and floor.standing == "over"
