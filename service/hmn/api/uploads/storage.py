"""Nameless files for uploads, under one quota for all workers."""

import errno
import fcntl
import io
import os
import tempfile
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import IO, Any

from starlette.requests import ClientDisconnect

from hmn.errors import HmnError
from hmn.readers.rows import Scratch
from hmn.server.service import Service

BLOCKS = 1024
# Each file in hand has a thread and a few batches of rows, however small its share of the quota.
MOST_FILES_A_WORKER = 32


class UploadQuota:
    """Each block of the quota is a lock on one byte of an empty file that the workers share.

    A shared counter would not do: a killed worker's share must be free at once, and the kernel
    drops a process's locks together with its nameless files.
    """

    def __init__(self, lock_file: Path, size: int) -> None:
        self.size = size
        self.uploads: set[UploadFiles] = set()
        self._lock_file = os.open(lock_file, os.O_RDWR | os.O_CREAT, 0o600)
        # A process never conflicts with its own locks, so it has to remember them.
        self._own: set[int] = set()
        self._turn = threading.Lock()

    def grow(self, held: list[int], size: int) -> None:
        """Add blocks to `held` until they cover `size` bytes."""
        wanted = -(-size * BLOCKS // self.size)
        if wanted > BLOCKS:
            message = f"the file needs more than the upload quota of {self.size:,} bytes: split it"
            raise HmnError(message, code="file_too_large", status=413)
        if len(held) >= wanted:
            return
        with self._turn:
            for block in range(BLOCKS):
                if block not in self._own and self._lock(block):
                    self._own.add(block)
                    held.append(block)
                    if len(held) == wanted:
                        return
        raise _busy()

    def release(self, held: list[int]) -> None:
        with self._turn:
            while held:
                block = held.pop()
                fcntl.lockf(self._lock_file, fcntl.LOCK_UN, 1, block)
                self._own.remove(block)

    def _lock(self, block: int) -> bool:
        try:
            fcntl.lockf(self._lock_file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, block)
        except (BlockingIOError, PermissionError):
            return False
        return True


@cache
def _quota_of(service: Service) -> UploadQuota:
    return UploadQuota(service.shared_folder / "uploads.lock", service.settings.upload_quota_bytes)


class UploadFiles(Scratch):
    """One request's files. Once it is `abandoned`, whatever still reads or writes them fails."""

    def __init__(self, service: Service) -> None:
        super().__init__(self._new_file)
        self.abandoned = False
        self._folder = service.settings.upload_dir
        self._quota = _quota_of(service)
        self._blocks: list[int] = []
        self._written = 0
        if len(self._quota.uploads) >= MOST_FILES_A_WORKER:
            raise _busy()
        self._quota.uploads.add(self)
        self.callback(self._quota.uploads.remove, self)
        self.callback(self._quota.release, self._blocks)

    def reserve(self, size: int) -> None:
        self._quota.grow(self._blocks, size)

    def charge(self, size: int) -> None:
        self._written += size
        self.reserve(self._written)

    def _new_file(self) -> IO[bytes]:
        with tempfile.TemporaryFile(buffering=0, dir=self._folder) as nameless:
            return io.BufferedRandom(_MeteredFile(os.dup(nameless.fileno()), self))

    def discard(self) -> None:
        self.abandoned = True
        # Closing a file tries to write out its buffer.
        with suppress(ClientDisconnect):
            self.close()


class _MeteredFile(io.FileIO):
    def __init__(self, descriptor: int, files: UploadFiles) -> None:
        super().__init__(descriptor, "r+")
        self._files = files

    def readinto(self, buffer: Any, /) -> int:
        if self._files.abandoned:
            raise ClientDisconnect
        return super().readinto(buffer)

    def write(self, piece: Any, /) -> int:
        if self._files.abandoned:
            raise ClientDisconnect
        self._files.charge(len(piece))
        try:
            return super().write(piece)
        except OSError as error:
            if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
            raise HmnError("the disk for uploads is full", code="disk_full", status=503) from None


def _busy() -> HmnError:
    message = "the server holds as many uploads as it may: try again shortly"
    return HmnError(message, code="upload_quota", status=429)
