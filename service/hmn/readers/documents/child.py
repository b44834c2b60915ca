"""The process that parses documents. `isolation.py` starts it and speaks to it.

It loads the parsers once, then forks for each document, before reading it. So a document's
text, and whatever a damaged file did to a parser, go when that fork exits.
"""

import contextlib
import ctypes
import importlib
import math
import os
import pickle
import signal
import sys
from pathlib import Path
from typing import IO

from hmn.errors import InputError
from hmn.readers.documents.limits import DocumentLimits

if sys.platform != "win32":
    import resource

_PR_SET_DUMPABLE = 4


def main() -> None:
    """Answers requests until standard input closes or a parser dies."""
    answers = os.fdopen(os.dup(1), "wb")
    # What a library prints must not be taken for an answer.
    os.dup2(2, 1)
    _forbid_core_dumps()
    importlib.import_module("hmn.readers.documents.parsers")
    _send(answers, None, None)
    if sys.platform == "win32":
        while _answer_one(answers):
            pass
        return
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    while (fork := os.fork()) != 0:
        if os.waitpid(fork, 0)[1] != 0:
            return
    status = 1
    try:
        status = 0 if _answer_one(answers) else 1
    finally:
        os._exit(status)


def _answer_one(answers: IO[bytes]) -> bool:
    try:
        function, data, limits = pickle.load(sys.stdin.buffer)
    except EOFError:
        return False
    _limit_this_process(limits)
    try:
        _send(answers, function(data), None)
    except InputError as error:
        _send(answers, None, (str(error), error.code, error.status))
    return True


def _send(answers: IO[bytes], result: object, error: tuple[str, str, int] | None) -> None:
    answers.write(pickle.dumps((result, error)))
    answers.flush()


def _forbid_core_dumps() -> None:
    if sys.platform != "win32":
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        # The limit does not bind where cores are piped to a program such as systemd-coredump.
        ctypes.CDLL(None).prctl(_PR_SET_DUMPABLE, 0, 0, 0, 0)


def _limit_this_process(limits: DocumentLimits) -> None:
    if sys.platform != "win32":
        # The parent keeps the time. This ends a hung parser whose parent has been killed.
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(math.ceil(limits.seconds) + 1)
    if sys.platform == "linux":
        held = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        # It fails where a lower limit is in force already.
        with contextlib.suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_AS, (held + limits.memory_bytes,) * 2)


if __name__ == "__main__":
    main()
