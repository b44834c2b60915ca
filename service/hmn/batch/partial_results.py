"""The results so far, kept beside the output so that an interrupted run resumes."""

import errno
import hashlib
import os
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import IO

import orjson

from hmn.batch.tally import Tally
from hmn.batch.writers import Writer
from hmn.errors import HmnError, InputError

_OPENING = b'{"run":"'


class PartialResults:
    """A line that tells the run, then a line for each row. Their count is the place to resume."""

    def __init__(self, stream: IO[bytes], run: object, *, restart: bool) -> None:
        self.tally = Tally()
        self._stream = stream
        digest = hashlib.sha256(orjson.dumps(run)).hexdigest().encode()
        self._heading = b'%b%b"}\n' % (_OPENING, digest)
        stream.seek(0)
        found = stream.readline(len(self._heading))
        if not _OPENING.startswith(found[: len(_OPENING)]):
            raise InputError(
                f"{stream.name} is in the way, and does not hold a run's results: "
                "move it, or give --out another name"
            )
        if not restart and found == self._heading:
            self._recover()
            return
        if not restart and stream.read(1):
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
            self.tally.add(orjson.loads(line))

    def publish(self, out: Path, writer: Writer) -> None:
        """The output appears whole or not at all."""
        self._stream.seek(len(self._heading))
        with _draft_of(out) as target:
            while lines := list(islice(self._stream, 256)):
                target.write(writer.write(lines))
            target.writelines(writer.finish())
            target.flush()
            os.fsync(target.fileno())

    def _recover(self) -> None:
        """Keep the lines up to the first that a kill or a power cut left unfinished."""
        end = len(self._heading)
        for line in self._stream:
            if not line.endswith(b"\n"):
                break
            try:
                self.tally.add(orjson.loads(line))
            except orjson.JSONDecodeError:
                break
            end += len(line)
        self._stream.seek(end)
        self._stream.truncate()


def check_spares_inputs(out: Path, place: Path, inputs: Iterable[Path]) -> None:
    """Refuses an `out` that would replace an input, under whatever name or link."""
    if place.is_dir() and (out.parent.resolve() / out.name).is_relative_to(place.resolve()):
        raise InputError("--out is inside the folder to be read: put the result elsewhere")
    written = [path for path in (out, _partial_path(out)) if path.exists()]
    for read in inputs if written else ():
        for path in written:
            if read.exists() and path.samefile(read):
                cause = "--out" if path == out else f"{path}, where the results so far would go,"
                raise InputError(f"{cause} is a file to be read: give the result another name")


@contextmanager
def open_partial_results(out: Path, run: object, *, restart: bool) -> Iterator[PartialResults]:
    """The file is removed once the block ends well, or if it ends with no row in it."""
    path, results, is_whole = _partial_path(out), None, False
    try:
        with path.open("a+b") as stream:
            _lock(stream, out)
            yield (results := PartialResults(stream, run, restart=restart))
            is_whole = True
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        raise HmnError(
            f"there is no room to write {out} ({error.strerror}): "
            "free some space on its disk, and the same command resumes"
        ) from None
    finally:
        if results and (is_whole or not results.tally.rows):
            path.unlink(missing_ok=True)


def _partial_path(out: Path) -> Path:
    return out.with_name(f"{out.name}.partial")


@contextmanager
def _draft_of(out: Path) -> Iterator[IO[bytes]]:
    """Becomes `out` if the block ends well. It never takes the name of another file."""
    nameless = None
    # Where the system can, it has no name until then, so that not even a kill leaves it behind.
    if sys.platform == "linux" and Path("/proc/self/fd").is_dir():
        with suppress(OSError):
            nameless = os.open(out.parent, os.O_TMPFILE | os.O_WRONLY, 0o666)
    if nameless is not None:
        with os.fdopen(nameless, "wb") as target:
            yield target
            out.unlink(missing_ok=True)
            # Python follows the link in /proc only when it is given a descriptor.
            os.link(f"/proc/self/fd/{nameless}", out, src_dir_fd=nameless)
        return
    with tempfile.TemporaryDirectory(prefix=f"{out.name}.", dir=out.parent) as folder:
        with Path(folder, out.name).open("wb") as target:
            yield target
        Path(folder, out.name).replace(out)


def _lock(stream: IO[bytes], out: Path) -> None:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise HmnError(f"another hmn score is writing {out}, or hmn audit is") from None
