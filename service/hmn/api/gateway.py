"""What every request passes through: its id, its errors, its metrics and its log line."""

import asyncio
import re
from contextlib import suppress
from random import getrandbits
from time import perf_counter

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hmn.api.problems import problem_response
from hmn.errors import HmnError
from hmn.server.logs import log, trace
from hmn.server.service import Service, ShuttingDown

CLIENT_LEFT = 499
LINGER_SECONDS = 30
_REQUEST_ID = re.compile(rb"[\w.-]{1,64}")


def request_id(scope: Scope) -> str:
    for name, value in scope["headers"]:
        if name == b"x-request-id" and _REQUEST_ID.fullmatch(value):
            return str(value, "ascii")
    return f"{getrandbits(64):016x}"


def as_fault(error: BaseException, identifier: str) -> HmnError:
    """What to tell the client. An error that nobody expected is logged."""
    if isinstance(error, HmnError):
        fault = error
    elif isinstance(error, asyncio.CancelledError):  # The deadline for shutting down.
        fault = ShuttingDown()
    elif isinstance(error, ClientDisconnect):
        fault = HmnError("the client has left", code="client_left", status=CLIENT_LEFT)
    else:
        log("error", "failure", request_id=identifier, **trace(error))
        message = "the server failed: its log has the cause, under this X-Request-ID"
        fault = HmnError(message, code="internal_error", status=500)
    # The traceback's frames hold the request's text, in a cycle that would outlive it.
    error.__traceback__ = error.__context__ = None
    return fault


class Gateway:
    """ASGI middleware around every route."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        service: Service = scope["state"]["service"]
        exchange = _Exchange(scope, receive, send)
        started = perf_counter()
        is_work = scope["method"] == "POST"
        in_hand = is_work and service.taking_work
        service.requests_in_hand += in_hand
        code = None
        try:
            if is_work and not in_hand:
                service.metrics.refusals["shutting_down"].inc()
                raise ShuttingDown
            await self._app(scope, exchange.receive, exchange.send)
        except (Exception, asyncio.CancelledError) as error:
            code = await exchange.fail(error)
        finally:
            service.requests_in_hand -= in_hand
        route = getattr(scope.get("route"), "path_format", "other")
        seconds = perf_counter() - started
        service.journal.add(
            (exchange.id, scope["method"], route, exchange.status, code, seconds, scope["client"])
        )
        if exchange.lingering:
            await exchange.linger()


class _Exchange:
    """One request and its response, as they pass."""

    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._scope = scope
        self._receive = receive
        self._send = send
        self._unread = scope["method"] == "POST"
        self.lingering = False
        self.status = CLIENT_LEFT  # until a response starts
        self.id = request_id(scope)

    async def receive(self) -> Message:
        message = await self._receive()
        self._unread = message.get("more_body", False)
        return message

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.status = message["status"]
            message["headers"] = [*message["headers"], (b"x-request-id", self.id.encode())]
        elif self._unread and self.status >= 400 and not message.get("more_body"):
            message["more_body"] = self.lingering = True
        await self._send(message)

    async def fail(self, error: BaseException) -> str:
        """Answer with a problem, unless an answer has begun. Returns the problem's code."""
        fault = as_fault(error, self.id)
        if isinstance(error, asyncio.CancelledError):
            self._unread = False
        if self.status == CLIENT_LEFT != fault.status:
            response = problem_response(fault, self._scope["path"])
            await response(self._scope, self.receive, self.send)
        # Otherwise the response is left unfinished, which cuts it off: it cannot pass for whole.
        self.status = fault.status
        return fault.code

    async def linger(self) -> None:
        """Discard the rest of a refused body: many clients read nothing until it is all sent."""
        with suppress(TimeoutError, asyncio.CancelledError):
            async with asyncio.timeout(LINGER_SECONDS):
                while self._unread:
                    await self.receive()
            await self._send({"type": "http.response.body"})
