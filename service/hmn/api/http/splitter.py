"""Cuts a connection's bytes into requests, so that uvicorn can be given one at a time.

Each is written out again from what httptools parsed, so uvicorn cannot read its framing otherwise.
"""

from collections import deque
from dataclasses import dataclass

import httptools

from hmn.errors import HmnError

MOST_HEAD_BYTES = 64 * 1024
NOT_HTTP = "the request is not valid HTTP"
BAD_URL = (
    "the URL holds a character that must be percent-encoded as UTF-8, such as Chinese: "
    "write 案情 as %E6%A1%88%E6%83%85"
)


@dataclass(slots=True, eq=False)
class RawRequest:
    version: str
    is_chunked: bool
    pieces: list[bytes]  # that uvicorn has not had yet


class RequestSplitter:
    """`feed` adds to `waiting`; `arriving` is the last request, while its body is not yet whole."""

    def __init__(self) -> None:
        self.waiting: deque[RawRequest] = deque()
        self.arriving: RawRequest | None = None
        self._parser = httptools.HttpRequestParser(self)
        self._head_bytes = 0
        self._url = b""
        self._headers: list[tuple[bytes, bytes]] = []

    def feed(self, data: bytes) -> None:
        """Raises `HmnError` at bytes that are not HTTP; the requests before them are kept."""
        self._head_bytes += len(data)
        while data:
            try:
                self._parser.feed_data(data)
                break
            except httptools.HttpParserUpgrade as upgrade:
                data = self._without_upgrade() + data[upgrade.args[0] :]
            except httptools.HttpParserInvalidURLError:
                raise HmnError(BAD_URL, code="invalid_http") from None
            except httptools.HttpParserError:
                raise HmnError(NOT_HTTP, code="invalid_http") from None
        if self._head_bytes > MOST_HEAD_BYTES:
            message = f"the URL and headers are over {MOST_HEAD_BYTES:,} bytes"
            raise HmnError(message, code="headers_too_large", status=431)

    def close(self) -> None:
        """The parser refers back to this, and case text must not wait for a collection."""
        self.waiting.clear()
        self.arriving, self._url, self._headers = None, b"", []

    def on_message_begin(self) -> None:
        self._url, self._headers = b"", []

    def on_url(self, url: bytes) -> None:
        self._url += url

    def on_header(self, name: bytes, value: bytes) -> None:
        if not self.arriving:  # Trailers, which follow a body, are dropped.
            self._headers.append((name.lower(), value))

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        if self._parser.should_upgrade():
            return
        version = self._parser.get_http_version()
        if version not in ("1.0", "1.1") or not httptools.parse_url(self._url).path:
            raise ValueError(NOT_HTTP)
        # httptools refuses every transfer encoding that does not end in chunks.
        is_chunked = bool(dict(self._headers).get(b"transfer-encoding", b"").strip())
        self.arriving = RawRequest(version, is_chunked, [self._head()])
        self.waiting.append(self.arriving)

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        if request := self.arriving:
            request.pieces.append(
                b"%x\r\n%b\r\n" % (len(body), body) if request.is_chunked else body
            )

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        if self.arriving and self.arriving.is_chunked:
            self.arriving.pieces.append(b"0\r\n\r\n")
        self.arriving = None

    def _head(self) -> bytes:
        version = self._parser.get_http_version().encode()
        start = b"%b %b HTTP/%b" % (self._parser.get_method(), self._url, version)
        return b"\r\n".join([start, *map(b": ".join, self._headers), b"\r\n"])

    def _without_upgrade(self) -> bytes:
        """The parser skips the body of a request that offers an upgrade, so it starts again."""
        if self._parser.get_method() == b"CONNECT":
            raise HmnError("this server is not a proxy", code="invalid_http")
        self._headers = [header for header in self._headers if header[0] != b"upgrade"]
        head = self._head()
        self._parser = httptools.HttpRequestParser(self)
        return head
