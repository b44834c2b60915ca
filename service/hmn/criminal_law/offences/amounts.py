"""Offences whose floor and brackets go by a sum of money."""

from hmn.criminal_law.conduct import Conduct
from hmn.criminal_law.cues import Cue
from hmn.criminal_law.measures.money import Amount, may_reach, read_amount, was_repaid_early
from hmn.criminal_law.measures.times import REPEATEDLY, read_times
from hmn.criminal_law.offences.aggravators import CIRCUMSTANCES, OTHERS
from hmn.criminal_law.placement import LawInForce, Objection, Placement, Words, figure, severity
from hmn.criminal_law.results import Measure
from hmn.criminal_law.thresholds import Scale

UNIT = "yuan"

# Among more sums than this, it is never plain that the amount is small.
_MOST_SMALL_SUMS = 8
# What the goods later fetched is not the amount of these.
_TAKINGS = ("263", "264", "267", "274", "275", "385", "389")
_FRAUDS = ("266", "224", "192", "193", "196")
_BRIBES = ("163", "164", "385", "387", "388-1", "389", "390-1", "393")
_ATTEMPT = Cue("未遂|未得逞|未果|未能|欲|企图|准备|目标")
_MORE_THAN_STATED = Cue("等人|多[人名位起]|其中|部分|每[次人月天]|各|陆续|[三四五六七八九]宗")
_MASKED = Cue(r"[×xX*][×xX*\d.]{0,9}元")
_UNRETURNED = Cue("不退还|未[能予]?[归退]?还|无法[归退]还")
_SUICIDE = Cue("自杀")


def amount_of(conduct: Conduct, text: str | None = None) -> Amount | None:
    """The offence's amount, in its own sentences or in `text`."""
    return read_amount(
        conduct.text if text is None else text,
        deduct_repaid=conduct.article in _FRAUDS,
        resale=conduct.article not in _TAKINGS,
        bribe=conduct.article in _BRIBES,
    )


def amount_measure(conduct: Conduct) -> Measure | None:
    """The offence's amount as a measure."""

    def read(text: str) -> Measure | None:
        own = amount_of(conduct, text)
        return Measure("amount", own.value, UNIT, own.start, own.end) if own else None

    measure = conduct.read(read)
    # Stolen goods count at their value, which is often told of with the theft, or a higher price.
    if conduct.article == "312" and measure and conduct.facts != conduct.text:
        price, worth = amount_of(conduct), amount_of(conduct, conduct.facts)
        if price and not price.is_sure and worth and worth.is_sure and worth.value > price.value:
            measure = Measure("amount", worth.value, UNIT, worth.start, worth.end)
            conduct.from_facts.append(measure)
    return measure


def check_floor(conduct: Conduct, law: LawInForce) -> Objection | None:
    """Objects to an amount that is under the floor, or within the provinces' band for it."""
    general = law.thresholds.scale(conduct.article, law.day)
    if not (general and general.floor):
        return None
    text, own = conduct.text, CIRCUMSTANCES.get(conduct.article, OTHERS)
    if not 0 < text.count("元") + text.count("块钱") + ("万" in text) <= _MOST_SMALL_SUMS:
        return None
    if may_reach(text, general.floor[1]) and not (
        conduct.article in _FRAUDS and was_repaid_early(text)
    ):
        return None
    if own.without_amount.told(conduct.sentences):
        return None
    amount = amount_of(conduct)
    if not (amount and amount.is_sure) or amount.value >= general.floor[1]:
        return None
    times = read_times(text, own.act)
    count = int(times.value) if times else 1
    if own.repeats and count >= REPEATEDLY:
        return None
    scale = _scale(conduct, law) or general
    low, high = scale.floor or general.floor
    if own.lowers_floor.told(conduct.background):
        low, high = (scale.lowest_floor or end * scale.aggravated_floor for end in (low, high))
    if amount.value >= high:
        return None
    value, floor = figure(amount.value), figure(low)
    if amount.value >= low:
        band = f"{floor}–{figure(high)}"
        return Objection(
            "near_threshold",
            Words(
                f"{value} yuan is within the band of {band} in which each province sets the floor",
                f"数额 {value} 元处于各省确定入罪标准的幅度（{band} 元）之内",
            ),
        )
    reason = Words(
        f"{value} yuan is under the floor of {floor}", f"数额 {value} 元低于入罪标准 {floor} 元"
    )
    is_plain = (
        general.withdraws
        and amount.ceiling is not None
        and amount.ceiling < low
        # The figures that applied before are not at hand.
        and not (conduct.first_day and conduct.first_day < general.since)
        and not (count > amount.parts and not amount.is_total)
        and not own.may_need_no_amount.told(conduct.sentences)
        and not _ATTEMPT.told(text)
        and not _MASKED.told(text)
        and not (_MORE_THAN_STATED.told(text) and not amount.is_total)
    )
    return Objection("below_threshold" if is_plain else "near_threshold", reason)


