"""The checks that warn of an article or withdraw it: age, floors and defences."""

from collections.abc import Callable

from hmn.criminal_law.conduct import Conduct
from hmn.criminal_law.defences import check_defence
from hmn.criminal_law.minors import check_age
from hmn.criminal_law.offences import amounts, narcotics, traffic, violence
from hmn.criminal_law.placement import LawInForce, Objection, Words
from hmn.criminal_law.statute import citation_of
from hmn.criminal_law.thresholds import Thresholds
from hmn.results import Caveat

_FLOORS: dict[str, Callable[[Conduct, LawInForce], Objection | None]] = {
    "133": traffic.check_accident,
    "133-1": traffic.check_driving,
    "234": violence.check_injury,
    "348": narcotics.check_holding,
}
_FRAMES = {
    "below_threshold": Words("{} is withdrawn: {}.", "不建议适用{}：{}。"),
    "under_age": Words("{} is withdrawn: {}.", "不建议适用{}：{}。"),
    "near_threshold": Words("{} may not apply: {}.", "请核对是否达到{}的入罪标准：{}。"),
    "possible_defence": Words("{} may not apply: {}.", "适用{}前请核对：{}。"),
}


def find_objections(conduct: Conduct, thresholds: Thresholds) -> list[Objection]:
    """What speaks against the article. One that withdraws it comes alone."""
    if too_young := check_age(conduct, thresholds.ages):
        return [too_young]
    floor = _FLOORS.get(conduct.article, amounts.check_floor)(
        conduct, LawInForce(conduct.tried, thresholds)
    )
    if floor and floor.withdraws:
        return [floor]
    return [objection for objection in (floor, check_defence(conduct)) if objection]


def to_caveat(objection: Objection, article: str) -> Caveat:
    """An objection as a warning about an article."""
    frame, name = _FRAMES[objection.code], citation_of(article)
    return Caveat(
        objection.code,
        frame.en.format(name, objection.reason.en),
        article,
        frame.zh.format(name, objection.reason.zh),
    )
