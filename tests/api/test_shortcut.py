"""A prediction that takes the shortcut fares as one that goes through the application."""

import asyncio
import json
from unittest.mock import MagicMock

import pytest
import wire
from servers import DRINK_DRIVING, PATIENCE, running, wait_until

from hmn.api.shortcut import MOST_BYTES, Shortcut

PATH, KEY = "/v1/predict", "Authorization: Bearer sesame"
BODY = wire.encode({"fact": DRINK_DRIVING})
# Small enough for the shortcut, yet it waits for the thread that `wire.occupied` keeps busy.
SLOW = {"fact": wire.text_of(5_000), "explain": True}


def request(body, *headers):
    return wire.head(PATH, len(body), *headers) + body


def is_taken(sent):
    async def offer():
        service = MagicMock(key_digests=(), settings=MagicMock(max_body_bytes=10 * MOST_BYTES))
        return Shortcut(service, list).take(MagicMock(), sent) is not None

    return asyncio.run(offer())


@pytest.fixture(scope="module")
def guarded():
    with running("--max-fact-chars", 500, env={"HMN_API_KEYS": "sesame"}) as server:
        yield server


@pytest.mark.parametrize(
    "headers",
    [
        (),
        ("content-type: application/json", "Accept: */*", "User-Agent: curl/8.5.0", KEY),
        ("Content-Type: application/json; charset=UTF-8", "Connection: Keep-Alive", "X-Empty:"),
    ],
)
def test_what_common_clients_send_takes_it(headers):
    assert is_taken(request(BODY, *headers))


@pytest.mark.parametrize(
    "headers",
    [
        (f"Content-Length: {len(BODY)}",),
        ("Transfer-Encoding: chunked",),
        ("Transfer-Encoding : chunked",),
        ("Accept: */*\nTransfer-Encoding: chunked",),
        ("Accept: */*", " folded"),
        ("Content-Encoding: gzip",),
        ("Content-Type: application/json; charset=gbk",),
        ("Connection: close",),
        ("EXPECT: 100-continue",),
        ("Upgrade: h2c",),
        (KEY, KEY),
    ],
)
def test_a_special_head_does_not(headers):
    assert not is_taken(request(BODY, *headers))


def test_nor_does_more_or_less_than_one_small_request():
    whole = request(BODY + b" ")
    assert is_taken(whole)
    assert not any(map(is_taken, [whole[:-1], whole + b" ", request(BODY.ljust(MOST_BYTES))]))


@pytest.mark.parametrize(
    ("fields", "key", "status"),
    [
        ({}, KEY, 200),
        ({"id": 2**63 - 1, "top_k": 2.0, "explain": True, "offence_date": "2010-01-01"}, KEY, 200),
        ({}, "X-API-Key: sesame", 200),
        ({}, "X-API-Key: barley", 401),
        ({}, "Authorization: Basic sesame", 401),
        ({}, "Accept: */*", 401),
        ({"model": "other"}, KEY, 404),
        ({"fact": wire.text_of(501)}, KEY, 413),
        ({"id": 2**70}, KEY, 422),
        ({"fact": " "}, KEY, 422),
        ({"fact": "a\ud800"}, KEY, 422),
    ],
)
def test_both_ways_give_one_answer_and_one_log_line(guarded, fields, key, status):
    body, seen = json.dumps({"fact": DRINK_DRIVING} | fields).encode(), []
    with wire.connect(guarded) as connection:
        for way in ("Accept: */*", "Content-Encoding: identity"):
            connection.sendall(request(body, key, way))
            answer = wire.answer(connection)
            headers = dict(answer.getheaders())
            line = guarded.logged(headers["x-request-id"]) | {"time": 0, "ms": 0, "request_id": 0}
            seen.append((answer.status, answer.json, {*headers}, headers["content-type"], line))
    assert seen[0] == seen[1]
    assert seen[0][0] == status


@pytest.mark.parametrize(("sent", "is_kept"), [("case-7.a", True), ("two words", False)])
def test_only_a_safe_request_id_comes_back(server, sent, is_kept):
    with wire.connect(server) as connection:
        connection.sendall(request(BODY, f"X-Request-ID: {sent}"))
        assert (wire.answer(connection).getheader("x-request-id") == sent) == is_kept


def test_a_full_queue_refuses_it_once(start_server):
    server = start_server("--queue-requests", 1)
    with wire.occupied(server), wire.connect(server) as connection:
        connection.sendall(request(BODY))
        answer = wire.answer(connection)
    assert (answer.status, answer.getheader("retry-after")) == (429, "1")
    assert server.metric("hmn_refusals_total") == 1
    assert server.metric("hmn_requests_total", route=PATH, status="429") == 1


def test_its_work_is_dropped_when_the_client_leaves(start_server):
    server = start_server()
    with wire.occupied(server):
        with wire.connect(server) as connection:
            wire.post(connection, PATH, SLOW)
        wait_until(lambda: server.metric("hmn_requests_total", route=PATH, status="499") == 1)
        assert server.metric("hmn_abandoned_total") == server.metric("hmn_queue_requests") == 1


@pytest.mark.parametrize("is_late", [False, True])
def test_work_in_hand_at_shutdown_is_answered_or_told_so(predictor, is_late):
    async def shut_down():
        work, connection = asyncio.Future(), MagicMock(is_closing=False, closed=asyncio.Future())
        service = MagicMock(key_digests=(), requests_in_hand=0)
        service.settings.max_body_bytes = MOST_BYTES
        service.scheduler.queue.return_value = work
        shortcut = Shortcut(service, list)
        shortcut.take(connection, request(BODY))
        assert service.requests_in_hand == 1
        service.ready = False
        if not is_late:
            work.set_result(predictor.predict([DRINK_DRIVING]))
        await asyncio.wait_for(shortcut.give_up(), PATIENCE)
        assert service.requests_in_hand == 0
        return connection.answer.call_args

    (answer, _), options = asyncio.run(shut_down())
    assert answer.startswith(b"HTTP/1.1 503" if is_late else b"HTTP/1.1 200")
    assert b"\r\nconnection: close\r\n" in answer
    assert options == {"close": True}
