"""Reading Word 97 (.doc, and WPS's .wps) with unword. Offsets are those of [MS-DOC]."""

import io
import re
import struct
from collections.abc import Iterator

import olefile

from hmn.readers.documents.limits import DocumentLimits
from hmn.readers.documents.problems import problem
from hmn.readers.documents.web_page import read_html

try:
    import unword
except ImportError:  # It has no wheel for Linux on Arm.
    unword = None

_TEXT_STREAM = "WordDocument"
_WORD_97 = b"\xec\xa5"
_WORD_95 = b"\xdc\xa5"
_HAS_PICTURES, _ENCRYPTED, _SECOND_TABLE = 0x0008, 0x0100, 0x0200
# Where the header points to the index of character runs, and to that of paragraphs.
_CHARACTER_RUNS, _PARAGRAPHS = 0xFA, 0x102
_PAGE_BYTES = 512
_DELETED, _HIDDEN = 0x0800, 0x083C
_OPERAND_BYTES = (1, 1, 2, 4, 2, 2, None, 3)
_MARKDOWN = re.compile(r"^(?:#{1,9} |---$)", re.M)


def read_doc(data: bytes, limits: DocumentLimits) -> list[str]:
    """The paragraphs of the body, then those of the text boxes."""
    file = io.BytesIO(data)
    with olefile.OleFileIO(file) as container:
        if not container.exists(_TEXT_STREAM):
            raise problem("damaged_file", what="Office file")
        stream = container.openstream(_TEXT_STREAM).read()
        if len(stream) < container.get_size(_TEXT_STREAM):
            raise problem("damaged_file", what="Word file")
        if stream.startswith(_WORD_95):
            raise problem("unsupported_file", what="from Word 95 or earlier: save it as .docx")
        if not stream.startswith(_WORD_97) and b"<" in stream[:64]:
            # China Judgments Online puts a web page where Word's text belongs.
            return read_html(stream, limits)
        (flags,) = struct.unpack_from("<H", stream, 10)
        if flags & _ENCRYPTED:
            raise problem("password_protected")
        table = container.openstream("1Table" if flags & _SECOND_TABLE else "0Table").read()
        if (mended := _mended(stream, table)) != stream:
            container.write_stream(_TEXT_STREAM, mended)
        has_pictures = flags & _HAS_PICTURES or container.exists("Data")
    if unword is None:
        raise problem("parser_unavailable", what=".doc needs the package unword, which is missing")
    document = unword.parse_doc(file.getvalue())
    # \x1e is Word's hyphen that does not break.
    paragraphs = [_MARKDOWN.sub("", document.body_text).replace("\x1e", "-"), *document.textboxes]
    if has_pictures and not any(paragraph.strip() for paragraph in paragraphs):
        raise problem("scanned_document")
    return paragraphs


def _mended(stream: bytes, table: bytes) -> bytes:
    """unword keeps deleted and hidden text, and runs a table's cells together."""
    mended = bytearray(stream)
    for _, end, _ in _runs(stream, table, _PARAGRAPHS):
        for cell_mark in (b"\x07\0", b"\x07"):
            if stream.endswith(cell_mark, 0, end):
                mended[end - len(cell_mark)] = ord("\r")
    for start, end, properties in _runs(stream, table, _CHARACTER_RUNS):
        if _is_unseen(properties) and start < end <= len(stream):
            # Zeros are dropped later, whether a character takes one byte here or two.
            mended[start:end] = bytes(end - start)
    return bytes(mended)


def _runs(stream: bytes, table: bytes, index_at: int) -> Iterator[tuple[int, int, bytes]]:
    """Each run's place in the stream, and (right for character runs only) its properties."""
    start, size = struct.unpack_from("<II", stream, index_at)
    pages = max(size - 4, 0) // 8
    for number in struct.unpack_from(f"<{pages}I", table, start + 4 * (pages + 1)):
        page_at = (number & 0x3FFFFF) * _PAGE_BYTES
        page = stream[page_at : page_at + _PAGE_BYTES]
        count = page[-1]
        bounds = struct.unpack_from(f"<{count + 1}I", page)
        for run in range(count):
            at = 2 * page[4 * (count + 1) + run]
            yield bounds[run], bounds[run + 1], page[at + 1 : at + 1 + page[at]] if at else b""


def _is_unseen(properties: bytes) -> bool:
    at = 0
    while at + 2 < len(properties):
        name = int.from_bytes(properties[at : at + 2], "little")
        if name in (_DELETED, _HIDDEN) and properties[at + 2] & 1:
            return True
        at += 2 + (_OPERAND_BYTES[name >> 13] or 1 + properties[at + 2])
    return False
