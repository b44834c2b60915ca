"""HTTP written by hand, for the requests that a well-behaved client cannot send."""

import http.client
import json
import socket
from contextlib import contextmanager

from servers import DRINK_DRIVING, PATIENCE, wait_until


def connect(server):
    return socket.create_connection(("127.0.0.1", server.port), timeout=PATIENCE)


def head(path, length, *headers):
    lines = [f"POST {path} HTTP/1.1", "Host: hmn", f"Content-Length: {length}", *headers]
    return ("\r\n".join(lines) + "\r\n\r\n").encode()


def encode(value):
    return json.dumps(value, ensure_ascii=False).encode()


def post(connection, path, value):
    body = encode(value)
    connection.sendall(head(path, len(body)) + body)


def begin(connection, path, length):
    """Send a request's head, and wait until the server has begun to read its body."""
    connection.sendall(head(path, length, "Expect: 100-continue"))
    assert connection.recv(25, socket.MSG_WAITALL) == b"HTTP/1.1 100 Continue\r\n\r\n"


def answer(connection):
    """The next response, with its parsed body as `json`."""
    with http.client.HTTPResponse(connection) as response:
        response.begin()
        response.json = json.loads(response.read())
    return response


def text_of(length):
    return (DRINK_DRIVING * (length // len(DRINK_DRIVING) + 1))[:length]


@contextmanager
def occupied(server, cases=50):
    """Queue a batch that takes far longer than the block does, and abandon it afterwards."""
    with connect(server) as connection:
        batch = {"cases": [{"fact": text_of(200_000)}] * cases, "explain": True}
        post(connection, "/v1/predict/batch", batch)
        wait_until(lambda: server.metric("hmn_queue_requests") == 1)
        yield connection
