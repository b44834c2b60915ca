"""API keys, which the server holds only as digests."""

import hashlib
import hmac
from collections.abc import Iterable, Sequence

from hmn.errors import InputError
from hmn.server.settings import ServerSettings


def read_key_digests(settings: ServerSettings) -> tuple[bytes, ...]:
    """The digests of the keys in the environment and in the key file."""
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


def any_is_known(offered: Iterable[bytes], known: Sequence[bytes]) -> bool:
    """Digests have one length, and every pair is compared, so timing tells nothing of a key."""
    digests = [_digest(key) for key in offered]
    return sum(hmac.compare_digest(digest, key) for digest in digests for key in known) > 0


def _digest(key: bytes) -> bytes:
    return hashlib.sha256(key).digest()
