"""Starting, stopping, and workers that die."""

import os
import signal

import psutil
import pytest
import wire
from servers import DRINK_DRIVING, PATIENCE, refusal, wait_until

BODY = wire.encode({"fact": DRINK_DRIVING})


def predict_on_each_worker(server, workers=2):
    """Connections that are open together go to different workers."""
    connections = [wire.connect(server) for _ in range(workers)]
    statuses = []
    for connection in connections:
        with connection:
            wire.post(connection, "/v1/predict", {"fact": DRINK_DRIVING})
            statuses.append(wire.answer(connection).status)
    return statuses


def test_sigterm_turns_readiness_off_and_finishes_accepted_work(start_server, tmp_path):
    server = start_server("--shutdown-timeout", PATIENCE, env={"TMPDIR": str(tmp_path)})
    assert server.client.get("/readyz").status_code == 200
    with wire.connect(server) as connection:
        wire.begin(connection, "/v1/predict", len(BODY))
        server.process.terminate()
        wait_until(lambda: server.client.get("/readyz").status_code == 503)
        assert server.client.get("/healthz").status_code == 200
        assert server.client.post("/v1/predict", content=BODY).json()["code"] == "shutting_down"
        connection.sendall(BODY)
        assert wire.answer(connection).status == 200
    assert server.process.wait(PATIENCE) == 0
    assert not list(tmp_path.iterdir())


def test_during_the_delay_work_is_still_taken_and_ctrl_c_ends_it(start_server):
    server = start_server("--shutdown-delay", PATIENCE)
    os.killpg(server.process.pid, signal.SIGTERM)  # as systemd does
    wait_until(lambda: server.client.get("/readyz").status_code == 503)
    response = server.client.post("/v1/predict", content=BODY)
    assert (response.status_code, response.headers["connection"]) == (200, "close")
    server.process.send_signal(signal.SIGINT)
    assert server.process.wait(PATIENCE) == 0


def test_work_past_the_deadline_is_told_so(start_server):
    server = start_server("--shutdown-timeout", 0)
    with wire.connect(server) as connection:
        wire.begin(connection, "/v1/predict", len(BODY))
        server.process.terminate()
        assert wire.answer(connection).json["code"] == "shutting_down"
    assert server.process.wait(PATIENCE) == 0


def test_a_killed_worker_is_replaced_and_the_metrics_stay_right(start_server, tmp_path):
    server = start_server("--workers", 2, env={"TMPDIR": str(tmp_path)})
    assert predict_on_each_worker(server) == [200, 200]
    files = set(tmp_path.rglob("*"))
    with wire.occupied(server):
        for pid in (killed := server.workers()):
            os.kill(pid, signal.SIGKILL)
    wait_until(lambda: len(server.logs("worker_died")) == 2)
    wait_until(lambda: server.metric("hmn_workers") == 2)
    assert not set(server.workers()) & set(killed)
    assert predict_on_each_worker(server) == [200, 200]
    wait_until(lambda: server.metric("hmn_requests_total", route="/v1/predict") == 4)
    assert server.metric("hmn_worker_restarts_total") == 2
    assert server.metric("hmn_queue_requests") == 0
    assert server.metric("hmn_model_info") == 1
    assert set(tmp_path.rglob("*")) == files


def test_workers_do_not_outlive_a_killed_supervisor(start_server, tmp_path):
    server = start_server("--workers", 2, env={"TMPDIR": str(tmp_path)})
    workers = [psutil.Process(pid) for pid in server.workers()]
    server.process.kill()

    def gone(worker):
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(lambda: all(map(gone, workers)))
    assert not list(tmp_path.iterdir())


def test_a_port_in_use_stops_start_up(server):
    line = refusal("--port", server.port)
    assert line == f"hmn: cannot listen on 127.0.0.1 port {server.port}: Address already in use"


@pytest.mark.parametrize(
    ("flags", "env", "cause"),
    [
        ([], {"HMN_WORKERS": "many"}, "workers"),
        (["--model", "/no/such/bundle"], {}, "/no/such/bundle"),
        (["--tls-cert", __file__], {}, "PEM"),
    ],
)
def test_a_bad_setting_stops_start_up_with_one_line(flags, env, cause):
    assert cause in refusal(*flags, env=env)
