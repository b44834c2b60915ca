"""The JSON of the /v1 routes, and plain words for requests that do not fit it."""

import math
import re
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, WithJsonSchema
from pydantic_core import ErrorDetails

from hmn.errors import InputError
from hmn.options import Count, OffenceDate, Options
from hmn.results import ModelInfo, Prediction
from hmn.taxonomy.scheme import Article

EXAMPLE_FACT = (
    "被告人饮酒后驾驶小型轿车在道路上行驶，被民警查获。经鉴定，其血液中乙醇含量为185毫克/100毫升。"
)
MOST_CANDIDATES = 100
MOST_ID_CHARS = 256
_FIELD_NAME = re.compile(r"[A-Za-z_]{1,24}")
_JSON_KINDS = {
    type(None): "null",
    bool: "a boolean",
    int: "a number",
    float: "a number",
    str: "text",
    list: "a list",
    dict: "an object",
}


Id = Annotated[str, Field(max_length=MOST_ID_CHARS)] | Annotated[int, Field(ge=-(2**63), lt=2**63)]


class HttpOptions(Options):
    """The options, within the limit that a server sets."""

    top_k: Annotated[
        Count,
        Field(le=MOST_CANDIDATES, description="The length of `candidates`."),
        WithJsonSchema({"type": ["integer", "null"], "minimum": 1, "maximum": MOST_CANDIDATES}),
    ] = Options.model_fields["top_k"].default


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class Case(_Strict):
    fact: str = Field(description="The facts of one case.", json_schema_extra={"minLength": 1})
    id: Id | None = Field(None, description="Comes back unchanged.")
    offence_date: OffenceDate = None


class _Options(_Strict, HttpOptions):
    model: str | None = Field(None, description="A name from /v1/models.")


class PredictRequest(_Options, Case):
    model_config = ConfigDict(json_schema_extra={"examples": [{"fact": EXAMPLE_FACT}]})


class BatchRequest(_Options):
    model_config = ConfigDict(
        json_schema_extra={"examples": [{"cases": [{"id": "case-7", "fact": EXAMPLE_FACT}]}]}
    )

    cases: list[Any] = Field(
        min_length=1,
        description="Each is a `Case`. Anything else gets an error in its place in `results`.",
        json_schema_extra={"items": {"anyOf": [{"$ref": "#/components/schemas/Case"}, {}]}},
    )


class CaseError(BaseModel):
    code: str
    message: str


class FailedCase(BaseModel):
    id: str | int | None
    error: CaseError


class BatchAnswer(BaseModel):
    results: list[Prediction | FailedCase]


class LoadedModel(BaseModel):
    name: str
    version: str
    statute_version: str | None
    default: bool = Field(description="Whether it answers requests that name no model.")
    provider: str
    taxonomy: str
    language: str
    laws: int
    articles: int
    metrics: dict[str, Any]
    provenance: dict[str, Any]


class ModelList(BaseModel):
    models: list[LoadedModel]


class KnownArticle(Article):
    law: str
    threshold: float
    training_count: int = Field(description="Training cases that cite it.")


class KnownLaw(BaseModel):
    id: str
    name: str
    threshold: float
    articles: list[KnownArticle]


class LawList(BaseModel):
    model: ModelInfo
    laws: list[KnownLaw]


class Health(BaseModel):
    status: str


Shape = TypeVar("Shape", bound=BaseModel)


def validate(shape: type[Shape], value: object) -> Shape:
    try:
        parsed: Shape = shape.__pydantic_validator__.validate_python(value)
    except ValidationError as error:
        faults = error.errors(include_url=False)
        # A misspelt field is also a missing one, and the misspelling is the more useful to hear.
        fault = min(faults, key=lambda fault: fault["type"] != "extra_forbidden")
        raise _explain(shape, fault) from None
    return parsed


def _explain(shape: type[BaseModel], fault: ErrorDetails) -> InputError:
    field, kind = str(fault["loc"][0]) if fault["loc"] else "", fault["type"]
    if kind == "model_type":
        needed = "cases" if shape is BatchRequest else "fact"
        message = f'expected a JSON object with "{needed}", but got {_kind(fault["input"])}'
    elif field not in shape.model_fields:
        # A key is the client's text too: only what looks like a field's name is repeated.
        named = f' "{field}"' if _FIELD_NAME.fullmatch(field) else ""
        message = f"unknown field{named}: the fields are {', '.join(shape.model_fields)}"
    elif kind == "missing":
        message = f'the field "{field}" is missing'
    elif field == "fact":
        message = f"the fact must be text, but is {_kind(fault['input'])}"
        return InputError(message, code="invalid_fact")
    elif field == "id":
        message = f"id: must be valid text of at most {MOST_ID_CHARS} characters, or an integer"
    else:
        message = f"{field}: {fault['msg'].removeprefix('Value error, ')}"
    return InputError(message, code="invalid_request")


def _kind(value: object) -> str:
    return "NaN" if isinstance(value, float) and math.isnan(value) else _JSON_KINDS[type(value)]
