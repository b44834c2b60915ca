"""Lines of text, none of which can fill the memory."""

from collections.abc import Iterator
from typing import TextIO


def bounded_lines(text: TextIO, limit: int) -> Iterator[str]:
    """Every line from the start. One of `limit` characters or more is cut to that length."""
    text.seek(0)
    while line := text.readline(limit):
        rest = line
        while len(rest) == limit and rest[-1] not in "\r\n":
            rest = text.readline(limit)
        yield line
