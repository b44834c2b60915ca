"""Starting servers on loopback, and putting load on them."""

import gzip
import json
import os
import random
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httptools
import orjson
import psutil

HERE = Path(__file__).parent
HOST = "127.0.0.1"
OURS = ["-m", "hmn", "serve"]
START_SECONDS = 180
BATCH = 200


def read_facts(path):
    """The facts of a corpus file, in an order that is mixed but the same on every run."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        facts = [json.loads(line)["fact"] for line in lines]
    random.Random(0).shuffle(facts)
    return facts


class Client:
    """One kept-alive connection, light enough to leave a sub-millisecond timing alone."""

    def __init__(self, port):
        self._socket = socket.create_connection((HOST, port), timeout=START_SECONDS)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._parser = httptools.HttpResponseParser(self)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._socket.close()

    def on_body(self, chunk):
        self._body += chunk

    def on_message_complete(self):
        self._complete = True

    def ask(self, path, value=None):
        """GET `path`, or POST `value` to it; returns the status and the body."""
        body = b"" if value is None else orjson.dumps(value)
        head = (
            f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: {HOST}\r\n"
            f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        self._body, self._complete = b"", False
        self._socket.sendall(head.encode() + body)
        while not self._complete:
            if not (data := self._socket.recv(1 << 16)):
                raise ConnectionResetError
            self._parser.feed_data(data)
        return self._parser.get_status_code(), self._body


class Server:
    def __init__(self, process, port):
        self.process = process
        self.port = port

    def pause(self):
        """Some servers poll while idle, which would take time from the one being measured."""
        os.killpg(self.process.pid, signal.SIGSTOP)

    def resume(self):
        os.killpg(self.process.pid, signal.SIGCONT)

    def family(self):
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    def megabytes(self):
        """Memory of all its processes, with shared pages counted once (PSS)."""
        return sum(member.memory_full_info().pss for member in self.family()) / 1e6

    def cpu_seconds(self):
        return sum(sum(member.cpu_times()[:2]) for member in self.family())

    def load(self, path, bodies, seconds, connections=32):
        with tempfile.NamedTemporaryFile() as file:
            file.writelines(orjson.dumps(body) + b"\n" for body in bodies)
            file.flush()
            options = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "60s"]
            target = ["-s", HERE / "post.lua", f"http://{HOST}:{self.port}{path}", "--", file.name]
            before = self.cpu_seconds()
            output = subprocess.check_output(["wrk", *options, *target], text=True)
        result = json.loads(output.splitlines()[-1])
        result["rate"] = (result["requests"] - result["refused"]) / result["seconds"]
        result["cpu_us"] = (self.cpu_seconds() - before) / max(1, result["requests"]) * 1e6
        return result


@contextmanager
def started(*arguments, env=None):
    """A Python server, from the moment that it first answers a prediction."""
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryFile() as log:
        command = [sys.executable, *map(str, arguments), "--port", str(port)]
        process = subprocess.Popen(command, env=env, stdout=log, stderr=log, start_new_session=True)
        server = Server(process, port)
        try:
            deadline = time.monotonic() + START_SECONDS
            while not _answers(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    sys.exit(f"{' '.join(command)} did not start:\n{log.read().decode()}")
                time.sleep(0.02)
            yield server
        finally:
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                server.resume()
                process.send_signal(signal.SIGINT)
                process.wait(5)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def _answers(port):
    with suppress(OSError), Client(port) as client:
        return client.ask("/v1/predict", {"fact": "被告人醉酒驾驶机动车。"})[0] == 200
    return False


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)
