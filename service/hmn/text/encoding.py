"""The encoding of a user's text file."""

from typing import IO

import charset_normalizer

from hmn.errors import InputError

# GB18030 covers GBK and GB2312. UTF-16 needs its byte order mark, which Windows always writes.
_ENCODINGS = ["utf_8", "utf_16", "gb18030"]
_SAMPLE_BYTES = 1 << 18
_LONGEST_LINE = 1 << 20
# Only these can continue a character in UTF-8 or GB18030.
_TRAILING_BYTES = bytes(range(0x30, 0x100))


def find_encoding(stream: IO[bytes], name: str) -> str:
    """The codec that reads a seekable stream without its byte order mark. Rewinds the stream."""
    sample = _sample(stream)
    stream.seek(0)
    match = charset_normalizer.from_bytes(
        sample, cp_isolation=_ENCODINGS, threshold=10.0, preemptive_behaviour=False
    ).best()
    if match is None:
        raise InputError(
            f"{name} is not text in UTF-8, UTF-16 or GBK: save it as UTF-8", code="invalid_encoding"
        )
    return "utf_8_sig" if match.encoding == "utf_8" else match.encoding


def _sample(stream: IO[bytes]) -> bytes:
    """The start of the stream, ending on a whole character in each of the encodings."""
    sample = stream.read(_SAMPLE_BYTES) + stream.readline(_LONGEST_LINE)
    if not stream.read(1):
        return sample
    sample = sample.rstrip(_TRAILING_BYTES)
    return sample + bytes(len(sample) % 2)
