"""The routes that take facts as JSON. They read their own bodies: see `hmn.api.body`."""

from typing import Any

import orjson
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, TypeAdapter, ValidationError

from hmn.api.auth import GUARDED
from hmn.api.body import read_json
from hmn.api.problems import problems
from hmn.api.schemas import BatchAnswer, BatchRequest, Case, Id, PredictRequest, validate
from hmn.errors import HmnError
from hmn.predictor import Predictor
from hmn.results import Prediction, Query
from hmn.server.service import Service, service_of

JSON = "application/json"
_ID: TypeAdapter[str | int] = TypeAdapter(Id)

router = APIRouter(
    tags=["Suggestions"],
    dependencies=GUARDED,
    responses=problems(400, 401, 404, 408, 413, 415, 422, 429, 503),
)


def _takes(shape: type[BaseModel]) -> dict[str, Any]:
    schema = {"$ref": f"#/components/schemas/{shape.__name__}"}
    return {"requestBody": {"required": True, "content": {JSON: {"schema": schema}}}}


@router.post("/v1/predict", response_model=Prediction, openapi_extra=_takes(PredictRequest))
async def predict(request: Request) -> Response:
    """Suggest laws, articles and charges for one fact."""
    service = service_of(request)
    predictor, query = read_query(await read_json(request), service)
    (answer,) = await service.score(predictor, [query])
    return Response(answer.to_json(), media_type=JSON)


def read_query(sent: object, service: Service) -> tuple[Predictor, Query]:
    asked = validate(PredictRequest, sent)
    service.check_length(asked.fact)
    query = asked.query(asked.fact, asked.id)
    return service.predictor(asked.model), query


@router.post("/v1/predict/batch", response_model=BatchAnswer, openapi_extra=_takes(BatchRequest))
async def predict_batch(request: Request) -> Response:
    """Suggest for many facts. Results keep their order; a bad case gets an error in its place."""
    service = service_of(request)
    asked = validate(BatchRequest, await read_json(request))
    service.check_count(len(asked.cases))
    entries = [_query_or_failure(case, asked, service) for case in asked.cases]
    asked.cases.clear()  # Text that the queue does not count must not wait in it.
    queries = [entry for entry in entries if isinstance(entry, Query)]
    answers = iter(await service.score(service.predictor(asked.model), queries))
    results = [next(answers) if isinstance(entry, Query) else entry for entry in entries]
    return Response(orjson.dumps({"results": results}), media_type=JSON)


def _query_or_failure(sent: object, asked: BatchRequest, service: Service) -> Query | object:
    try:
        case = validate(Case, sent)
        service.check_length(case.fact)
        return asked.query(case.fact, case.id, case.offence_date)
    except HmnError as error:
        return {"id": _id_of(sent), "error": {"code": error.code, "message": str(error)}}


def _id_of(sent: object) -> str | int | None:
    try:
        return _ID.validate_python(sent.get("id"), strict=True) if isinstance(sent, dict) else None
    except ValidationError:
        return None
