"""Named numbers in memory that the supervisor shares with every worker.

prometheus-client's own multiprocess mode maps files instead, and a full disk then kills the
process that touches one.
"""

import mmap
from dataclasses import dataclass

import orjson

MOST_VALUES = 1 << 16
NAME_BYTES = 1 << 22

Name = tuple[str, ...]


@dataclass(slots=True)
class Value:
    _numbers: "memoryview[float]"
    _index: int

    def inc(self, amount: float = 1) -> None:
        self._numbers[self._index] += amount

    def set(self, number: float) -> None:
        self._numbers[self._index] = number


class SharedValues:
    """One process at a time writes, and any may read. Make it before forking.

    Names are lines of JSON that are only ever appended; the nth line names the nth number.
    """

    def __init__(self) -> None:
        # Anonymous pages take no memory until they are written.
        self._names = mmap.mmap(-1, NAME_BYTES)
        self._numbers = memoryview(mmap.mmap(-1, 8 * (MOST_VALUES + 1))).cast("d")

    def value(self, name: Name) -> Value:
        """The number of this name, which starts at zero. Slow, so keep the result."""
        line, lines = orjson.dumps(name) + b"\n", self._lines()
        if (start := (b"\n" + lines).find(b"\n" + line)) < 0:
            start = len(lines)
            if start + len(line) >= NAME_BYTES or lines.count(b"\n") == MOST_VALUES:
                return Value(self._numbers, MOST_VALUES)  # Full: a spare that nothing reads.
            self._names[start : start + len(line)] = line
        return Value(self._numbers, lines.count(b"\n", 0, start))

    def read(self) -> dict[Name, float]:
        names = [tuple(orjson.loads(line)) for line in self._lines().splitlines()]
        return dict(zip(names, self._numbers, strict=False))

    def _lines(self) -> bytes:
        """Without a last line that is still being written."""
        return self._names[: self._names.rfind(b"\n", 0, self._names.find(b"\0", 0)) + 1]
