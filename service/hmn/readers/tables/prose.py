"""Telling a document from a table, where both are plain text or a web page."""

import re
from collections.abc import Sequence
from statistics import mode

from hmn.readers.tables.headers import Record, filled, is_long, likely_header, plain

_TITLE = re.compile(
    r"(.{2,40}(法院|检察院))?(刑事|民事|行政|执行|刑事附带民事)?(判[决決]|裁定|调解|起[诉訴])[书書]"
)
_MAX_TITLE_CHARS = 64
_LONE_HEADING = re.compile(r"\D{0,4}(内容|经过|描述|详情|文本|摘要)|案件|[a-z]{1,32}")
LIKE_AN_ID = re.compile(r"[\w.-]{0,32}\d[\w.-]{0,32}|[(（]\d{4}.{1,32}号", re.ASCII)


def is_court_document(head: Sequence[Record], header: Record | None) -> bool:
    """Whether a title stands on a line of its own.

    A judgment's subheading (基本案情), or a table inside it, looks like a header.
    """
    if header is not None and filled(header) > 1:
        head = [record for record in head if record[0] < header[0]]
        if not any("。" in cell for _, cells in head for cell in cells):
            return False
    lines = ("".join("".join(record[1]).split()) for record in head if filled(record) == 1)
    return any(len(line) <= _MAX_TITLE_CHARS and _TITLE.fullmatch(line) for line in lines)


def is_table_without_known_header(head: Sequence[Record]) -> bool:
    """Whether the rows are too regular for prose that merely holds commas or tabs."""
    header = likely_header(head)
    if header and filled(header) > 1:
        head = head[head.index(header) :]
    width = mode(len(cells) for _, cells in head)
    if width == 1:
        return len(head) > 1 and bool(_LONE_HEADING.fullmatch(plain(head[0][1][0])))
    rows = [record[1] for record in head if len(record[1]) == width and filled(record) > 1]
    if 2 * len(rows) <= len(head) or head == [header]:
        return False
    columns = [[cell.strip() for cell in column] for column in zip(*rows, strict=True)]
    if (header and filled(header) > 1) or any(all(map(LIKE_AN_ID.fullmatch, c)) for c in columns):
        return True
    # Prose that is typed with ASCII commas has full stops, and no Chinese commas.
    text = "".join(map("".join, rows))
    has_short_column = any(any(column) and not any(map(is_long, column)) for column in columns)
    return len(rows) > 1 and has_short_column and ("，" in text or "。" not in text)
