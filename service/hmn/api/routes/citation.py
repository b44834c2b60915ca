"""The route that writes a citation line from provisions that a clerk has chosen."""

from fastapi import APIRouter, Request

from hmn.analysis.citation import write_line
from hmn.analysis.results import OptionalProvision
from hmn.api.auth import GUARDED
from hmn.api.body import read_json
from hmn.api.problems import json_body, problems
from hmn.api.schemas import CitationLine, CitationRequest
from hmn.api.validation import validate
from hmn.criminal_law.statute import load_statute
from hmn.errors import InputError

router = APIRouter(
    tags=["Analysis"],
    dependencies=GUARDED,
    responses=problems(400, 401, 408, 413, 415, 422, 429, 503),
)


@router.post("/v1/citation", openapi_extra=json_body(CitationRequest))
async def write_citation(request: Request) -> CitationLine:
    """The line that cites these provisions. They may come in any order, and repeat."""
    provisions = []
    for place, chosen in enumerate(validate(CitationRequest, await read_json(request)).provisions):
        if not chosen.source and chosen.article not in load_statute():
            message = f"provisions.{place}.article: the Criminal Law has no such article"
            raise InputError(message, code="invalid_request")
        provisions.append(
            OptionalProvision(chosen.article, chosen.paragraph, chosen.item, "", "", chosen.source)
        )
    return CitationLine(line=write_line(provisions))
