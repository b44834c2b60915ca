"""Self-defence (Article 20) and necessity (Article 21), where the facts tell of them."""

from hmn.criminal_law.conduct import Conduct
from hmn.criminal_law.cues import Cue
from hmn.criminal_law.placement import Objection, Words

_AGAINST_AN_ATTACKER = frozenset(("232", "233", "234", "235", "238", "275", "292", "293"))
# These count under any article, as the model may have taken the attacker's crime for the offence.
_NAMED_DEFENCE = Cue(
    "正当防卫|防卫过当|[制阻]止[^,。;]{0,6}正在(?:进行|实施)", needs="防卫|正在进行|正在实施"
)
_SELF_DEFENCE = Cue(
    "防卫行为|自卫|(?:出于|进行|实施|为了?)防卫|正在进行的(?:不法)?侵害"
    "|为了?(?:制止|阻止|摆脱|抵抗|反抗|免[受遭])[^,。;]{0,14}"
    "(?:侵害|殴打|行凶|施暴|袭击|攻击|强奸|抢劫|[砍捅]|伤害)"
    "|为了?(?:自保|保护(?:自己|自身|家人|[其妻儿女母父子]))|被迫[^,。;]{0,6}(?:[反还]击|还手)"
    "|(?:闯入|持[^,。;]{0,3}[刀斧棍]|掐住|强奸|抢劫|围殴)[^。]{0,50}。?[^。]{0,30}"
    "(?:[反还]击|情急之?[下中]|为了?挣脱"
    "|(?<!被害人)(?<!被害人在)(?:反抗|挣扎)[中时过][^。]{0,20}[将把])",
    needs="卫|侵害|制止|阻止|摆脱|挣脱|挣扎|抵抗|反抗|免受|免遭|自保|保护|被迫|反击|还击|情急",
)
_ARMS_ONESELF = "(?:[拿捡抄]起|[掏拔]出|还手|挡击|[反还]击)"
# The one who came to harm had attacked first, and was answered.
_ANSWERED_ATTACK = Cue(
    "(?:见|发现)[^,。;]{0,8}正在?[^,。;]{0,8}(?:[砍捅杀]|殴打|行凶|施暴|强奸|抢劫)[^。;]{0,16}"
    "(?:上前|冲上|制止|阻止|解救)"
    "|(?:被害人|对方|歹徒|男子)[^,。;被告]{0,16}(?:[砍捅刺扑冲]向|追[打砍]|掐住|行凶)[^。]{0,50}。?[^。]{0,20}"
    "(?:还手|[反还]击|夺[过下]|夺刀|抵挡|格挡|退无可退|无路可[退逃])"
    r"|(?:[砍捅刺扑]向|追[打砍]|掐住)([一-鿿]某)[^。]{0,10},\1[^。]{0,16}"
    + _ARMS_ONESELF
    + "|(?<!害人)(?<!害人.某)遭[^,。;]{0,14}(?:围殴|追[打砍]|持[^,。;]{0,3}[刀斧棍管])[^。]{0,20}"
    + _ARMS_ONESELF,
    needs="上前|冲上|制止|阻止|解救|还手|反击|还击|夺过|夺下|夺刀|抵挡|格挡|可退|可逃"
    "|拿起|捡起|抄起|掏出|拔出|挡击",
)
_NECESSITY = Cue(
    "紧急避险|避险过当"
    "|为了?(?:躲避|避让|避免|避开|逃生|抢?救|扑灭|送)[^。;]{0,40}(?:不得已|被迫|别无|只[得好能])"
    "|(?:突发|病危|临产|急病)[^。]{0,50}(?:为了?|急于|驾车|开车)[^,。;]{0,8}"
    "(?:送医|就医|抢救|救治|送[^,。;]{0,6}医院)",
    needs="避险|不得已|被迫|别无|只得|只好|只能|突发|病危|临产|急病",
)


def check_defence(conduct: Conduct) -> Objection | None:
    """Points to a defence that the text tells of and does not reject."""
    text = conduct.facts or conduct.text
    cues = (_SELF_DEFENCE, _ANSWERED_ATTACK) if conduct.article in _AGAINST_AN_ATTACKER else ()
    if any(cue.told(text) for cue in (_NAMED_DEFENCE, *cues)):
        reason = Words(
            "the text tells of what may be self-defence (Article 20)",
            "文中情节可能涉及正当防卫（第二十条）",
        )
    elif _NECESSITY.told(text):
        reason = Words(
            "the text tells of what may be necessity (Article 21)",
            "文中情节可能涉及紧急避险（第二十一条）",
        )
    else:
        return None
    return Objection("possible_defence", reason)
