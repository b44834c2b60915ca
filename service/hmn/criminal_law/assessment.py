"""One offence under the law: its paragraph, item, charge, measures, ranges and objections."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from hmn.criminal_law.charges import as_written
from hmn.criminal_law.conduct import Conduct
from hmn.criminal_law.objections import find_objections, to_caveat
from hmn.criminal_law.offences import narcotics, traffic, violence
from hmn.criminal_law.offences.others import charge_of, place_by_words
from hmn.criminal_law.placement import Interpretation, LawInForce, Placement, Words, severity
from hmn.criminal_law.results import Measure, Provision, SentenceRange
from hmn.criminal_law.statute import Bracket, load_statute
from hmn.criminal_law.thresholds import Thresholds
from hmn.results import Caveat

__all__ = ["Assessment", "Conduct", "Interpretation", "assess"]

_OWN_RULES: dict[str, Callable[[Conduct, LawInForce], Placement]] = {
    "133": traffic.place_accident,
    "133-1": traffic.place_driving,
    "234": violence.place_injury,
    "263": violence.place_robbery,
    "347": narcotics.place_trafficking,
    "348": narcotics.place_holding,
}
_FINE = Bracket(kinds=("fine",), with_fine=True)


@dataclass
class Assessment:
    """`paragraph` is None in an article that has one, and where the facts leave it open."""

    paragraph: int | None
    item: int | None
    charge: str | None
    # Offsets are into the conduct's `text`, and for `fact_measures` into its `facts`.
    measures: list[Measure]
    fact_measures: list[Measure]
    ranges: list[SentenceRange]
    # All that the citation line needs for this offence, its own article included.
    provisions: list[Provision]
    interpretations: list[Interpretation]
    warnings: list[Caveat]
    withdrawn: bool
    # The article that takes a withdrawn one's place, if any does.
    instead: str | None
    has_fine: bool


def assess(conduct: Conduct, thresholds: Thresholds) -> Assessment:
    """Applies the law of the offence's day, or that of the trial's if it is lighter."""
    law, placement = _lighter(conduct, thresholds)
    article = conduct.article
    then, now = law.paragraphs(article), LawInForce(conduct.tried, thresholds).paragraphs(article)
    # A court cites no paragraph of an article that has one, and no item that did not yet exist.
    paragraph = (
        placement.paragraph if max(len(then), len(now), placement.paragraph or 1) > 1 else None
    )
    items = sum(own.items for own in then[(paragraph or 1) - 1 :][:1])
    item = placement.item if placement.item and placement.item <= items else None
    brackets, basis = placement.brackets, placement.basis
    provisions = [Provision(article, paragraph, item), *placement.provisions]
    provisions += _penalty_provisions(conduct, law, placement)
    if conduct.is_unit:
        brackets, basis = [_FINE], Words("A unit is fined", "对单位判处罚金")
    objections = find_objections(conduct, thresholds)
    measures = [measure for measure in placement.measures if measure]
    elsewhere = set(map(id, conduct.from_facts))
    charge = placement.charge or charge_of(conduct).name
    return Assessment(
        paragraph,
        item,
        as_written(charge, conduct.text),
        [measure for measure in measures if id(measure) not in elsewhere],
        [measure for measure in measures if id(measure) in elsewhere],
        [_range(bracket, basis) for bracket in sorted(brackets, key=severity)],
        provisions,
        placement.interpretations,
        [to_caveat(objection, article) for objection in objections],
        any(objection.withdraws for objection in objections),
        next((objection.instead for objection in objections), None),
        any(bracket.with_fine for bracket in brackets),
    )


def _lighter(conduct: Conduct, thresholds: Thresholds) -> tuple[LawInForce, Placement]:
    rule = _OWN_RULES.get(conduct.article, place_by_words)
    now = LawInForce(conduct.tried, thresholds)
    then = (
        LawInForce(min(conduct.last_day, conduct.tried or date.max), thresholds)
        if conduct.last_day
        else now
    )
    laws = (
        [then, now] if _version(conduct.article, then) != _version(conduct.article, now) else [now]
    )
    placements = [(law, rule(conduct, law)) for law in laws]
    return min(placements, key=lambda own: _weight(own[1]))


def _weight(placement: Placement) -> tuple[object, ...]:
    """Of two with the same highest bracket, the one that leaves a lower one open is lighter."""
    severities = sorted(map(severity, placement.brackets))
    return *severities[-1:], *severities[:1]


def _version(article: str, law: LawInForce) -> tuple[object, ...]:
    own, day = load_statute()[article], law.day or date.max
    wordings = (load_statute()[a].wording_on(law.day) for a in (article, own.penalty_article) if a)
    scales = (s for s in law.thresholds.scales if article in s.articles)
    return *(wording.since for wording in wordings), sum(scale.since <= day for scale in scales)


def _penalty_provisions(conduct: Conduct, law: LawInForce, placement: Placement) -> list[Provision]:
    """The articles and paragraphs that set the penalty, where the offence's own does not."""
    own, provisions = load_statute()[conduct.article], []
    if own.penalty_article:
        items = {bracket.item for bracket in placement.brackets}
        provisions.append(
            Provision(own.penalty_article, 1, items.pop() if len(items) == 1 else None)
        )
    if conduct.article == "385":
        provisions.append(Provision("386", None, None))
    if conduct.is_unit or conduct.with_unit:
        paragraphs = enumerate(law.paragraphs(conduct.article), 1)
        if number := next((n for n, paragraph in paragraphs if paragraph.for_units), None):
            provisions.append(Provision(conduct.article, number, None))
        elif own.unit_article:
            provisions.append(Provision(own.unit_article, None, None))
    return provisions


def _range(bracket: Bracket, basis: Words) -> SentenceRange:
    return SentenceRange(list(bracket.kinds), bracket.min_months, bracket.max_months, *basis)
