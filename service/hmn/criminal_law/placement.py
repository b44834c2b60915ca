"""The one evaluator: where a count falls within its article, under the law of one day."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from hmn.case.case import FactValue
from hmn.criminal_law.conditions import Interval, Truth
from hmn.criminal_law.count_values import CountValues
from hmn.criminal_law.ladder import (
    Rung,
    find_bracket,
    grade_names,
    graded,
    paragraphs_on,
    stated_rungs,
)
from hmn.criminal_law.rulebook import GRADE, rules_of
from hmn.criminal_law.rules import ALWAYS, BracketRule, FormerCharge, OffenceRules, Period, Pointer
from hmn.criminal_law.statute import Bracket, Provision, load_statute
from hmn.criminal_law.thresholds import Province, narrowed
from hmn.taxonomy.scheme import Charge

UNIT_CRIME = "unit_crime"


@dataclass
class Conduct:
    """A count as the evaluator takes it. `charge` is the official one."""

    article: str
    charge: Charge
    facts: Mapping[str, FactValue]
    circumstances: Mapping[str, Truth]
    # The last day of the conduct, and that of the trial.
    day: date
    tried: date
    province: Province
    grade_is_unsure: bool = False

    @property
    def rules(self) -> OffenceRules:
        return rules_of(self.article, self.charge.name)

    def period_on(self, day: date) -> Period | None:
        """The first interpretation of a point reaches earlier conduct that is tried under it."""
        periods = self.rules.periods
        if periods and day < periods[0].since <= self.tried:
            return periods[0]
        return next((period for period in reversed(periods) if period.holds_on(day)), None)

    def former_on(self, day: date) -> FormerCharge | None:
        """Where the conduct stood on a day before its charge was made."""
        former = self.rules.formerly
        return former if former and day < former.until else None

    def local_figures(self, period: Period, day: date) -> dict[str, Interval]:
        article = period.figures_of or self.article
        return narrowed(figures_of(period, day), self.province, article, day)

    def values_on(self, day: date) -> CountValues:
        figures: dict[str, Interval] = {}
        if period := self.period_on(day):
            figures = figures_of(period, day) | self.local_figures(period, day)
        return CountValues(self.facts, self.circumstances, self.rules.measures, figures, self.tried)


def figures_of(period: Period, day: date) -> dict[str, Interval]:
    if not period.figures_of:
        return period.figures
    with_figures = [own for own in rules_of(period.figures_of, None).periods if own.figures]
    begun = [own for own in with_figures if own.since <= day]
    return (begun[-1] if begun else with_figures[0]).figures | period.figures


class _Option(NamedTuple):
    rung: Rung
    rule: BracketRule | None
    holds: Truth
    unknown: list[str]
    is_discretionary: bool = False


@dataclass
class Placement:
    """`brackets` are those that remain open, of the offence's whole `ladder`."""

    day: date
    period: Period | None
    ladder: list[Bracket]
    brackets: list[Bracket]
    paragraph: int | None
    item: int | None = None
    # What else the line needs, such as 347's first paragraph.
    provisions: list[Provision] = field(default_factory=list)
    # The rules of the open brackets.
    rules: list[BracketRule] = field(default_factory=list)
    # The facts and circumstances whose answers would change the brackets or the provisions.
    unknown: list[str] = field(default_factory=list)
    # The open brackets that the figures do not reach, but a circumstance allows the court.
    discretionary: list[Bracket] = field(default_factory=list)
    # Whether the grade chose the bracket, and whether the other facts exclude that one.
    by_grade: bool = False
    grade_differs: bool = False
    former_charge: str | None = None


def place(conduct: Conduct) -> Placement:
    """Under the law of the offence's day or, if it is lighter, that of the trial (Article 12)."""
    now = _place_on(conduct, conduct.tried)
    if _version(conduct, conduct.day) == _version(conduct, conduct.tried):
        return now
    return min(_place_on(conduct, conduct.day), now, key=_weight)


def grades_of(article: str) -> list[str]:
    """What today's brackets of an article's charges are called."""
    ladders = (
        place(Conduct(article, charge, {}, {}, date.today(), date.today(), Province())).ladder
        for charge in load_statute()[article].charges
    )
    return list(dict.fromkeys(name for ladder in ladders for name in grade_names(ladder)))


def _version(conduct: Conduct, day: date) -> tuple[object, ...]:
    statute, period = load_statute(), conduct.period_on(day)
    articles = filter(None, (conduct.article, statute[conduct.article].penalty_article))
    local = period and conduct.local_figures(period, day)
    return *(statute[article].wording_on(day).since for article in articles), id(period), local


def _weight(placement: Placement) -> list[object]:
    """Of two with the same highest bracket, the one that leaves a lower one open is lighter."""
    severities = sorted(bracket.severity for bracket in placement.brackets)
    return [*severities[-1:], *severities[:1]]


