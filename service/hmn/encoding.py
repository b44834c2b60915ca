"""The encoding of a user's text file."""

from typing import IO

import charset_normalizer

from hmn.errors import InputError

# GB18030 covers GBK and GB2312. UTF-16 needs its byte order mark, which Windows always writes.
_ENCODINGS = ["utf_8", "utf_16", "gb18030"]
_SAMPLE_BYTES = 1 << 18
# No byte below this continues a character in UTF-8 or GB18030.
_FIRST_TRAILING_BYTE = 0x30


def find_encoding(stream: IO[bytes], name: str) -> str:
    """The codec that reads a seekable stream without its byte order mark. Rewinds the stream."""
    sample = _without_cut_character(stream.read(_SAMPLE_BYTES))
    stream.seek(0)
    match = charset_normalizer.from_bytes(
        sample, cp_isolation=_ENCODINGS, threshold=10.0, preemptive_behaviour=False
    ).best()
    if match is None:
        raise InputError(
            f"{name} is not text in UTF-8, UTF-16 or GBK: save it as UTF-8", code="invalid_encoding"
        )
    return "utf_8_sig" if match.encoding == "utf_8" else match.encoding


def _without_cut_character(sample: bytes) -> bytes:
    if len(sample) < _SAMPLE_BYTES:
        return sample
    ends = (end for end in range(len(sample) - 2, 0, -2) if sample[end] < _FIRST_TRAILING_BYTE)
    return sample[: next(ends, len(sample))]
