"""Result lines as JSONL, CSV or xlsx, piece by piece."""

import codecs
import csv
import io
import re
from collections.abc import Sequence
from typing import Any, Literal, Protocol

import orjson

from hmn.batch.xlsx_writer import Cell, XlsxStream

Format = Literal["jsonl", "csv", "xlsx"]

# Each column, with its width in a workbook.
COLUMNS = {
    "row": 8,
    "id": 28,
    "laws": 30,
    "articles": 14,
    "citations": 50,
    "charges": 28,
    "scores": 14,
    "warnings": 22,
    "error": 40,
    "model_version": 18,
}
# Spreadsheets skip leading blanks, and Chinese ones take the full-width signs too.
_FORMULA = re.compile(r"[\t\r\n]|[\s\x00-\x1f]*[=+\-@＝＋－＠]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


class Writer(Protocol):
    """Each call returns the next bytes of the file."""

    def write(self, lines: Sequence[bytes]) -> bytes: ...

    def finish(self) -> bytes: ...


def open_writer(kind: Format, *, with_file: bool = False) -> Writer:
    """`with_file` adds the column that tells a folder's files apart."""
    if kind == "jsonl":
        return _JsonlWriter()
    columns = {"file": 28, **COLUMNS} if with_file else COLUMNS
    return _CsvWriter(list(columns)) if kind == "csv" else _XlsxWriter(columns)


class _JsonlWriter:
    def write(self, lines: Sequence[bytes]) -> bytes:
        return b"".join(lines)

    def finish(self) -> bytes:
        return b""


class _CsvWriter:
    def __init__(self, columns: list[str]) -> None:
        # Without the mark, Excel reads the file in the system's code page.
        self._start = codecs.BOM_UTF8 + ",".join(columns).encode() + b"\r\n"

    def write(self, lines: Sequence[bytes]) -> bytes:
        text = io.StringIO()
        csv.writer(text).writerows(map(_defused, _cells(line)) for line in lines)
        start, self._start = self._start, b""
        return start + text.getvalue().encode()

    def finish(self) -> bytes:
        return self._start


class _XlsxWriter:
    def __init__(self, columns: dict[str, int]) -> None:
        self._stream = XlsxStream(columns)

    def write(self, lines: Sequence[bytes]) -> bytes:
        return self._stream.write(map(_cells, lines))

    def finish(self) -> bytes:
        return self._stream.finish()


def _cells(line: bytes) -> list[Cell]:
    result: dict[str, Any] = orjson.loads(line)
    cells: list[Cell] = [result["file"]] if "file" in result else []
    cells += [result["row"], "" if result["id"] is None else str(result["id"])]
    if error := result.get("error"):
        return [*cells, *[""] * 6, f"{error['code']}: {error['message']}", ""]
    articles = [article for law in result["laws"] for article in law["articles"]]
    lists = (
        [law["name"] for law in result["laws"]],
        [article["id"] for article in articles],
        [article["citation"] for article in articles],
        [c["name"] for article in articles for c in article["charges"] if c["selected"]],
        [f"{article['score']:.3f}" for article in articles],
        [
            f"{warning['code']} ({warning['article']})" if warning["article"] else warning["code"]
            for warning in result["warnings"]
        ],
    )
    return [*cells, *("; ".join(items) for items in lists), "", result["model"]["version"]]


def _defused(cell: Cell) -> Cell:
    if isinstance(cell, str) and _FORMULA.match(cell) and not _NEGATIVE_NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell
