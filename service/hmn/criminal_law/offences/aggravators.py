"""The circumstances that lower a property offence's figures, or do away with its floor."""

from dataclasses import dataclass, field

from hmn.criminal_law.cues import Cue

_NEVER = Cue(r"\A(?!)")
_RELIEF = "救灾|抢险|防汛|优抚|扶贫|移民|救济"
_EMERGENCY = "地震|洪灾|灾区|灾害|疫情"
_FRAIL = "残疾|聋哑|盲人|孤寡|丧失劳动能力"
_OLD = r"老[年人太]|[6-9]\d周?岁"
_GRAFT = (
    "党纪|政务处分|行政处分|警告处分|记过|曾因|前科|赌博"
    "|非法活动|拒不交[待代]|恶劣.{0,2}影响|严重后果"
)
_DWELLING = (
    "入户|入室|[家宅][中里内]|住[宅处所房]|卧室|民[房宅居]|出租[屋房]|租[住房]"
    "|(?<![医学法影寺])院[内中子]|[钻爬翻撬]窗|厨房|客厅"
    "|[某的居人]家(?![属具电])|[溜潜窜闯][进入](?:其|[^,。;]{0,4}的)?(?:屋|别墅)"
)
_PICKPOCKET = (
    "扒[窃得走取]|随身|[衣裤口][袋兜]|兜[内里中]|[挎背拎提]包|身上|公交|公共汽车"
    "|地铁|[列火]车上|镊子|拉链|上衣[内里中]|外套[内里中]|掏走"
)
_PERHAPS_HOME_OR_PERSON = "屋|房[间内]|家门|别墅|公寓|拥挤|[旅乘]客|[行路]人"
_ARMED = "凶器|[持带携][^,。;]{0,8}(?:刀|匕首|枪|斧|棍|电击器)"


@dataclass(frozen=True)
class Circumstances:
    """What an offence's facts are searched for."""

    # The act itself, for counting times.
    act: Cue
    # With these, the offence needs no amount; `repeats` says that doing it three times is one.
    without_amount: Cue = _NEVER
    repeats: bool = False
    # These hint at such a circumstance, so a small amount withdraws nothing.
    may_need_no_amount: Cue = _NEVER
    lowers_floor: Cue = _NEVER
    lowers_steps: Cue = _NEVER
    variants: dict[str, Cue] = field(default_factory=dict)


def _record(offences: str) -> str:
    return f"因[^。;]{{0,30}}(?:{offences})[^。;]{{0,50}}(?:判|拘留|处罚|教养)|前科|累犯|刑满释放"


_THEFT = f"{_FRAIL}|{_RELIEF}|医院[^。]{{0,30}}(?:病|患者)|(?:组织|控制|指使)[^,。]{{0,6}}未成年"
_SNATCHING = (
    f"[驾骑][^,。]{{0,12}}车|飞车|{_OLD}|未成年|孕妇|婴|{_FRAIL}|医院|{_RELIEF}|轻伤|精神失常"
)
_EXTORTION = (
    f"未成年|学生|{_FRAIL}|{_OLD}|放火|爆炸|炸[弹药]|杀|绑架|黑社会|恶势力|记者|冒充|严重后果|自杀"
)
_BRIBERY = Circumstances(
    Cue("收受|受贿|索[要取贿]|所送|送给"),
    lowers_floor=Cue(f"{_GRAFT}|索[要取贿]|提拔|晋升|调[整动]|损失"),
    lowers_steps=Cue("多次索[贿要取]|提拔|晋升|职务调整|曾因[^。]{0,20}(?:处分|判处)"),
)
_GIVING = Circumstances(
    Cue("行贿|送给|给予"),
    lowers_floor=Cue("多人|[三四五六七八九3-9][人名]|提拔|晋升|调整|监管|执法|法官|民警|检察|损失"),
    lowers_steps=Cue("提拔|晋升|法官|民警|检察官"),
)
OTHERS = Circumstances(_NEVER)
CIRCUMSTANCES = {
    "196": Circumstances(Cue("透支|[盗刷]|取[款现]"), variants={"overdraft": Cue("透支")}),
    "264": Circumstances(
        Cue("[盗窃偷]|拿走|带走"),
        Cue(f"{_DWELLING}|{_PICKPOCKET}|{_ARMED}"),
        repeats=True,
        may_need_no_amount=Cue(_PERHAPS_HOME_OR_PERSON),
        lowers_floor=Cue(f"{_record('盗窃')}|{_THEFT}|{_EMERGENCY}|严重后果"),
        lowers_steps=Cue(
            f"入户|入室|[进潜闯窜][入至进][^,。;]{{0,20}}(?:家[中里内]|住宅)|凶器|{_THEFT}"
        ),
    ),
    "266": Circumstances(
        Cue("骗"),
        lowers_steps=Cue(f"不特定|群发|{_RELIEF}|赈灾|{_FRAIL}|老年人|自杀|精神失常"),
        variants={
            "telecom": Cue(
                "电信(?:网络)?诈骗|网络诈骗|不特定|群发|话务员|话术|刷单|钓鱼网站|伪基站|杀猪盘"
                "|(?:网[上络站]|朋友圈|群里?)[^,。]{0,8}发布[^,。]{0,12}(?:虚假|信息|广告)"
                "|冒充[^,。]{0,8}客服"
            )
        },
    ),
    "267": Circumstances(
        Cue("[抢夺]"),
        Cue("重伤|死亡|自杀"),
        repeats=True,
        lowers_floor=Cue(f"{_record('抢')}|{_SNATCHING}|{_EMERGENCY}"),
        lowers_steps=Cue(_SNATCHING),
    ),
    "274": Circumstances(
        Cue("敲诈|勒索|索[要取得]"),
        repeats=True,
        lowers_floor=Cue(f"{_record('敲诈')}|{_EXTORTION}"),
        lowers_steps=Cue(_EXTORTION),
    ),
    "312": Circumstances(
        Cue("收购|转移|销售|窝藏|取[款现]|转账"),
        lowers_steps=Cue(f"电力设备|交通设施|电信设施|军事设施|{_RELIEF}|拒不配合|无法追[缴回]"),
        repeats=True,
        variants={"mining": Cue("非法采矿|盗采|非法开采")},
    ),
    "382": Circumstances(
        Cue("贪污|侵吞|套取|骗取|截留"),
        lowers_floor=Cue(f"{_RELIEF}|防疫|捐|低保|危房|五保|{_GRAFT}"),
        lowers_steps=Cue(f"{_RELIEF}|防疫|社会捐助|低保|危房改造|用于赌博"),
    ),
    "384": Circumstances(
        Cue("挪"),
        lowers_steps=Cue(f"{_RELIEF}|不退还|至今未[归退]?还|尚未[归退]还"),
        variants={"illegal_use": Cue("赌|非法活动")},
    ),
    **dict.fromkeys(("385", "388-1"), _BRIBERY),
    **dict.fromkeys(("389", "390-1"), _GIVING),
}
