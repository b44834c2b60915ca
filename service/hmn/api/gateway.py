"""What every request passes through: its id, its errors, its metrics and its log line."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from random import getrandbits
from time import perf_counter

from fastapi import Request, Response
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hmn.api.auth import check_key
from hmn.api.logs import log, trace
from hmn.api.problems import problem_response
from hmn.api.service import Service, ShuttingDown
from hmn.errors import HmnError

Endpoint = Callable[[Request], Awaitable[Response]]

CLIENT_LEFT = 499
LINGER_SECONDS = 30
_REQUEST_ID = re.compile(rb"[\w.-]{1,64}")


class Gateway:
    """ASGI middleware. `shortcuts` are guarded POST routes that skip FastAPI's router."""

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
                response = await shortcut(request)
                await response(scope, exchange.receive, exchange.send)
            else:
                await self._app(scope, exchange.receive, exchange.send)
        except ClientDisconnect:
            exchange.status = CLIENT_LEFT
        except (Exception, asyncio.CancelledError) as error:
            code = await exchange.fail(error)
        finally:
            service.requests_in_hand -= in_hand
        route = scope["path"] if shortcut else getattr(scope.get("route"), "path_format", "other")
        seconds = perf_counter() - started
        service.metrics.record_request(route, exchange.status, seconds)
        log(
            "info" if is_work or exchange.status >= 400 else "debug",
            "request",
            request_id=exchange.id.decode(),
            method=scope["method"],
            route=route,
            status=exchange.status,
            code=code,
            ms=round(seconds * 1000, 2),
            client=scope["client"] and scope["client"][0],
            worker=service.slot,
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
        self.id = b"%016x" % getrandbits(64)
        for name, value in scope["headers"]:
            if name == b"x-request-id" and _REQUEST_ID.fullmatch(value):
                self.id = value

    async def receive(self) -> Message:
        message = await self._receive()
        self._unread = message.get("more_body", False)
        return message

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.status = message["status"]
            message["headers"] = [*message["headers"], (b"x-request-id", self.id)]
        elif self._unread and self.status >= 400 and not message.get("more_body"):
            message["more_body"] = self.lingering = True
        await self._send(message)

    async def fail(self, error: BaseException) -> str:
        """Answer with a problem, unless an answer has begun. Returns the problem's code."""
        if isinstance(error, HmnError):
            fault = error
        elif isinstance(error, asyncio.CancelledError):  # The deadline for shutting down.
            fault, self._unread = ShuttingDown(), False
        else:
            log("error", "failure", request_id=self.id.decode(), **trace(error))
            message = "the server failed: its log has the cause, under this X-Request-ID"
            fault = HmnError(message, code="internal_error", status=500)
        if self.status == CLIENT_LEFT:
            response = problem_response(fault, self._scope["path"])
            await response(self._scope, self.receive, self.send)
        else:
            # Returning with the response unfinished cuts it off, so it cannot pass for whole.
            self.status = fault.status
        # The traceback's frames hold the request's text, in a cycle that would outlive it.
        error.__traceback__ = error.__context__ = None
        return fault.code

    async def linger(self) -> None:
        """Discard the rest of a refused body: many clients read nothing until it is all sent."""
        with suppress(TimeoutError, asyncio.CancelledError):
            async with asyncio.timeout(LINGER_SECONDS):
                while self._unread:
                    await self.receive()
            await self._send({"type": "http.response.body"})
