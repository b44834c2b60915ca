"""Parquet, the usual form of a large archive."""

from collections.abc import Iterator
from decimal import Decimal
from typing import IO, Any
from uuid import UUID

import pyarrow
import pyarrow.parquet

from hmn.readers.rows import Contents, ReadOptions, Row, damaged
from hmn.readers.tables.columns import TableLayout, pick_columns

_DAMAGE = (pyarrow.ArrowException, OSError, UnicodeError)
_DAMAGED = "the Parquet file is cut off or damaged"


def read_parquet(stream: IO[bytes], options: ReadOptions) -> Contents:
    """The cases of a Parquet file. Only the columns that are used are unpacked."""
    try:
        table = pyarrow.parquet.ParquetFile(stream, buffer_size=1 << 20, pre_buffer=False)
        names = table.schema_arrow.names
    except _DAMAGE:
        raise damaged(_DAMAGED) from None
    layout = pick_columns(names, options)
    places = {layout.fact, layout.id, layout.date, *layout.kept}
    columns = [name for place, name in enumerate(names) if place in places]

    def rows() -> Iterator[Row]:
        number = 0
        try:
            for batch in table.iter_batches(1024, columns=columns, use_threads=False):
                for case in batch.to_pylist():
                    number += 1
                    yield _row(number, case, layout)
        except _DAMAGE:
            raise damaged(_DAMAGED) from None

    return Contents("table", rows, layout.describe([]))


def _row(number: int, case: dict[str, Any], layout: TableLayout) -> Row:
    def cell(place: int) -> object:
        value = case[layout.names[place]]
        if isinstance(value, bytes):  # Older writers leave text unmarked.
            return value.decode(errors="surrogateescape")
        if place == layout.id and isinstance(value, float | Decimal | UUID):
            # pandas turns whole numbers into floats as soon as one is missing.
            return str(value).removesuffix(".0")
        return value

    return layout.row(number, cell)
