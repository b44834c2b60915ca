"""JSON log lines on standard error. No line holds anything from a request's body or URL."""

import logging
import os
import select
import sys
import traceback
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import orjson

LEVELS = {"debug": 10, "info": 20, "warning": 30, "error": 40}
_OPTIONS = orjson.OPT_APPEND_NEWLINE | orjson.OPT_UTC_Z
_STDERR = 2
_root = logging.getLogger()


def log(level: str, event: str, *, always: bool = False, **fields: object) -> None:
    if always or is_logged(level):
        write_lines([format_line(level, event, fields)])


def is_logged(level: str) -> bool:
    return LEVELS[level] >= _root.level


def format_line(level: str, event: str, fields: Mapping[str, object]) -> bytes:
    line = {"time": datetime.now(UTC), "level": level, "event": event, **fields}
    return orjson.dumps(line, str, _OPTIONS)


def write_lines(lines: Sequence[bytes]) -> None:
    # A pipe keeps writes up to this size whole, so workers' lines cannot mix.
    step = max(1, select.PIPE_BUF // max(map(len, lines), default=1))
    # A full log disk must not fail requests.
    with suppress(OSError):
        for start in range(0, len(lines), step):
            os.write(_STDERR, b"".join(lines[start : start + step]))


def trace(error: BaseException) -> dict[str, Any]:
    """Where an exception came from, without its message, which may quote a case."""
    frames = traceback.walk_tb(error.__traceback__)
    places = [f"{frame.f_code.co_filename}:{line}" for frame, line in frames]
    return {"exception": type(error).__name__, "traceback": places}


class LibraryHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        # Libraries put what they were parsing into their messages, so only the place is kept.
        log(
            "error" if record.levelno >= logging.ERROR else "warning",
            "library",
            logger=record.name,
            place=f"{record.pathname}:{record.lineno}",
            **(trace(error) if error else {}),
        )


def configure_logging(level: str) -> None:
    logging.basicConfig(level=LEVELS[level], handlers=[LibraryHandler("WARNING")], force=True)
    logging.captureWarnings(True)
    sys.unraisablehook = lambda fault: log("error", "unraisable", exception=fault.exc_type.__name__)
