"""Self-defence (Article 20) and necessity (Article 21), where the facts tell of them."""

from hmn.criminal_law.conduct import Conduct
from hmn.criminal_law.cues import Cue
from hmn.criminal_law.placement import Objection, Words

_AGAINST_AN_ATTACKER = frozenset(("232", "233", "234", "235", "238", "275", "292", "293"))
_SELF_DEFENCE = Cue(
    "正当防卫|防卫过当|防卫行为|自卫|(?:出于|进行|实施|为了?)防卫|正在进行的(?:不法)?侵害"
    "|为了?(?:制止|阻止|摆脱|抵抗|反抗|免[受遭])[^,。;]{0,14}"
    "(?:侵害|殴打|行凶|施暴|袭击|攻击|强奸|抢劫|[砍捅]|伤害)"
    "|为了?(?:自保|保护(?:自己|自身|家人|[其妻儿女母父子]))|被迫[^,。;]{0,6}(?:[反还]击|还手)"
    "|(?:闯入|持[^,。;]{0,3}[刀斧棍]|掐住|强奸|抢劫|围殴)[^。]{0,50}。?[^。]{0,30}"
    "(?:[反还]击|情急之?[下中]|反抗[中时过][^。]{0,20}[将把]|为了?挣脱)",
    needs="卫|侵害|制止|阻止|摆脱|挣脱|抵抗|反抗|免受|免遭|自保|保护|被迫|反击|还击|情急",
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
    if conduct.article in _AGAINST_AN_ATTACKER and _SELF_DEFENCE.told(text):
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
