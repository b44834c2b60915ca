import base64
import gzip
import io
import json
import os
import signal
import socket
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import httpx
import openpyxl
import pytest
from case_files import (
    ASSAULT,
    CASES,
    HEADER,
    TABLE,
    as_csv,
    as_jsonl,
    as_xlsx,
    many_cases,
    parse_csv,
    parse_lines,
)
from servers import DRINK_DRIVING, PATIENCE, refusal, running, wait_until

ROUTE = "/v1/predict/file"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
IDS = [key for key, _ in CASES]
READ = {"sheet": None, "column": "fact", "id_column": "id", "skipped": []}
LIMIT = 100_000
linux_only = pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="reads Linux's /proc")


@pytest.fixture(scope="module")
def uploads(tmp_path_factory):
    return tmp_path_factory.mktemp("uploads")


@pytest.fixture(scope="module")
def small_server(uploads):
    limits = ["--max-file-bytes", LIMIT, "--upload-quota-bytes", LIMIT * 3 // 2]
    with running(*limits, "--upload-dir", uploads, "--workers", 2) as started:
        yield started


def send(server, content, headers=None, **options):
    return server.client.post(ROUTE, content=content, headers=headers, params=options)


def problem(response):
    assert response.headers["content-type"] == "application/problem+json"
    return response.status_code, response.json()["code"]


@contextmanager
def upload_begun(server, length, start):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as connection:
        head = f"POST {ROUTE} HTTP/1.1\r\nHost: hmn\r\nContent-Length: {length}\r\n\r\n"
        connection.sendall(head.encode() + start)
        yield connection


def holders(server, folder):
    """The workers that have a file open in a folder."""
    found = set()
    for pid in server.workers():
        with suppress(OSError):
            for descriptor in Path(f"/proc/{pid}/fd").iterdir():
                with suppress(OSError):
                    if descriptor.readlink().parent == folder:
                        found.add(pid)
    return found


@pytest.mark.parametrize(
    ("content", "first_row"),
    [
        (as_jsonl(CASES), 1),
        (gzip.compress(as_jsonl(CASES)), 1),
        (as_csv(TABLE, "gbk"), 2),
        (as_xlsx(TABLE), 2),
    ],
    ids=["jsonl", "gzip", "csv", "xlsx"],
)
def test_each_row_gets_the_answer_of_the_batch_route(server, content, first_row):
    options = {"top_k": 2, "explain": True, "offence_date": "2009-05-06"}
    cases = [{"id": key, "fact": fact} for key, fact in CASES]
    batch = server.client.post("/v1/predict/batch", json={"cases": cases, **options}).json()
    expected = [{"row": n, **result} for n, result in enumerate(batch["results"], first_row)]
    raw = send(server, content, **options)
    form = server.client.post(ROUTE, files={"file": ("案件.bin", content)}, data=options)
    assert raw.headers["content-type"] == "application/x-ndjson"
    assert raw.headers["x-total-rows"] == "3"
    *results, last = parse_lines(raw.content)
    assert results == expected
    assert last == {"done": True, "rows": 3, "errors": 0, **READ, "sheet": last["sheet"]}
    assert form.content == raw.content


def test_bad_rows_keep_their_places_across_batches(server):
    cases = [(key, "" if int(key) % 100 == 7 else fact) for key, fact in many_cases(600)]
    *results, last = parse_lines(send(server, as_csv([HEADER, *cases])).content)
    assert [(r["row"], r["id"]) for r in results] == [(int(k) + 2, k) for k, _ in cases]
    assert [r["row"] for r in results if "error" in r] == [9, 109, 209, 309, 409, 509]
    assert last == {"done": True, "rows": 600, "errors": 6, **READ}


def test_accept_picks_csv_or_xlsx(server):
    as_text = send(server, as_csv(TABLE), {"accept": f"{XLSX};q=0.5, text/csv"})
    assert as_text.headers["content-type"] == "text/csv; charset=utf-8"
    rows = parse_csv(as_text.content)
    assert [row["id"] for row in rows] == IDS
    assert (rows[0]["articles"], rows[0]["charges"]) == ("133-1", "危险驾驶罪")

    book = send(server, as_csv(TABLE), {"accept": XLSX})
    assert book.headers["content-disposition"] == 'attachment; filename="results.xlsx"'
    _, *cells = openpyxl.load_workbook(io.BytesIO(book.content)).active.values
    assert [[str(cell or "") for cell in row] for row in cells] == [[*r.values()] for r in rows]


def test_progress_counts_the_rows_and_carries_the_file(server):
    content = as_csv([HEADER, *many_cases(300), ("x", "")])
    *steps, last = parse_lines(send(server, content, format="xlsx", progress=True).content)
    assert 0 < steps[0]["rows"] < steps[-1]["rows"] == steps[0]["total"] == 301
    model = server.client.post("/v1/predict", json={"fact": ASSAULT}).json()["model"]
    assert last == {"done": True, "rows": 301, "errors": 1, **READ, "kind": "table", "model": model}
    pieces = b"".join(base64.b64decode(step["data"]) for step in steps)
    assert pieces == send(server, content, format="xlsx").content


def test_an_ambiguous_column_comes_with_its_choices(server):
    content = as_csv([("案情", "事实"), (ASSAULT, DRINK_DRIVING)])
    answer = send(server, content)
    assert problem(answer) == (422, "ambiguous_column")
    assert (answer.json()["option"], answer.json()["choices"]) == ("column", ["案情", "事实"])
    (row,) = parse_csv(send(server, content, column="事实", format="csv").content)
    assert row["articles"] == "133-1"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"model": "other"}, (404, "unknown_model")),
        ({"top_k": 0}, (422, "invalid_request")),
        ({"format": "pdf"}, (422, "invalid_request")),
        ({"colum": "案情"}, (422, "invalid_request")),
    ],
)
def test_a_bad_option_is_refused(server, options, expected):
    assert problem(send(server, as_csv(TABLE), **options)) == expected


