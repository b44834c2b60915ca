"""JSONL: one object a line."""

import json
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import Any, TextIO

from hmn.errors import InputError
from hmn.readers.rows import HEAD_ROWS, ChoiceError, Reading, Row, Rows, checked_row, overlong_row
from hmn.readers.tables.columns import pick_columns
from hmn.readers.tables.lines import bounded_lines

# Unlike orjson, this keeps every digit of an id, and reads the rest of a row that holds a NaN.
_decode = json.JSONDecoder(parse_float=Decimal, strict=False).decode
_BLANK = " \t\r\n\ufeff\u3000\xa0\x1a"


def is_jsonl(head: str) -> bool:
    """Whether a text that starts so is JSONL, even with a bad first line. An array is refused."""
    head = head.lstrip(_BLANK)
    opening = "".join(head[:200].split())
    if opening.startswith('[{"'):
        raise _not_jsonl()
    lines = head.split("\n", HEAD_ROWS)[:HEAD_ROWS]
    # Inside a CSV cell, an object's quotes are doubled and it does not parse.
    return opening.startswith('{"') or any(_parse(line.strip(_BLANK)) for line in lines)


def read_jsonl(text: TextIO, reading: Reading) -> Rows:
    def lines() -> Iterator[tuple[int, str | None]]:
        for number, line in enumerate(bounded_lines(text, reading.max_row_chars), 1):
            if len(line) == reading.max_row_chars:
                yield number, None
            elif line := line.strip(_BLANK):
                yield number, line

    head = (_parse(line or "") for _, line in islice(lines(), HEAD_ROWS))
    fact_key, id_key = _usual_keys([tuple(case) for case in head if case], reading)

    @lru_cache(maxsize=16)
    def own_keys(names: tuple[str, ...]) -> tuple[str, str | None]:
        """Joined files may spell their keys differently further down."""
        try:
            return _keys(names, reading)
        except ChoiceError:
            return fact_key, id_key

    def rows() -> Iterator[Row]:
        for number, line in lines():
            if line is None:
                yield overlong_row(number, reading)
            elif (case := _parse(line)) is None:
                yield Row(number, error=("invalid_row", "the line is not one whole JSON object"))
            else:
                fact, case_id = map(case.get, own_keys(tuple(case)))
                case_id = str(case_id) if isinstance(case_id, Decimal) else case_id
                yield checked_row(number, case_id, fact, reading)

    return rows


def _usual_keys(head: list[tuple[str, ...]], reading: Reading) -> tuple[str, str | None]:
    """Those of the first object that has them. Where none does, the first one's fault is raised."""
    if not head:
        raise _not_jsonl()
    for names in head:
        with suppress(ChoiceError):
            return _keys(names, reading)
    return _keys(head[0], reading)


def _not_jsonl() -> InputError:
    message = "the file is JSON but not JSONL: write one object a line, with no array around them"
    return InputError(message, code="unsupported_file", status=415)


def _keys(names: tuple[str, ...], reading: Reading) -> tuple[str, str | None]:
    fact, case_id = pick_columns(names, reading)
    return names[fact], None if case_id is None else names[case_id]


def _parse(line: str) -> dict[Any, Any] | None:
    if not line.startswith("{"):
        return None
    try:
        case: dict[Any, Any] = _decode(line)
    except (ValueError, RecursionError, ArithmeticError):
        return None
    return case
