"""A user's text file as text, whatever its encoding."""

import codecs
import io
from typing import IO, cast

from chardetng_py import EncodingDetector

from hmn.errors import InputError

# Stands for bytes that do not decode, so that they can fail one row and no other.
BAD_BYTES = "\udcff"

_SAMPLE_BYTES = 1 << 18
_CODECS = {"UTF-8": "utf_8_sig", "gb18030": "gb18030", "Big5": "cp950"}
# With Singapore's domain as its hint, chardetng expects both ways of writing Chinese.
_CHINESE = b"sg"
_MARK = "hmn.mark_bad_bytes"


def open_text(stream: IO[bytes], name: str, newline: str | None = None) -> io.TextIOWrapper:
    """A seekable stream as text. Stray bytes after the first 256 KiB are read as `BAD_BYTES`."""
    return io.TextIOWrapper(stream, find_encoding(stream, name), _MARK, newline)


def find_encoding(stream: IO[bytes], name: str) -> str:
    """The codec that reads a seekable stream without its byte order mark. Rewinds the stream."""
    sample = stream.read(_SAMPLE_BYTES)
    stream.seek(0)
    # Like a browser, chardetng leaves UTF-16 to the byte order mark, which Windows always writes.
    if sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf_16"
    detector = EncodingDetector()
    detector.feed(sample, last=False)
    codec = _CODECS.get(detector.guess(tld=_CHINESE, allow_utf8=True))
    # It names an encoding even when none fits.
    if codec is None or BAD_BYTES in codecs.getincrementaldecoder(codec)(_MARK).decode(sample):
        message = f"{name} is not text in UTF-8, UTF-16, GBK or Big5: save it as UTF-8"
        raise InputError(message, code="invalid_encoding")
    return codec


def _mark(fault: UnicodeError) -> tuple[str, int]:
    error = cast(UnicodeDecodeError, fault)
    bad = error.object[error.start : error.end]
    # Windows saves € in GBK as this byte, which Python's codecs lack.
    if error.encoding == "gb18030" and bad.startswith(b"\x80"):
        return "€" + bad[1:].decode(error.encoding, _MARK), error.end
    return BAD_BYTES, error.end


codecs.register_error(_MARK, _mark)