@pytest.mark.parametrize("kind", ["jsonl", "csv", "xlsx"])
def test_a_cut_off_gzip_gives_no_result_at_all(server, kind):
    content = gzip.compress(as_jsonl(many_cases(2000)))
    assert problem(send(server, content[:-20], format=kind)) == (422, "damaged_file")


def test_broken_forms_are_refused_and_never_logged(server):
    part = b'--b\r\nContent-Disposition: form-data; name="file"\r\n\r\n' + as_csv(TABLE) + b"\r\n"
    form = {"content-type": "multipart/form-data; boundary=b"}
    assert send(server, part + b"--b--\r\n", form).status_code == 200
    assert problem(send(server, part, form)) == (400, "incomplete_upload")
    for content, headers in [
        (part.replace(b'"file"', b'"cases"') + b"--b--\r\n", form),
        (part + part + b"--b--\r\n", form),
        (b"--b\r\n" + as_csv(CASES) * 9, form),
        (part, {"content-type": "multipart/form-data"}),
    ]:
        assert problem(send(server, content, headers)) == (400, "invalid_form")
    assert "被告人" not in json.dumps(server.logs(), ensure_ascii=False)


def test_the_size_limit_holds_however_the_file_comes(small_server):
    fitting = as_csv(TABLE).ljust(LIMIT, b"\n")
    over = fitting + b"\n"
    assert send(small_server, fitting).status_code == 200
    assert small_server.client.post(ROUTE, files={"file": fitting}).status_code == 200
    for response in (
        send(small_server, over),
        send(small_server, iter([fitting, b"\n"])),
        send(small_server, gzip.compress(over)),
        small_server.client.post(ROUTE, files={"file": over}),
    ):
        assert problem(response) == (413, "file_too_large")


@linux_only
def test_the_quota_is_shared_by_all_workers_and_survives_a_kill(small_server, uploads):
    content = as_csv(TABLE).ljust(LIMIT, b"\n")

    def attempt():
        return httpx.post(
            small_server.url + ROUTE, content=content, trust_env=False, timeout=PATIENCE
        )

    with upload_begun(small_server, LIMIT, content[:50_000]):
        (holder,) = wait_until(lambda: holders(small_server, uploads))
        assert not list(uploads.iterdir())
        refusers = set()
        with ExitStack() as others:
            # Open connections steer the next ones to the other worker.
            while len(refusers) < 2:
                client = others.enter_context(httpx.Client(trust_env=False, timeout=PATIENCE))
                response = client.post(small_server.url + ROUTE, content=content)
                assert problem(response) == (429, "upload_quota")
                assert response.headers["retry-after"]
                refusers = {r["worker"] for r in small_server.logs("request") if r["status"] == 429}
        assert send(small_server, as_csv(TABLE)).status_code == 200

        os.kill(holder, signal.SIGKILL)
        wait_until(lambda: holder not in small_server.workers())
        assert attempt().status_code == 200
    assert not list(uploads.iterdir())


@linux_only
def test_a_cut_off_upload_is_not_scored_and_its_file_goes(small_server, uploads):
    scored = small_server.metric("hmn_facts_total")
    with upload_begun(small_server, LIMIT, as_csv(TABLE)) as connection:
        wait_until(lambda: holders(small_server, uploads))
        connection.shutdown(socket.SHUT_WR)
        assert not connection.recv(100).startswith(b"HTTP/1.1 200")
    wait_until(lambda: not holders(small_server, uploads))
    assert small_server.metric("hmn_facts_total") == scored


def test_single_requests_pass_a_file_whose_work_ends_when_its_client_leaves(server):
    rows = 50_000
    before = server.metric("hmn_facts_total")
    left = server.metric("hmn_requests_total", route=ROUTE, status="499")
    with server.client.stream("POST", ROUTE, content=as_jsonl(many_cases(rows))) as response:
        lines = response.iter_lines()
        assert json.loads(next(lines))["row"] == 1
        # Each new connection goes to the less busy worker, so these reach both.
        with ExitStack() as stack:
            for _ in range(4):
                client = stack.enter_context(httpx.Client(trust_env=False, timeout=PATIENCE))
                single = client.post(f"{server.url}/v1/predict", json={"fact": DRINK_DRIVING})
                assert single.status_code == 200
    wait_until(lambda: server.metric("hmn_requests_total", route=ROUTE, status="499") > left)
    assert server.metric("hmn_facts_total") - before < rows


def test_a_missing_folder_for_uploads_stops_start_up(tmp_path):
    assert "upload_dir" in refusal("--upload-dir", tmp_path / "absent").replace("-", "_")


def test_a_silent_upload_is_ended(start_server):
    server = start_server("--upload-timeout", 0.2)
    with upload_begun(server, LIMIT, b"id,fact\n") as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 408")


def test_an_answer_that_the_server_cuts_short_never_looks_whole(start_server):
    server = start_server("--shutdown-timeout", 0)
    content = as_jsonl(many_cases(50_000))
    with ExitStack() as stack:
        answers = [
            stack.enter_context(
                server.client.stream("POST", ROUTE, content=content, params={"format": kind})
            ).iter_lines()
            for kind in ("jsonl", "csv")
        ]
        for lines in answers:
            next(lines)
        server.process.terminate()
        for lines in answers:
            received = []
            with pytest.raises(httpx.TransportError):
                received.extend(lines)
            assert not any('"done":true' in line for line in received)
