"""CSV, with commas, tabs, semicolons or bars.

`csv.Sniffer` is misled by a title above the header, and `csv.reader` alone lets one unclosed quote
swallow every later row, where only its own row may fail.
"""

import csv
import io
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from statistics import mode
from typing import NamedTuple, Self, TextIO

from hmn.readers.rows import HEAD_ROWS, Contents, ReadOptions, Row, damaged, no_rows
from hmn.readers.tables.columns import TableLayout, find_layout
from hmn.readers.tables.headers import Record, find_header
from hmn.readers.tables.prose import LIKE_AN_ID, is_court_document, is_table_without_known_header
from hmn.text.jsonl import bounded_lines

_DELIMITERS = ",\t;|"

# The module's own limit is shorter than a fact may be; `_HeldLines` bounds a row instead.
csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True)
class _CsvDialect:
    delimiter: str
    spaced: bool = False

    def reader(self, lines: Iterator[str], *, strict: bool) -> Iterator[list[str]]:
        return csv.reader(
            lines, delimiter=self.delimiter, skipinitialspace=self.spaced, strict=strict
        )


class _HeldLines:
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


class _CsvRow(NamedTuple):
    """`number` is the row's as a spreadsheet shows it, and `lines` those of the text it takes."""

    number: int
    cells: list[str]
    fault: str | None
    lines: range


def read_delimited(
    text: TextIO, head: str, options: ReadOptions, *, named_as_table: bool
) -> Contents | None:
    """The table in a text that starts with `head`, or None if the text is a document."""
    dialect, records = _find_dialect(head, options)
    if not records:
        raise no_rows()
    if options.column is None:
        header = find_header(records, options)
        is_table = header or named_as_table or is_table_without_known_header(records)
        if not is_table or is_court_document(records, header):
            return None
    layout = find_layout(records, options)
    first_rows = [cells for number, cells in records if number > layout.header_row]
    widths = _right_widths(layout, first_rows)

    def rows() -> Iterator[Row]:
        for found in _csv_rows(text, dialect, options):
            if found.number > layout.header_row:
                yield _row(found, layout, widths, dialect)

    return Contents("table", rows, layout.describe(first_rows))


def _find_dialect(head: str, options: ReadOptions) -> tuple[_CsvDialect, list[Record]]:
    """The dialect that shows the widest header, and the first rows as it reads them."""

    def first_rows(dialect: _CsvDialect) -> list[_CsvRow]:
        return list(islice(_csv_rows(io.StringIO(head, newline=""), dialect, options), HEAD_ROWS))

    def records_of(rows: list[_CsvRow]) -> list[Record]:
        return [(row.number, row.cells) for row in rows]

    dialects = [_CsvDialect(mark) for mark in _DELIMITERS if mark in head] or [_CsvDialect(",")]
    tried = {dialect: first_rows(dialect) for dialect in dialects}
    # A wrong dialect misses the quotes around a whole judgment, and takes its lines for rows.
    quoted = [
        row.lines[1:] for rows in tried.values() for row in rows if row.cells[1:] and not row.fault
    ]

    def merit(dialect: _CsvDialect) -> tuple[bool, bool, int]:
        rows = tried[dialect]
        cut_up = [row.number for row in rows if any(row.lines[0] in lines for lines in quoted)]
        header = find_header(records_of(rows), options)
        if header and header[0] not in cut_up:
            return True, True, len(header[1])
        widths = sorted(len(row.cells) for row in rows) or [0]
        return False, not cut_up, widths[len(widths) // 2]

    dialect = max(tried, key=merit)
    records = records_of(tried[dialect])
    header = find_header(records, options)
    if header and any(name.startswith(" ") for name in header[1][1:]):
        dialect = _CsvDialect(dialect.delimiter, spaced=True)
        records = records_of(first_rows(dialect))
    return dialect, records


def _csv_rows(text: TextIO, dialect: _CsvDialect, options: ReadOptions) -> Iterator[_CsvRow]:
    """The rows that are not empty."""
    limit = options.max_row_chars
    lines = _HeldLines(bounded_lines(text, limit), limit)
    reader = dialect.reader(lines, strict=True)
    number = end = 0
    while True:
        number += 1
        fault, start = None, end
        lines.start_row()
        try:
            cells = next(reader)
            end += len(lines.held)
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
            end += 1
        if fault or any(cell.strip().strip("\ufeff\x1a") for cell in cells):
            yield _CsvRow(number, cells, fault, range(start, end))


def _right_widths(layout: TableLayout, first_rows: list[list[str]]) -> range:
    """How many cells a whole row has. Some programs end the header, or every row, with a comma."""
    if not layout.header_row:
        usual = mode(map(len, first_rows))
        return range(usual, usual + 1)
    named = max(place for place, name in enumerate(layout.names) if name.strip()) + 1
    most = len(layout.names)
    if len(first_rows) > 1 and not any(cells[-1].strip() for cells in first_rows):
        most = max(most, min(map(len, first_rows)))
    return range(named, most + 1)


def _row(found: _CsvRow, layout: TableLayout, widths: range, dialect: _CsvDialect) -> Row:
    number, cells, fault, _ = found
    if len(layout.names) == 1:
        cells = [dialect.delimiter.join(cells)]
    elif not fault:
        fault = _wrong_width(cells, layout, widths, dialect.delimiter)

    def cell(place: int) -> str | None:
        text = cells[place] if place < len(cells) else ""
        # After a broken fact, the id's place may hold a piece of that fact.
        if place == layout.id != layout.fact and (not text or (fault and place > layout.fact)):
            return None
        return text

    row = layout.row(number, cell, range(len(cells)))
    if fault:
        # A short row may be the rest of a fact whose line break was not quoted.
        is_stray_line = len(cells) < widths.start and not LIKE_AN_ID.fullmatch(str(row.id))
        case_id = None if is_stray_line else row.id
        return Row(number, case_id, error=("invalid_row", fault), kept=row.kept)
    return row


def _wrong_width(
    cells: list[str], layout: TableLayout, widths: range, delimiter: str
) -> str | None:
    others = "the header" if layout.header_row else "the others"
    if len(cells) < widths.start:
        return f"the row has fewer cells than {others}: quote text that holds a line break"
    # Empty cells at the end are harmless only if no piece of the fact can have moved into a cell.
    spare = cells[layout.fact + 1 :] if len(cells) >= widths.stop else cells[len(layout.names) :]
    if any(cell.strip() for cell in spare):
        return f"the row has more cells than {others}: quote text that holds {delimiter!r}"
    return None
