"""Liveness, readiness and metrics. These routes never need a key."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import generate_latest

from hmn.api.problems import problems
from hmn.api.schemas import Health
from hmn.server.metrics import AllWorkers
from hmn.server.service import ShuttingDown, service_of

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
async def metrics() -> Response:
    """Prometheus metrics, summed over all workers."""
    return Response(generate_latest(AllWorkers()), media_type="text/plain; version=0.0.4")
