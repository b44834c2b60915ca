"""What kind of document a text is, and its case number."""

import re

from hmn.analysis.document import Document
from hmn.analysis.results import DocumentKind

# A title and a case number come before the parties, within this many characters.
_HEAD = 400
_PARTIES = re.compile(
    "公诉机关|抗诉机关|自诉人|被告[人单]|原告|申请人|申请执行人|上诉人|罪犯|犯罪嫌疑人|经审理|指控"
)
_TITLE = re.compile(
    "(?P<judgment>刑事(?:附带民事(?:公益诉讼)?)?(?:判决|裁定)书)"
    "|(?P<other>(?:民事|行政|执行|赔偿)(?:判决|裁定|调解|决定)书|(?:民事|行政)起诉[状书]|不起诉决定书)"
    "|(?P<indictment>(?<![号以的])起诉(?:意见)?书(?![指认中所副称载]))"
)
_COURT_NUMBER = re.compile(
    r"[(\[〔【](?P<year>(?:19|20)\d\d)[)\]〕】]"
    r"(?P<rest>[\u4e00-\u9fff\d()]{0,16}?(?P<type>[刑民行执赔商知])[\u4e00-\u9fff\d()]{0,8}?"
    r"[\dXx×*、-]{1,12}号(?:之[一二三四五六七八九十])?)"
)
_PROSECUTION_NUMBER = re.compile(
    r"(?P<office>[\u4e00-\u9fff]{1,4}[检公][\u4e00-\u9fff()]{0,8}诉字?)"
    r"[(\[〔【](?P<year>(?:19|20)\d\d)[)\]〕】](?P<rest>第?[A-Z]?\d{1,7}号)"
)
_SERVING_NUMBER = re.compile("刑更|刑执|刑减|刑假|刑医|刑没")
_SERVING = re.compile(
    "刑罚与执行变更|(?:减刑|假释)建议书|(?:提请|报请|建议)[^。]{0,20}(?:减刑|假释|减去)"
    "|罪犯[^。]{0,60}(?:确有悔改表现|减去有期徒刑)"
)
_ACCUSED = re.compile("被告人(?!民|寿|保)|被告单位|犯罪嫌疑人|公诉机关|检察院指控")
_CIVIL = re.compile("(?<!诉讼)原告|原、被告|申请执行人|诉讼请求|被上诉人|再审申请人")
_INDICTMENT = re.compile("经依法(?:审查|侦查)查明|提起公诉,请依法判处|此致[^。]{2,30}人民法院")
_DECIDES = re.compile("(?:判决|裁定)如下")
_JUDGMENT = re.compile("本院认为|审理终结|^公诉机关:?[^。,]{2,30}检察院[^指]")
_APPEAL = re.compile(
    "原公诉机关|抗诉机关|原审被告[人单]|原审自诉人|上诉人|刑[一二三四]?(?:终|再|抗|核|复)字?第?\\d"
)


def annotate(document: Document) -> None:
    """Sets `kind`, `case_number` and `is_appeal`."""
    text = document.text
    head = text[:_HEAD]
    title = _TITLE.search(head)
    if title and title.lastgroup != "judgment" and _PARTIES.search(head, 0, title.start()):
        title = None  # It is only spoken of.
    elif title and "。" in head[: title.start()] and not _DECIDES.search(text):
        title = None
    number = _own_number(head, title.start() if title else 0)
    document.kind = kind = _kind(text, title.lastgroup if title else None, number)
    if kind == "indictment":
        start = title.end() if title else 0
        if own := _PROSECUTION_NUMBER.search(head, start, start + 40):
            document.case_number = f"{own['office']}〔{own['year']}〕{own['rest']}"
    elif number and kind != "fact":
        rest = number["rest"].replace("(", "（").replace(")", "）")
        document.case_number = f"（{number['year']}）{rest}"
    document.is_appeal = kind == "judgment" and bool(_APPEAL.search(head))


def _own_number(head: str, title_start: int) -> re.Match[str] | None:
    """The number above the parties; one further down is that of another case."""
    number = _COURT_NUMBER.search(head, title_start) or _COURT_NUMBER.search(head)
    if number is None:
        return None
    before = head[min(title_start, number.start()) : number.start()]
    return None if "。" in before or before.endswith(("作出", "作出的", "以")) else number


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
    if not accused and _CIVIL.search(text):
        return "other"
    if _DECIDES.search(text):
        return "judgment" if accused or "刑法" in text or "罪" in text else "other"
    if title == "indictment" or (_INDICTMENT.search(text) and "本院认为" in text):
        return "indictment"
    return "judgment" if _JUDGMENT.search(text) else "fact"


def _is_tried(text: str) -> bool:
    """Whether a prisoner is on trial again, rather than up for a shorter term."""
    prisoner = text.find("罪犯", 0, _HEAD)
    accused = _ACCUSED.search(text, 0, _HEAD)
    return prisoner < 0 or bool(accused and accused.start() < prisoner)
