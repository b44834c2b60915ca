"""What kind of document a text is, and its case number."""

import re

from hmn.extraction.document import Document, DocumentKind
from hmn.extraction.patterns import Patterns
from hmn.text.withheld import is_withheld

# The title and the parties come within this many characters, or after a web page's menus.
_HEAD = 400
_MENUS = 3000
PATTERN = Patterns("kinds")


def annotate(document: Document) -> None:
    """Sets `kind`, `case_number` and `is_appeal`."""
    text = document.text
    title = _title(document)
    start = title.start() if title else 0
    head = text[: start + _HEAD]
    number = _own_number(head, title)
    kind = _kind(text, title.lastgroup if title else None, number)
    if not title and (_is_notice(document) or _is_withheld(document)):
        kind = "other"
    document.kind = kind
    if kind in ("indictment", "non_prosecution"):
        start = title.end() if title else 0
        if own := PATTERN.prosecution_number.search(head, start, start + 40):
            document.case_number = f"{own['office']}〔{own['year']}〕{own['rest']}"
    elif number and kind != "fact":
        document.case_number = written_number(number)
    document.is_appeal = kind == "judgment" and bool(PATTERN.appeal.search(head, start))


def written_number(found: re.Match[str]) -> str:
    """A match of `court_number` in its one spelling."""
    rest = found["rest"].replace("(", "（").replace(")", "）")
    return f"（{found['year']}）{rest}"


def tells_of_a_dispute(text: str) -> bool:
    """Whether a text in which the model finds no offence reads as a civil or like matter."""
    return not PATTERN.accused.search(text) and bool(PATTERN.dispute.search(text))


def _is_notice(document: Document) -> bool:
    notice = PATTERN.notice.match(document.text)
    return notice is not None and _ends_a_title(document, notice.end())


def _is_withheld(document: Document) -> bool:
    text = document.text
    return len(text) < _HEAD and is_withheld(document.sent) and not _tells_a_crime(text)


def _ends_a_title(document: Document, end: int) -> bool:
    """Whether white space or a case number follows, as none does where a sentence goes on."""
    text, origins = document.text, document.origins
    return (
        end == len(text)
        or document.sent[origins[end - 1] + 1].isspace()
        or bool(PATTERN.numbered.match(text, end))
    )


def _title(document: Document) -> re.Match[str] | None:
    text = document.text
    full, bare = PATTERN.full_title.search(text, 0, _MENUS), PATTERN.title.search(text, 0, _HEAD)
    # The story of a crime may begin with a civil ruling.
    if bare and bare["other"] and not _ends_a_title(document, bare.end()) and _tells_a_crime(text):
        bare = None
    for title in (full, bare):
        # A title comes before the first sentence.
        if title and "。" not in (before := text[: title.start()]) and before[-40:].count(",") == 0:
            return title
    return (
        full if full and text.startswith(("公诉机关", "原公诉机关"), _after(text, full)) else None
    )


def _after(text: str, title: re.Match[str]) -> int:
    number = PATTERN.court_number.match(text, title.end())
    return (number or title).end()


def _own_number(head: str, title: re.Match[str] | None) -> re.Match[str] | None:
    """The number above the parties; one inside a sentence is that of another case."""
    start = title.start() if title else 0
    number = PATTERN.court_number.search(head, start)
    if number and not PATTERN.in_a_sentence.search(head, start, number.start()):
        return number
    return PATTERN.court_number.search(head, max(0, start - 60), start)


def _kind(text: str, title: str | None, number: re.Match[str] | None) -> DocumentKind:
    accused = PATTERN.accused.search(text)
    if title == "non_prosecution" or (
        title is None
        and PATTERN.not_prosecuted.search(text, 0, _HEAD)
        and PATTERN.decides_not_to.search(text)
    ):
        return "non_prosecution"
    # A clerk's slip in the title does not outweigh the number and the parties.
    if title == "other" and accused and number and "刑初" in number["rest"]:
        title = "judgment"
    if title == "other" or (number and PATTERN.serving_number.search(number["rest"])):
        return "other"
    if title is None and number and "刑" not in number["rest"] and not _tells_a_crime(text):
        return "other"
    if PATTERN.serving.search(text) and not _is_tried(text):
        return "other"
    if title == "judgment":
        return "judgment"
    if not accused and PATTERN.civil.search(text) and not _tells_a_crime(text):
        return "other"
    if title == "indictment":
        return "indictment"
    if decides := PATTERN.decides.search(text):
        ordered = text[decides.end() : decides.end() + _HEAD].partition("。")[0]
        if "本院" not in text and not PATTERN.disposes.search(ordered) and _tells_a_crime(text):
            return "fact"
        return "judgment" if accused or "刑法" in text or "罪" in text else "other"
    if PATTERN.indictment.search(text) and "本院认为" in text:
        return "indictment"
    return "judgment" if PATTERN.judgment.search(text) else "fact"


def _tells_a_crime(text: str) -> bool:
    """Whether a text that tells of a suit is the story of a crime, and not the suit's record."""
    if PATTERN.accused.search(text):
        return True
    if "本院" not in text and PATTERN.crime_in_a_suit.search(text):
        return True
    if PATTERN.suit.search(text) or not (crime := PATTERN.crime.search(text)):
        return False
    # A claim for damages may follow the story, but a suit's record names its parties at once.
    return not (PATTERN.claim.search(text) and PATTERN.civil.search(text, 0, crime.end() + 2))


def _is_tried(text: str) -> bool:
    """Whether a prisoner is on trial again, rather than up for a shorter term."""
    prisoner = text.find("罪犯", 0, _HEAD)
    accused = PATTERN.accused.search(text, 0, _HEAD)
    return prisoner < 0 or bool(accused and accused.start() < prisoner)
