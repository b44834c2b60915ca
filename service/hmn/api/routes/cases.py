"""The routes that predict and analyse cases sent as JSON."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from datetime import date
from functools import partial
from typing import Any, TypeVar

from fastapi import APIRouter
from pydantic import TypeAdapter, ValidationError

from hmn.analysis.results import Analysis, CaseQuery
from hmn.api.json_routes import json_route
from hmn.api.schemas import (
    AnalyzeBatchAnswer,
    AnalyzeBatchRequest,
    AnalyzeRequest,
    AssessRequest,
    BatchAnswer,
    BatchRequest,
    FactCase,
    Id,
    PredictRequest,
    WholeCase,
)
from hmn.api.validation import validate
from hmn.errors import HmnError, InputError
from hmn.options import Options
from hmn.predictor import Predictor
from hmn.results import JsonAnswer, Prediction, Query
from hmn.server.service import Service

Q = TypeVar("Q", Query, CaseQuery)
_ID: TypeAdapter[str | int] = TypeAdapter(Id)

PREDICT_PATH = "/v1/predict"

predicting = APIRouter(tags=["Suggestions"])
analysing = APIRouter(tags=["Analysis"])


@json_route(predicting, PREDICT_PATH, Prediction)
async def predict(asked: PredictRequest, service: Service) -> Prediction:
    """Suggest laws, articles and charges for one fact."""
    return (await queue_fact(asked, service))[0]


def queue_fact(asked: PredictRequest, service: Service) -> asyncio.Future[list[Prediction]]:
    """The work of that route, which `hmn.api.shortcut` does too."""
    query = _fact_query(asked, asked, service)
    return service.scheduler.queue(service.predictor(asked.model), [query])


@json_route(predicting, "/v1/predict/batch", BatchAnswer, parts=(FactCase,))
async def predict_batch(asked: BatchRequest, service: Service) -> object:
    """Suggest for many facts. Results keep their order; a bad case gets an error in its place."""
    return await _answer_many(
        service,
        asked.cases,
        lambda sent: _fact_query(validate(FactCase, sent), asked, service),
        partial(service.scheduler.score, service.predictor(asked.model)),
    )


@json_route(analysing, "/v1/analyze", Analysis)
async def analyze(asked: AnalyzeRequest, service: Service) -> Analysis:
    """Each defendant's offences, ranges and circumstances, the citation line, and an audit.

    Suggestions come from the text before the court's reasoning, so they are a second opinion.
    """
    query = _case_query(asked, None, service)
    return (await service.scheduler.analyze(_analyst(asked.model, service), [query]))[0]


@json_route(analysing, "/v1/analyze/batch", AnalyzeBatchAnswer, parts=(WholeCase,))
async def analyze_batch(asked: AnalyzeBatchRequest, service: Service) -> object:
    """Analyse many cases. Results keep their order; a bad case gets an error in its place."""
    return await _answer_many(
        service,
        asked.cases,
        lambda sent: _case_query(validate(WholeCase, sent), asked.offence_date, service),
        partial(service.scheduler.analyze, _analyst(asked.model, service)),
    )


@json_route(analysing, "/v1/assess", Analysis)
async def assess(asked: AssessRequest, service: Service) -> Analysis:
    """Apply the law to a case that was corrected, or entered with no text.

    To answer a question, set the value at its `path`, and take that path out of `unsure`.
    """
    predictor = _analyst(asked.model, service)
    (analysis,) = await service.scheduler.call(partial(predictor.assess, [asked.case]), asked.size)
    analysis.id = asked.id
    return analysis


def _fact_query(case: FactCase, options: Options, service: Service) -> Query:
    service.check_length(case.fact)
    return options.query(case.fact, case.id, case.offence_date)


def _case_query(case: WholeCase, offence_date: date | None, service: Service) -> CaseQuery:
    service.check_length(case.text, "text")
    day = case.offence_date or offence_date
    try:
        # Typed clients send an empty list for one that was never filled.
        return CaseQuery(case.text, case.id, day, case.defendants or None, case.ocr_doubtful)
    except InputError as error:
        if error.code == InputError.code:  # A blank name.
            error.code = "invalid_request"
        raise


def _analyst(model: str | None, service: Service) -> Predictor:
    predictor = service.predictor(model)
    predictor.check_can_analyze()
    return predictor


async def _answer_many(
    service: Service,
    cases: list[Any],
    read: Callable[[object], Q],
    run: Callable[[list[Q]], Awaitable[Sequence[JsonAnswer]]],
) -> object:
    service.check_count(len(cases))
    results: dict[int, object] = {}
    queries: dict[int, Q] = {}
    for place, sent in enumerate(cases):
        try:
            queries[place] = read(sent)
        except HmnError as error:
            results[place] = _failure(_id_of(sent), error)
    cases.clear()  # Text that the queue does not count must not wait in it.
    answers = await _each_or_failure(list(queries.values()), run)
    results.update(zip(queries, answers, strict=True))
    return {"results": [results[place] for place in range(len(results))]}


async def _each_or_failure(
    queries: list[Q], run: Callable[[list[Q]], Awaitable[Sequence[JsonAnswer]]]
) -> Sequence[object]:
    """The model refuses a whole call for one text, so then each is tried alone."""
    try:
        return await run(queries)
    except InputError as error:
        if len(queries) == 1:
            return [_failure(queries[0].id, error)]
    return [(await _each_or_failure([query], run))[0] for query in queries]


def _failure(id: str | int | None, error: HmnError) -> object:
    error.__traceback__ = None  # Its frames hold the text.
    return {"id": id, "error": error.fields}


def _id_of(sent: object) -> str | int | None:
    try:
        return _ID.validate_python(sent.get("id"), strict=True) if isinstance(sent, dict) else None
    except ValidationError:
        return None
