"""Scoring on a running server. The file is read here, and only its ids and facts are sent."""

import codecs
from dataclasses import asdict
from typing import Any

import orjson

from hmn.batch.client import Client
from hmn.batch.engines import ThreadedEngine
from hmn.batch.scoring import Asking, error_line
from hmn.errors import HmnError
from hmn.readers.rows import Row


class RemoteEngine(ThreadedEngine):
    def __init__(self, client: Client, model: str | None, asking: Asking, workers: int) -> None:
        super().__init__(workers)
        self._client = client
        name, self.version = client.find_model(model)
        options = {"model": name, **asdict(asking)}
        self._options = {option: value for option, value in options.items() if value is not None}

    def _lines(self, rows: list[Row]) -> list[bytes]:
        cases = [orjson.dumps({"id": row.id, "fact": row.fact}) for row in rows if not row.error]
        results = iter(self._results(cases) if cases else ())
        return [
            error_line(row)
            if row.error
            else orjson.dumps(next(results) | {"row": row.number}) + b"\n"
            for row in rows
        ]

    def _results(self, cases: list[bytes]) -> list[dict[str, Any]]:
        # A proxy may end an answer cleanly where the server cut it off.
        def is_whole(answer: bytes) -> bool:
            lines = answer.splitlines()
            return len(lines) == len(cases) + 1 and lines[-1].startswith(b'{"done":true')

        # With the mark, the server has no encoding to guess.
        body = codecs.BOM_UTF8 + b"\n".join(cases)
        response = self._client.request(
            "POST", "v1/predict/file", is_whole, params=self._options, content=body
        )
        results = [orjson.loads(line) for line in response.content.splitlines()[:-1]]
        if any("model" in r and r["model"]["version"] != self.version for r in results):
            raise HmnError("the server changed its model during the run: run again with --restart")
        return results
