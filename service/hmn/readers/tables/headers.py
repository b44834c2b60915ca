"""Finding a table's header among its first rows."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import zip_longest

from hmn.readers.rows import ReadOptions

FACT_NAMES = frozenset(
    {"fact", "facts", "案情", "事实", "犯罪事实", "案件事实", "基本案情", "简要案情", "案情简介"}
    | {"案情摘要", "案情描述", "事实描述", "主要犯罪事实", "事實", "犯罪事實"}
)
WHOLE_TEXT_NAMES = frozenset(
    {"text", "fulltext", "全文", "正文", "文书全文", "文书正文", "文书内容", "裁判文书"}
    | {"判决书全文", "判决书正文", "判决书内容", "判决全文", "裁判文书全文", "文書全文"}
)
# The first of these that a table has is its id.
ID_NAMES = [
    re.compile(name)
    for name in (
        *("id", "caseid", "案号", "案號", "案件编号", "案件号", "编号", "編號", "序号", "序號"),
        # 一审案号, 案号/文号, 案卷编号, Case No.; a related case's number is not this one's.
        r"(?!关联|前科)\D{0,6}案(件|卷)?(编|編|字)?[号號]\D{0,3}|case(no\.?|number)",
    )
]

_LETTERS = re.compile("[A-Z]{1,2}")
_DECORATION = re.compile(r"""[\s_*:"'\ufeff\u200b-]|(?<=.)\(.{0,64}\)""", re.DOTALL)
_LABEL = re.compile(r"[^\d，。][^，。]*")
_MAX_NAME_CHARS = 64
_MOST_HEADER_ROWS = 3

# A row's number and its cells.
Record = tuple[int, list[str]]


def find_header(head: Sequence[Record], options: ReadOptions) -> Record | None:
    """The row that names the fact's column, if there is one."""
    if options.column is not None and not is_letter(options.column):
        wanted = plain(options.column)
        found = [record for record in head if wanted in _plain_names(record)]
    else:
        found = [record for record in head if _names_one_of(FACT_NAMES, record)]
        found = found or [record for record in head if _names_one_of(WHOLE_TEXT_NAMES, record)]
        if options.column is not None and not found:
            found = [record for record in head if _names_an_id(record)]
    # A title may be a column's name by itself.
    return next((record for record in found if filled(record) > 1), next(iter(found), None))


def likely_header(head: Sequence[Record]) -> Record | None:
    """A header with no known name. A row that could be a case must never be quoted."""
    for record in head:
        if filled(record) > 1 and _names_an_id(record):
            return record
    widest = max(head, key=filled)
    below = (cell for number, cells in head if number > widest[0] for cell in cells)
    return widest if _all_labels(widest) and any(map(is_long, below)) else None


def whole_header(header: Record, head: Sequence[Record]) -> Record:
    """A header of several rows as one, numbered as its last.

    A merged heading is saved in its first cell alone, so each column takes its lowest heading.
    """
    rows = dict(head)
    first = last = header[0]
    names = header[1]
    while last - first + 1 < _MOST_HEADER_ROWS:
        above, below = (first - 1, rows.get(first - 1, [])), (last + 1, rows.get(last + 1, []))
        if _continues(names, below):
            names, last = _stacked(names, below[1]), last + 1
        elif _is_heading_row(above):
            names, first = _stacked(above[1], names), first - 1
        else:
            break
    return last, names


def plain(name: str) -> str:
    """A heading without its case, spaces, stars and notes in brackets."""
    if len(name) > _MAX_NAME_CHARS:
        return name
    return _DECORATION.sub("", unicodedata.normalize("NFKC", name)).casefold()


def is_label(text: str) -> bool:
    """Whether it is so plainly a heading that a message may quote it."""
    return not is_long(text) and text.isprintable() and bool(_LABEL.fullmatch(text))


def is_long(text: str) -> bool:
    """Over ten Chinese characters, or thirty letters."""
    return len(text.encode(errors="replace")) > 30


def is_letter(column: str | None) -> bool:
    return column is not None and bool(_LETTERS.fullmatch(column))


def filled(record: Record) -> int:
    return sum(1 for cell in record[1] if cell.strip())


def _stacked(upper: list[str], lower: list[str]) -> list[str]:
    return [low if low.strip() else up for up, low in zip_longest(upper, lower, fillvalue="")]


def _is_heading_row(record: Record) -> bool:
    """Unlike a title, or a line such as 填报单位：研究室."""
    has_colon = any(":" in cell or "：" in cell for cell in record[1])
    return _all_labels(record) and not has_colon and (filled(record) > 1 or _names_an_id(record))


def _continues(names: list[str], below: Record) -> bool:
    """Whether it divides a wide heading, while the id's or the fact's reaches down into it."""
    if filled(below) < 2 or not _all_labels(below):
        return False
    pairs = [(plain(up), low.strip()) for up, low in zip_longest(names, below[1], fillvalue="")]
    reaches_down = any((up in FACT_NAMES or _is_id_name(up)) and not low for up, low in pairs)
    return reaches_down and any(low and not up for up, low in pairs[1:])


def _all_labels(record: Record) -> bool:
    return all(is_label(" ".join(cell.split())) for cell in record[1] if cell.strip())


def _names_one_of(known: frozenset[str], record: Record) -> bool:
    prose = any(len(cell) > _MAX_NAME_CHARS or "。" in cell for cell in record[1])
    return bool(_plain_names(record) & known) and (not prose or _names_an_id(record))


def _names_an_id(record: Record) -> bool:
    return any(map(_is_id_name, _plain_names(record)))


def _is_id_name(name: str) -> bool:
    return any(pattern.fullmatch(name) for pattern in ID_NAMES)


def _plain_names(record: Record) -> set[str]:
    return {plain(cell) for cell in record[1] if cell} - {""}
