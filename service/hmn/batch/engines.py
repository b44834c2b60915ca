"""Where `hmn score` has its rows scored. This module's engine does it in process."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Protocol

from hmn.batch.scoring import Asking, result_lines
from hmn.batch.sources import Source
from hmn.predictor import Predictor
from hmn.readers.rows import Row

# A file, and how many of its rows are done already.
Task = tuple[Source, int]


class Engine(Protocol):
    version: str

    def count(self, sources: Sequence[Source]) -> Iterable[int]:
        """Each file's data rows."""

    def score(self, tasks: Sequence[Task]) -> Generator[list[bytes], None, None]:
        """The result lines of the remaining rows, in order."""


class ThreadedEngine(ABC):
    """Reads the files here, and keeps a few batches in flight."""

    def __init__(self, workers: int) -> None:
        self._workers = workers

    @abstractmethod
    def _lines(self, rows: list[Row]) -> list[bytes]: ...

    def count(self, sources: Sequence[Source]) -> Iterable[int]:
        return map(Source.count, sources)

    def score(self, tasks: Sequence[Task]) -> Generator[list[bytes], None, None]:
        def labelled_lines(source: Source, rows: list[Row]) -> list[bytes]:
            return source.labelled(self._lines(rows))

        pending: deque[Future[list[bytes]]] = deque()
        pool = ThreadPoolExecutor(self._workers)
        try:
            for source, skip in tasks:
                for rows in source.batches(skip):
                    pending.append(pool.submit(labelled_lines, source, rows))
                    if len(pending) > self._workers:
                        yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)


class LocalEngine(ThreadedEngine):
    def __init__(self, predictor: Predictor, asking: Asking, workers: int) -> None:
        super().__init__(workers)
        self.version = predictor.info.version
        self._predictor = predictor
        self._asking = asking

    def _lines(self, rows: list[Row]) -> list[bytes]:
        return result_lines(rows, self._predictor.answer(self._asking.queries(rows)))
