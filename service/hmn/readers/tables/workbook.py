"""Reading xlsx.

openpyxl and calamine hold all of a workbook's texts in memory, even when they stream its rows.
"""

import io
import marshal
import posixpath
import struct
import zipfile
import zlib
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from itertools import islice
from typing import IO
from xml.etree.ElementTree import Element, ParseError

from hmn.errors import HmnError, InputError
from hmn.readers.rows import (
    HEAD_ROWS,
    ChoiceError,
    Reading,
    Row,
    Rows,
    Scratch,
    checked_row,
    damaged,
    no_rows,
)
from hmn.readers.tables.cells import Cells, SharedStrings, is_failed_formula
from hmn.readers.tables.columns import Record, find_header, find_layout
from hmn.readers.tables.xml_parts import children

_MAX_COLUMNS = 16_384
_MAX_DIRECTORY_BYTES = 1 << 23
_MAX_PARTS = 10_000
# The start of a cell is enough to tell a name from a fact.
_HEAD_CELL_CHARS = 256
_LENGTH = struct.Struct("I")
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    ParseError,
    LookupError,
    ValueError,
    OverflowError,
    RuntimeError,
    struct.error,
)


class _Guarded(io.RawIOBase):
    """zipfile reads a directory of any size in one piece, and seeks wherever that says."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._size = stream.seek(0, io.SEEK_END)

    def read(self, size: int = -1, /) -> bytes:
        if size > _MAX_DIRECTORY_BYTES:
            raise _not_a_workbook()
        return self._stream.read(size)

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        if whence == io.SEEK_SET and not 0 <= offset <= self._size:
            raise zipfile.BadZipFile
        return self._stream.seek(offset, whence)

    def seekable(self) -> bool:
        return True


def read_workbook(stream: IO[bytes], reading: Reading, scratch: Scratch) -> Rows:
    """Parses the sheet once, since XML is slow, and keeps its ids and facts in a scratch file."""
    kept = scratch.file()
    size = 0
    try:
        with zipfile.ZipFile(_Guarded(stream)) as archive:
            _check_parts(archive, reading)
            for row in _Workbook(archive, scratch).rows(reading):
                record = marshal.dumps((row.number, row.id, row.fact, row.error))
                size += kept.write(_LENGTH.pack(len(record)) + record)
                # One stored text can fill any number of rows.
                reading.check_unpacked(size)
    except HmnError:
        raise
    except _DAMAGE:
        raise damaged("the workbook is cut off or damaged") from None

    def rows() -> Iterator[Row]:
        kept.seek(0)
        while length := kept.read(_LENGTH.size):
            yield Row(*marshal.loads(kept.read(*_LENGTH.unpack(length))))

    return rows


def _check_parts(archive: zipfile.ZipFile, reading: Reading) -> None:
    parts = archive.infolist()
    if "_rels/.rels" not in archive.NameToInfo:
        raise _not_a_workbook()
    # zipfile unpacks no more of a part than it declares, but only deflate does so piece by piece.
    reading.check_unpacked(sum(part.file_size for part in parts))
    methods = {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}
    if any(part.compress_type not in methods for part in parts):
        raise zipfile.BadZipFile


def _not_a_workbook() -> InputError:
    return InputError(
        "the file is a zip archive or a document, not an xlsx workbook: send xlsx, CSV or JSONL",
        code="unsupported_file",
        status=415,
    )


class _Workbook:
    def __init__(self, archive: zipfile.ZipFile, scratch: Scratch) -> None:
        self._archive = archive
        main = dict(self._links("").values()).get("officeDocument", "")
        if not main.endswith("workbook.xml"):
            raise _not_a_workbook()
        links = self._links(main)
        parts = dict(links.values())
        self._sheets: dict[str, str] = {}
        self._visible: list[str] = []
        for sheet in islice(children(archive, main, "sheets"), _MAX_PARTS):
            kind, part = links[next((v for k, v in sheet.items() if k.endswith("}id")), "")]
            if kind == "worksheet":
                self._sheets[sheet.attrib["name"]] = part
                if sheet.get("state", "visible") == "visible":
                    self._visible.append(sheet.attrib["name"])
        if len(set(self._sheets.values())) < len(self._sheets):
            raise zipfile.BadZipFile
        from_1904 = any(
            entry.get("date1904") in ("1", "true") for entry in children(archive, main, "workbook")
        )
        epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
        strings = SharedStrings(archive, parts.get("sharedStrings"), scratch)
        self._text = Cells(archive, parts.get("styles"), strings, epoch).text

    def rows(self, reading: Reading) -> Iterator[Row]:
        sheet = self._pick_sheet(reading)
        if not (head := self._head(sheet)):
            raise no_rows()
        layout = find_layout(head, reading)
        for number, cells in self._records(sheet):
            if number <= layout.header_row:
                continue
            cell = cells.get(layout.fact)
            fact, failed = self._text(cell), is_failed_formula(cell)
            if not (fact.strip() or failed or any(self._text(c).strip() for c in cells.values())):
                continue
            case_id = None if layout.id is None else self._text(cells.get(layout.id)) or None
            row = checked_row(number, case_id, fact, reading)
            if failed:
                row = Row(number, row.id, error=("invalid_fact", "the fact's formula has no value"))
            yield row

    def _pick_sheet(self, reading: Reading) -> str:
        if reading.sheet is not None:
            wanted = reading.sheet.strip().casefold()
            alike = [name for name in self._sheets if name.strip().casefold() == wanted]
            if reading.sheet in self._sheets or alike:
                return reading.sheet if reading.sheet in self._sheets else alike[0]
            cause = "the sheet asked for is not there"
            raise ChoiceError(cause, "missing_sheet", "sheet", list(self._sheets))
        filled, likely = [], []
        for name in self._visible:
            if head := self._head(name):
                filled.append(name)
                header = find_header(head, reading)
                # A header with nothing below it is a blank form.
                if header and (header is not head[-1] or len(head) == HEAD_ROWS):
                    likely.append(name)
        if not (choices := likely or filled):
            raise no_rows()
        if len(choices) > 1:
            cause = "several sheets could hold the cases"
            raise ChoiceError(cause, "ambiguous_sheet", "sheet", choices)
        return choices[0]

    def _head(self, sheet: str) -> list[Record]:
        head: list[Record] = []
        for number, cells in self._records(sheet):
            texts = {place: self._text(cell)[:_HEAD_CELL_CHARS] for place, cell in cells.items()}
            if filled := [place for place, text in texts.items() if text.strip()]:
                head.append((number, [texts.get(place, "") for place in range(max(filled) + 1)]))
                if len(head) == HEAD_ROWS:
                    break
        return head

    def _records(self, sheet: str) -> Iterator[tuple[int, dict[int, Element]]]:
        """Each row's number and its cells by column. Both places may be left implicit."""
        number = 0
        for row in children(self._archive, self._sheets[sheet], "sheetData"):
            number = int(row.get("r") or number + 1)
            if not 0 < number < 2**32:
                raise IndexError
            cells = {}
            place = -1
            for cell in row:
                address = cell.get("r")
                place = _column_place(address.rstrip("0123456789")) if address else place + 1
                cells[place] = cell
            if place >= _MAX_COLUMNS:
                raise IndexError
            yield number, cells

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """By id, the kind and the path of each part that this one refers to."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            link.attrib["Id"]: (
                posixpath.basename(link.attrib["Type"]),
                posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/"),
            )
            for link in islice(children(self._archive, listing, "Relationships"), _MAX_PARTS)
        }


@lru_cache(maxsize=_MAX_COLUMNS)
def _column_place(letters: str) -> int:
    if not (len(letters) <= 3 and letters.isascii() and letters.isalpha()):
        raise IndexError
    place = 0
    for letter in letters.upper():
        place = place * 26 + ord(letter) - ord("A") + 1
    return place - 1
