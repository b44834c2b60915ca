"""Trafficking drugs (347) and holding them (348)."""

from dataclasses import dataclass

from hmn.criminal_law.conduct import Conduct
from hmn.criminal_law.cues import Cue
from hmn.criminal_law.measures.drugs import read_drug_weights
from hmn.criminal_law.measures.sums import read_sums
from hmn.criminal_law.measures.times import REPEATEDLY, read_times
from hmn.criminal_law.measures.totals import add_up
from hmn.criminal_law.placement import (
    Interpretation,
    LawInForce,
    Objection,
    Placement,
    Words,
    figure,
)
from hmn.criminal_law.results import Measure, Provision

UNIT = "g"

# Retail deals that come to no more than this many yuan are far from ten grams.
_SMALL_DEALS = 3_000
_DEALING = Cue("贩|卖|售|交易")
_NAME = r"(?:吸毒人员)?([一-鿿]某{1,2}[甲乙丙丁\d]?)"
_BUYER = Cue(f"[卖售][给予]{_NAME}|向{_NAME}(?:贩卖|出售)")
_GRAVE_ITEMS = (
    (2, Cue("集团的?首要分子")),
    (3, Cue("武装掩护")),
    (4, Cue("暴力抗拒(?:检查|拘留|逮捕)")),
    (5, Cue("国际贩毒")),
)
_SERIOUS_DEALING = Cue(
    "向多人|向[^,。;]{0,24}[三四五六七八九3-9]人|多名吸毒|在校学生|戒毒所[内里]|看守所[内里]|监狱[内里]"
)
_SERIOUS_HOLDING = Cue("戒毒所[内里]|看守所[内里]|监狱[内里]|(?:利用|教唆)未成年|国家工作人员")
_MINORS = Cue(
    "(?:利用|教唆|指使|向|给)[^,。;]{0,8}(?:未成年|(?<![\\d二三四五六七八九])(?:1[2-7]|十[二三四五六七])周?岁)"
)
_MEDICINE = Cue("止咳[水露]|口服溶?液|糖浆|泰勒宁|复方|安眠药|盐酸曲马多|西泮")
_UNWEIGHED = Cue(r"[\d一二两三四五六七八九十][粒颗片支瓶]")


@dataclass
class _Quantity:
    """All the drugs together, as shares of the figures for a large and a huge quantity."""

    measures: list[Measure]
    large: float
    huge: float
    is_known: bool
    is_statutory: bool
    words: Words


def _quantity(conduct: Conduct, law: LawInForce) -> _Quantity:
    drugs = law.thresholds.drugs
    weights = read_drug_weights(conduct.text, drugs.names)
    elsewhere = not weights and conduct.facts != conduct.text
    if elsewhere:
        weights = read_drug_weights(conduct.facts, drugs.names)
    measures = [Measure("drug_weight", w.grams, UNIT, w.start, w.end, w.drug) for w in weights]
    conduct.from_facts += measures if elsewhere else []
    listed = [(w.grams, drugs.by_name[w.drug]) for w in weights if w.drug in drugs.by_name]
    # A syrup's weight is not that of its codeine.
    if _MEDICINE.told(conduct.text):
        listed = [(grams, drug) for grams, drug in listed if drug.names[0] != "可待因"]
    return _Quantity(
        measures,
        # Rounded, so that 3.3 and 6.7 grams make ten.
        round(sum(grams / drug.large for grams, drug in listed), 9),
        round(sum(grams / drug.huge for grams, drug in listed), 9),
        bool(weights) and len(listed) == len(weights),
        all(drug in drugs.statutory for _, drug in listed),
        Words(
            ", ".join(f"{figure(w.grams)} g of {w.drug or 'a drug'}" for w in weights),
            "、".join(f"{w.drug or '毒品'} {figure(w.grams)} 克" for w in weights),
        ),
    )


def place_trafficking(conduct: Conduct, law: LawInForce) -> Placement:
    """The paragraph by weight, and within the fourth the bracket by times and buyers."""
    text, quantity = conduct.text, _quantity(conduct, law)
    times = read_times(text, _DEALING)
    count = int(times.value) if times else 1
    buyers = len({sale[1] or sale[2] for sale in _BUYER.all_told(text)})
    item = 1 if quantity.huge >= 1 else next((n for n, cue in _GRAVE_ITEMS if cue.told(text)), None)
    basis, cited = quantity.words, _cited(quantity, law)
    paragraph: int | None = 2 if item else 3 if quantity.large >= 1 else 4
    if item and item > 1:
        basis = Words("A listed circumstance is told of", "具有第二款所列情形")
    elif paragraph == 4 and not quantity.is_known:
        is_small, basis = _is_small(conduct, quantity, law)
        paragraph = 4 if is_small else None
    brackets = [
        b
        for number in ([paragraph] if paragraph else (4, 3, 2))
        for b in law.brackets("347", number)
    ]
    if paragraph == 4 and (max(count, buyers) >= REPEATEDLY or _SERIOUS_DEALING.told(text)):
        brackets = brackets[1:]
        basis = Words(
            f"{basis.en}, dealt repeatedly or otherwise gravely", f"{basis.zh}，且有多次等严重情节"
        )
        cited += law.cite(law.thresholds.drugs, "4")
    elif paragraph == 4:
        brackets = brackets[:1]
    besides = [1, *[6] * bool(_MINORS.told(text)), *[7] * (count > 1)]
    provisions = [Provision("347", number, None) for number in besides]
    return Placement(
        paragraph, item, brackets, basis, [*quantity.measures, times], provisions, cited
    )


def _is_small(conduct: Conduct, quantity: _Quantity, law: LawInForce) -> tuple[bool, Words]:
    """Whether drugs of unknown weight or kind are plainly few."""
    text, drugs = conduct.text, law.thresholds.drugs
    grams = sum(float(measure.value) for measure in quantity.measures)
    if any(name in text for name in drugs.unlisted):
        return False, Words("No figure for this drug is at hand", "未收录该毒品的数量标准")
    if _MEDICINE.told(text):
        return True, Words(
            "Of a medicine, only the drug in it counts", "药品按其中毒品成分的含量计算"
        )
    if grams:
        if grams < min(drug.large for drug in drugs.statutory):
            return True, quantity.words
        return False, Words("The text does not say which drug it was", "文中未写明毒品种类")
    prices = add_up(text, [own for own in read_sums(text)[0] if own.role != "aside"])
    if prices and prices.value <= _SMALL_DEALS:
        return True, Words("No weight is given, but the price is small", "未写明重量，但毒资数额小")
    # A prosecutor or a court that had proof of a larger quantity would have stated it.
    if prices and conduct.tried:
        return True, Words(
            "The findings establish no larger quantity", "认定的事实未达到更高的数量标准"
        )
    return False, Words("The text gives no weight", "文中未写明毒品重量")


def check_holding(conduct: Conduct, law: LawInForce) -> Objection | None:
    """Objects to holding less than a large quantity."""
    quantity = _quantity(conduct, law)
    if not quantity.is_known or quantity.large >= 1:
        return None
    en, zh = quantity.words
    reason = Words(f"{en} is less than a large quantity", f"{zh}，未达到数量较大的标准")
    # Lower figures for some of the other drugs applied before, and are not at hand.
    is_older = conduct.last_day and conduct.last_day < law.thresholds.drugs.since
    weighings = conduct.text.count("克") + conduct.text.lower().count("g")
    is_plain = (
        (quantity.is_statutory or not is_older)
        and quantity.large * weighings / len(quantity.measures) < 1
        and not _UNWEIGHED.regex.search(conduct.text)
    )
    return Objection("below_threshold" if is_plain else "near_threshold", reason)


def place_holding(conduct: Conduct, law: LawInForce) -> Placement:
    """The bracket by weight."""
    quantity = _quantity(conduct, law)
    huge, large, serious = law.brackets("348")
    basis, cited = quantity.words, _cited(quantity, law)
    if quantity.huge >= 1:
        brackets = [huge]
    elif not quantity.is_known:
        brackets = [large, serious, huge]
        basis = Words("The text gives no weight of a listed drug", "文中未写明毒品的种类或者重量")
    elif _SERIOUS_HOLDING.told(conduct.text):
        brackets, cited = [serious], cited + law.cite(law.thresholds.drugs, "5")
    else:
        brackets = [large]
    return Placement(1, None, brackets, basis, quantity.measures, [], cited)


def _cited(quantity: _Quantity, law: LawInForce) -> list[Interpretation]:
    if quantity.is_statutory or quantity.large < 1:
        return []
    return law.cite(law.thresholds.drugs, "1" if quantity.huge >= 1 else "2")
