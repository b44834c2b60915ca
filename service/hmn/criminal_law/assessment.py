"""A case under the law: each count's offence, brackets and provisions, and what is left open."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Literal

from hmn.case.case import Case, Count, Defendant
from hmn.criminal_law.ages import age_at, answers_for, by_age
from hmn.criminal_law.charges import is_negligent, named_charge, official_charge
from hmn.criminal_law.conditions import Interval, Truth
from hmn.criminal_law.days import days_of
from hmn.criminal_law.earlier_record import by_record
from hmn.criminal_law.floors import Floor, check_floor
from hmn.criminal_law.general_part import general_part
from hmn.criminal_law.ladder import paragraphs_on
from hmn.criminal_law.placement import UNIT_CRIME, Conduct, Placement, place
from hmn.criminal_law.rulebook import GRADE
from hmn.criminal_law.rules import Conversion
from hmn.criminal_law.statute import Bracket, Provision, load_statute
from hmn.criminal_law.thresholds import Province, Thresholds

CHARGE = "charge"
SEVERAL_OFFENCES = "several_offences"
_MOST_CONVERSIONS = 3
_FINE = Bracket(kinds=("fine",), with_fine=True)
_LIFE = Bracket(kinds=("life",))


@dataclass
class CountAssessment:
    """One count. `article` and `charge` are the offence that it is, after any conversion."""

    count: Count
    article: str
    charge: str | None
    # What was given, and what follows from the age and the record.
    circumstances: dict[str, Truth]
    age: Interval | None = None
    conduct: Conduct | None = None
    placement: Placement | None = None
    floor: Floor | None = None
    # Why it is no offence, if it is none. `merged` is another count's offence told again.
    withdrawn: Literal["below_threshold", "under_age", "justified", "merged"] | None = None
    conversions: list[Conversion] = field(default_factory=list)
    paragraph: int | None = None
    item: int | None = None
    brackets: list[Bracket] = field(default_factory=list)
    provisions: list[Provision] = field(default_factory=list)
    # The facts and circumstances, or the charge, whose answers would change the line or the range.
    unknown: list[str] = field(default_factory=list)

    @property
    def stands(self) -> bool:
        return self.count.applies and not self.withdrawn


@dataclass
class Trial:
    """What holds for every count of a case."""

    day: date
    province: Province

    @classmethod
    def of(cls, case: Case, thresholds: Thresholds) -> "Trial":
        decided = days_of(case.decided)
        today = date.today()
        day = max(decided.first, min(decided.last, today)) if decided else today
        return cls(day, thresholds.of(case.province))


def assess_case(case: Case, trial: Trial) -> list[list[CountAssessment]]:
    """For each defendant, each of their counts."""
    unsure = set(case.unsure)
    of_units = {c.article for d in case.defendants if d.is_unit for c in d.counts if c.applies}
    result = []
    for d, defendant in enumerate(case.defendants):
        counts = [
            assess_count(
                defendant,
                count,
                trial,
                with_unit=count.article in of_units,
                grade_is_unsure=f"/defendants/{d}/counts/{c}/facts/{GRADE}" in unsure,
            )
            for c, count in enumerate(defendant.counts)
        ]
        _relate(counts)
        result.append(counts)
    return result


def assess_count(
    defendant: Defendant,
    count: Count,
    trial: Trial,
    *,
    with_unit: bool = False,
    grade_is_unsure: bool = False,
) -> CountAssessment:
    """`with_unit` says that a unit is tried for the same offence."""
    own = screen_count(defendant, count, trial, with_unit=with_unit)
    if own.conduct and not own.withdrawn:
        own.conduct.grade_is_unsure = grade_is_unsure
        _place(own, own.conduct, defendant)
    if defendant.record:
        allows_prison = any("prison" in b.kinds or "life" in b.kinds for b in own.brackets)
        if given := count.sentence or defendant.sentence:
            allows_prison = given.kind in ("prison", "life", "death")
        as_placed = replace(count, article=own.article, charge=own.charge)
        derived = by_record(
            defendant, as_placed, own.circumstances.get("minor", False), allows_prison
        )
        own.circumstances = derived | own.circumstances
    _follow_implications(own.circumstances, defendant)
    return own


def screen_count(
    defendant: Defendant, count: Count, trial: Trial, *, with_unit: bool = False
) -> CountAssessment:
    """Which offence a count is, and whether it is one at all, without its brackets."""
    circumstances = by_age(defendant, count, trial.day) | count.circumstances
    if defendant.is_unit or with_unit:
        circumstances.setdefault(UNIT_CRIME, True)
    own = CountAssessment(
        count, count.article, count.charge, circumstances, age_at(defendant, count)
    )
    if count.article not in load_statute():  # A court has added it to its own bundle.
        return own
    conduct = _conduct(own, trial)
    for _ in range(_MOST_CONVERSIONS):
        if not _convert(own, conduct, conduct.rules.becomes):
            break
        conduct = _conduct(own, trial)
    if _is_too_young(own, conduct):
        was_negligent = is_negligent(own.article, own.charge)
        if not was_negligent and _convert(own, conduct, general_part().ages.instead):
            conduct = _conduct(own, trial)
        own.withdrawn = "under_age" if _is_too_young(own, conduct) else None
    own.conduct = conduct
    kinds = general_part().circumstances
    if any(truth and kinds[name].effect == "justifies" for name, truth in circumstances.items()):
        own.withdrawn = "justified"
    if not own.withdrawn:
        own.floor = check_floor(conduct)
        own.unknown += own.floor.unknown
        own.withdrawn = "below_threshold" if own.floor.standing == "under" else None
    return own


def _conduct(own: CountAssessment, trial: Trial) -> Conduct:
    """Where the charge is not known, the article's first stands in until it is placed."""
    count = own.count
    charge = official_charge(own.article, own.charge) or load_statute()[own.article].charges[0]
    day = min(count.last or count.first or trial.day, trial.day)
    return Conduct(
        own.article, charge, count.facts, own.circumstances, day, trial.day, trial.province
    )


