"""Telling a file's format from its bytes, and reading its rows."""

import codecs
import gzip
import io
import zlib
from typing import IO, cast

from hmn.errors import InputError
from hmn.readers.rows import HEAD_CHARS, Reading, Rows, Scratch, damaged, no_rows
from hmn.readers.tables.delimited import read_delimited
from hmn.readers.tables.jsonl import is_jsonl, read_jsonl
from hmn.readers.tables.workbook import read_workbook
from hmn.text.encoding import find_encoding

PARQUET = b"PAR1"
_GZIP = b"\x1f\x8b"
_ZIP = b"PK\x03\x04"
_REFUSED: dict[bytes | tuple[bytes, ...], str] = {
    b"\xd0\xcf\x11\xe0": "an old Office file (.xls, .et, .doc) or has a password: "
    "save it as xlsx, with no password",
    b"%PDF": "a PDF: send xlsx, CSV or JSONL",
    PARQUET: "Parquet, which only hmn score reads",
    (b"Rar!", b"7z\xbc\xaf", b"\xfd7zXZ", b"(\xb5/\xfd", b"BZh9", _ZIP, _GZIP): "packed in a way "
    "that cannot be read here: unpack it first",
}

# Bytes that do not decode become a lone surrogate, which fails their row and no other.
_MARK_BAD_BYTES = "hmn.mark"
codecs.register_error(
    _MARK_BAD_BYTES, lambda error: ("\udcff", cast(UnicodeDecodeError, error).end)
)


def read_rows(stream: IO[bytes], reading: Reading, scratch: Scratch) -> Rows:
    """The rows of a seekable stream. They can be read until `scratch` is closed."""
    if signature(stream).startswith(_ZIP):
        return read_workbook(stream, reading, scratch)
    if signature(stream).startswith(_GZIP):
        stream = _unpacked(stream, reading, scratch)
    start = signature(stream)
    for opening, kind in _REFUSED.items():
        if start.startswith(opening):
            raise InputError(f"the file is {kind}", code="unsupported_file", status=415)
    encoding = find_encoding(stream, "the file")
    text = scratch.enter_context(io.TextIOWrapper(stream, encoding, _MARK_BAD_BYTES, newline=""))
    head = text.read(HEAD_CHARS)
    if is_jsonl(head):
        return read_jsonl(text, reading)
    return read_delimited(text, head, reading)


def count_rows(rows: Rows) -> int:
    """Reads to the end, so that a fault of the whole file shows before any result does."""
    if total := sum(1 for _ in rows()):
        return total
    raise no_rows()


def signature(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    start = stream.read(8)
    stream.seek(0)
    return start


def _unpacked(stream: IO[bytes], reading: Reading, scratch: Scratch) -> IO[bytes]:
    unpacked = scratch.enter_context(gzip.GzipFile(fileobj=stream, mode="rb"))
    try:
        while unpacked.read(1 << 20):
            reading.check_unpacked(unpacked.tell())
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise damaged("the gzip file is cut off or damaged") from None
    return cast(IO[bytes], unpacked)
