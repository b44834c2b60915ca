"""Causing a traffic accident (133) and dangerous driving (133-1)."""

import re

from hmn.criminal_law.conduct import Conduct
from hmn.criminal_law.cues import Cue, has_any
from hmn.criminal_law.measures.harm import count_seriously_injured
from hmn.criminal_law.placement import LawInForce, Objection, Placement, Words, figure
from hmn.criminal_law.results import Provision
from hmn.criminal_law.thresholds import Casualties

DRUNK = Cue("醉酒|醉驾")
_DIED = Cue("死亡")
_SMALL_SHARES = ("同等", "次要", "次责")
_BLAMELESS = re.compile(
    "被告人[^,。;]{0,6}(?:无责|不负|不承担)|[行害]人[^,。;]{0,12}全部|死者[^,。;]{0,12}全部"
    "|对方[^,。;]{0,12}全部"
)
_FLIGHT = Cue("逃逸|逃离|逃跑|潜逃|逃走|逃匿|逃往|外逃|[找让叫使][^,。;]{0,8}顶[包替]")
_LEFT = Cue("(?:驶离|离开)(?:了|事故|肇事)?现场")
_FAULT_FOR_FLIGHT = Cue(
    "(?:因|由于|鉴于|系)[^,。;]{0,14}逃[逸离](?:现场)?[,而故]{0,2}[^,。;]{0,14}(?:全部|主要)责任"
)
_DIED_OF_FLIGHT = Cue(
    "逃逸致[^,。;]{0,8}死亡|(?:得不到|未得到|未能得到|无人|延误)[^,。;]{0,4}[救抢][助治救]"
)
_RUN_OVER_LATER = Cue("逃[逸离][^。]{0,80}(?:再次|二次|又被|后被|随后)[^。]{0,30}[碾辗]")
_UNFIT = Cue(
    "酒后|饮酒|醉|吸[食毒]|无证|[无未没][^,。;]{0,8}(?:驾驶[证资]|驾照)|准驾|吊销"
    "|[无未][^,。;]{0,4}牌"
    "|报废|超载|核定载|制动|安全(?:装置|机件|隐患)|机件|技术标准"
)
_UNHURT = Cue("无人(?:员)?[受伤]|(?:未造成|没有)[^,。;]{0,2}人员?(?:受伤|伤亡)")
_UNCOUNTED = Cue(r"等[^,。;]{0,3}人[^,。;]{0,6}[伤死]|多人[^,。;]{0,2}[伤死]")
_UNPAID = Cue("无(?:能)?力赔偿")
_ITEMS = (
    (2, Cue("醉|酒精|乙醇|酒后|饮酒")),
    (1, Cue("追逐|竞驶|飙车|竞速")),
    (3, Cue("校车|超员|核[定载]|额定|客运|旅客")),
    (4, Cue("危险化学品|危化品|液化气|汽油|柴油|甲醇")),
)
_OWNER = Cue("(?:所有人|管理人|车主|负责人|园长)[^。]{0,30}(?:安排|指使|雇|明知)")
_AGGRAVATED_DRIVING = Cue(
    "事故|[相碰追]撞|撞[上到倒伤坏]|追尾|[刮剐]|逃|无证|(?:未取得|无|没有)[^,。;]{0,6}驾驶[证资]"
    "|吊销|超[员载速]"
    "|吸[食毒]|高速公路|营运|校车|危险[化货]|重型|拒[绝不]|抗拒|阻碍|冲[卡撞]|顶[替包]"
    "|曾因[^。;]{0,20}(?:酒|危险驾驶)"
)


def reaches(conduct: Conduct, figures: Casualties) -> bool:
    """Whether the casualties reach those figures, for the offender's share of fault."""
    deaths = int(conduct.deaths.value) if conduct.deaths else 0
    share = conduct.fault and conduct.fault.value
    if share in ("无责任", "次要责任"):
        return False
    if share == "同等责任":
        return deaths >= figures.equal_fault_deaths
    return deaths >= figures.deaths or count_seriously_injured(conduct.text) >= figures.injured


def is_crime_without_flight(conduct: Conduct, law: LawInForce) -> bool:
    """Whether an accident is the offence even if its driver stayed."""
    if reaches(conduct, law.thresholds.traffic.floor):
        return True
    is_main_fault = not conduct.fault or conduct.fault.value in ("主要责任", "全部责任")
    return is_main_fault and conduct.grade == "重伤" and bool(_UNFIT.told(conduct.sentences))


