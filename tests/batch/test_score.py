import functools
import io
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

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
from servers import wait_until

from hmn.batch.engines import LocalEngine

WITH_BAD_ROW = [HEADER, *many_cases(300), ("x", ""), *CASES]


@pytest.fixture
def score(hmn):
    return functools.partial(hmn, "score")


@contextmanager
def gateway(server, interfere):
    """A proxy before the real server. `interfere` may change each answer to a POST."""

    class Relay(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            real = server.client.request(self.command, self.path, content=body)
            status, content = interfere(real.content) if body else (200, real.content)
            self.send_response(status)
            self.send_header("retry-after", "1")
            self.end_headers()
            self.wfile.write(content)

        do_GET = do_POST = relay

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Relay) as proxy:
        threading.Thread(target=proxy.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_port}"
        finally:
            proxy.shutdown()


def test_scoring_in_process_shows_progress_and_a_summary(score, tmp_path, predictor):
    (tmp_path / "in.xlsx").write_bytes(as_xlsx([*TABLE, ("x", ""), ("y", "Sunny all day.")]))
    status, printed = score("in.xlsx", "--out", "out.jsonl")
    assert status == 0
    results = parse_lines((tmp_path / "out.jsonl").read_bytes())
    expected = predictor.predict([fact for _, fact in CASES])
    assert results[:3] == [
        {**prediction.to_dict(), "row": row, "id": key}
        for row, (key, _), prediction in zip([2, 3, 4], CASES, expected, strict=True)
    ]
    assert len(results) == 5
    assert "5/5" in printed
    assert "5 rows: 3 with suggestions, 1 with no match, 1 with an error" in printed
    assert "row 5: the fact is empty" in printed
    assert "被告人" not in printed
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.xlsx", "out.jsonl"]


@pytest.mark.parametrize("kind", ["jsonl", "csv", "xlsx"])
def test_in_process_the_url_and_the_route_agree(score, tmp_path, server, kind):
    content = as_csv(WITH_BAD_ROW, "gbk")
    (tmp_path / "in.csv").write_bytes(content)
    options = ["--top-k", "2", "--offence-date", "2009-05-06"]
    assert score("in.csv", "--out", f"here.{kind}", *options)[0] == 0
    assert score("in.csv", "--out", f"there.{kind}", "--url", server.url, *options)[0] == 0
    query = {"format": kind, "top_k": 2, "offence_date": "2009-05-06"}
    answer = server.client.post("/v1/predict/file", content=content, params=query).content
    parse = {
        "jsonl": lambda file: [line for line in parse_lines(file) if "row" in line],
        "csv": parse_csv,
        "xlsx": lambda file: list(openpyxl.load_workbook(io.BytesIO(file)).active.values)[1:],
    }[kind]
    here, there = ((tmp_path / f"{name}.{kind}").read_bytes() for name in ("here", "there"))
    assert len(parse(here)) == len(WITH_BAD_ROW) - 1
    assert parse(here) == parse(there) == parse(answer)


def test_a_folder_is_scored_in_the_order_of_its_names(score, tmp_path):
    pyarrow = pytest.importorskip("pyarrow")
    parquet = pytest.importorskip("pyarrow.parquet")
    folder = tmp_path / "archive"
    (folder / "2023").mkdir(parents=True)
    (folder / "b.csv").write_bytes(as_csv(TABLE[:2]))
    (folder / "2023" / "a.jsonl").write_bytes(as_jsonl(CASES[1:2]))
    parquet.write_table(
        pyarrow.table({"案情": [ASSAULT, None], "id": [7, 8]}), folder / "c.parquet"
    )
    for name in ("empty.jsonl", "_SUCCESS", "~$b.xlsx", "notes.docx"):
        (folder / name).touch()
    status, printed = score("archive", "--out", "out.csv")
    assert status == 0
    assert "notes.docx" in printed
    rows = parse_csv((tmp_path / "out.csv").read_bytes())
    assert [(row["file"], row["row"], row["id"], bool(row["error"])) for row in rows] == [
        ("2023/a.jsonl", "1", CASES[1][0], False),
        ("b.csv", "2", "007", False),
        ("c.parquet", "1", "7", False),
        ("c.parquet", "2", "8", True),
    ]
    (folder / "c.parquet").write_bytes((folder / "c.parquet").read_bytes()[:-9])
    assert "c.parquet: the Parquet file is cut off" in score("archive", "--out", "out.csv")[1]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["absent.csv", "--out", "out.csv"], "absent.csv: No such file"),
        (["in.csv", "--out", "out.pdf"], ".jsonl, .csv or .xlsx"),
        (["in.csv", "--out", "./in.csv"], "another name"),
        ([".", "--out", "out.csv"], "inside the folder"),
        (["in.csv", "--out", "out.csv"], "with --column, pick one of: '案情', '事实'"),
        (["cut.xlsx", "--out", "out.csv"], "cut.xlsx: the workbook is cut off"),
    ],
)
def test_a_refusal_is_one_line_and_leaves_nothing(score, tmp_path, words, cause):
    (tmp_path / "in.csv").write_bytes(as_csv([("案情", "事实"), (ASSAULT, ASSAULT)]))
    (tmp_path / "cut.xlsx").write_bytes(as_xlsx(TABLE)[:-30])
    status, printed = score(*words)
    assert status == 1
    assert cause in printed
    assert printed.count("\n") == 1
    assert sorted(path.name for path in tmp_path.iterdir()) == ["cut.xlsx", "in.csv"]


