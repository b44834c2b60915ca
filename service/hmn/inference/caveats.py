"""The warnings that go with an answer, in English and in Chinese."""

from collections.abc import Iterator
from datetime import date

from hmn.results import Caveat, WarningCode
from hmn.taxonomy.scheme import Article

FEW_EXAMPLES = 20

_COMPARE = "Compare the law then in force."
_COMPARE_ZH = "请对照行为时的法律。"


def no_match() -> Caveat:
    return Caveat(
        "no_match",
        "No article fits this text. That is no finding that none applies.",
        message_zh="没有找到匹配的条文。这不等于没有适用的条文。",
    )


def low_confidence(article: Article) -> Caveat:
    return Caveat(
        "low_confidence",
        f"No article passed its threshold; {article.citation} is only the closest.",
        article.id,
        f"模型把握不足，{article.citation}只是最接近的一条，请重点核对。",
    )


def codes(article: Article, training_count: int, offence_date: date | None) -> list[WarningCode]:
    """What there is to say about an article, whatever the text."""
    found: list[WarningCode] = []
    if training_count < FEW_EXAMPLES:
        found.append("few_examples")
    if article.repealed:
        found.append("repealed")
    if offence_date is None:
        return found
    if article.in_force_since and offence_date < article.in_force_since:
        found.append("not_in_force")
    elif any(day > offence_date for day in article.amended):
        found.append("amended_since")
    return found


def about(article: Article, training_count: int, offence_date: date | None) -> Iterator[Caveat]:
    """The warnings of `codes`, in words."""
    name = article.citation
    for code in codes(article, training_count, offence_date):
        if code == "few_examples":
            english = f"{name} was learned from few decided cases ({training_count})."
            chinese = f"{name}的训练案例很少（{training_count} 件），得分不够可靠。"
        elif code == "repealed":
            english = f"{name} was repealed as of {article.repealed}."
            chinese = f"{name}已于 {article.repealed} 废止。"
        elif code == "not_in_force":
            since = article.in_force_since
            english = f"{name} came into force on {since}, after the offence. {_COMPARE}"
            chinese = f"{name}自 {since} 起施行，晚于行为时间。{_COMPARE_ZH}"
        else:
            days = [str(day) for day in article.amended if offence_date and day > offence_date]
            english = (
                f"{name} was amended after the offence, as of {' and '.join(days)}. {_COMPARE}"
            )
            chinese = f"{name}在行为之后经过修改（{'、'.join(days)} 施行）。{_COMPARE_ZH}"
        yield Caveat(code, english, article.id, chinese)
