"""Parquet, the usual form of a large archive."""

from collections.abc import Iterator
from decimal import Decimal
from typing import IO
from uuid import UUID

import pyarrow
import pyarrow.parquet

from hmn.readers.rows import Reading, Row, Rows, checked_row, damaged
from hmn.readers.tables.columns import pick_columns

_DAMAGE = (pyarrow.ArrowException, OSError, UnicodeError)
_DAMAGED = "the Parquet file is cut off or damaged"


def read_parquet(stream: IO[bytes], reading: Reading) -> Rows:
    try:
        table = pyarrow.parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        names = table.schema_arrow.names
    except _DAMAGE:
        raise damaged(_DAMAGED) from None
    columns = [names[place] for place in pick_columns(names, reading) if place is not None]

    def rows() -> Iterator[Row]:
        number = 0
        try:
            for batch in table.iter_batches(1024, columns=columns, use_threads=False):
                for case in batch.to_pylist():
                    number += 1
                    fact, case_id = (*(_value(case[name]) for name in columns), None)[:2]
                    if isinstance(case_id, float | Decimal | UUID):
                        # pandas turns whole numbers into floats as soon as one is missing.
                        case_id = str(case_id).removesuffix(".0")
                    yield checked_row(number, case_id, fact, reading)
        except _DAMAGE:
            raise damaged(_DAMAGED) from None

    return rows


def _value(value: object) -> object:
    """Older writers leave text unmarked, as bytes."""
    return value.decode(errors="surrogateescape") if isinstance(value, bytes) else value
