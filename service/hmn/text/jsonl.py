"""The lines of a JSONL text and the objects on them: what every reader of JSONL is built on."""

import json
from collections.abc import Iterator
from decimal import Decimal
from typing import Any, TextIO

# With the byte order marks that joining files leaves, and DOS's end-of-file mark.
BLANK = " \t\r\n\ufeff\u3000\xa0\x1a"

# Unlike orjson, this keeps every digit of an id, and reads the NaN that pandas writes.
_decode = json.JSONDecoder(parse_float=Decimal, strict=False).decode


def parse_object(line: str) -> dict[str, Any] | None:
    """The line's object, with fractions as Decimal, or None if it is not one whole object."""
    if not line.startswith("{"):
        return None
    try:
        parsed: dict[str, Any] = _decode(line)
    except (ValueError, RecursionError, ArithmeticError):
        return None
    return parsed


def numbered_lines(text: TextIO, limit: int = -1) -> Iterator[tuple[int, str | None]]:
    """Each line that is not blank, stripped, with its number. One that reaches `limit` is None."""
    for number, line in enumerate(bounded_lines(text, limit), 1):
        if len(line) == limit:
            yield number, None
        elif line := line.strip(BLANK):
            yield number, line


def bounded_lines(text: TextIO, limit: int) -> Iterator[str]:
    """Every line from the start. One of `limit` characters or more is cut to that length."""
    text.seek(0)
    while line := text.readline(limit):
        rest = line
        while len(rest) == limit and rest[-1] not in "\r\n":
            rest = text.readline(limit)
        yield line
