"""CSV, with commas, tabs, semicolons or bars."""

import csv
import io
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Self, TextIO

from hmn.readers.rows import HEAD_ROWS, Reading, Row, Rows, checked_row, damaged, no_rows
from hmn.readers.tables.columns import Layout, Record, find_header, find_layout
from hmn.readers.tables.lines import bounded_lines

_DELIMITERS = ",\t;|"

# The module's own limit is shorter than a fact may be; `_Lines` bounds a row instead.
csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True)
class _Dialect:
    delimiter: str
    spaced: bool = False

    def reader(self, lines: Iterator[str], *, strict: bool) -> Iterator[list[str]]:
        return csv.reader(
            lines, delimiter=self.delimiter, skipinitialspace=self.spaced, strict=strict
        )


class _Lines:
    """Holds the current row's lines, so that those an unclosed quote took can be read again."""

    def __init__(self, lines: Iterator[str], limit: int) -> None:
        self._lines = lines
        self._limit = limit
        self._again: deque[str] = deque()
        # Reading again is bounded by the text read so far, which keeps the time linear.
        self._credit = 4 * limit
        self.held: list[str] = []
        self.size = 0

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> str:
        if self._again:
            line = self._again.popleft()
        else:
            line = next(self._lines)
            self._credit += 4 * len(line)
        self.held.append(line)
        self.size += len(line)
        if self.size >= self._limit:
            raise csv.Error
        return line

    def start_row(self) -> None:
        self.held.clear()
        self.size = 0

    def keep_first_line(self) -> None:
        self._credit -= self.size
        if self._credit < 0:
            raise damaged("the file has too many unclosed quotes")
        self._again.extendleft(reversed(self.held[1:]))


def read_delimited(text: TextIO, head: str, reading: Reading) -> Rows:
    dialect, records = _find_dialect(head, reading)
    if not records:
        raise no_rows()
    layout = find_layout(records, reading)

    def rows() -> Iterator[Row]:
        for number, cells, fault in _records(text, dialect, reading):
            if number > layout.header_row:
                yield _row(number, cells, fault, layout, dialect, reading)

    return rows


def _find_dialect(head: str, reading: Reading) -> tuple[_Dialect, list[Record]]:
    """The dialect that shows the widest header, and the first rows as it reads them."""

    def first_rows(dialect: _Dialect) -> list[Record]:
        records = islice(_records(io.StringIO(head, newline=""), dialect, reading), HEAD_ROWS)
        return [(number, cells) for number, cells, _ in records]

    def merit(tried: tuple[_Dialect, list[Record]]) -> tuple[bool, int]:
        if header := find_header(tried[1], reading):
            return True, len(header[1])
        widths = sorted(len(cells) for _, cells in tried[1]) or [0]
        return False, widths[len(widths) // 2]

    dialects = [_Dialect(delimiter) for delimiter in _DELIMITERS if delimiter in head]
    dialect, records = max(((d, first_rows(d)) for d in dialects or [_Dialect(",")]), key=merit)
    header = find_header(records, reading)
    if header and any(name.startswith(" ") for name in header[1][1:]):
        dialect = _Dialect(dialect.delimiter, spaced=True)
        records = first_rows(dialect)
    return dialect, records


def _records(
    text: TextIO, dialect: _Dialect, reading: Reading
) -> Iterator[tuple[int, list[str], str | None]]:
    """Each non-empty row's number as a spreadsheet shows it, its cells and its fault."""
    limit = reading.max_row_chars
    lines = _Lines(bounded_lines(text, limit), limit)
    reader = dialect.reader(lines, strict=True)
    number = 0
    while True:
        number += 1
        fault = None
        lines.start_row()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            first = lines.held[0]
            cells = next(dialect.reader(iter([first]), strict=False))
            if len(first) >= limit:
                fault = f"the row is longer than {limit:,} characters"
            elif len(lines.held) > 1 or first.count('"') % 2:
                fault = "a quote in the row is not closed"
            lines.keep_first_line()
        if fault or any(cell.strip().strip("\ufeff\x1a") for cell in cells):
            yield number, cells, fault


def _row(
    number: int,
    cells: list[str],
    fault: str | None,
    layout: Layout,
    dialect: _Dialect,
    reading: Reading,
) -> Row:
    if layout.width == 1:
        cells = [dialect.delimiter.join(cells)]
    elif not fault and any(cell.strip() for cell in cells[layout.width :]):
        fault = (
            f"the row has more cells than the header: quote text that holds {dialect.delimiter!r}"
        )
    cells += [""] * (layout.width - len(cells))
    # After a broken fact, the id's place may hold a piece of that fact.
    has_id = layout.id is not None and not (fault and layout.id >= layout.fact)
    case_id = cells[layout.id] if has_id and layout.id is not None else ""
    row = checked_row(number, case_id or None, cells[layout.fact], reading)
    return Row(number, row.id, error=("invalid_row", fault)) if fault else row
