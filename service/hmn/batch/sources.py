"""The files on disk that `hmn score` reads: one, or all of a folder's."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import orjson

from hmn.batch.scoring import batched
from hmn.errors import InputError
from hmn.readers.formats import PARQUET, count_rows, read_rows, signature
from hmn.readers.rows import ChoiceError, Reading, Row, Rows, Scratch

SUFFIXES = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".xlsx", ".parquet")
# Hidden files, Spark's _SUCCESS and Excel's locks.
_NO_DATA = (".", "_", "~$")


@dataclass(frozen=True)
class Source:
    """`name` is the file's place in its folder, or None for a file given by itself."""

    path: Path
    name: str | None
    reading: Reading

    def count(self) -> int:
        try:
            with self._open() as rows:
                return count_rows(rows)
        except InputError as error:
            # Programs that write a folder of parts leave some of them empty.
            if error.code == "empty_file" and self.name is not None:
                return 0
            raise

    def batches(self, skip: int) -> Iterator[list[Row]]:
        with self._open() as rows:
            yield from batched(islice(rows(), skip, None))

    def labelled(self, lines: list[bytes]) -> list[bytes]:
        if self.name is None:
            return lines
        label = b'{"file":%b,' % orjson.dumps(self.name)
        return [label + line[1:] for line in lines]

    def stamp(self) -> tuple[str | None, int, int]:
        """Changes whenever the file does."""
        status = self.path.stat()
        return self.name, status.st_size, status.st_mtime_ns

    @contextmanager
    def _open(self) -> Iterator[Rows]:
        with self.path.open("rb") as stream, Scratch() as scratch:
            try:
                if signature(stream).startswith(PARQUET):
                    from hmn.readers.tables.parquet import read_parquet

                    yield read_parquet(stream, self.reading)
                else:
                    yield read_rows(stream, self.reading, scratch)
            except InputError as error:
                cause = str(error)
                if isinstance(error, ChoiceError):
                    cause = error.worded(f"--{error.option.replace('_', '-')}")
                raise InputError(
                    f"{self.name or self.path.name}: {cause}", code=error.code
                ) from None


def find_sources(place: Path, out: Path, reading: Reading) -> tuple[list[Source], list[str]]:
    """The files to score, in the order of their names, and the names of those passed over."""
    place.stat()
    place, out = place.resolve(), out.resolve()
    if place.is_file():
        if out.exists() and out.samefile(place):
            raise InputError("--out is the file to be scored: give the result another name")
        return [Source(place, None, reading)], []
    if not place.is_dir():
        raise InputError("the cases are read twice, so they must be in a file, not a pipe")
    if out.is_relative_to(place):
        raise InputError("--out is inside the folder to be scored: put the result elsewhere")
    sources, others = [], []
    for path in sorted(_files_below(place, ())):
        name = os.fsencode(path.relative_to(place).as_posix()).decode(errors="backslashreplace")
        if name.lower().removesuffix(".gz").endswith(SUFFIXES):
            sources.append(Source(path, name, reading))
        else:
            others.append(name)
    if not sources:
        raise InputError(f"{place} holds no JSONL, CSV, xlsx or Parquet file")
    return sources, others


def _files_below(folder: Path, above: tuple[Path, ...]) -> Iterator[Path]:
    """Unlike `rglob`, this fails on a folder that it may not read, and follows links."""
    if folder.resolve() in above:
        return
    for path in folder.iterdir():
        if path.name.startswith(_NO_DATA):
            continue
        if path.is_dir():
            yield from _files_below(path, (*above, folder.resolve()))
        else:
            yield path
