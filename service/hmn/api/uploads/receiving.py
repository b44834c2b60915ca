"""Receiving a file, as the raw body or as a multipart field."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import IO, Any

from fastapi import Request
from python_multipart import MultipartParser
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import parse_options_header
from starlette.requests import ClientDisconnect

from hmn.api.context import service_of
from hmn.api.uploads.storage import UploadFiles
from hmn.errors import HmnError

# What a form may hold beside the file: boundaries, headers and options.
FORM_BYTES = 1 << 16

# Its warnings quote the bytes that it stumbled on.
logging.getLogger("python_multipart").setLevel(logging.CRITICAL)


async def receive_upload(
    request: Request, files: UploadFiles, off_loop: Callable[..., Awaitable[Any]]
) -> tuple[IO[bytes], str, dict[str, str]]:
    """The file, its name and the other fields. Many clients read nothing until all is sent."""
    settings = service_of(request).settings
    kind, parameters = parse_options_header(request.headers.get("content-type"))
    is_form = kind.lower() == b"multipart/form-data"
    limit = settings.max_file_bytes
    announced = int(request.headers.get("content-length", 0)) - is_form * FORM_BYTES
    _check_size(announced, limit)
    files.reserve(announced)
    upload = files.file()
    form = _FormReader(parameters.get(b"boundary", b""), upload) if is_form else None
    more = True
    while more:
        try:
            async with asyncio.timeout(settings.upload_timeout):
                message = await request.receive()
        except TimeoutError:
            cause = f"the upload was silent for {settings.upload_timeout:g} seconds"
            raise HmnError(cause, code="upload_timeout", status=408) from None
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        more = message["more_body"]
        await off_loop(form.write if form else upload.write, message["body"])
        _check_size(upload.tell(), limit)
    return (upload, form.file_name, form.finish()) if form else (upload, "", {})


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        message = f"the file is over the limit of {limit:,} bytes: split it, or use hmn score --url"
        raise HmnError(message, code="file_too_large", status=413)


class _FormReader:
    """Starlette's own form parser takes a body that is cut off for whole, and knows no quota."""

    def __init__(self, boundary: bytes, upload: IO[bytes]) -> None:
        self.file_name = ""
        self._upload = upload
        self._fields: dict[bytes, bytes] = {}
        self._header = self._value = self._name = b""
        self._received = 0
        self._ended = False
        if not 0 < len(boundary) <= 200:
            raise _malformed("the multipart Content-Type has no usable boundary")
        self._parser = MultipartParser(
            boundary,
            {
                "on_header_field": self._add_header,
                "on_header_value": self._add_value,
                "on_header_end": self._end_header,
                "on_headers_finished": self._start_part,
                "on_part_data": self._add_data,
                "on_part_end": self._end_part,
                "on_end": self._end,
            },
        )

    def write(self, chunk: bytes) -> None:
        self._received += len(chunk)
        try:
            self._parser.write(chunk)
        except FormParserError:
            raise _malformed("the body is not valid multipart/form-data") from None
        if self._received - self._upload.tell() > FORM_BYTES:
            raise _malformed('the form is too large beside its field "file", which holds the file')

    def finish(self) -> dict[str, str]:
        if not self._ended:
            message = "the upload is cut off before its closing boundary: send it again"
            raise HmnError(message, code="incomplete_upload")
        if self._fields.pop(b"file", None) is None:
            raise _malformed('the form has no field "file"')
        return {
            name.decode(errors="replace"): value.decode(errors="replace")
            for name, value in self._fields.items()
        }

    def _add_header(self, chunk: bytes, start: int, end: int) -> None:
        self._header += chunk[start:end]

    def _add_value(self, chunk: bytes, start: int, end: int) -> None:
        self._value += chunk[start:end]

    def _end_header(self) -> None:
        if self._header.lower() == b"content-disposition":
            parameters = parse_options_header(self._value)[1]
            self._name = parameters.get(b"name", b"")
            if self._name == b"file":
                self.file_name = parameters.get(b"filename", b"").decode(errors="replace")
        self._header = self._value = b""

    def _start_part(self) -> None:
        if self._name in self._fields:
            raise _malformed("the form repeats a field: send one file a request")
        self._fields[self._name] = b""

    def _add_data(self, chunk: bytes, start: int, end: int) -> None:
        if self._name == b"file":
            self._upload.write(chunk[start:end])
        else:
            self._fields[self._name] += chunk[start:end]

    def _end_part(self) -> None:
        self._name = b""

    def _end(self) -> None:
        self._ended = True


def _malformed(message: str) -> HmnError:
    return HmnError(message, code="invalid_form")
