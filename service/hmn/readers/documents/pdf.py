"""Reading a PDF's characters with PDFium, and telling a scan or garbled fonts from text."""

import ctypes
import math
import re
from collections import Counter
from typing import NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as api

from hmn.readers.documents.limits import DocumentLimits
from hmn.readers.documents.pdf_layout import Glyph, PrintedLine, body_lines, paragraphs
from hmn.readers.documents.problems import problem
from hmn.text.folding import simplify

# Ink lighter than this, where 1 is white, is a watermark's. A link's blue is darker.
_FAINT = 0.62
# A scanned page is at least this much picture, and has at most this much text.
_SCAN_SHARE = 0.3
_SCAN_CHARS = 100
# Some fonts give the radical or the compatibility form that looks like a character.
_LOOKALIKES = "".join(map(chr, [*range(0x2E80, 0x2FE0), *range(0xF900, 0xFB00)]))
_PLAIN_FORMS = str.maketrans(_LOOKALIKES, simplify(_LOOKALIKES))
_UNREADABLE = re.compile("[\x00-\x08\x0e-\x1f\x80-\x9f\ue000-\uf8ff\ufffd\U000f0000-\U0010ffff]")
_HAN = re.compile("[\u3400-\u9fff]")
_COMMON_HAN = frozenset("的一是在人年月日被告法院某不有以为為中了于於及其第")
_WORD = re.compile(r"\b[A-Za-z][a-z]{0,12}[aeiou][a-z]{1,12}\b")


class _Ink(NamedTuple):
    size: float
    degrees: int
    is_faint: bool


def read_pdf(data: bytes, limits: DocumentLimits) -> list[str]:
    """The paragraphs in reading order, without watermarks, running heads and page numbers."""
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (api.FPDF_ERR_PASSWORD, api.FPDF_ERR_SECURITY):
            raise problem("password_protected") from None
        raise
    if b"%%EOF" not in data.rstrip(b"\0")[-4096:]:
        # PDFium gives what pages it can find of a file that was cut off.
        raise problem("damaged_file", what="PDF")
    if len(document) > limits.max_pages:
        raise problem("too_many_pages", limit=limits.max_pages)
    pages, pictured = [], []
    chars = 0
    for page in document:
        pages.append(_glyphs(page))
        pictured.append(_is_pictured(page, has_text=bool(pages[-1])))
        page.close()
        chars += len(pages[-1])
        limits.check_chars(chars)
    lines = body_lines(pages)
    _refuse_scans(lines, pictured)
    found = [text.translate(_PLAIN_FORMS) for text in paragraphs(lines)]
    if _is_garbled("\n".join(found)):
        raise problem("garbled_text")
    return found


def _glyphs(page: pdfium.PdfPage) -> list[Glyph]:
    """The characters in the page's main direction, turned so that they run left to right."""
    text = page.get_textpage()
    handle = text.raw
    x, y, box = ctypes.c_double(), ctypes.c_double(), api.FS_RECTF()
    inks: dict[int | None, _Ink] = {}
    drawn = []
    for index in range(text.count_chars()):
        if api.FPDFText_IsGenerated(handle, index):
            continue
        code = api.FPDFText_GetUnicode(handle, index)
        if api.FPDFText_IsHyphen(handle, index):
            code = ord("-")
        elif api.FPDFText_HasUnicodeMapError(handle, index) or code > 0x10FFFF:
            code = 0xFFFD
        owner = ctypes.cast(api.FPDFText_GetTextObject(handle, index), ctypes.c_void_p).value
        if owner not in inks:
            inks[owner] = _ink(handle, index)
        api.FPDFText_GetCharOrigin(handle, index, x, y)
        api.FPDFText_GetLooseCharBox(handle, index, box)
        extent = (box.right - box.left, box.top - box.bottom)
        drawn.append((chr(code), x.value, y.value, extent, inks[owner]))
    # A tiled watermark can outnumber the words of a last page, so dark ink decides.
    directions = Counter(ink.degrees for *_, ink in drawn if not ink.is_faint)
    upright = [degrees for degrees, _ in directions.most_common() if degrees % 90 == 0]
    if not upright:
        return []
    cos, sin = math.cos(math.radians(upright[0])), math.sin(math.radians(upright[0]))
    return [
        Glyph(char, x * cos + y * sin, y * cos - x * sin, extent[upright[0] // 90 % 2], ink.size)
        for char, x, y, extent, ink in drawn
        if ink.degrees == upright[0] and not ink.is_faint
    ]


def _ink(text: object, index: int) -> _Ink:
    matrix = api.FS_MATRIX()
    api.FPDFText_GetMatrix(text, index, matrix)
    red, green, blue, alpha = colour = [ctypes.c_uint() for _ in range(4)]
    lightness = 0.0
    if api.FPDFText_GetFillColor(text, index, *colour):
        shade = (0.3 * red.value + 0.59 * green.value + 0.11 * blue.value) / 255
        lightness = 1 - (1 - shade) * alpha.value / 255
    # Roughly, since the text that OCR lays under a scan follows the slant of the paper.
    degrees = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 10) * 10 % 360
    size = abs(api.FPDFText_GetFontSize(text, index)) * math.hypot(matrix.c, matrix.d)
    return _Ink(round(size, 1) or 1.0, degrees, lightness > _FAINT and alpha.value > 0)


def _is_pictured(page: pdfium.PdfPage, has_text: bool) -> bool:
    """Whether pictures fill much of the page, or its words were turned into outlines."""
    area = paths = 0
    for item in page.get_objects(filter=(api.FPDF_PAGEOBJ_IMAGE, api.FPDF_PAGEOBJ_PATH)):
        if item.type == api.FPDF_PAGEOBJ_PATH:
            paths += api.FPDFPath_CountSegments(item.raw)
            continue
        while item.container is not None:
            item = item.container
        left, bottom, right, top = item.get_bounds()
        area += (right - left) * (top - bottom)
    width, height = page.get_size()
    return bool(area >= _SCAN_SHARE * width * height) or (paths > 2000 and not has_text)


def _refuse_scans(pages: list[list[PrintedLine]], pictured: list[bool]) -> None:
    """One scanned page is enough, since it may be the one with the citation line."""
    chars = [sum(len(line.text) for line in page) for page in pages]
    scans = [n for n, count in enumerate(chars) if pictured[n] and count <= _SCAN_CHARS]
    last = len(pages) - 1
    if last and scans == [last] and pictured[0] and chars[last]:
        # Every page has a background, and the last holds only the signatures.
        return
    if scans:
        what = "the PDF" if len(scans) == len(pages) else f"page {scans[0] + 1} of the PDF"
        raise problem("scanned_document", what=what)


def _is_garbled(text: str) -> bool:
    """A font with no map gives unreadable codes, and one with a wrong map gives no language."""
    chars = "".join(text.split())
    unreadable = _UNREADABLE.findall(chars)
    # A rare character in a name may be a private one, and comes as often as the name does.
    if len(unreadable) > 0.03 * len(chars) or len(set(unreadable)) > 6:
        return True
    if len(chars) < 50:
        return False
    han = _HAN.findall(chars)
    if len(han) > 0.3 * len(chars):
        # GB 2312 holds the characters in ordinary use, in two bytes each.
        ordinary = len(simplify("".join(han)).encode("gb2312", "ignore")) / 2
        commonest = sum(char in _COMMON_HAN for char in han)
        return ordinary < 0.85 * len(han) or commonest < 0.02 * len(han)
    return sum(map(len, _WORD.findall(text))) < 0.25 * len(chars)
