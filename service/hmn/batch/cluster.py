"""Scoring on a Ray cluster, whose nodes all see the files under the same path."""

import logging
import os
import pickle
import socket
import tempfile
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import ray
import ray.data
import ray.exceptions

from hmn.batch.engines import Task
from hmn.batch.scoring import Asking, result_lines
from hmn.batch.sources import Source
from hmn.errors import HmnError, InputError
from hmn.predictor import Predictor

# About two seconds of scoring: the most that is redone for each core of a node that dies.
BLOCK_BYTES = 1 << 21
# Reading a row takes a small share of the time that scoring it does.
CORES_A_READER = 16

_loaded: dict[object, Predictor] = {}


class RayEngine:
    """Scores in tasks, not actors: a dead node's actor would wait for a core that never frees."""

    def __init__(
        self,
        address: str,
        predictor: Predictor,
        statute: Path | None,
        asking: Asking,
        workers: int | None,
    ) -> None:
        _check_address(address)
        self.version = predictor.info.version
        self._asking = asking
        self._workers = workers
        os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
        try:
            ray.init(address, logging_level=logging.ERROR, log_to_driver=False)
        except (ConnectionError, RuntimeError, ValueError) as error:
            cause = str(error).partition("\n")[0]
            raise HmnError(f"cannot join the Ray cluster at {address}: {cause}") from None
        logging.getLogger("ray.data").setLevel(logging.CRITICAL)
        context = ray.data.DataContext.get_current()
        context.execution_options.preserve_order = True
        context.target_max_block_size = BLOCK_BYTES
        context.enable_progress_bars = False
        # The model goes with the job, so that no node can score with another.
        files = {
            path.name: path.read_bytes() for path in predictor.path.iterdir() if path.is_file()
        }
        self._model = ray.put((files, statute and (statute.name, statute.read_bytes())))

    def count(self, sources: Sequence[Source]) -> Iterator[int]:
        count = ray.remote(max_retries=-1)(_count)
        with _plain_failures():
            for counted in [count.remote(source) for source in sources]:
                if isinstance(outcome := ray.get(counted), str):
                    raise InputError(outcome)
                yield outcome

    def score(self, tasks: Sequence[Task]) -> Generator[list[bytes], None, None]:
        if not tasks:
            return
        cores = self._workers or int(ray.cluster_resources().get("CPU", 1))
        files = [{"task": pickle.dumps(task)} for task in tasks]
        results = (
            ray.data.from_items(files, override_num_blocks=len(files))
            # Asking for no core keeps this step apart, so that one file spreads over all nodes.
            .flat_map(_read, num_cpus=0, compute=_at_most(1 + cores // CORES_A_READER))
            .map(
                _score,  # type: ignore[arg-type]  # Ray's annotation leaves out fn_args.
                fn_args=(self._model, self._asking),
                num_cpus=1,
                compute=_at_most(self._workers),
            )
        )
        with _plain_failures():
            for result in results.iter_rows():
                yield result["lines"].splitlines(keepends=True)

    def close(self) -> None:
        ray.shutdown()


def _check_address(address: str) -> None:
    """Ray itself would try a wrong one for many minutes, and start a cluster for `local`."""
    if address == "auto":
        return
    host, _, port = address.rpartition(":")
    if not host or "/" in host or not port.isdecimal() or int(port) > 65535:
        raise InputError("--ray takes a running cluster's address, as HOST:PORT or auto")
    try:
        socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
    except (OSError, UnicodeError) as error:
        raise HmnError(f"cannot reach a Ray cluster at {address}: {error}") from None


def _at_most(tasks: int | None) -> ray.data.TaskPoolStrategy:
    return ray.data.TaskPoolStrategy(size=tasks)


@contextmanager
def _plain_failures() -> Iterator[None]:
    try:
        yield
    except ray.exceptions.RayError as error:
        cause = str(error).strip().rpartition("\n")[2]
        raise HmnError(f"the Ray job failed: {cause}") from None


@contextmanager
def _without_case_text() -> Iterator[None]:
    """Ray logs a task's exception, and an unforeseen one might quote a fact."""
    try:
        yield
    except (HmnError, OSError):
        raise
    except Exception as error:
        raise RuntimeError(type(error).__name__).with_traceback(error.__traceback__) from None


def _count(source: Source) -> int | str:
    """The file's rows, or why it cannot be read."""
    with _without_case_text():
        try:
            return source.count()
        except HmnError as error:
            return str(error)
        except OSError as error:
            return f"{source.path}: {error.strerror} on a node, and every node must see the files"


def _read(item: dict[str, Any]) -> Iterator[dict[str, Any]]:
    source, skip = pickle.loads(item["task"])
    with _without_case_text():
        for rows in source.batches(skip):
            yield {"batch": pickle.dumps((source, rows))}


def _score(item: dict[str, Any], model: Any, asking: Asking) -> dict[str, Any]:
    source, rows = pickle.loads(item["batch"])
    with _without_case_text():
        lines = result_lines(rows, _predictor(model).answer(asking.queries(rows)))
    return {"lines": b"".join(source.labelled(lines))}


def _predictor(model: Any) -> Predictor:
    """Loaded once for each worker process."""
    if model not in _loaded:
        files, statute = ray.get(model)
        with tempfile.TemporaryDirectory() as bundle, tempfile.TemporaryDirectory() as other:
            for name, content in files.items():
                Path(bundle, name).write_bytes(content)
            if statute:
                Path(other, statute[0]).write_bytes(statute[1])
            wording = Path(other, statute[0]) if statute else None
            _loaded[model] = Predictor.load(Path(bundle), threads=1, statute=wording)
    return _loaded[model]
