"""From the bytes of a file, gzipped or not, to its text."""

import gzip
import zlib
from typing import IO, TextIO, cast

from hmn.readers.rows import ReadOptions, Scratch, damaged, unsupported
from hmn.text.encoding import open_text

PARQUET = b"PAR1"
_GZIP = b"\x1f\x8b"
_REFUSED: dict[bytes | tuple[bytes, ...], str] = {
    PARQUET: "Parquet, which only the commands read, and only unpacked",
    b"PK\x03\x04": "a zip or an Excel file where text is expected: unpack it first",
    (
        b"Rar!",
        b"7z\xbc\xaf",
        b"\xfd7zXZ",
        b"(\xb5/\xfd",
        b"BZh9",
        _GZIP,
        b"%PDF",
        b"\xd0\xcf\x11",
    ): ("packed in a way that cannot be read here: unpack it first, or pack it as a zip"),
}


def unpacked_text(stream: IO[bytes], options: ReadOptions, scratch: Scratch) -> TextIO:
    """The text of a seekable stream, with its line ends as they are."""
    if signature(stream).startswith(_GZIP):
        stream = _unpacked(stream, options, scratch)
    start = signature(stream)
    for opening, kind in _REFUSED.items():
        if start.startswith(opening):
            raise unsupported(kind)
    return scratch.enter_context(open_text(stream, "the file", newline=""))


def signature(stream: IO[bytes]) -> bytes:
    """The first bytes. Rewinds the stream."""
    stream.seek(0)
    start = stream.read(8)
    stream.seek(0)
    return start


def _unpacked(stream: IO[bytes], options: ReadOptions, scratch: Scratch) -> IO[bytes]:
    unpacked = scratch.enter_context(gzip.GzipFile(fileobj=stream, mode="rb"))
    try:
        while unpacked.read(1 << 20):
            options.check_unpacked(unpacked.tell())
    except (EOFError, gzip.BadGzipFile, zlib.error):
        raise damaged("the gzip file is cut off or damaged") from None
    return cast(IO[bytes], unpacked)
