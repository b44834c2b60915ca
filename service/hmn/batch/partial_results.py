"""The results so far, kept beside the output so that an interrupted run resumes."""

import hashlib
import os
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO

import orjson

from hmn.batch.writers import Writer
from hmn.errors import HmnError

_SHOWN_ERRORS = 5


class Journal:
    """A line that tells the run, then a line for each row. Their count is the place to resume."""

    def __init__(self, stream: IO[bytes], run: object, *, restart: bool) -> None:
        self.rows = 0
        self.errors = 0
        self.first_errors: list[str] = []
        self.warnings: Counter[str] = Counter()
        self._stream = stream
        self._heading = b'{"run":"%b"}\n' % hashlib.sha256(orjson.dumps(run)).hexdigest().encode()
        stream.seek(0)
        if not restart and stream.readline() == self._heading:
            self._recover()
            return
        if not restart and stream.readline():
            raise HmnError(
                f"{stream.name} is from a run with other cases, options or another model: "
                "repeat that run's command, or add --restart to drop its results"
            )
        stream.truncate(0)
        stream.write(self._heading)

    def add(self, lines: Sequence[bytes]) -> None:
        self._stream.writelines(lines)
        self._stream.flush()
        for line in lines:
            self._tally(line)

    def publish(self, out: Path, writer: Writer) -> None:
        """The output appears whole or not at all."""
        draft = out.with_name(f"{out.name}.writing")
        self._stream.seek(len(self._heading))
        try:
            with draft.open("wb") as target:
                while lines := list(islice(self._stream, 256)):
                    target.write(writer.write(lines))
                target.write(writer.finish())
                target.flush()
                os.fsync(target.fileno())
            draft.replace(out)
        finally:
            draft.unlink(missing_ok=True)

    def _recover(self) -> None:
        """Keep the lines up to the first that a kill or a power cut left unfinished."""
        end = len(self._heading)
        for line in self._stream:
            if not line.endswith(b"\n"):
                break
            try:
                self._tally(line)
            except orjson.JSONDecodeError:
                break
            end += len(line)
        self._stream.seek(end)
        self._stream.truncate()

    def _tally(self, line: bytes) -> None:
        result = orjson.loads(line)
        self.rows += 1
        if "error" not in result:
            for warning in result["warnings"]:
                self.warnings[warning["code"]] += 1
            return
        self.errors += 1
        if self.errors <= _SHOWN_ERRORS:
            place = f"{result.get('file', '')} row {result['row']}".lstrip()
            self.first_errors.append(f"{place}: {result['error']['message']}")


@contextmanager
def open_journal(out: Path, run: object, *, restart: bool) -> Iterator[Journal]:
    """The journal is removed once the block ends well, or if it ends with no row in it."""
    path = out.with_name(f"{out.name}.partial")
    with path.open("a+b") as stream:
        _lock(stream, out)
        journal = Journal(stream, run, restart=restart)
        try:
            yield journal
        except BaseException:
            if not journal.rows:
                stream.close()
                path.unlink()
            raise
    path.unlink()


def _lock(stream: IO[bytes], out: Path) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise HmnError(f"another hmn score is writing {out}") from None
