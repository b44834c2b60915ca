"""The metrics and log lines of finished requests, written once for each turn of the loop."""

import asyncio
from collections import Counter

from hmn.server.logs import format_line, is_logged, write_lines
from hmn.server.metrics import WorkerMetrics

# Request id, method, route, status, error code, seconds, and the client's address and port.
Finished = tuple[str, str, str, int, str | None, float, tuple[str, int] | None]


class Journal:
    def __init__(self, metrics: WorkerMetrics, slot: int) -> None:
        self._metrics = metrics
        self._slot = slot
        self._finished: list[Finished] = []

    def add(self, request: Finished) -> None:
        if not self._finished:
            asyncio.get_running_loop().call_soon(self._write)
        self._finished.append(request)

    def _write(self) -> None:
        finished, self._finished = self._finished, []
        for (route, status), count in Counter([request[2:4] for request in finished]).items():
            self._metrics.requests(route, status).inc(count)
        lines = []
        for request_id, method, route, status, code, seconds, client in finished:
            self._metrics.request_seconds(route).observe(seconds)
            # Probes and scrapes would drown the rest.
            level = "info" if method == "POST" or status >= 400 else "debug"
            if is_logged(level):
                fields = {
                    "request_id": request_id,
                    "method": method,
                    "route": route,
                    "status": status,
                    "code": code,
                    "ms": int(seconds * 1e5) / 100,
                    "client": client and client[0],
                    "worker": self._slot,
                }
                lines.append(format_line(level, "request", fields))
        write_lines(lines)
