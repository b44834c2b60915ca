"""The express lane: a plain `POST /v1/predict`, answered straight from its connection.

A task, the ASGI messages and FastAPI's router together cost a tenth of a prediction. This lane
makes the route's own checks, through the same functions, and gives the same bytes. Any request
that is large, slow or unusual goes to the route itself.
"""

from collections.abc import Callable
from time import perf_counter

from fastapi import Request
from starlette.types import Scope

from hmn.api.auth import check_key
from hmn.api.body import check_head, check_size, parse_json
from hmn.api.gateway import CLIENT_LEFT, as_fault, request_id
from hmn.api.problems import header_block, problem_response
from hmn.api.routes.predict import read_query
from hmn.server.scheduler import Job, Outcome
from hmn.server.service import Service

PATH = "/v1/predict"
_JSON_HEADERS = b"content-length: %d\r\ncontent-type: application/json\r\nx-request-id: %b\r\n"


class Express:
    """One request. To uvicorn's protocol it stands in for a `RequestResponseCycle`."""

    response_started = response_complete = False
    _job: Job | None = None

    def __init__(
        self, scope: Scope, keep_alive: bool, reply: Callable[[int, bytes, bytes, bool], None]
    ) -> None:
        self.keep_alive = keep_alive
        self._scope = scope
        self._reply = reply
        self._service: Service = scope["state"]["service"]
        self._started = perf_counter()

    def start(self, body: bytes) -> None:
        service, request = self._service, Request(self._scope)
        service.requests_in_hand += 1
        try:
            check_key(request)
            check_head(request)
            check_size(len(body), service)
            predictor, query = read_query(parse_json(body, request), service)
            self._job = service.scheduler.submit(predictor, [query], self._answer)
        except Exception as error:
            self._answer(error)

    def abandon(self) -> None:
        if self._job:
            self._service.scheduler.withdraw(self._job)
            self._service.metrics.abandoned.inc()
            self._end(request_id(self._scope), CLIENT_LEFT, None)

    def _answer(self, outcome: Outcome) -> None:
        identifier = request_id(self._scope)
        if isinstance(outcome, Exception):
            fault = as_fault(outcome, identifier)
            response = problem_response(fault, headers={"x-request-id": identifier})
            status, code, body = fault.status, fault.code, bytes(response.body)
            headers = header_block(response)
        else:
            status, code, body = 200, None, outcome[0].to_json()
            headers = _JSON_HEADERS % (len(body), identifier.encode())
        self._end(identifier, status, code)
        self._reply(status, headers, body, self.keep_alive)

    def _end(self, identifier: str, status: int, code: str | None) -> None:
        self._job = None
        self._service.requests_in_hand -= 1
        seconds, client = perf_counter() - self._started, self._scope["client"]
        self._service.journal.add((identifier, "POST", PATH, status, code, seconds, client))
