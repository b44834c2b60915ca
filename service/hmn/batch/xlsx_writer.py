"""Writing xlsx as a stream.

XlsxWriter and openpyxl give no byte before the last row, and keep the rows in named temporary
files, which a crash would leave behind.
"""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import IO

from hmn.readers.tables.columns import column_letters

Cell = str | int

# Excel's limit. Further rows go to another sheet, as they do before a part would need zip64.
MAX_SHEET_ROWS = 1_048_576
_MAX_SHEET_BYTES = 1 << 30
_MAX_CELL_CHARS = 32_767
_MOST_SHOWN_LINES = 10

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_LINKS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPES = "application/vnd.openxmlformats"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
# Text cells have the format 49, so that 007 or =1+1 stays text even once it is edited.
_PLAIN, _TEXT, _HEADING, _WRAPPED, _TOP = range(5)
_STYLES = (
    f'<styleSheet {_MAIN}><fonts count="2"><font><sz val="11"/><name val="宋体"/></font>'
    '<font><b/><sz val="11"/><name val="宋体"/></font></fonts>'
    '<fills count="3"><fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill><fill><patternFill patternType="solid">'
    '<fgColor rgb="FFDDE5F0"/></patternFill></fill></fills>'
    '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>'
    '<cellXfs count="5"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>'
    '<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>'
    '<xf numFmtId="0" fontId="1" fillId="2" borderId="0" xfId="0" applyFont="1" applyFill="1"/>'
    '<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" '
    'applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>'
    '<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" applyAlignment="1">'
    '<alignment horizontal="left" vertical="top"/></xf></cellXfs>'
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


@dataclass(frozen=True)
class Sheet:
    """With `headings` it is a list, whose first row stays in view and has filters."""

    name: str
    widths: Sequence[int]
    headings: Sequence[str] = ()
    wraps: bool = False


class XlsxStream:
    """Each call returns the next bytes of a workbook whose text cells are never formulas."""

    def __init__(self, sheet: Sheet) -> None:
        self._pipe = _Pipe()
        self._archive = zipfile.ZipFile(self._pipe, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
        self._names: list[str] = []
        self._part = self._open(sheet, 1)

    def __del__(self) -> None:
        # An archive refuses to close before its open part has.
        self._part.close()

    def start(self, sheet: Sheet) -> None:
        """Further rows go to this sheet."""
        self._close()
        self._part = self._open(sheet, 1)

    def write(self, rows: Iterable[Sequence[Cell]], *, as_heading: bool = False) -> bytes:
        for cells in rows:
            if self._rows == MAX_SHEET_ROWS or self._bytes > _MAX_SHEET_BYTES:
                self._close()
                self._part = self._open(self._sheet, self._page + 1)
            self._bytes += self._part.write(self._row(cells, as_heading).encode())
        return self._pipe.drain()

    def finish(self, first: str | None = None) -> bytes:
        """The sheet called `first` goes in front, though it may have been written last."""
        self._close()
        for name, xml in _package(self._names, first).items():
            with self._archive.open(name, "w") as part:
                part.write((_DECLARATION + xml).encode())
        self._archive.close()
        return self._pipe.drain()

    def _open(self, sheet: Sheet, page: int) -> IO[bytes]:
        self._sheet, self._page = sheet, page
        self._letters = [column_letters(place) for place in range(len(sheet.widths))]
        self._names.append(sheet.name if page == 1 else f"{sheet.name} {page}")
        self._rows = self._bytes = 0
        columns = "".join(
            f'<col min="{n}" max="{n}" width="{width}" customWidth="1"/>'
            for n, width in enumerate(sheet.widths, 1)
        )
        pane = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
        part = self._archive.open(f"xl/worksheets/sheet{len(self._names)}.xml", "w")
        part.write(
            f'{_DECLARATION}<worksheet {_MAIN}><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>'
            f'<sheetViews><sheetView workbookViewId="0">{pane if sheet.headings else ""}'
            f"</sheetView></sheetViews><cols>{columns}</cols>"
            f"<sheetData>{self._row(sheet.headings, True) if sheet.headings else ''}".encode()
        )
        return part

    def _close(self) -> None:
        filters = f'<autoFilter ref="A1:{self._letters[-1]}{self._rows}"/>'
        page = '<pageSetup paperSize="9" orientation="landscape" fitToHeight="0"/>'
        ending = f"</sheetData>{filters if self._sheet.headings else ''}{page}</worksheet>"
        self._part.write(ending.encode())
        self._part.close()

    def _row(self, cells: Sequence[Cell], as_heading: bool) -> str:
        self._rows += 1
        number = self._rows
        # A lone text runs on across its empty neighbours, as a note should.
        wraps = self._sheet.wraps and len(cells) > 1
        text_style = _HEADING if as_heading else _WRAPPED if wraps else _TEXT
        xml = "".join(
            f'<c r="{letter}{number}" s="{_TOP if wraps else _PLAIN}"><v>{cell}</v></c>'
            if isinstance(cell, int)
            else f'<c r="{letter}{number}" s="{text_style}" t="inlineStr">'
            f'<is><t xml:space="preserve">{_escaped(cell)}</t></is></c>'
            for letter, cell in zip(self._letters, cells, strict=False)
            if cell != ""
        )
        # LibreOffice does not fit a row to its wrapped text on opening.
        height = f' ht="{_height(cells, self._sheet.widths)}" customHeight="1"' if wraps else ""
        return f'<row r="{number}"{height}>{xml}</row>'


def _height(cells: Sequence[Cell], widths: Sequence[int]) -> int:
    """In points. A Chinese character is as wide as two digits, as it is long in GB18030."""
    lines = max(
        sum(1 + len(line.encode("gb18030")) // (width - 2) for line in str(cell).split("\n"))
        for cell, width in zip(cells, widths, strict=False)
    )
    return 3 + 15 * min(lines, _MOST_SHOWN_LINES)


def _escaped(text: str) -> str:
    if (
        len(text) > _MAX_CELL_CHARS // 2
        and len(units := text.encode("utf-16-le")) > 2 * _MAX_CELL_CHARS
    ):
        # Excel counts UTF-16 units, and opens no workbook with a longer cell.
        text = units[: 2 * _MAX_CELL_CHARS - 2].decode("utf-16-le", "ignore") + "…"
    return _UNSAFE.sub(lambda match: _ENTITIES.get(match[0]) or f"_x{ord(match[0]):04X}_", text)


def _package(names: Sequence[str], first: str | None) -> dict[str, str]:
    """The parts that tie the sheets together."""
    numbers = range(1, len(names) + 1)
    parts = [("worksheet", f"worksheets/sheet{n}.xml") for n in numbers] + [
        ("styles", "styles.xml")
    ]
    types = "".join(
        f'<Override PartName="/xl/{path}" '
        f'ContentType="{_TYPES}-officedocument.spreadsheetml.{kind}+xml"/>'
        for kind, path in [("sheet.main", "workbook.xml"), *parts]
    )
    sheets = "".join(
        f'<sheet name="{names[n - 1]}" sheetId="{n}" r:id="rId{n}"/>'
        for n in sorted(numbers, key=lambda n: names[n - 1] != first)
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