def _convert(own: CountAssessment, conduct: Conduct, rules: Sequence[Conversion]) -> bool:
    """Makes the count the offence of the first rule that holds."""
    values = conduct.values_on(conduct.day)
    been = {own.count.article, *(rule.article for rule in own.conversions)}
    for rule in rules:
        is_for_it = rule.holds_on(conduct.day) and (not rule.of or own.article in rule.of)
        # A count may take another charge of its own article, but never goes back.
        is_new = rule.article not in been or (rule.article == own.article and not own.conversions)
        if is_for_it and is_new and values.check(rule.when, own.unknown):
            if cite := rule.cite:
                cited = Provision(cite.article or own.article, cite.paragraph, cite.item)
                own.provisions.append(cited)
            own.conversions.append(rule)
            kept = own.charge if named_charge(rule.article, own.charge) else None
            own.article, own.charge = rule.article, rule.charge or kept
            return True
    return False


def _is_too_young(own: CountAssessment, conduct: Conduct) -> bool:
    if own.age is None:
        return False
    values = conduct.values_on(conduct.day)
    return answers_for(own.article, own.age, values, conduct.day, own.unknown) is False


def _place(own: CountAssessment, conduct: Conduct, defendant: Defendant) -> None:
    article, statute = own.article, load_statute()[own.article]
    if official_charge(article, own.charge) is None:
        placements = [place(replace(conduct, charge=charge)) for charge in statute.charges]
        brackets = {b.label: b for placement in placements for b in placement.brackets}
        paragraphs = {placement.paragraph for placement in placements}
        ladder = sorted(brackets.values(), key=lambda bracket: bracket.severity)
        paragraph = paragraphs.pop() if len(paragraphs) == 1 else None
        placement = Placement(placements[0].day, None, ladder, ladder, paragraph, unknown=[CHARGE])
        own.charge = None
    else:
        placement = place(conduct)
        is_written = named_charge(article, own.charge) is not None
        own.charge = placement.former_charge or (own.charge if is_written else conduct.charge.name)
    own.placement = placement
    own.brackets = [_FINE] if defendant.is_unit else _of_a_person(own, placement)
    own.unknown += [] if defendant.is_unit and own.charge else placement.unknown
    cited = [Provision(article, placement.paragraph, placement.item), *placement.provisions]
    cited = [_as_cited(provision, placement.day, conduct.tried) for provision in cited]
    own.paragraph, own.item = cited[0].paragraph, cited[0].item
    own.provisions = [*cited, *_penalty_provisions(own, placement), *own.provisions]
    kinds = general_part().circumstances
    if any(truth and kinds[name].bars_death for name, truth in own.circumstances.items()):
        _bar_death(own)


