"""Intentional injury (234) and robbery (263)."""

from hmn.criminal_law.conduct import Conduct
from hmn.criminal_law.cues import Cue, has_any
from hmn.criminal_law.measures.times import REPEATEDLY, read_times
from hmn.criminal_law.offences.amounts import amount_measure
from hmn.criminal_law.placement import LawInForce, Objection, Placement, Words
from hmn.criminal_law.results import Provision

CRUELTY = Cue("特别残忍|硫酸|[挖剜][^,。]{0,3}眼|[砍挑]断[^,。]{0,4}[手脚筋]|毁容")
SEVERE_DISABILITY = Cue(
    "严重残疾|[一二三四五六1-6]级(?:伤残|残疾)|(?:伤残|残疾)[^,。]{0,5}[一二三四五六1-6]级"
)
# Theft, fraud or snatching that turns into robbery, by Article 269.
FORCE_TO_ESCAPE = Cue(
    "抗拒抓捕|窝藏赃物|毁灭罪证|为了?(?:逃[脱跑离避]|摆脱|挣脱|脱身)[^。;]{0,30}(?:[打刺捅砍咬划]"
    "|刀|威胁|暴力)|[打刺捅砍][^。;]{0,12}以(?:摆脱|逃避)抓捕"
    "|被[^,。;]{0,8}(?:发现|追上|抓住|拦住)[后时]?,(?:[^,。;被害]{1,3}某)?(?:当场|随?即|[遂便])"
    "(?:持|用|掏出|拿出)[^,。;]{0,12}(?:威胁|[刺捅砍划打]伤|殴打)"
)
ARMED_SNATCHING = Cue(
    "携带[^,。;]{0,8}(?:凶器|刀|匕首|枪)[^。;]{0,40}(?:抢夺|夺[取走]|趁[^,。]{0,8}不备)"
)
_TAKING_BY_STEALTH = Cue("[盗窃偷骗]|抢夺|夺[取走]")
_NOT_EVEN_MINOR = ("不构成轻", "未构成轻", "未达到轻", "未达轻", "不够轻")
_MEANT_WORSE = Cue("未遂|硫酸|枪|待[定鉴]|暂[定不]|至少|不低于|以上|另行鉴定|骨折")
_ROBBING = Cue("[抢劫]")
# Robbing in a home is not 入户抢劫 if the robber was let in for another purpose.
_LET_IN = Cue("临时起意|做客|作客|串门|[应受]邀|访友|借宿")
_HOME = "(?:家[中里内]|住[宅处所]|卧室|[某的]家|出租[屋房]|租住)"
_GRAVE_ROBBERY = (
    (1, Cue(f"入户|入室抢劫|[进潜闯窜冲][入进][^,。;]{{0,20}}{_HOME}")),
    (
        2,
        Cue(
            "(?:公交车|公共汽车|客车|大巴车?|[列火]车|地铁|公共交通工具)[上内][^。]{0,40}(?:抢|劫|交出)"
        ),
    ),
    (2, Cue("(?:拦[停截下]|登上)[^,。;]{0,12}(?:公交车|长途客车|大巴|班车)[^。]{0,30}乘客")),
    (3, Cue("抢劫(?:银行|信用社|金融机构)(?!卡)|运钞车|(?:银行|信用社)[^。]{0,30}(?:柜员|营业款)")),
    (6, Cue("(?:冒充|假冒|自称|谎称)[^,。]{0,4}(?:警察|民警|公安|军人|武警|派出所)")),
    (7, Cue("持(?:一[把支])?(?:手|猎|自制)?枪")),
    (8, Cue("(?:军用|抢险|救灾|救济)物资")),
)


def check_injury(conduct: Conduct, law: LawInForce) -> Objection | None:
    """Objects where the worst injury is found to be less than minor."""
    text = conduct.text
    is_ruled_out = has_any(text, _NOT_EVEN_MINOR)
    if not is_ruled_out and "轻微" not in text:
        return None
    is_slight = conduct.grade == "轻微伤" or (is_ruled_out and not conduct.grade)
    if not is_slight or conduct.deaths or _MEANT_WORSE.told(text):
        return None
    reason = Words("the injury is less than a minor one (轻伤)", "损伤程度未达到轻伤")
    return Objection("below_threshold", reason)


def place_injury(conduct: Conduct, law: LawInForce) -> Placement:
    """The paragraph and bracket by the worst result."""
    (minor,), (serious, gravest) = law.brackets("234", 1), law.brackets("234", 2)
    measures = [conduct.injury, conduct.deaths]
    if conduct.deaths:
        return Placement(2, None, [gravest], Words("The victim died", "致人死亡"), measures)
    if conduct.grade == "重伤" and CRUELTY.told(conduct.text):
        disabled = SEVERE_DISABILITY.told(conduct.facts or conduct.text)
        basis = Words(
            "A serious injury by cruel means: severe disability raises the bracket",
            "以残忍手段致人重伤，造成严重残疾的适用最高一档",
        )
        return Placement(2, None, [gravest] if disabled else [serious, gravest], basis, measures)
    if conduct.grade == "重伤":
        return Placement(2, None, [serious], Words("A serious injury", "致人重伤"), measures)
    if conduct.grade:
        return Placement(1, None, [minor], Words("No serious injury", "未致人重伤"), measures)
    basis = Words("The text gives no grade of injury", "文中未写明损伤程度")
    return Placement(None, None, [minor, serious], basis)


def is_converted(text: str) -> bool:
    """Whether a robbery is one only by Article 269."""
    force = FORCE_TO_ESCAPE.told(text)
    return bool(force and _TAKING_BY_STEALTH.regex.search(text, 0, force.start()))


def place_robbery(conduct: Conduct, law: LawInForce) -> Placement:
    """The upper bracket, with its item, if one of the eight circumstances is told of."""
    text, (basic, grave) = conduct.text, law.brackets("263")
    amount, times = amount_measure(conduct), read_times(text, _ROBBING)
    theft = law.thresholds.scale("264", law.day)
    low, high = theft.steps[0] if theft else (0, 0)
    value = float(amount.value) if amount else 0
    items = list({item for item, cue in _GRAVE_ROBBERY if cue.told(text)})
    if 1 in items and "入户" not in text and _LET_IN.told(text):
        items.remove(1)
    if value >= high or (times and int(times.value) >= REPEATEDLY):
        items.append(4)
    if conduct.deaths or conduct.grade == "重伤":
        items.append(5)
    provisions = [Provision("263", None, item) for item in sorted(items)[1:]]
    if is_converted(text):
        provisions.append(Provision("269", None, None))
    elif ARMED_SNATCHING.told(text):
        provisions.append(Provision("267", 2, None))
    robbery = law.thresholds.robbery
    cited = law.cite(robbery, robbery.clause) if value >= low else []
    if items:
        brackets, basis = [grave], Words("A listed circumstance is told of", "具有加重情形")
    elif value >= low:
        brackets = [basic, grave]
        basis = Words(
            "The province's figure for a huge theft decides", "取决于本省盗窃数额巨大的标准"
        )
    else:
        brackets, basis = [basic], Words("No listed circumstance is told of", "未见加重情形")
    measures = [amount, times, conduct.injury, conduct.deaths]
    return Placement(1, min(items, default=None), brackets, basis, measures, provisions, cited)
