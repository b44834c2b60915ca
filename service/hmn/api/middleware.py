"""What every request passes through: its id and record, its errors, and draining."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass
from http import HTTPMethod
from random import randbytes
from time import perf_counter

from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hmn.api.problems import problem_response
from hmn.errors import HmnError
from hmn.server import tracing
from hmn.server.logs import log, trace
from hmn.server.service import Service, ShuttingDown

CLIENT_LEFT = 499
_PROBES = ("/healthz", "/readyz", "/metrics")
_EXPOSED = ("Content-Disposition", "Retry-After", "X-Read", "X-Request-ID", "X-Total-Rows")
_REQUEST_ID = re.compile(rb"[\w.-]{1,64}")


@dataclass(slots=True)
class Outcome:
    request_id: str
    status: int | None = None  # until an answer starts
    code: str | None = None


def _recorded(app: ASGIApp) -> ASGIApp:
    """Gives a request its id, and afterwards its metrics and its log line."""

    async def run(scope: Scope, receive: Receive, send: Send) -> None:
        sent = (value for name, value in scope["headers"] if name == b"x-request-id")
        outcome = scope["state"]["outcome"] = Outcome(request_id(next(sent, b"")))

        async def send_with_id(message: Message) -> None:
            if message["type"] == "http.response.start":
                outcome.status = message["status"]
                _add_header(message, b"x-request-id", outcome.request_id.encode())
            await send(message)

        started = perf_counter()
        await app(scope, receive, send_with_id)
        service, seconds = scope["state"]["service"], perf_counter() - started
        record(service, _method(scope), _route(scope), scope["client"], outcome, seconds)

    return run


def _with_problems(app: ASGIApp) -> ASGIApp:
    """Answers an exception with a problem document."""

    async def run(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await app(scope, receive, send)
        except (Exception, asyncio.CancelledError) as error:
            outcome: Outcome = scope["state"]["outcome"]
            fault = as_fault(error, outcome.request_id)
            # An answer that has begun is left unfinished, so that it cannot pass for whole.
            if outcome.status is None and fault.status != CLIENT_LEFT:
                await problem_response(fault, scope["path"])(scope, receive, send)
            outcome.status, outcome.code = fault.status, fault.code

    return run


def _leaving(app: ASGIApp) -> ASGIApp:
    """From SIGTERM on, each answer closes its connection, to send the client to another server."""

    async def run(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_and_close(message: Message) -> None:
            if message["type"] == "http.response.start" and not scope["state"]["service"].ready:
                _add_header(message, b"connection", b"close")
            await send(message)

        await app(scope, receive, send_and_close)

    return run


def _drained(app: ASGIApp) -> ASGIApp:
    """Counts the work that a worker must finish before it stops, and then refuses more."""

    async def run(scope: Scope, receive: Receive, send: Send) -> None:
        service: Service = scope["state"]["service"]
        is_work = scope["method"] == "POST"
        if is_work and not service.taking_work:
            service.metrics.refusals["shutting_down"].inc()
            raise ShuttingDown
        service.requests_in_hand += is_work
        try:
            await app(scope, receive, send)
        finally:
            service.requests_in_hand -= is_work

    return run


def _traced(app: ASGIApp) -> ASGIApp:
    """Gives a request its span, which holds no more than its log line does."""
    from opentelemetry.trace import StatusCode

    async def run(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["path"] in _PROBES:
            return await app(scope, receive, send)
        with tracing.request_span(Headers(scope=scope)) as span:
            await app(scope, receive, send)
            outcome: Outcome = scope["state"]["outcome"]
            method, route, status = _method(scope), _route(scope), outcome.status or CLIENT_LEFT
            span.update_name(f"{method} {route}")
            span.set_attribute("http.request.method", method)
            span.set_attribute("http.route", route)
            span.set_attribute("http.response.status_code", status)
            span.set_attribute("hmn.request_id", outcome.request_id)
            if outcome.code:
                span.set_attribute("error.type", outcome.code)
            if status >= 500:
                span.set_status(StatusCode.ERROR)
        return None

    return run


def middleware(cors_origins: Sequence[str]) -> list[Middleware]:
    """The outermost first. What is not asked for is left out, and so costs nothing."""
    cors = Middleware(
        CORSMiddleware,
        allow_origins=cors_origins,
        allow_methods=("GET", "POST"),
        allow_headers=("*",),
        expose_headers=_EXPOSED,
    )
    return [
        *([Middleware(_traced)] if tracing.exporter_names() else []),
        Middleware(_recorded),
        *([cors] if cors_origins else []),
        *(Middleware(layer) for layer in (_leaving, _with_problems, _drained)),
    ]


def _add_header(start: Message, name: bytes, value: bytes) -> None:
    start["headers"] = [*start.get("headers", ()), (name, value)]


def request_id(sent: bytes) -> str:
    """The client's own, if that is safe to log, or else a new one."""
    return sent.decode() if sent and _REQUEST_ID.fullmatch(sent) else randbytes(8).hex()


def as_fault(error: BaseException, request_id: str) -> HmnError:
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


def _route(scope: Scope) -> str:
    return getattr(scope.get("route"), "path_format", "other")


def _method(scope: Scope) -> str:
    """h11 takes any word for a method, and the log must hold nothing that a client wrote."""
    return str(scope["method"]) if scope["method"] in HTTPMethod.__members__ else "other"


def record(
    service: Service,
    method: str,
    route: str,
    client: tuple[str, int] | None,
    outcome: Outcome,
    seconds: float,
) -> None:
    """Counts and logs a request that has ended."""
    status = outcome.status or CLIENT_LEFT
    service.metrics.record_request(route, status, seconds)
    # Probes and scrapes would drown the rest.
    is_routine = method != "POST" and status < 400
    log(
        "debug" if is_routine else "info",
        "request",
        request_id=outcome.request_id,
        method=method,
        route=route,
        status=status,
        code=outcome.code,
        ms=int(seconds * 1e5) / 100,
        client=client and client[0],
        worker=service.slot,
    )