def _of_a_person(own: CountAssessment, placement: Placement) -> list[Bracket]:
    """A unit's people may have the same terms without the fine, as in Article 205."""
    if not own.circumstances.get(UNIT_CRIME):
        return placement.brackets
    paragraphs = paragraphs_on(own.article, placement.day)
    theirs = {b.label: b for one in paragraphs if one.for_units for b in one.brackets}
    return [theirs.get(bracket.label, bracket) for bracket in placement.brackets]


def _as_cited(provision: Provision, day: date, tried: date) -> Provision:
    """A court cites no paragraph of an article that has one, and no item that did not yet exist."""
    then, now = paragraphs_on(provision.article, day), paragraphs_on(provision.article, tried)
    paragraph = provision.paragraph if max(len(then), len(now)) > 1 else None
    items = sum(own.items for own in then[(paragraph or 1) - 1 :][:1])
    item = provision.item if provision.item and provision.item <= items else None
    return Provision(provision.article, paragraph, item)


def _penalty_provisions(own: CountAssessment, placement: Placement) -> Iterator[Provision]:
    """The articles and paragraphs that set the penalty, where the offence's own does not."""
    statute = load_statute()[own.article]
    if statute.penalty_article:
        items = {bracket.item for bracket in placement.brackets}
        yield Provision(statute.penalty_article, 1, items.pop() if len(items) == 1 else None)
    if own.circumstances.get(UNIT_CRIME):
        paragraphs = enumerate(paragraphs_on(own.article, placement.day), 1)
        if number := next((n for n, paragraph in paragraphs if paragraph.for_units), None):
            yield Provision(own.article, number, None)
        elif statute.unit_article:
            yield Provision(statute.unit_article, None, None)


def _bar_death(own: CountAssessment) -> None:
    if not any("death" in bracket.kinds for bracket in own.brackets):
        return
    lighter = (
        Bracket.model_validate(bracket.model_dump() | {"kinds": kinds}) if kinds else _LIFE
        for bracket in own.brackets
        for kinds in [tuple(kind for kind in bracket.kinds if kind != "death")]
    )
    own.brackets = list(dict.fromkeys(lighter))
    pointer = general_part().no_death
    own.provisions.append(Provision(pointer.article or "", pointer.paragraph, None))


def _follow_implications(circumstances: dict[str, Truth], defendant: Defendant) -> None:
    kinds = general_part().circumstances
    for name in [name for name, truth in circumstances.items() if truth]:
        circumstances.update(dict.fromkeys(kinds[name].implies, True))
        circumstances.update(dict.fromkeys(kinds[name].replaces, False))
    for name in list(circumstances) if defendant.is_unit else ():
        if not kinds[name].of_units:
            del circumstances[name]


def _relate(counts: list[CountAssessment]) -> None:
    """A converted count is not a second one of its offence, and two offences are combined."""
    for own in counts:
        if own.stands and own.conversions:
            twins = (o for o in counts if o is not own and o.stands and o.article == own.article)
            if twin := next(twins, None):
                own.withdrawn = "merged"
                twin.provisions += [p for p in own.provisions if p.article != own.article]
    standing = [own for own in counts if own.stands]
    offences = {(own.article, own.conduct and own.conduct.charge.name) for own in standing}
    for own in standing if len(offences) > 1 else ():
        own.circumstances.setdefault(SEVERAL_OFFENCES, True)


def cited_for(circumstances: Mapping[str, Truth], day: date) -> Iterator[tuple[str, Provision]]:
    """Each circumstance that holds, with each provision that a line cites for it."""
    for name, kind in general_part().circumstances.items():
        if circumstances.get(name):
            for pointer in kind.cites:
                if pointer.article and pointer.holds_on(day):
                    yield name, Provision(pointer.article, pointer.paragraph, pointer.item)
