"""Opening a zip, and reading one of its entries, within limits."""

import io
import struct
import zipfile
import zlib
from typing import IO

from hmn.errors import HmnError
from hmn.readers.documents.problems import problem

ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
_ENTRY_SIGNATURE = b"PK\x01\x02"
_MAX_DIRECTORY_BYTES = 32 << 20
_ENCRYPTED = 0x1
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    ValueError,
    OverflowError,
    NotImplementedError,
)


class _GuardedZipStream(io.RawIOBase):
    """zipfile loads a directory of any size in one read, and seeks wherever that says."""

    def __init__(self, stream: IO[bytes], max_entries: int) -> None:
        self._stream = stream
        self._size = stream.seek(0, io.SEEK_END)
        self._max_entries = max_entries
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
        raise problem("too_many_files", limit=self._max_entries)

    def seek(self, offset: int, whence: int = io.SEEK_SET, /) -> int:
        if whence == io.SEEK_SET and not 0 <= offset <= self._size:
            raise zipfile.BadZipFile
        return self._stream.seek(offset, whence)

    def seekable(self) -> bool:
        return True


def open_zip(stream: IO[bytes], max_entries: int, what: str = "zip") -> zipfile.ZipFile:
    """The zip in a seekable stream, which closing the zip leaves open."""
    guarded = _GuardedZipStream(stream, max_entries)
    try:
        archive = zipfile.ZipFile(guarded)
    except HmnError:
        raise
    except _DAMAGE:
        raise problem("damaged_file", what=what) from None
    guarded.opening = False
    return archive


def read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, size: int | None = None) -> bytes:
    """An entry's bytes, or the first `size` of them. Never more than the directory declares."""
    if entry.flag_bits & _ENCRYPTED:
        raise problem("password_protected")
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile unpacks bzip2 and LZMA with no bound on memory.
        raise problem("unsupported_file", what="packed by an unusual method: unpack the zip first")
    try:
        with archive.open(entry) as packed:
            return packed.read(entry.file_size + 1 if size is None else size)
    except _DAMAGE:
        raise problem("damaged_file", what="packed file") from None
