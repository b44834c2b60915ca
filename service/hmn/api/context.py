"""What a route can reach from its request."""

import asyncio
from collections.abc import Awaitable
from typing import TypeVar

from fastapi import Request
from starlette.requests import ClientDisconnect

from hmn.server.service import Service

T = TypeVar("T")


def service_of(request: Request) -> Service:
    """The settings, models and queue of the worker that has the request."""
    service: Service = request.scope["state"]["service"]
    return service


async def unless_client_leaves(request: Request, work: Awaitable[T]) -> T:
    """The result of `work`, which is cancelled if the request's connection closes first."""
    closed: asyncio.Future[None] = request.scope["state"]["connection"].closed
    task = asyncio.current_task()

    def cancel(_: object) -> None:
        if task:
            task.cancel()

    closed.add_done_callback(cancel)
    try:
        return await work
    except asyncio.CancelledError:
        if not (task and closed.done()):
            raise
        task.uncancel()
        service_of(request).metrics.abandoned.inc()
        raise ClientDisconnect from None
    finally:
        closed.remove_done_callback(cancel)
        task = None  # The callback may be scheduled already.