def check_accident(conduct: Conduct, law: LawInForce) -> Objection | None:
    """Objects to an accident whose fault or casualties are plainly too small."""
    text = conduct.text
    # Nearly every accident that is tried has a death and main fault.
    if _DIED.told(text) and not has_any(text, _SMALL_SHARES) and not _BLAMELESS.search(text):
        return None
    share = conduct.fault and conduct.fault.value
    if share in (None, "主要责任", "全部责任") and _DIED.told(text):
        return None
    if is_crime_without_flight(conduct, law) or _UNPAID.told(text):
        return None
    if share in ("无责任", "次要责任", "同等责任"):
        # Flight shifts the fault, whatever was found of the collision itself.
        if _FLIGHT.told(conduct.sentences):
            return None
        reason = Words(
            "the driver's share of the fault is too small for these casualties",
            f"行为人的事故责任为{share}，伤亡后果未达到相应的入罪标准",
        )
    elif conduct.grade == "重伤":
        if _FLIGHT.told(conduct.sentences) or _LEFT.told(conduct.sentences):
            return None
        reason = Words(
            "a serious injury without a death needs an aggravator, and the text tells of none",
            "仅致人重伤而未见酒驾、无证、逃逸等情形",
        )
    elif conduct.grade or _UNHURT.regex.search(text):
        reason = Words("no one died or was seriously injured", "事故未造成死亡或者重伤")
    else:
        return None
    if _UNCOUNTED.told(text):
        return Objection("near_threshold", reason)
    alcohol = conduct.blood_alcohol
    is_drunk = float(alcohol.value) >= law.thresholds.alcohol.floor if alcohol else DRUNK.told(text)
    return Objection("below_threshold", reason, "133-1" if is_drunk else None)


def place_accident(conduct: Conduct, law: LawInForce) -> Placement:
    """The bracket by deaths, fault and flight."""
    text, traffic = conduct.text, law.thresholds.traffic
    fled = bool(_FLIGHT.told(text))
    # Flight that made the accident a crime cannot also raise the bracket.
    counts = is_crime_without_flight(conduct, law) and not _FAULT_FOR_FLIGHT.told(text)
    counts |= not (conduct.deaths or conduct.injury)
    if fled and conduct.deaths and _DIED_OF_FLIGHT.told(text):
        ranks, clause, basis = [2], "5", Words("The flight caused a death", "因逃逸致人死亡")
    elif fled and conduct.deaths and _RUN_OVER_LATER.told(text):
        ranks, clause = [1, 2], "3"
        basis = Words("Whether the flight caused the death decides", "取决于死亡是否因逃逸所致")
    elif reaches(conduct, traffic.grave):
        ranks, clause = [1], "4"
        basis = Words("The casualties make it especially grave", "伤亡人数达到特别恶劣情节的标准")
    elif fled and counts:
        ranks, clause, basis = [1], "3", Words("The driver fled", "肇事后逃逸")
    elif fled:
        ranks, clause = [0], "2"
        basis = Words(
            "The flight made it a crime, and does not count twice", "逃逸已作为入罪情节，不重复评价"
        )
    elif _UNPAID.told(text):
        ranks, clause = [0, 1], "2"
        basis = Words(
            "The province's figure for an unpaid loss decides", "取决于本省无能力赔偿数额的标准"
        )
    elif counts and _LEFT.told(text):
        ranks, clause = [0, 1], "2"
        basis = Words("Whether leaving the scene was flight decides", "取决于离开现场是否属于逃逸")
    else:
        ranks, clause = [0], "2"
        basis = Words("The text tells of no flight or graver result", "未见逃逸或者特别恶劣情节")
    brackets = [law.brackets("133")[rank] for rank in ranks]
    measures = [conduct.deaths, conduct.injury, conduct.fault, conduct.blood_alcohol]
    return Placement(1, None, brackets, basis, measures, [], law.cite(traffic, clause))


def check_driving(conduct: Conduct, law: LawInForce) -> Objection | None:
    """Objects to blood alcohol under the floor, or so near it that it may be no crime."""
    figures, alcohol, text = law.thresholds.alcohol, conduct.blood_alcohol, conduct.text
    if alcohol is None or float(alcohol.value) >= figures.lenient_below:
        return None
    level, floor = figure(alcohol.value), figure(figures.floor)
    if float(alcohol.value) < figures.floor:
        if any(cue.told(text) for _, cue in _ITEMS[1:]):
            return None
        reason = Words(
            f"blood alcohol of {level} mg/100 ml is under the floor of {floor}",
            f"血液酒精含量 {level} 毫克/100毫升，低于醉酒标准 {floor}",
        )
        # A tiny figure beside a finding of drunkenness has lost its unit.
        is_misprint = float(alcohol.value) < figures.floor / 10 and DRUNK.told(text)
        return None if is_misprint else Objection("below_threshold", reason)
    if (law.day and law.day < figures.since) or _AGGRAVATED_DRIVING.told(conduct.background):
        return None
    limit = figure(figures.lenient_below)
    return Objection(
        "near_threshold",
        Words(
            f"blood alcohol of {level} mg/100 ml is under {limit} with nothing aggravating, which"
            f" since {figures.since} may be treated as no crime",
            f"血液酒精含量 {level} 毫克/100毫升，不满 {limit} 且未见从重情形，自 {figures.since} 起"
            "可以不作为犯罪处理",
        ),
    )


def place_driving(conduct: Conduct, law: LawInForce) -> Placement:
    """The item by the kind of driving. There is one bracket."""
    alcohol = conduct.blood_alcohol
    is_sober = alcohol and float(alcohol.value) < law.thresholds.alcohol.floor
    items = [n for n, cue in _ITEMS if cue.told(conduct.text) and not (n == 2 and is_sober)]
    item = 2 if alcohol and not is_sober else next(iter(items), None)
    owner = [Provision("133-1", 2, None)] if item in (3, 4) and _OWNER.told(conduct.text) else []
    basis = Words("The article has one bracket", "本条只有一档法定刑")
    return Placement(1, item, law.brackets("133-1"), basis, [alcohol], owner)
