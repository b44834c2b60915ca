"""What every request passes through: its id, its errors, its metrics and its log line."""

import asyncio
import re
from collections.abc import Iterable
from email.utils import formatdate
from functools import lru_cache
from random import getrandbits
from time import perf_counter, time

from fastapi import Request
from fastapi.routing import APIRoute
from starlette.requests import ClientDisconnect
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hmn.api.auth import check_key
from hmn.api.problems import problem_response
from hmn.errors import HmnError
from hmn.server.logs import log, trace
from hmn.server.service import Service, ShuttingDown

CLIENT_LEFT = 499
_REQUEST_ID = re.compile(rb"[\w.-]{1,64}")


class Gateway:
    """The ASGI handler in front of FastAPI.

    It calls the `direct` routes itself, because FastAPI's router and dependencies cost a good part
    of a prediction. Each is a POST that needs a key and takes only the request.
    """

    def __init__(self, app: ASGIApp, direct: Iterable[BaseRoute]) -> None:
        self._app = app
        self._direct = {route.path: route for route in direct if isinstance(route, APIRoute)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        service: Service = scope["state"]["service"]
        reply = _Reply(scope, send)
        started = perf_counter()
        is_work = scope["method"] == "POST"
        in_hand = is_work and service.taking_work
        service.requests_in_hand += in_hand
        code = None
        try:
            if is_work and not in_hand:
                service.metrics.refusals["shutting_down"].inc()
                raise ShuttingDown
            if is_work and (route := self._direct.get(scope["path"])):
                scope["route"] = route
                check_key(request := Request(scope, receive))
                response = await route.endpoint(request)
                await response(scope, receive, reply.send)
            else:
                await self._app(scope, receive, reply.send)
        except (Exception, asyncio.CancelledError) as error:
            code = await reply.fail(error, receive)
        finally:
            service.requests_in_hand -= in_hand
        _record(scope, reply, code, perf_counter() - started)


class _Reply:
    """One response, as it passes."""

    def __init__(self, scope: Scope, send: Send) -> None:
        self._scope = scope
        self._send = send
        self.status = CLIENT_LEFT  # until a response starts
        self.request_id = _request_id(scope)

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.status = message["status"]
            added = [(b"x-request-id", self.request_id.encode()), (b"date", _date(int(time())))]
            if not self._scope["state"]["service"].ready:
                added.append((b"connection", b"close"))  # Sends the client to another server.
            message["headers"] = [*message["headers"], *added]
        await self._send(message)

    async def fail(self, error: BaseException, receive: Receive) -> str:
        """Answer with a problem, unless an answer has begun. Returns the problem's code."""
        fault = _as_fault(error, self.request_id)
        if self.status == CLIENT_LEFT != fault.status:
            await problem_response(fault, self._scope["path"])(self._scope, receive, self.send)
        # Otherwise the response is left unfinished, which cuts it off: it cannot pass for whole.
        self.status = fault.status
        return fault.code


def _request_id(scope: Scope) -> str:
    for name, value in scope["headers"]:
        if name == b"x-request-id" and _REQUEST_ID.fullmatch(value):
            return str(value, "ascii")
    return f"{getrandbits(64):016x}"


@lru_cache(maxsize=1)
def _date(second: int) -> bytes:
    return formatdate(second, usegmt=True).encode()


def _as_fault(error: BaseException, request_id: str) -> HmnError:
    """What to tell the client. An error that nobody expected is logged."""
    if isinstance(error, HmnError):
        fault = error
    elif isinstance(error, asyncio.CancelledError):  # The deadline for shutting down.
        fault = ShuttingDown()
    elif isinstance(error, ClientDisconnect):
        fault = HmnError("the client has left", code="client_left", status=CLIENT_LEFT)
    else:
        log("error", "failure", request_id=request_id, **trace(error))
        message = "the server failed: its log has the cause, under this X-Request-ID"
        fault = HmnError(message, code="internal_error", status=500)
    # The traceback's frames hold the request's text, in a cycle that would outlive it.
    error.__traceback__ = error.__context__ = None
    return fault


def _record(scope: Scope, reply: _Reply, code: str | None, seconds: float) -> None:
    service: Service = scope["state"]["service"]
    route = getattr(scope.get("route"), "path_format", "other")
    service.metrics.record_request(route, reply.status, seconds)
    # Probes and scrapes would drown the rest.
    is_routine = scope["method"] != "POST" and reply.status < 400
    log(
        "debug" if is_routine else "info",
        "request",
        request_id=reply.request_id,
        method=scope["method"],
        route=route,
        status=reply.status,
        code=code,
        ms=int(seconds * 1e5) / 100,
        client=scope["client"] and scope["client"][0],
        worker=service.slot,
    )
