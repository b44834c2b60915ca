"""Answers a single prediction without uvicorn, FastAPI or a task, which add a third to its cost.

It takes only a small, sound request that has arrived whole and asks nothing special of HTTP, and
leaves any other to the application. Its checks, metrics and log line are the application's own.
"""

import asyncio
import re
from collections.abc import Callable, Sequence
from functools import partial
from http import HTTPStatus
from time import perf_counter

import orjson
from starlette.requests import ClientDisconnect

from hmn.api.auth import holds_key
from hmn.api.connection import Connection
from hmn.api.middleware import Outcome, as_fault, record, request_id
from hmn.api.problems import problem_response
from hmn.api.routes.cases import PREDICT_PATH, queue_fact
from hmn.api.schemas import PredictRequest
from hmn.errors import HmnError
from hmn.results import Prediction
from hmn.server.scheduler import Overloaded
from hmn.server.service import Service

Headers = Sequence[tuple[bytes, bytes]]
Queued = asyncio.Future[list[Prediction]]

# An answer is written in one piece, so it must be small too.
MOST_BYTES = 32 * 1024
_VALUE = r"[!-~][ -~]*+(?<! )"
# The headers that mean something here, with the values that it takes. Each group may come once.
_KNOWN = {
    "content-length": r"(?(1)(?!))([0-9]{1,5})",
    "content-type": r"[\w/+.-]++(?i:; ?charset=utf-8)?",
    "authorization": rf"(?(2)(?!))({_VALUE})",
    "x-api-key": rf"(?(3)(?!))({_VALUE})",
    "x-request-id": rf"(?(4)(?!))({_VALUE})",
    "connection": "(?i:keep-alive)",
}
_SPECIAL = ("content-encoding", "expect", "proxy-connection", "transfer-encoding", "upgrade")
_HEADER = "|".join(
    [
        *(f"(?i:{name}): {value}" for name, value in _KNOWN.items()),
        rf"(?!(?i:{'|'.join([*_KNOWN, *_SPECIAL])}):)[\w-]++:[ -~]*+",
    ]
)
_HEAD = re.compile(rf"POST {PREDICT_PATH} HTTP/1\.1\r\n(?:(?:{_HEADER})\r\n){{1,64}}\r\n".encode())
_OK = b"HTTP/1.1 200 OK\r\ncontent-length: %d\r\ncontent-type: application/json\r\n"


class Shortcut:
    """`common_headers` gives those of every answer."""

    def __init__(self, service: Service, common_headers: Callable[[], Headers]) -> None:
        self._service = service
        self._most_bytes = min(MOST_BYTES, service.settings.max_body_bytes)
        self._common_headers = common_headers
        self._queued: set[Queued] = set()

    def take(self, connection: Connection, sent: bytes) -> Queued | None:
        """The work for the request that `sent` is, if it will be answered here."""
        service, started = self._service, perf_counter()
        if len(sent) > self._most_bytes or not service.ready or not (head := _HEAD.match(sent)):
            return None
        (length, authorization, key, own_id), body = head.groups(b""), sent[head.end() :]
        if int(length or 0) != len(body) or not holds_key(service, authorization, key):
            return None
        try:
            queued = queue_fact(PredictRequest.model_validate(orjson.loads(body)), service)
        except Overloaded as error:
            queued = asyncio.Future()
            queued.set_exception(error)
        except Exception:  # The application will meet it too, and tell the client.
            return None
        service.requests_in_hand += 1
        self._queued.add(queued)
        queued.add_done_callback(partial(self._answer, connection, request_id(own_id), started))
        return queued

    async def give_up(self) -> None:
        """The deadline for shutting down has come."""
        for queued in self._queued:
            queued.cancel()
        await asyncio.sleep(0)

    def _answer(self, connection: Connection, own_id: str, started: float, queued: Queued) -> None:
        service, outcome = self._service, Outcome(own_id, 200)
        service.requests_in_hand -= 1
        self._queued.remove(queued)
        try:
            if queued.cancelled() and connection.closed.done():
                service.metrics.abandoned.inc()
                raise ClientDisconnect
            body = queued.result()[0].to_json()
            head = _OK % len(body)
        except (Exception, asyncio.CancelledError) as error:
            fault = as_fault(error, own_id)
            outcome.status, outcome.code = fault.status, fault.code
            head, body = (b"", b"") if connection.is_closing else _refusal(fault)
        head += _lines(self._common_headers())
        if not service.ready:
            head += b"connection: close\r\n"
        head += b"x-request-id: %b\r\n\r\n" % own_id.encode()
        connection.answer(head, body, close=not service.ready)
        record(service, "POST", PREDICT_PATH, connection.client, outcome, perf_counter() - started)


def _refusal(fault: HmnError) -> tuple[bytes, bytes]:
    problem, status = problem_response(fault), HTTPStatus(fault.status)
    start = f"HTTP/1.1 {status.value} {status.phrase}\r\n".encode()
    return start + _lines(problem.raw_headers), bytes(problem.body)


def _lines(headers: Headers) -> bytes:
    return b"".join(map(b"%b: %b\r\n".__mod__, headers))
