"""Optional API keys."""

import hashlib
import hmac

from fastapi import Depends, Request

from hmn.errors import HmnError, InputError
from hmn.server.service import service_of
from hmn.server.settings import Settings

SECURITY_SCHEMES = {
    "bearer": {"type": "http", "scheme": "bearer"},
    "header": {"type": "apiKey", "in": "header", "name": "X-API-Key"},
}


def read_key_digests(settings: Settings) -> tuple[bytes, ...]:
    keys = [key.encode(errors="surrogateescape") for key in settings.api_keys]
    if path := settings.api_key_file:
        lines = map(bytes.strip, path.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines())
        listed = [line for line in lines if line and not line.startswith(b"#")]
        if not listed:
            raise InputError(f"{path} holds no API key")
        keys += listed
    if not all(key.isascii() and key.decode().isprintable() for key in keys):
        raise InputError("an API key must be printable ASCII, in a file saved as UTF-8")
    return tuple(map(_digest, keys))


def check_key(request: Request) -> None:
    if not (known := service_of(request).key_digests):
        return
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    offered = (token if scheme.lower() == "bearer" else "", request.headers.get("x-api-key", ""))
    # Digests have one length, and every pair is compared, so timing tells nothing of a key.
    digests = [_digest(key.strip().encode("latin-1")) for key in offered]
    if not sum(hmac.compare_digest(digest, key) for digest in digests for key in known):
        message = "send a valid API key, as 'Authorization: Bearer KEY' or 'X-API-Key: KEY'"
        raise HmnError(message, code="unauthorized", status=401)


def _digest(key: bytes) -> bytes:
    return hashlib.sha256(key).digest()


async def _guard(request: Request) -> None:
    check_key(request)  # FastAPI would send a plain function to a thread.


GUARDED = [Depends(_guard)]
