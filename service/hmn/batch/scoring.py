"""From rows to result lines. Every way of scoring a file gives these same lines of JSON."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date

import orjson

from hmn.readers.rows import Row
from hmn.results import Prediction, Query

BATCH_ROWS = 256
BATCH_CHARS = 150_000


@dataclass(frozen=True)
class Asking:
    """The options that hold for every row."""

    top_k: int = 5
    explain: bool = False
    offence_date: date | None = None

    def queries(self, rows: Iterable[Row]) -> list[Query]:
        return [
            Query(row.fact, row.id, self.top_k, self.explain, self.offence_date)
            for row in rows
            if row.error is None
        ]


def batched(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """A fact longer than `BATCH_CHARS` gets a batch of its own."""
    batch: list[Row] = []
    chars = 0
    for row in rows:
        if batch and (len(batch) == BATCH_ROWS or chars + len(row.fact) > BATCH_CHARS):
            yield batch
            batch, chars = [], 0
        batch.append(row)
        chars += len(row.fact)
    if batch:
        yield batch


def result_lines(rows: Sequence[Row], predictions: Iterable[Prediction]) -> list[bytes]:
    """A line for each row, given a prediction for each that has no error."""
    answers = iter(predictions)
    return [
        error_line(row)
        if row.error
        else b'{"row":%d,%b\n' % (row.number, next(answers).to_json()[1:])
        for row in rows
    ]


def error_line(row: Row) -> bytes:
    assert row.error is not None
    error = {"code": row.error[0], "message": row.error[1]}
    return orjson.dumps({"row": row.number, "id": row.id, "error": error}) + b"\n"
