"""What a route can reach from its request."""

from fastapi import Request

from hmn.server.service import Service


def service_of(request: Request) -> Service:
    """The settings, models and queue of the worker that has the request."""
    service: Service = request.scope["state"]["service"]
    return service
