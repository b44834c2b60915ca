"""The route that scores a whole file."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import IO, Annotated, Any, TypeVar

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from hmn.api.auth import GUARDED
from hmn.api.problems import problems
from hmn.api.schemas import MOST_CANDIDATES, OffenceDate, validate
from hmn.api.uploads.answer import MEDIA_TYPES, Answer, accepted_format
from hmn.api.uploads.receiving import receive_upload
from hmn.api.uploads.storage import Spool
from hmn.batch.scoring import Asking, batched
from hmn.batch.writers import Format
from hmn.errors import HmnError
from hmn.predictor import Predictor
from hmn.readers.formats import count_rows, read_rows
from hmn.readers.rows import Reading, Row
from hmn.results import Prediction
from hmn.server.service import ShuttingDown, service_of

T = TypeVar("T")

_BINARY = {"schema": {"type": "string", "format": "binary"}}
_FORM = {
    "schema": {"type": "object", "required": ["file"], "properties": {"file": _BINARY["schema"]}}
}

router = APIRouter(tags=["Suggestions"], dependencies=GUARDED)


class FileOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Format | None = Field(None, description="Of the answer. Overrides `Accept`.")
    column: str | None = Field(None, description="The facts' column, by name or by letter.")
    id_column: str | None = Field(None, description="The ids' column, by name or by letter.")
    sheet: str | None = Field(None, description="The workbook's sheet, by name.")
    model: str | None = Field(None, description="A name from /v1/models.")
    top_k: int = Field(5, ge=1, le=MOST_CANDIDATES, description="The length of `candidates`.")
    explain: bool = Field(False, description="Adds the phrases that led to each article.")
    offence_date: OffenceDate = None
    progress: bool = Field(
        False, description="Sends the answer as base64 pieces, in NDJSON lines that count its rows."
    )


@router.post(
    "/v1/predict/file",
    response_class=Response,
    responses={
        200: {
            "description": "A result for each row. NDJSON ends with a line that has `done`.",
            "content": dict.fromkeys(MEDIA_TYPES.values(), _BINARY),
            "headers": {"X-Total-Rows": {"schema": {"type": "integer"}}},
        },
        **problems(400, 401, 404, 408, 413, 415, 422, 429, 503),
    },
    openapi_extra={
        "requestBody": {
            "required": True,
            "content": {"multipart/form-data": _FORM, "application/octet-stream": _BINARY},
        }
    },
)
async def predict_file(request: Request, options: Annotated[FileOptions, Query()]) -> Response:
    """Suggest for every row of a JSONL, gzipped JSONL, CSV or xlsx file."""
    service_of(request).predictor(options.model)  # An unknown one is refused before the upload.
    return _Scoring(request)


class _Scoring(Response):
    """Reads the whole file before it answers, so that a fault of the file gets its own status."""

    def __init__(self, request: Request) -> None:
        super().__init__()
        self._request = request
        self._service = service_of(request)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._send = send
        self._spool = Spool(self._service)
        # One thread does all the file's work in order, so closing never overtakes reading.
        self._thread = ThreadPoolExecutor(1, "file")
        try:
            upload, fields = await receive_upload(self._request, self._spool, self._off_loop)
            options = validate(FileOptions, {**self._request.query_params, **fields})
            watcher = asyncio.create_task(self._abandon_once_left(receive))
            try:
                await self._answer(upload, options)
            finally:
                watcher.cancel()
        finally:
            self._spool.abandoned = True
            closed = self._off_loop(self._spool.discard)
            self._thread.shutdown(wait=False)
            await asyncio.shield(closed)
        # Only now, so that the client's next file finds this one's share of the quota free.
        await send({"type": "http.response.body"})

    def _off_loop(self, work: Callable[..., T], *arguments: Any) -> asyncio.Future[T]:
        return asyncio.wrap_future(self._thread.submit(work, *arguments))

    async def _abandon_once_left(self, receive: Receive) -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        self._spool.abandoned = True
        self._service.metrics.abandoned.inc()

    async def _answer(self, upload: IO[bytes], options: FileOptions) -> None:
        settings = self._service.settings
        predictor = self._service.predictor(options.model)
        reading = Reading(
            settings.max_fact_chars,
            settings.max_file_bytes,
            options.column or None,
            options.id_column or None,
            options.sheet or None,
        )
        rows = await self._off_loop(read_rows, upload, reading, self._spool)
        total = await self._off_loop(count_rows, rows)
        kind = options.format or accepted_format(self._request.headers.get("accept", ""))
        answer = Answer(kind, total, progress=options.progress)
        headers = [(name.encode(), value.encode()) for name, value in answer.headers.items()]
        await self._send({"type": "http.response.start", "status": 200, "headers": headers})
        asking = Asking(options.top_k, options.explain, options.offence_date)
        try:
            await self._score(batched(rows()), predictor, asking, answer)
        except (Exception, asyncio.CancelledError) as error:
            with suppress(ClientDisconnect):
                await self._write(await self._off_loop(answer.fail, _as_fault(error)))
            raise

    async def _score(
        self, batches: Iterator[list[Row]], predictor: Predictor, asking: Asking, answer: Answer
    ) -> None:
        """While the model has one batch, the one before is written and the one after is read."""
        pending: deque[tuple[list[Row], asyncio.Task[list[Prediction]]]] = deque()
        try:
            while (batch := await self._off_loop(next, batches, None)) or pending:
                if batch:
                    work = self._service.score(predictor, asking.queries(batch), background=True)
                    pending.append((batch, asyncio.create_task(work)))
                if len(pending) > 1 or not batch:
                    rows, predictions = pending.popleft()
                    await self._write(await self._off_loop(answer.write, rows, await predictions))
            await self._write(await self._off_loop(answer.finish))
        finally:
            for _, task in pending:
                task.cancel()

    async def _write(self, piece: bytes) -> None:
        if self._spool.abandoned:
            raise ClientDisconnect
        try:
            # A client that stops reading must not keep its share of the quota.
            async with asyncio.timeout(self._service.settings.upload_timeout):
                await self._send({"type": "http.response.body", "body": piece, "more_body": True})
        except TimeoutError:
            self._spool.abandoned = True
            raise ClientDisconnect from None


def _as_fault(error: BaseException) -> HmnError:
    if isinstance(error, asyncio.CancelledError):
        return ShuttingDown()
    if isinstance(error, HmnError):
        return error
    return HmnError("the server failed: its log has the cause", code="internal_error")
