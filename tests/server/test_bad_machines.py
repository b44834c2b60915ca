"""Full disks, closed and unread standard streams, and Windows."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest
import wire
from prometheus_client.parser import text_string_to_metric_families
from servers import DRINK_DRIVING, PATIENCE, SERVE, environment, refusal, total, wait_until

PRIVATE_MOUNTS = ["unshare", "--map-root-user", "--mount"]


@contextmanager
def serving_after(script, launcher=(), **variables):
    """A server that a shell starts after `script`. Its log is a pipe, read only to `ready`."""
    command = [*launcher, "sh", "-c", f'{script}; exec "$@"', "sh", *SERVE]
    with subprocess.Popen(command, env=environment(variables), stderr=subprocess.PIPE) as process:
        try:
            line = process.stderr.readline()
            assert b'"ready"' in line, line
            url = json.loads(line)["url"]
            with httpx.Client(base_url=url, timeout=20, trust_env=False) as client:
                yield process, client
        finally:
            process.kill()


def metric(client, name):
    families = text_string_to_metric_families(client.get("/metrics").text)
    return total([sample for family in families for sample in family.samples], name)


def test_a_log_that_nobody_reads_is_dropped_and_counted():
    with serving_after("true") as (process, client):
        with wire.connect(client.base_url) as connection, connection.makefile("rb") as incoming:
            connection.settimeout(20)
            for _ in range(50):
                connection.sendall(wire.head("/v1/predict", 0) * 100)
                answered = 0
                while answered < 100:
                    answered += b"HTTP/1.1 400" in incoming.readline()
        assert client.get("/healthz").status_code == 200
        assert metric(client, "hmn_log_lines_dropped_total") > 0
        process.terminate()
        assert process.wait(PATIENCE) == 0
        assert all(json.loads(line)["event"] for line in process.stderr)


def test_closed_standard_streams_do_no_harm():
    with serving_after("exec <&- >&-") as (process, client):
        assert client.post("/v1/predict", json={"fact": DRINK_DRIVING}).status_code == 200
        process.terminate()
        log = process.stderr.read().splitlines()
        assert [json.loads(line)["event"] for line in log][-1] == "stopped"
        assert all(json.loads(line)["level"] == "info" for line in log)


def test_a_full_temporary_folder_kills_no_worker(tmp_path):
    mount = f"mount -t tmpfs -o size=8k tmpfs {tmp_path}"
    if subprocess.run(" ".join([*PRIVATE_MOUNTS, mount]), shell=True, check=False).returncode:
        pytest.skip("a small disk needs unshare and a mount namespace")
    # Python passes over a temporary folder in which it cannot write at all.
    script = f"{mount}; echo > {tmp_path}/filler"
    with serving_after(script, PRIVATE_MOUNTS, TMPDIR=str(tmp_path)) as (_, client):
        assert client.post("/v1/predict", json={"fact": DRINK_DRIVING}).status_code == 200
        wait_until(lambda: metric(client, "hmn_facts_total") == 1)
        assert metric(client, "hmn_worker_restarts_total") == 0


def test_an_upload_folder_that_takes_no_file_stops_start_up(tmp_path):
    tmp_path.chmod(0o500)
    # Root may write anywhere but in the kernel's own folders.
    folder = "/proc" if os.geteuid() == 0 else tmp_path
    assert refusal("--upload-dir", folder).startswith(f"hmn: cannot write in --upload-dir {folder}")


def test_windows_is_told_that_serving_needs_linux():
    program = """
import sys, hmn.cli, pydantic_settings, asyncio
sys.platform = "win32"
sys.modules.update(dict.fromkeys(["fcntl", "resource", "uvloop"]))
sys.exit(hmn.cli.main(["serve"]))
"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.returncode == 1
    assert run.stderr.startswith("hmn: serve needs Linux")
