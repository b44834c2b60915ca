"""Writing xlsx as a stream.

XlsxWriter and openpyxl give no byte before the last row, and keep the rows in named temporary
files, which a crash would leave behind.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from typing import IO

from hmn.readers.tables.columns import column_letters

Cell = str | int

# Excel's limit. Further rows go to another sheet, as they do before a part would need zip64.
MAX_SHEET_ROWS = 1_048_576
_MAX_SHEET_BYTES = 1 << 30
_MAX_CELL_CHARS = 32_767

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_LINKS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPES = "application/vnd.openxmlformats"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
# Style 1 is text, so that 007 or =1+1 stays text even once it is edited. Style 2 is the header.
_STYLES = (
    f'<styleSheet {_MAIN}><fonts count="2"><font><sz val="11"/><name val="宋体"/></font>'
    '<font><b/><sz val="11"/><name val="宋体"/></font></fonts>'
    '<fills count="2"><fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills>'
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>'
    '<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>'
    '<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>'
    '<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>'
    "</styleSheet>"
)
_UNSAFE = re.compile(r"[&<>\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"}


class _Pipe(io.RawIOBase):
    """It cannot seek, so zipfile never goes back to what was already handed on."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, piece: bytes, /) -> int:  # type: ignore[override]
        self._pieces.append(piece)
        return len(piece)

    def close(self) -> None:
        """Stays open for an abandoned archive, which still writes its end when collected."""

    def drain(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)


class XlsxStream:
    """Each call returns the next bytes of a workbook whose text cells are never formulas."""

    def __init__(self, widths: dict[str, int]) -> None:
        self._widths = widths
        self._letters = [column_letters(place) for place in range(len(widths))]
        self._pipe = _Pipe()
        self._archive = zipfile.ZipFile(self._pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
        self._sheets = 0
        self._sheet = self._start_sheet()

    def __del__(self) -> None:
        # An archive refuses to close before its open part has.
        self._sheet.close()

    def write(self, rows: Iterable[Sequence[Cell]]) -> bytes:
        for cells in rows:
            if self._rows == MAX_SHEET_ROWS or self._bytes > _MAX_SHEET_BYTES:
                self._end_sheet()
                self._sheet = self._start_sheet()
            self._bytes += self._sheet.write(self._row(cells, style=1).encode())
        return self._pipe.drain()

    def finish(self) -> bytes:
        self._end_sheet()
        for name, xml in _package(self._sheets).items():
            with self._archive.open(name, "w") as part:
                part.write((_DECLARATION + xml).encode())
        self._archive.close()
        return self._pipe.drain()

    def _start_sheet(self) -> IO[bytes]:
        self._sheets += 1
        self._rows = self._bytes = 0
        columns = "".join(
            f'<col min="{n}" max="{n}" width="{width}" customWidth="1"/>'
            for n, width in enumerate(self._widths.values(), 1)
        )
        sheet = self._archive.open(f"xl/worksheets/sheet{self._sheets}.xml", "w")
        sheet.write(
            f'{_DECLARATION}<worksheet {_MAIN}><sheetViews><sheetView workbookViewId="0">'
            '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
            f"</sheetView></sheetViews><cols>{columns}</cols>"
            f"<sheetData>{self._row(list(self._widths), style=2)}".encode()
        )
        return sheet

    def _end_sheet(self) -> None:
        self._sheet.write(b"</sheetData></worksheet>")
        self._sheet.close()

    def _row(self, cells: Sequence[Cell], style: int) -> str:
        self._rows += 1
        number = self._rows
        xml = "".join(
            f'<c r="{letter}{number}"><v>{cell}</v></c>'
            if isinstance(cell, int)
            else f'<c r="{letter}{number}" s="{style}" t="inlineStr">'
            f'<is><t xml:space="preserve">{_escaped(cell)}</t></is></c>'
            for letter, cell in zip(self._letters, cells, strict=True)
            if cell != ""
        )
        return f'<row r="{number}">{xml}</row>'


def _escaped(text: str) -> str:
    return _UNSAFE.sub(
        lambda match: _ENTITIES.get(match[0]) or f"_x{ord(match[0]):04X}_", text[:_MAX_CELL_CHARS]
    )


def _package(sheet_count: int) -> dict[str, str]:
    """The parts that tie the sheets together."""
    numbers = range(1, sheet_count + 1)
    parts = [("worksheet", f"worksheets/sheet{n}.xml") for n in numbers] + [
        ("styles", "styles.xml")
    ]
    types = "".join(
        f'<Override PartName="/xl/{path}" '
        f'ContentType="{_TYPES}-officedocument.spreadsheetml.{kind}+xml"/>'
        for kind, path in [("sheet.main", "workbook.xml"), *parts]
    )
    sheets = "".join(
        f'<sheet name="results{f" {n}" if n > 1 else ""}" sheetId="{n}" r:id="rId{n}"/>'
        for n in numbers
    )
    return {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{_TYPES}-package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
        "_rels/.rels": _links([("officeDocument", "xl/workbook.xml")]),
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_LINKS}">'
        f"<bookViews><workbookView/></bookViews><sheets>{sheets}</sheets></workbook>",
        "xl/_rels/workbook.xml.rels": _links(parts),
        "xl/styles.xml": _STYLES,
    }


def _links(parts: list[tuple[str, str]]) -> str:
    links = "".join(
        f'<Relationship Id="rId{n}" Type="{_LINKS}/{kind}" Target="{path}"/>'
        for n, (kind, path) in enumerate(parts, 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'
