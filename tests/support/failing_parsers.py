"""Parsers that go wrong, for the child process to import."""

import ctypes
import os
import resource
import sys
import time
from pathlib import Path

SEEN = []


def crash(data):
    print(data.decode(), flush=True)
    print(data.decode(), file=sys.stderr, flush=True)
    ctypes.string_at(0)


def complain(data):
    raise ValueError(data.decode())


def eat_memory(data):
    return len(bytearray(512 << 20))


def hang(data):
    if data:
        Path(data.decode()).write_text(str(os.getpid()))
    time.sleep(600)


def remember(data):
    SEEN.append(data)
    return SEEN


def parent(data):
    return os.getppid()


def core_settings(data):
    get_dumpable = 3
    return resource.getrlimit(resource.RLIMIT_CORE), ctypes.CDLL(None).prctl(get_dumpable)
