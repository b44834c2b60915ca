"""JSON log lines on standard error. No line holds anything from a request's body or URL."""

import logging
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

import orjson

from hmn.server.log_writer import LogWriter

LEVELS = {"debug": 10, "info": 20, "warning": 30, "error": 40}
_OPTIONS = orjson.OPT_APPEND_NEWLINE | orjson.OPT_UTC_Z
_root = logging.getLogger()
_writer: LogWriter | None = None


def log(level: str, event: str, *, always: bool = False, **fields: object) -> None:
    """Write one line, if this process is `logging_to_stderr` at that level."""
    if _writer and (always or LEVELS[level] >= _root.level):
        line = {"time": datetime.now(UTC), "level": level, "event": event, **fields}
        _writer.write(orjson.dumps(line, str, _OPTIONS))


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


@contextmanager
def logging_to_stderr(level: str, on_dropped: Callable[[int], None]) -> Iterator[None]:
    """Each process enters this for itself, because a fork leaves the writing thread behind."""
    global _writer
    _writer = LogWriter(on_dropped)
    logging.basicConfig(level=LEVELS[level], handlers=[LibraryHandler("WARNING")], force=True)
    logging.captureWarnings(True)
    sys.unraisablehook = lambda fault: log("error", "unraisable", exception=fault.exc_type.__name__)
    try:
        yield
    finally:
        _writer.close()
