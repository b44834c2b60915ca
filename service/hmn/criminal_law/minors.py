"""Who is too young to answer for an offence, by Article 17."""

from hmn.criminal_law.conduct import Conduct
from hmn.criminal_law.cues import Cue
from hmn.criminal_law.offences.violence import CRUELTY, is_converted
from hmn.criminal_law.placement import Objection, Words
from hmn.criminal_law.thresholds import Ages

_KILLING = Cue("杀[害死人]|撕票|[勒掐捅砍]死")
_SALE = Cue("贩|卖|售")
_LISTED_DANGER = Cue("放火|纵火|点[燃火]|爆炸|引爆|炸[弹药]|投[毒放]")
_ACCIDENT = Cue("不慎|失火|过失|不小心")
_RAPE = Cue("强奸|奸淫")
_FORCE = Cue("[打捅刺砍踢]|暴力")
# Article 17 lists conduct, not charges: these offences may hold a listed one.
_MAY_HOLD_VIOLENCE = ("238", "239", "240", "241", "263", "267", "277", "292", "293", "318", "358")


def check_age(conduct: Conduct, limits: Ages) -> Objection | None:
    """Objects if the offender was too young, at the greatest age that the text allows."""
    age = conduct.age
    if (
        age is None
        or age.most >= limits.all_from
        or conduct.is_unit
        or _answers(conduct, age.most, limits)
    ):
        return None
    reason = Words(
        f"the offender was at most {age.most}, too young to answer for this offence (Article 17)",
        f"行为人当时不满 {age.most + 1} 周岁，依第十七条对该罪不负刑事责任",
    )
    return Objection("under_age", reason, _listed_within(conduct, age.most, limits))


def _answers(conduct: Conduct, age: int, limits: Ages) -> bool:
    article, text = conduct.article, conduct.text
    if age < limits.gravest_from:
        return False
    if age < limits.listed_from:
        day = conduct.last_day
        is_gravest = conduct.deaths or (conduct.grade == "重伤" and CRUELTY.told(text))
        return article in ("232", "234") and bool(is_gravest) and not (day and day < limits.since)
    if article == "234":
        return bool(conduct.deaths) or conduct.grade in (None, "重伤")
    if article == "263":
        return not is_converted(text)
    if article == "347":
        return bool(_SALE.told(text))
    if article in ("114", "115"):
        return bool(_LISTED_DANGER.told(text)) and not _ACCIDENT.told(text)
    return article in ("232", "236") or (article == "127" and "抢劫" in text)


def _listed_within(conduct: Conduct, age: int, limits: Ages) -> str | None:
    """The listed offence that the conduct also amounts to, as a killing in a kidnapping does."""
    text = conduct.text
    if conduct.article not in _MAY_HOLD_VIOLENCE:
        return None
    if _KILLING.told(text):
        instead = "232"
    elif (conduct.deaths or conduct.grade == "重伤") and _FORCE.told(text):
        instead = "234"
    elif _RAPE.told(text):
        instead = "236"
    else:
        return None
    return instead if _answers(Conduct(instead, None, text, conduct.day), age, limits) else None
