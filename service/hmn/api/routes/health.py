"""Liveness, readiness and metrics. These routes never need a key."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import generate_latest

from hmn.api.context import service_of
from hmn.api.problems import problems
from hmn.api.schemas import Health
from hmn.server.service import ShuttingDown

router = APIRouter(tags=["Operations"])


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz")
async def liveness() -> Health:
    """Answers for as long as the server runs."""
    return Health(status="ok")


@router.head("/readyz", include_in_schema=False)
@router.get("/readyz", responses=problems(503))
async def readiness(request: Request) -> Health:
    """Answers once the models are loaded, and fails from SIGTERM on."""
    if not service_of(request).ready:
        raise ShuttingDown
    return Health(status="ready")


@router.get("/metrics", response_class=PlainTextResponse)
async def metrics(request: Request) -> Response:
    """Prometheus metrics, summed over all workers."""
    text = generate_latest(service_of(request).all_metrics)
    return Response(text, media_type="text/plain; version=0.0.4")
