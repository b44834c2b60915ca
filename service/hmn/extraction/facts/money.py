"""The amount of an offence, among the sums that its story states."""

from collections.abc import Iterator
from itertools import groupby

from hmn.case.values import Bounds
from hmn.extraction.document import Document, Span
from hmn.extraction.facts.cues import FactCue
from hmn.extraction.facts.found import Found
from hmn.extraction.facts.totals import add_up, if_subtotal, other_readings, own_share
from hmn.extraction.facts.worded import matches, read_quantity
from hmn.extraction.mentions.figure import Figure
from hmn.extraction.mentions.sums import Role, Sum, stated_sums
from hmn.extraction.occasions import occasion_at, occasions
from hmn.extraction.patterns import Patterns
from hmn.extraction.spans import among, clause_end, clause_start, sentence_end
from hmn.extraction.stories import Story

PATTERN = Patterns("money")
SUMS = Patterns("sums")
_LONGEST_SUM = 16


def read_amount(story: Story, cue: FactCue) -> Found | None:
    """A stated total, else the sum of what was taken: no refund, fine or price of resale.

    Completed and attempted sums are not added; the larger counts.
    """
    if cue.money:
        return read_quantity(story, cue)
    document, text = story.document, story.document.text
    sums = [own.value for own in story.own(stated_sums(document))]
    if cue.bribe:
        sums = [own for own in sums if not _is_favour(text, own)]
    counted = own_share(story, [own for own in sums if own.role == "taken"]) or _counted(
        document, sums, cue.resale
    )
    if foreign := [own for own in counted if own.is_foreign]:
        # We hold no rates of exchange.
        yuan = add_up(document, [own for own in counted if not own.is_foreign])
        least = Bounds(yuan.value, None) if yuan else None
        return Found(least, [Span(foreign[0].start, foreign[0].end)])
    if not counted:
        return None
    total = _total(document, counted)
    value = total.value
    if cue.deduct_repaid:
        total, value = _less_repaid(document, sums, total)
    spans = [Span(total.start, total.end)]
    if more := sum(own.most - own.value for own in counted if own.most):
        return Found(Bounds(value, value + more), spans)
    doubt = _doubt(story, sums, counted, total, value)
    return Found(value, spans, doubt, _is_whole(story, sums, counted, total))


def plain_amounts(text: str, cue: FactCue) -> Iterator[float]:
    """Quick lower bounds: nought, then ever larger sums in digits that may have been taken."""
    yield (least := 0.0)
    if cue.deduct_repaid and "还" in text and PATTERN.early.search(text):
        return
    place = text.find("元")
    while place >= 0:
        found = PATTERN.in_digits.search(text, max(0, place - _LONGEST_SUM), place + 1)
        value = float(found[1].replace(",", "")) * (10_000 if found[2] else 1) if found else 0
        if value > least and not PATTERN.not_taken.search(text, max(0, place - 32), place):
            yield (least := value)
        place = text.find("元", place + 1)


def _counted(document: Document, sums: list[Sum], resale: bool) -> list[Sum]:
    """What was taken. On an occasion that names no such sum, the nearest thing to it."""
    roles_told = {own.role for own in sums}
    if "taken" in roles_told and roles_told & {"paid", "other"}:
        counted, told = [], matches(document, PATTERN.offence)
        for place, group in groupby(sums, key=lambda own: occasion_at(document, own.start)):
            is_offence = among(told, [occasions(document)[place]])
            roles: tuple[Role, ...] = ("taken", "paid", "other") if is_offence else ("taken",)
            counted += _first_of(list(group), roles)
        return counted
    last: tuple[Role, ...] = ("resale", "other") if resale else ("other",)
    return _first_of(sums, ("taken", "paid", *last))


def _first_of(sums: list[Sum], roles: tuple[Role, ...]) -> list[Sum]:
    return next(filter(None, ([own for own in sums if own.role == role] for role in roles)), [])


def _total(document: Document, own: list[Sum]) -> Figure:
    completed = add_up(document, [s for s in own if not s.is_attempt])
    attempts = [s for s in own if s.is_attempt]
    attempted = add_up(document, attempts)
    if completed and attempted:
        # 共计8万元,其中未遂3万元.
        between = completed.end, min(attempts[0].start, completed.end + 40)
        if completed.is_total and document.text.find("其中", *between) >= 0:
            value = max(0, round(completed.value - attempted.value, 2))
            completed = Figure(value, completed.start, completed.end, is_total=True)
        return max(completed, attempted, key=lambda figure: figure.value)
    return completed or attempted or own[0]


def _less_repaid(document: Document, sums: list[Sum], total: Figure) -> tuple[Figure, float]:
    """What a fraudster paid back before the case came to light is no part of the amount."""
    text = document.text
    early = [own for own in sums if own.role == "repaid" and _is_early(text, own)]
    net = [own for own in sums if own.role != "repaid" and _is_net(text, own)]
    if early and net and net[-1].value <= total.value:
        return net[-1], net[-1].value
    if (repaid := add_up(document, early)) and repaid.value <= total.value:
        return total, round(total.value - repaid.value, 2)
    return total, total.value


def _doubt(
    story: Story, sums: list[Sum], counted: list[Sum], total: Figure, value: float
) -> Bounds | None:
    """What else the amount may be, where it is not one plain figure or a stated total."""
    candidates = [own for own in sums if own.role in ("taken", "paid", "other")]
    is_all = total.is_total and total.value >= max(own.value for own in candidates or counted)
    values = [value, *other_readings(story, counted, is_total=is_all)]
    if not is_all and (everything := add_up(story.document, candidates)):
        values.append(everything.value - (total.value - value))
    values.append(value + (if_subtotal(story.document, total, counted) - total.value))
    return Bounds(min(values), max(values)) if min(values) < max(values) else None


def _is_whole(story: Story, sums: list[Sum], counted: list[Sum], total: Figure) -> bool:
    """Whether the amount is plainly all that was taken, so that a small one is no offence."""
    document = story.document
    if any(own.role not in ("taken", "paid") for own in counted):
        return False
    if any(own.role == "resale" and own.value > total.value for own in sums):
        return False
    signs = (
        PATTERN.masked,
        PATTERN.no_worth,
        *([] if total.is_total else [PATTERN.more_than_stated]),
    )
    if any(among(matches(document, sign), story.told) for sign in signs):
        return False
    return bool(among(matches(document, SUMS.worth), story.told)) or not any(
        _is_beside_goods(document.text, own) for own in counted
    )


def _is_beside_goods(text: str, cash: Sum) -> bool:
    opening = clause_start(text, cash.start)
    takes = PATTERN.takes.search(text, opening, cash.start)
    start = takes.start() if takes else opening
    return bool(PATTERN.unvalued.search(text, start, sentence_end(text, cash.end)))


def _is_favour(text: str, own: Sum) -> bool:
    start = clause_start(text, own.start)
    is_bribe = PATTERN.bribe.search(text, start, clause_end(text, own.end))
    return bool(PATTERN.favour.search(text, start, own.start)) and not is_bribe


def _is_net(text: str, own: Sum) -> bool:
    return bool(PATTERN.net.search(text, max(0, own.start - 20), own.start))


def _is_early(text: str, repaid: Sum) -> bool:
    said = PATTERN.before_discovery.search(text, max(0, repaid.start - 34), repaid.start)
    return said is not None and "案发后" not in text[said.start() : repaid.start]
