"""What every request passes through: its id, its errors, its metrics and its log line."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from random import getrandbits
from time import perf_counter

from fastapi import Request
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hmn.api.auth import check_key
from hmn.api.journal import Finished
from hmn.api.logs import log, trace
from hmn.api.problems import problem_response
from hmn.api.service import Service, ShuttingDown
from hmn.errors import HmnError

Endpoint = Callable[[Request], Awaitable[bytes]]

CLIENT_LEFT = 499
LINGER_SECONDS = 30
_REQUEST_ID = re.compile(rb"[\w.-]{1,64}")


class Gateway:
    """The outermost ASGI middleware.

    `shortcuts` give the JSON of some guarded POST routes without FastAPI's router and dependency
    solver, which cost more than the rest of a request's HTTP together.
    """

    def __init__(self, app: ASGIApp, shortcuts: Mapping[str, Endpoint]) -> None:
        self._app = app
        self._shortcuts = shortcuts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        service: Service = scope["state"]["service"]
        exchange = _Exchange(scope, receive, send)
        started = perf_counter()
        is_work = scope["method"] == "POST"
        shortcut = self._shortcuts.get(scope["path"]) if is_work else None
        in_hand = is_work and service.taking_work
        service.requests_in_hand += in_hand
        code = None
        try:
            if is_work and not in_hand:
                service.metrics.refusals["shutting_down"].inc()
                raise ShuttingDown
            if shortcut:
                request = Request(scope, exchange.receive)
                check_key(request)
                await exchange.send_json(await shortcut(request))
            else:
                await self._app(scope, exchange.receive, exchange.send)
        except (Exception, asyncio.CancelledError) as error:
            code = await exchange.fail(error)
            # The traceback's frames hold the request's text, in a cycle that would outlive it.
            error.__traceback__ = error.__context__ = None
        finally:
            service.requests_in_hand -= in_hand
        route = scope["path"] if shortcut else getattr(scope.get("route"), "path_format", "other")
        seconds, client = perf_counter() - started, scope["client"] and scope["client"][0]
        service.journal.add(
            Finished(exchange.id, scope["method"], route, exchange.status, code, seconds, client)
        )
        if exchange.lingering:
            await exchange.linger()


class _Exchange:
    """One request and its response, as they pass."""

    __slots__ = ("_receive", "_scope", "_send", "_unread", "id", "lingering", "status")

    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._scope = scope
        self._receive = receive
        self._send = send
        self._unread = scope["method"] == "POST"
        self.lingering = False
        self.status = CLIENT_LEFT  # until a response starts
        self.id = f"{getrandbits(64):016x}"
        for name, value in scope["headers"]:
            if name == b"x-request-id" and _REQUEST_ID.fullmatch(value):
                self.id = value.decode()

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

    async def send_json(self, body: bytes) -> None:
        self.status = 200
        headers = [
            (b"content-type", b"application/json"),
            (b"content-length", b"%d" % len(body)),
            (b"x-request-id", self.id.encode()),
        ]
        await self._send({"type": "http.response.start", "status": 200, "headers": headers})
        await self._send({"type": "http.response.body", "body": body})

    async def fail(self, error: BaseException) -> str | None:
        """Answer with a problem, unless an answer has begun. Returns the problem's code."""
        if isinstance(error, ClientDisconnect):
            self.status = CLIENT_LEFT
            return None
        if isinstance(error, HmnError):
            fault = error
        elif isinstance(error, asyncio.CancelledError):  # The deadline for shutting down.
            fault, self._unread = ShuttingDown(), False
        else:
            log("error", "failure", request_id=self.id, **trace(error))
            message = "the server failed: its log has the cause, under this X-Request-ID"
            fault = HmnError(message, code="internal_error", status=500)
        if self.status == CLIENT_LEFT:
            response = problem_response(fault, self._scope["path"])
            await response(self._scope, self.receive, self.send)
        else:
            # Returning with the response unfinished cuts it off, so it cannot pass for whole.
            self.status = fault.status
        return fault.code

    async def linger(self) -> None:
        """Discard the rest of a refused body: many clients read nothing until it is all sent."""
        with suppress(TimeoutError, asyncio.CancelledError):
            async with asyncio.timeout(LINGER_SECONDS):
                while self._unread:
                    await self.receive()
            await self._send({"type": "http.response.body"})