def _place_on(conduct: Conduct, day: date) -> Placement:
    paragraph, former = conduct.charge.paragraph or 1, conduct.former_on(day)
    period, values = conduct.period_on(day), conduct.values_on(day)
    if former:
        paragraph, period = former.paragraph, None
    elif paragraph > len(paragraphs_on(conduct.article, day)):
        # The charge is newer than the conduct, of which a warning tells.
        day = date.max
    options = _options(conduct, values, period, paragraph, day)
    ladder = list(dict.fromkeys(option.rung.bracket for option in options))
    # Later rules are the graver or the more special, so the last that holds stands.
    sure = max((n for n, option in enumerate(options) if option.holds), default=0)
    left = [option for option in options[sure:] if option.holds is not False] or options
    placement = Placement(day, period, ladder, [], None)
    placement.former_charge = former.charge if former else None
    placement.discretionary = [option.rung.bracket for option in left if option.is_discretionary]
    if named := graded(ladder, conduct.facts.get(GRADE)):
        left = _by_grade(placement, options, left, named, conduct.grade_is_unsure)
    _settle(placement, conduct.article, options, left)
    if named and not placement.grade_differs and placement.paragraph is None:
        # An unsure grade leaves the other ranges open, but is cited like any unsure value.
        placement.paragraph = next(o.rung.paragraph for o in left if o.rung.bracket in named)
    for pointer in conduct.rules.cites:
        if pointer.holds_on(day) and values.check(pointer.when, placement.unknown):
            _cite(placement, conduct.article, pointer)
    return placement


def _options(
    conduct: Conduct, values: CountValues, period: Period | None, paragraph: int, day: date
) -> list[_Option]:
    options = []
    for rule in period.brackets if period else ():
        number = rule.paragraph or paragraph
        bracket = rule.holds_on(day) and find_bracket(conduct.article, number, rule.range, day)
        if bracket:
            unknown: list[str] = []
            holds = values.check(rule.when or (None if rule.maybe else ALWAYS), unknown)
            is_discretionary = holds is False and bool(rule.when)
            if not holds and (maybe := values.check(rule.maybe, unknown)) is not False:
                holds = None
                unknown += [GRADE] if maybe else []
            options.append(_Option(Rung(bracket, number), rule, holds, unknown, is_discretionary))
    ruled = {option.rung.bracket.label for option in options}
    of_a_unit = bool(conduct.circumstances.get(UNIT_CRIME)) and not ruled
    stated = stated_rungs(conduct.article, paragraph, day, of_a_unit=of_a_unit)
    # A bracket of which the rules say nothing is never left out.
    return options + [
        _Option(r, None, None, [GRADE]) for r in stated if r.bracket.label not in ruled
    ]


def _by_grade(
    placement: Placement,
    options: list[_Option],
    left: list[_Option],
    named: list[Bracket],
    is_unsure: bool,
) -> list[_Option]:
    if agreed := [option for option in left if option.rung.bracket in named]:
        placement.by_grade = len({option.rung.bracket for option in left}) > 1
        return left if is_unsure else agreed
    placement.by_grade = placement.grade_differs = True
    first = next(option for option in options if option.rung.bracket in named)
    chosen = first._replace(rule=None, holds=None, unknown=[])
    return [*left, chosen] if is_unsure else [chosen]


def _settle(
    placement: Placement, article: str, options: list[_Option], left: list[_Option]
) -> None:
    """Sets the brackets, the paragraph, the items, and what would narrow them."""
    brackets = {option.rung.bracket.label: option.rung.bracket for option in left}
    placement.brackets = sorted(brackets.values(), key=lambda bracket: bracket.severity)
    placement.rules = [option.rule for option in left if option.rule]
    paragraphs = {option.rung.paragraph for option in left}
    placement.paragraph = min(paragraphs) if len(paragraphs) == 1 else None
    if len(brackets) > 1 or len(paragraphs) > 1:
        placement.unknown += [name for option in left for name in option.unknown] or [GRADE]
        return
    rung = left[0].rung
    same = [o for o in options if o.rung == rung and o.rule and o.rule.item]
    items = sorted({o.rule.item for o in same if o.holds and o.rule and o.rule.item})
    placement.unknown += [name for o in same for name in o.unknown if name != GRADE]
    if rung.bracket.item and not load_statute()[article].penalty_article:
        items = items or [rung.bracket.item]
    placement.item = items[0] if items else None
    placement.provisions += [Provision(article, rung.paragraph, item) for item in items[1:]]


def _cite(placement: Placement, article: str, pointer: Pointer) -> None:
    """An item of the offence's own paragraph is its item, if it is the first that holds."""
    if pointer.article or not pointer.item:
        cited = Provision(pointer.article or article, pointer.paragraph, pointer.item)
        placement.provisions.append(cited)
    elif placement.item is None and pointer.paragraph in (None, placement.paragraph):
        placement.item = pointer.item
    else:
        paragraph = pointer.paragraph or placement.paragraph
        placement.provisions.append(Provision(article, paragraph, pointer.item))