def place(conduct: Conduct, law: LawInForce, paragraph: int) -> Placement | None:
    """The brackets that the amount allows; None if the article has no figures."""
    if (scale := _scale(conduct, law)) is None:
        return None
    own = CIRCUMSTANCES.get(conduct.article, OTHERS)
    stated = law.brackets(conduct.article, paragraph)
    brackets = [stated[n] for n in scale.brackets if n < len(stated)]
    if len(brackets) < len(scale.brackets) or not brackets:
        brackets = sorted(stated, key=severity)
    amount = amount_measure(conduct)
    times = read_times(conduct.text, own.act)
    repeated = bool(own.repeats and times and int(times.value) >= REPEATEDLY)
    top = len(brackets) - 1
    if amount:
        aggravated = bool(own.lowers_steps.told(conduct.text))
        aggravated |= repeated and conduct.article in ("267", "312")
        least, most = _ranks(float(amount.value), scale, aggravated)
        # Amendment XI added brackets for which no figure has been set.
        most = top if most == len(scale.steps) and top - most == 1 else most
        basis = _basis(float(amount.value), scale, least, most, law)
        if conduct.tried and conduct.tried < scale.since and scale.floor and least < top:
            most = least + 1
            basis = Words(
                "The lower figures of that time are not at hand", "未收录当时较低的数额标准"
            )
    elif conduct.article != "312" and (repeated or own.without_amount.told(conduct.text)):
        least = most = 0
        basis = Words(
            "The conduct needs no amount, and none is given", "该行为不以数额入罪，文中也未写数额"
        )
    else:
        least, most = 0, top
        basis = Words("The text gives no amount", "文中未写明数额")
    if not top:
        basis = Words("The paragraph has one bracket", "本款只有一档法定刑")
    measures = [amount, times]
    if conduct.article == "267":
        measures += [conduct.injury, conduct.deaths]
        grave = (
            2 if conduct.deaths else conduct.grade == "重伤" or bool(_SUICIDE.told(conduct.text))
        )
        if grave > least:
            least, most = grave, max(most, grave) if amount else grave
            basis = Words("The snatching caused grave harm", "抢夺造成重伤、自杀或者死亡")
    chosen = brackets[min(least, top) : most + 1]
    if conduct.article == "384" and least and _UNRETURNED.told(conduct.text):
        chosen.append(stated[-1])
    clause = scale.step_clauses[most - 1] if 0 < most <= len(scale.step_clauses) else scale.clause
    return Placement(paragraph, None, chosen, basis, measures, [], law.cite(scale, clause))


def _scale(conduct: Conduct, law: LawInForce) -> Scale | None:
    variants = CIRCUMSTANCES.get(conduct.article, OTHERS).variants
    variant = next((name for name, cue in variants.items() if cue.told(conduct.text)), None)
    return law.thresholds.scale(conduct.article, law.day, variant)


def _ranks(value: float, scale: Scale, aggravated: bool) -> tuple[int, int]:
    """The lowest and highest bracket. An aggravator allows a step at less; the court decides."""
    share = scale.aggravated_steps if aggravated else 1
    least = sum(value >= high for _, high in scale.steps)
    most = sum(value >= low * share for low, _ in scale.steps)
    if scale.steps_need_aggravator and not aggravated:
        least = 0
    return least, most


def _basis(value: float, scale: Scale, least: int, most: int, law: LawInForce) -> Words:
    amount, source = figure(value), law.thresholds.sources[scale.source]
    title = scale.local_source or source.title
    en, zh = f"An amount of {amount} yuan, by {title}", f"数额 {amount} 元，依{title}"
    if source.reported:
        en, zh = f"{en} (figures known at second hand)", f"{zh}（标准据转述，请核对原文）"
    if least == most:
        return Words(en, zh)
    low, high = scale.steps[min(least, len(scale.steps) - 1)]
    if low <= value < high:
        band = f"{figure(low)}–{figure(high)}"
        return Words(
            f"{en}; the province's own figure, within {band}, decides",
            f"{zh}；取决于本省在 {band} 元之间确定的标准",
        )
    return Words(f"{en}; the circumstances decide", f"{zh}；取决于对情节的认定")
