"""The bytes of a file's answer, in the format that was asked for."""

from base64 import b64encode
from collections.abc import Sequence

import orjson

from hmn.batch.scoring import error_line, result_lines
from hmn.batch.writers import Format, open_writer
from hmn.errors import HmnError
from hmn.readers.rows import Row
from hmn.results import Prediction

MEDIA_TYPES: dict[Format, str] = {
    "jsonl": "application/x-ndjson",
    "csv": "text/csv",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def accepted_format(accept: str) -> Format:
    """The format that an Accept header likes best, or JSONL if it names none of ours."""
    kinds = {media_type: kind for kind, media_type in MEDIA_TYPES.items()}
    best: tuple[float, Format] = (0.0, "jsonl")
    for entry in accept.lower().replace(" ", "").split(","):
        media_type, *parameters = entry.split(";")
        try:
            weight = next((float(p[2:]) for p in parameters if p.startswith("q=")), 1.0)
        except ValueError:
            continue
        if media_type in kinds and weight > best[0]:
            best = (weight, kinds[media_type])
    return best[1]


class Answer:
    """With `progress`, the file travels in pieces inside NDJSON lines that count its rows."""

    def __init__(self, kind: Format, total: int, *, progress: bool) -> None:
        self._writer = open_writer(kind)
        self._progress = progress
        self._is_ndjson = progress or kind == "jsonl"
        self._total = total
        self._rows = self._errors = 0
        media_type = MEDIA_TYPES["jsonl" if progress else kind]
        self.headers = {
            "content-type": f"{media_type}; charset=utf-8" if "csv" in media_type else media_type,
            "x-total-rows": str(total),
            "cache-control": "no-store",
            # Or nginx would hold the progress back.
            "x-accel-buffering": "no",
        }
        if not self._is_ndjson:
            self.headers["content-disposition"] = f'attachment; filename="results.{kind}"'

    def write(self, rows: Sequence[Row], predictions: Sequence[Prediction]) -> bytes:
        self._rows += len(rows)
        self._errors += len(rows) - len(predictions)
        return self._wrapped(self._writer.write(result_lines(rows, predictions)))

    def finish(self) -> bytes:
        ending = self._wrapped(self._writer.finish())
        if self._is_ndjson:
            ending += _line({"done": True, "rows": self._rows, "errors": self._errors})
        return ending

    def fail(self, error: HmnError) -> bytes:
        """Last words, for a client that keeps what it got before the connection was cut."""
        if self._is_ndjson:
            return _line({"done": False, "error": {"code": error.code, "message": str(error)}})
        message = f"the result stops after {self._rows:,} of {self._total:,} rows: {error}"
        return self._writer.write([error_line(Row(0, error=("incomplete", message)))])

    def _wrapped(self, piece: bytes) -> bytes:
        if not self._progress:
            return piece
        counts = {"rows": self._rows, "errors": self._errors, "total": self._total}
        return _line({**counts, "data": b64encode(piece).decode()})


def _line(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_APPEND_NEWLINE)
