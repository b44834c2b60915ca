"""Whether a count reaches its offence's floor."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from hmn.case.case import FactValue
from hmn.criminal_law.conditions import both, exactly
from hmn.criminal_law.count_values import CountValues
from hmn.criminal_law.placement import Conduct, figures_of
from hmn.criminal_law.rulebook import GRADE, OVER_THRESHOLD
from hmn.criminal_law.rules import OffenceRules, Period


@dataclass
class Floor:
    """`near` is for the court to decide, and `unknown` waits for a fact."""

    standing: Literal["over", "unknown", "near", "under"]
    period: Period | None = None
    unknown: list[str] = field(default_factory=list)
    cause: Literal["figures", "band", "borderline", "found"] = "figures"


def check_floor(conduct: Conduct) -> Floor:
    """Conduct must be an offence both on its own day and at the trial."""
    is_changed = conduct.period_on(conduct.day) is not conduct.period_on(conduct.tried)
    days = (
        [conduct.day, conduct.tried] if is_changed or conduct.province.articles else [conduct.day]
    )
    unknown: list[str] = []
    floors = [
        (conduct.values_on(day).check(period.floor, unknown), period)
        for day in days
        if (period := conduct.period_on(day)) and period.floor
    ]
    reached = both(*(truth for truth, _ in floors))
    period = next((own for truth, own in reversed(floors) if truth is reached), None)
    is_borderline = reached and _is_borderline(conduct)
    # An absent answer leaves it to the figures; null says that they are not the whole story.
    found = conduct.facts.get(OVER_THRESHOLD, "absent")
    if found is False:
        return Floor("under", period, cause="found" if reached is not False else "figures")
    if found is True or (reached and not is_borderline):
        return Floor("over", period)
    if is_borderline:
        return Floor("near", conduct.period_on(conduct.tried), [OVER_THRESHOLD], "borderline")
    if reached is None:
        if facts := [name for name in unknown if name != GRADE]:
            return Floor("unknown", period, facts)
        return Floor("near", period, [OVER_THRESHOLD], "band")
    # Conduct that was an offence on its day, or whose day's figures are not held, is not plain.
    is_dated = conduct.day >= conduct.rules.periods[0].since and floors[0][0] is False
    is_plain = period and period.withdraws and is_dated
    if is_plain and found is not None:
        return Floor("under", period)
    return Floor("near", period, [OVER_THRESHOLD])


def is_clear_of_floors(rules: OffenceRules, facts: Mapping[str, FactValue], tried: date) -> bool:
    """Whether a count is `over` or `unknown` on whatever day and in whatever province it was."""
    for period in rules.periods:
        highest = {name: exactly(band.high) for name, band in figures_of(period, tried).items()}
        values = CountValues(facts, {}, rules.measures, highest, tried)
        unknown: list[str] = []
        if period.floor and not values.check(period.floor, unknown) and set(unknown) <= {GRADE}:
            return False
        if values.check(period.borderline, []):
            return False
    return True


def _is_borderline(conduct: Conduct) -> bool:
    period = conduct.period_on(conduct.tried)
    return bool(period and conduct.values_on(conduct.tried).check(period.borderline, []))