def test_a_killed_run_resumes_with_no_row_lost_or_doubled(score, tmp_path):
    cases = many_cases(5000)
    (tmp_path / "in.csv").write_bytes(as_csv([HEADER, *cases]))
    words = ["in.csv", "--out", "out.csv", "--workers", "1"]
    partial = tmp_path / "out.csv.partial"
    command = [sys.executable, "-m", "hmn", "score", *words]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            wait_until(lambda: partial.exists() and partial.stat().st_size > 100_000)
            process.send_signal(signal.SIGSTOP)
            assert "another hmn score is writing" in score(*words)[1]
        finally:
            process.kill()
    assert not (tmp_path / "out.csv").exists()
    os.truncate(partial, partial.stat().st_size - 10)
    kept = partial.read_bytes().count(b"\n") - 1

    status, printed = score(*words)
    assert status == 0
    assert f"resuming after {kept:,} of 5,000 rows" in printed
    rows = parse_csv((tmp_path / "out.csv").read_bytes())
    assert [row["id"] for row in rows] == [key for key, _ in cases]
    assert not partial.exists()


def test_a_run_resumes_across_files_but_only_as_the_same_run(score, tmp_path, monkeypatch):
    monkeypatch.setattr("hmn.batch.jobs.BATCH_ROWS", 4)
    (tmp_path / "in").mkdir()
    for name in "abc":
        (tmp_path / "in" / f"{name}.jsonl").write_bytes(as_jsonl([*CASES, (name, "")]))
    assert score("in", "--out", "whole.jsonl")[0] == 0
    lines, scored = LocalEngine.answer, []

    def interrupt_at_c(engine, rows):
        if rows[-1].id == "c":
            raise KeyboardInterrupt
        return lines(engine, rows)

    monkeypatch.setattr(LocalEngine, "answer", interrupt_at_c)
    for name in ("out", "other"):
        status, printed = score("in", "--out", f"{name}.jsonl")
        assert status == 130
        assert "stopped after 8 rows" in printed

    monkeypatch.setattr(
        LocalEngine, "answer", lambda e, rows: scored.extend(rows) or lines(e, rows)
    )
    assert "--restart" in score("in", "--out", "out.jsonl", "--explain")[1]
    assert "12 rows: 9 with suggestions" in score("in", "--out", "out.jsonl")[1]
    assert len(scored) == 4
    assert (tmp_path / "out.jsonl").read_bytes() == (tmp_path / "whole.jsonl").read_bytes()

    (tmp_path / "in" / "a.jsonl").write_bytes(as_jsonl(CASES))
    assert "--restart" in score("in", "--out", "other.jsonl")[1]
    assert "11 rows" in score("in", "--out", "other.jsonl", "--restart")[1]


def test_the_client_backs_off_and_never_takes_a_short_answer(score, tmp_path, server):
    (tmp_path / "in.csv").write_bytes(as_csv(TABLE))
    arrivals = []

    def interfere(answer):
        arrivals.append(time.monotonic())
        cut = answer[: answer.index(b"\n") + 1]
        return [(429, b""), (200, cut), (200, answer)][len(arrivals) - 1]

    with gateway(server, interfere) as url:
        status, printed = score("in.csv", "--out", "out.csv", "--url", url)
    assert status == 0
    assert "busy (429)" in printed
    assert arrivals[1] - arrivals[0] >= 1, "Retry-After was not obeyed"
    assert [row["id"] for row in parse_csv((tmp_path / "out.csv").read_bytes())] == [
        key for key, _ in CASES
    ]


def test_a_run_that_gave_up_on_a_server_resumes(score, tmp_path, server, predictor):
    (tmp_path / "in.csv").write_bytes(as_csv(WITH_BAD_ROW))
    words = ["in.csv", "--out", "out.csv", "--patience", "1", "--url"]
    with gateway(server, lambda answer: (200 if b'"00000"' in answer else 429, answer)) as url:
        assert "gave up waiting" in score(*words, url)[1]
    assert "cannot reach the server" in score(*words, url)[1]
    version = predictor.info.version.encode()
    with gateway(server, lambda answer: (200, answer.replace(version, b"other"))) as url:
        assert "changed its model" in score(*words, url)[1]
    assert "resuming after 256 of 304 rows" in score(*words, server.url)[1]
    rows = parse_csv((tmp_path / "out.csv").read_bytes())
    assert [row["id"] for row in rows] == [key for key, _ in WITH_BAD_ROW[1:]]


def test_the_key_comes_from_the_environment(score, tmp_path, start_server, monkeypatch):
    url = start_server(env={"HMN_API_KEYS": "a-long-enough-key"}).url
    (tmp_path / "in.csv").write_bytes(as_csv(TABLE))
    monkeypatch.delenv("HMN_API_KEY", raising=False)
    assert "HMN_API_KEY" in score("in.csv", "--out", "out.csv", "--url", url)[1]
    monkeypatch.setenv("HMN_API_KEY", "a-long-enough-key")
    assert "it has default" in score("in.csv", "--out", "out.csv", "--url", url, "--model", "x")[1]
    assert score("in.csv", "--out", "out.csv", "--url", url)[0] == 0
