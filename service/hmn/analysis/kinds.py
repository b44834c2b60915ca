"""What kind of document a text is, and its case number."""

import re

from hmn.analysis.document import Document
from hmn.analysis.results import DocumentKind

# The title and the parties come within this many characters, or after a web page's menus.
_HEAD = 400
_MENUS = 3000
_YEAR = r"[(\[〔【](?P<year>(?:19|20)\d\d)[)\]〕】]"
_TITLES = (
    "(?:(?P<judgment>刑事[附带事民公益诉讼]{0,8}(?:判决|裁定)书?)"
    "|(?P<other>(?:民事|行政|执行|赔偿)(?:判决|裁定|调解|决定)书|(?:民事|行政)起诉[状书]|不起诉决定书)"
    "|(?P<indictment>起诉(?:意见)?书))"
)
_FULL_TITLE = re.compile(
    rf"(?:法院|检察院|分院){_TITLES}(?=[(\[〔【]\d{{4}}[^,。]{{2,30}}号[^,。;]|[^,。]{{2,24}}号被告)"
)
# A title that a sentence only speaks of is followed by a comma or a verb.
_TITLE = re.compile(
    f"(?<![号以的出该]){_TITLES}(?![,。、;》)指认中所副称载判确生后等的及书一]|公文)"
)
_COURT_NUMBER = re.compile(
    _YEAR + r"(?P<rest>[\u4e00-\u9fff\d()]{0,16}?[刑民行执赔商知][\u4e00-\u9fff\d()]{0,8}?"
    r"[\dXx×*、-]{1,12}号(?:之[一二三四五六七八九十])?)"
)
_PROSECUTION_NUMBER = re.compile(
    r"(?P<office>[\u4e00-\u9fff]{1,4}[检公][\u4e00-\u9fff()]{0,8}诉字?)"
    + _YEAR
    + r"(?P<rest>第?[A-Z]?\d{1,7}号)"
)
_SERVING_NUMBER = re.compile("刑更|刑执|刑减|刑假|刑医|刑没")
_SERVING = re.compile(
    "刑罚与执行变更|(?:减刑|假释)建议书|(?:提请|报请|建议)[^。]{0,20}(?:减刑|假释|减去)"
    "|罪犯[^。]{0,60}(?:确有悔改表现|减去有期徒刑)"
)
_ACCUSED = re.compile("被告人(?!民|寿|保)|被告单位|犯罪嫌疑人|公诉机关|检察院指控")
_CIVIL = re.compile("(?<!诉讼)原告|原、被告|申请执行人|诉讼请求|被上诉人|再审申请人")
_CRIME_IN_A_SUIT = re.compile("捏造|虚假诉讼|拒不执行|转移财产")
_DISPUTE = re.compile(
    "纠纷一?案|诉称|[民行]事?政?(?:判决|裁定|诉讼)|[甲乙]方|案外人|当事人|被执行人|提起诉讼|行政(?:复议|机关|行为)|被告|诉争"
)
_INDICTMENT = re.compile("经依法(?:审查|侦查)查明|提起公诉,请依法判处|此致[^。]{2,30}人民法院")
_DECIDES = re.compile("(?:判决|裁定)如下")
_JUDGMENT = re.compile("本院认为|审理终结|^原?公诉机关:?[^。,]{2,30}检察院[。被]")
_APPEAL = re.compile(
    "原公诉机关|抗诉机关|原审被告[人单]|原审自诉人|上诉人|[原一]审(?:判决|法院)?认定|原判认定"
    r"|刑[一二三四]?(?:终|再|抗|核|复)字?第?\d"
)


def annotate(document: Document) -> None:
    """Sets `kind`, `case_number` and `is_appeal`."""
    text = document.text
    title = _title(text)
    start = title.start() if title else 0
    head = text[: start + _HEAD]
    number = _own_number(head, title)
    document.kind = kind = _kind(text, title.lastgroup if title else None, number)
    if kind == "indictment":
        start = title.end() if title else 0
        if own := _PROSECUTION_NUMBER.search(head, start, start + 40):
            document.case_number = f"{own['office']}〔{own['year']}〕{own['rest']}"
    elif number and kind != "fact":
        rest = number["rest"].replace("(", "（").replace(")", "）")
        document.case_number = f"（{number['year']}）{rest}"
    document.is_appeal = kind == "judgment" and bool(_APPEAL.search(head, start))


def tells_of_a_dispute(text: str) -> bool:
    """Whether a text in which the model finds no offence reads as a civil or like matter."""
    return not _ACCUSED.search(text) and bool(_DISPUTE.search(text))


def _title(text: str) -> re.Match[str] | None:
    for title in (_FULL_TITLE.search(text, 0, _MENUS), _TITLE.search(text, 0, _HEAD)):
        # A title comes before the first sentence.
        if title and "。" not in (before := text[: title.start()]) and before[-40:].count(",") == 0:
            return title
    full = _FULL_TITLE.search(text, 0, _MENUS)
    return (
        full if full and text.startswith(("公诉机关", "原公诉机关"), _after(text, full)) else None
    )


def _after(text: str, title: re.Match[str]) -> int:
    number = _COURT_NUMBER.match(text, title.end())
    return (number or title).end()


def _own_number(head: str, title: re.Match[str] | None) -> re.Match[str] | None:
    """The number above the parties; one inside a sentence is that of another case."""
    start = title.start() if title else 0
    number = _COURT_NUMBER.search(head, start)
    if number and not re.search("[。,]|作出的?$|以$", head[start : number.start()]):
        return number
    return _COURT_NUMBER.search(head, max(0, start - 60), start)


def _kind(text: str, title: str | None, number: re.Match[str] | None) -> DocumentKind:
    accused = _ACCUSED.search(text)
    if title == "other" or (number and _SERVING_NUMBER.search(number["rest"])):
        return "other"
    if title is None and number and "刑" not in number["rest"] and not accused:
        return "other"
    if _SERVING.search(text) and not _is_tried(text):
        return "other"
    if title == "judgment":
        return "judgment"
    if (
        not accused
        and _CIVIL.search(text)
        and ("本院" in text or not _CRIME_IN_A_SUIT.search(text))
    ):
        return "other"
    if title == "indictment":
        return "indictment"
    if _DECIDES.search(text):
        return "judgment" if accused or "刑法" in text or "罪" in text else "other"
    if _INDICTMENT.search(text) and "本院认为" in text:
        return "indictment"
    return "judgment" if _JUDGMENT.search(text) else "fact"


def _is_tried(text: str) -> bool:
    """Whether a prisoner is on trial again, rather than up for a shorter term."""
    prisoner = text.find("罪犯", 0, _HEAD)
    accused = _ACCUSED.search(text, 0, _HEAD)
    return prisoner < 0 or bool(accused and accused.start() < prisoner)
