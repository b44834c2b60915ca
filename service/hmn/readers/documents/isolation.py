"""Runs the parsers in a child process, so that one that crashes or hangs costs only its file.

`concurrent.futures` cannot stop a task, and `multiprocessing` imports the caller's main module
again and refuses to start from a daemon, which a worker may be.
"""

import atexit
import contextlib
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from typing import IO, TypeVar, cast

from hmn.errors import InputError
from hmn.readers.documents.limits import DEFAULT_LIMITS, DocumentLimits
from hmn.readers.documents.problems import problem

_COMMAND = [sys.executable, "-P", "-m", "hmn.readers.documents.child"]
# Each may use `memory_bytes`. Further callers wait their turn.
_MAX_CHILDREN = 4
_START_SECONDS = 120

_Result = TypeVar("_Result")
# A result, and the message, code and status of an error.
_Answer = tuple[object, tuple[str, str, int] | None]


class _ParserProcess:
    """One child, which takes pickled requests through a pipe."""

    def __init__(self) -> None:
        # Ray and test runners add to the path, and the child must find the same code.
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
        # numpy would start a thread for each core, and the child forks.
        environment["OPENBLAS_NUM_THREADS"] = "1"
        try:
            self._process = subprocess.Popen(
                _COMMAND,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                # A parser's complaint may quote the document.
                stderr=subprocess.DEVNULL,
                env=environment,
                start_new_session=True,
            )
        except OSError:
            raise _cannot_start() from None
        self._requests = cast(IO[bytes], self._process.stdin)
        self._answers = cast(IO[bytes], self._process.stdout)
        if self.ask(b"", _START_SECONDS) is None:
            self.close()
            raise _cannot_start()

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, request: bytes, seconds: float) -> _Answer | None:
        """The child's answer, or None if it died or was killed for taking too long."""
        timer = threading.Timer(seconds, self._kill)
        timer.daemon = True
        timer.start()
        try:
            self._requests.write(request)
            self._requests.flush()
            return cast(_Answer, pickle.load(self._answers))
        except (OSError, EOFError, pickle.UnpicklingError):
            return None
        finally:
            timer.cancel()

    def close(self) -> None:
        self._kill()
        self._process.wait()
        self._answers.close()
        with contextlib.suppress(OSError):
            self._requests.close()

    def _kill(self) -> None:
        if sys.platform == "win32":
            self._process.kill()
        elif self._process.returncode is None:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)


class _ParserPool:
    """Children are started when first needed, and kept for the next document."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._idle: list[_ParserProcess] = []
        self._turns = threading.BoundedSemaphore(_MAX_CHILDREN)

    def ask(self, request: bytes, seconds: float) -> _Answer:
        with self._turns:
            child = self._take()
            started = time.monotonic()
            answer = None
            try:
                answer = child.ask(request, seconds)
            finally:
                if answer is None:
                    child.close()
                else:
                    self._idle.append(child)
        if answer is not None:
            return answer
        if time.monotonic() - started >= seconds:
            raise problem("reading_timed_out", limit=seconds)
        raise problem("reading_failed")

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _take(self) -> _ParserProcess:
        while True:
            try:
                child = self._idle.pop()
            except IndexError:
                return _ParserProcess()
            if child.is_alive():
                return child
            child.close()


_pool = _ParserPool()
atexit.register(_pool.close)
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_pool.forget)


def run_isolated(
    function: Callable[[bytes], _Result], data: bytes, limits: DocumentLimits = DEFAULT_LIMITS
) -> _Result:
    """`function(data)` in a child process, within the limits' time and memory. It blocks.

    The function and its result are pickled. An `InputError` passes through, and any other end
    becomes `reading_failed` or `reading_timed_out`.
    """
    result, error = _pool.ask(pickle.dumps((function, data, limits)), limits.seconds)
    if error:
        message, code, status = error
        raise InputError(message, code=code, status=status)
    return cast(_Result, result)


def _cannot_start() -> InputError:
    return problem("parser_unavailable", what="the process that parses documents did not start")
