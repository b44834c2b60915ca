"""Optional API keys."""

from fastapi import Depends, Request

from hmn.api.context import service_of
from hmn.errors import HmnError
from hmn.server.keys import any_is_known
from hmn.server.service import Service

SECURITY_SCHEMES = {
    "bearer": {"type": "http", "scheme": "bearer"},
    "header": {"type": "apiKey", "in": "header", "name": "X-API-Key"},
}


async def check_key(request: Request) -> None:
    """Raise a 401 if the server has keys and the request holds none of them.

    It is a coroutine because FastAPI would send a plain function to a thread.
    """
    headers = request.headers
    sent = (headers.get(name, "").encode("latin-1") for name in ("authorization", "x-api-key"))
    if not holds_key(service_of(request), *sent):
        message = "send a valid API key, as 'Authorization: Bearer KEY' or 'X-API-Key: KEY'"
        raise HmnError(message, code="unauthorized", status=401)


def holds_key(service: Service, authorization: bytes, api_key: bytes) -> bool:
    """Whether the values of those two headers let a request in."""
    if not service.key_digests:
        return True
    scheme, _, token = authorization.partition(b" ")
    bearer = token if scheme.lower() == b"bearer" else b""
    return any_is_known([bearer.strip(), api_key.strip()], service.key_digests)


GUARDED = [Depends(check_key)]
