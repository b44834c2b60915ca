"""Metrics and logs."""

import json
import logging
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

from servers import DRINK_DRIVING, total, wait_until

from hmn.server import logs
from hmn.server.log_writer import LogWriter

MARK = "confidential"


def test_counters_add_up_over_workers(server, predictor):
    expected = {
        ("hmn_requests_total", ("route", "/v1/predict"), ("status", "200")): 40,
        ("hmn_request_seconds_count", ("route", "/v1/predict")): 40,
        ("hmn_facts_total", ("model", "default")): 40,
        ("hmn_batch_size_sum",): 40,
        ("hmn_no_match_total",): 10,
        ("hmn_suggestions_total", ("law", "2")): 30,
        ("hmn_unknown_words_total",): None,
        ("hmn_stage_seconds_sum", ("stage", "infer")): None,
    }

    def read():
        samples = server.samples()
        return {key: total(samples, key[0], **dict(key[1:])) for key in expected}

    before = read()
    with ThreadPoolExecutor(8) as pool:
        for fact in [DRINK_DRIVING] * 30 + ["zxqv ☃☃ \ufffd"] * 10:
            pool.submit(server.client.post, "/v1/predict", json={"fact": fact})
    # A worker counts a request just after it has answered.
    timed = ("hmn_request_seconds_count", ("route", "/v1/predict"))
    wait_until(lambda: read()[timed] >= before[timed] + 40)
    for key, after in read().items():
        assert after - before[key] == expected[key] if expected[key] else after > before[key], key
    assert server.metric("hmn_workers") == 2
    model = {"version": predictor.info.version, "provider": "CPUExecutionProvider"}
    assert server.metric("hmn_model_info", **model) == 1


def test_nothing_from_a_request_reaches_a_label_or_a_log(server):
    server.client.get(f"/{MARK}?fact={MARK}")
    server.client.get(f"/v1/articles/{MARK}?model={MARK}")
    server.client.get(f"/docs/static/{MARK}")
    server.client.post("/v1/predict", json={"fact": MARK, "model": MARK})
    server.client.post("/v1/predict", json={"fact": MARK, MARK: MARK})
    server.client.post("/v1/predict", content=MARK, headers={"x-request-id": f"a {MARK} fact"})
    server.client.post("/v1/analyze", json={"text": DRINK_DRIVING + MARK, "defendants": [MARK]})
    last = server.client.post("/v1/predict", json={"fact": DRINK_DRIVING + MARK, "id": MARK})
    server.logged(last.headers["x-request-id"])
    assert server.metric("hmn_requests_total", route="/v1/articles/{id}", status="404") >= 1
    for text in (server.client.get("/metrics").text, server.log_text()):
        for secret in (MARK, "饮酒", quote("饮酒"), json.dumps("饮酒").strip('"')):
            assert secret not in text
    assert all({"time", "level", "event"} <= line.keys() for line in server.logs())


def test_a_request_is_logged_under_its_id(server):
    response = server.client.post("/v1/predict", json={"fact": ""})
    line = server.logged(response.headers["x-request-id"])
    assert (line["route"], line["status"], line["code"]) == ("/v1/predict", 422, "empty_fact")
    response = server.client.get("/v1/models", headers={"x-request-id": "trace-7"})
    assert response.headers["x-request-id"] == "trace-7"
    assert server.logged("trace-7")["status"] == 200


def test_a_library_cannot_log_case_text(capfd, monkeypatch):
    logger = logging.Logger("parser")
    logger.addHandler(logs.LibraryHandler())
    monkeypatch.setattr(logs, "_writer", writer := LogWriter(lambda lines: None))
    try:
        int(MARK)
    except ValueError:
        logger.exception(f"cannot parse {MARK}")
    writer.close()
    line = capfd.readouterr().err
    assert MARK not in line
    assert json.loads(line)["exception"] == "ValueError"
