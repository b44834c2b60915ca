"""A zip's bytes, guarded while zipfile opens them."""

import io
import zipfile
from collections.abc import Callable
from typing import IO

from hmn.errors import InputError

_ENTRY_SIGNATURE = b"PK\x01\x02"
_MAX_DIRECTORY_BYTES = 32 << 20


def open_guarded(
    stream: IO[bytes], max_entries: int, too_many: Callable[[], InputError]
) -> zipfile.ZipFile:
    """The zip in a seekable stream, which closing the zip leaves open."""
    guarded = _GuardedStream(stream, max_entries, too_many)
    archive = zipfile.ZipFile(guarded)
    guarded.opening = False
    return archive


class _GuardedStream(io.RawIOBase):
    """zipfile loads a directory of any size in one read, and seeks wherever that says."""

    def __init__(
        self, stream: IO[bytes], max_entries: int, too_many: Callable[[], InputError]
    ) -> None:
        self._stream = stream
        self._size = stream.seek(0, io.SEEK_END)
        self._max_entries, self._too_many = max_entries, too_many
        self.opening = True

    def read(self, size: int = -1, /) -> bytes:
        if not self.opening:
            return self._stream.read(size)
        if size <= _MAX_DIRECTORY_BYTES:
            data = self._stream.read(size)
            if not data.startswith(_ENTRY_SIGNATURE):
                return data
            if data.count(_ENTRY_SIGNATURE) <= self._max_entries:
                return data
        raise self._too_many()

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        if whence == io.SEEK_SET and not 0 <= offset <= self._size:
            raise zipfile.BadZipFile
        return self._stream.seek(offset, whence)

    def seekable(self) -> bool:
        return True
