"""Result lines as JSONL, CSV or xlsx, piece by piece."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

import orjson

from hmn.batch.audit_workbook import AuditWorkbook
from hmn.batch.chinese import LONG_CAUTION, table_in_chinese
from hmn.batch.result_columns import OutputForm, ResultColumn, result_columns
from hmn.batch.xlsx_writer import Cell, Sheet, XlsxStream
from hmn.readers.rows import Scratch

# Spreadsheets skip leading blanks, and Chinese ones take the full-width signs too.
_FORMULA = re.compile(r"[\t\r\n]|[\s\x00-\x1f]*[=+\-@＝＋－＠]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


class Writer(Protocol):
    def write(self, lines: Sequence[bytes]) -> bytes:
        """The next bytes of the file."""

    def finish(self) -> Iterator[bytes]:
        """The rest of the file."""


def open_writer(form: OutputForm, scratch: Scratch) -> Writer:
    """It can be used until `scratch` is closed."""
    if form.format == "jsonl":
        return _JsonlWriter()
    if form.is_audit_workbook:
        return AuditWorkbook(form, scratch)
    return _CsvWriter(form) if form.format == "csv" else _XlsxWriter(form)


class _JsonlWriter:
    def write(self, lines: Sequence[bytes]) -> bytes:
        return b"".join(lines)

    def finish(self) -> Iterator[bytes]:
        yield b""


class _CsvWriter:
    def __init__(self, form: OutputForm) -> None:
        self._columns = result_columns(form)
        # Without the mark, Excel reads the file in the system's code page.
        self._start = codecs.BOM_UTF8 + _csv([[column.heading for column in self._columns]])

    def write(self, lines: Sequence[bytes]) -> bytes:
        start, self._start = self._start, b""
        return start + _csv(_rows(self._columns, lines))

    def finish(self) -> Iterator[bytes]:
        yield self._start


class _XlsxWriter:
    def __init__(self, form: OutputForm) -> None:
        self._form = form
        self._columns = result_columns(form)
        headings, widths, _ = zip(*self._columns, strict=True)
        self._stream = XlsxStream(Sheet(form.say("results", "结果"), widths, headings))

    def write(self, lines: Sequence[bytes]) -> bytes:
        return self._stream.write(_rows(self._columns, lines))

    def finish(self) -> Iterator[bytes]:
        if self._form.chinese:
            self._stream.start(Sheet("说明", [120]))
            notes = [*LONG_CAUTION, *map(table_in_chinese, self._form.survey.tables)]
            yield self._stream.write([note] for note in notes)
        yield self._stream.finish()


def _rows(columns: Sequence[ResultColumn], lines: Sequence[bytes]) -> Iterator[list[Cell]]:
    return ([column.cell(result) for column in columns] for result in map(orjson.loads, lines))


def _csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_never_a_formula, cells) for cells in rows)
    return text.getvalue().encode()


def _never_a_formula(cell: Cell) -> Cell:
    if isinstance(cell, str) and _FORMULA.match(cell) and not _NEGATIVE_NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell
