"""The FastAPI application and its OpenAPI document."""

from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline
from pydantic.json_schema import models_json_schema

from hmn.api.auth import SECURITY_SCHEMES
from hmn.api.gateway import Gateway
from hmn.api.open_inference_tensors import InferRequest
from hmn.api.problems import Problem, replace_stock_errors
from hmn.api.routes import catalogue, files, health, open_inference, page, predict
from hmn.api.schemas import BatchRequest, Case, PredictRequest

ROUTERS = [
    predict.router,
    files.router,
    catalogue.router,
    health.router,
    open_inference.router,
    page.router,
]
DESCRIPTION = """
Suggests the laws, articles and charges that may apply to the facts of a criminal case.

**An answer is a suggestion for a person to check.** It covers the special part of the Criminal
Law only, and the whole text rather than each defendant. It checks no amount, age or defence.
`no_match` does not mean "no crime".
"""


def create_app() -> FastAPI:
    """The application. Its routes find their `Service` in the ASGI scope's state."""
    app = FastAPIOffline(
        title="HMN statute suggestions",
        version=version("hmn"),
        description=DESCRIPTION,
        redoc_url=None,
        static_url="/docs/static",
        swagger_ui_parameters={"validatorUrl": None},
        generate_unique_id_function=lambda route: route.name,
        redirect_slashes=False,
        # Spans would carry URLs and exception messages to whatever exporter is installed.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    for router in ROUTERS:
        app.include_router(router)
    replace_stock_errors(app)
    app.add_middleware(Gateway)

    outline = app.openapi
    app.openapi = lambda: app.openapi_schema or _complete(outline())  # type: ignore[method-assign]
    return app


def _complete(document: dict[str, Any]) -> dict[str, Any]:
    """Add what FastAPI cannot see: the bodies that routes read themselves, problems and keys."""
    _, shapes = models_json_schema(
        [
            (shape, "validation")
            for shape in (Case, PredictRequest, BatchRequest, InferRequest, Problem)
        ],
        ref_template="#/components/schemas/{model}",
    )
    document["components"]["schemas"] |= shapes["$defs"]
    document["components"]["securitySchemes"] = SECURITY_SCHEMES
    for operations in document["paths"].values():
        for operation in operations.values():
            if "401" in operation["responses"]:
                # The empty choice stands for a server that has no keys.
                operation["security"] = [*({name: []} for name in SECURITY_SCHEMES), {}]
    return document
