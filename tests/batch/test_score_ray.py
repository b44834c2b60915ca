import gzip
import ipaddress
import socket
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec

import psutil
import pytest
from case_files import HEADER, as_csv, as_jsonl, many_cases
from ray_cluster import running_cluster
from servers import wait_until

pytestmark = pytest.mark.skipif(not find_spec("ray"), reason="the extra `ray` is not installed")

SCORE = [sys.executable, "-m", "hmn", "score"]
PATIENCE = 400
FILES = 18
ROWS_A_FILE = 300


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    import pyarrow.parquet

    folder = tmp_path_factory.mktemp("archive")
    cases = many_cases(FILES * ROWS_A_FILE)
    for number in range(FILES):
        part = [*cases[number::FILES], (f"bad-{number}", "")]
        path = folder / f"{number:02}"
        if number % 3 == 0:
            path.with_suffix(".jsonl.gz").write_bytes(gzip.compress(as_jsonl(part)))
        elif number % 3 == 1:
            path.with_suffix(".csv").write_bytes(as_csv([["案件表"], HEADER, *part], "gbk"))
        else:
            table = pyarrow.table(list(zip(*part, strict=True)), names=["案号", "案情"])
            pyarrow.parquet.write_table(table, path.with_suffix(".parquet"))
    return folder


@pytest.fixture(scope="module")
def local_result(archive, tmp_path_factory):
    out = tmp_path_factory.mktemp("local") / "out.jsonl"
    subprocess.run([*SCORE, archive, "--out", out], check=True, capture_output=True)
    assert out.read_bytes().count(b"\n") == FILES * (ROWS_A_FILE + 1)
    return out.read_bytes()


@pytest.fixture(scope="module")
def cluster():
    with running_cluster(2) as started:
        yield started
        assert not started.called_out()


def command(cluster, cases, out):
    return [*SCORE, cases, "--out", out, "--ray", cluster.address]


def test_a_wrong_address_is_refused_at_once(archive, tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        words = [
            archive,
            "--out",
            tmp_path / "out.csv",
            "--ray",
            "{}:{}".format(*unused.getsockname()),
        ]
        run = subprocess.run([*SCORE, *words], capture_output=True, text=True, timeout=PATIENCE)
    assert run.returncode == 1
    assert run.stderr.startswith("hmn: cannot reach a Ray cluster")


def test_the_cluster_listens_on_loopback_only(cluster):
    hosts = set()
    for process in cluster.host.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            hosts |= {link.laddr.ip.removeprefix("::ffff:") for link in process.net_connections()}
    assert hosts
    assert all(ipaddress.ip_address(host).is_loopback for host in hosts)


def test_two_nodes_give_the_local_result(cluster, archive, local_result, tmp_path):
    out = tmp_path / "out.jsonl"
    run = subprocess.run(
        command(cluster, archive, out), env=cluster.env, capture_output=True, timeout=PATIENCE
    )
    assert run.returncode == 0, run.stderr.decode()
    assert out.read_bytes() == local_result
    logs = [path.read_bytes() for path in cluster.home.glob("ray/session_2*/logs/**/*.*")]
    assert logs
    assert not any("被告人".encode() in text for text in [run.stdout, run.stderr, *logs])


def test_a_node_killed_halfway_changes_nothing(cluster, archive, local_result, tmp_path):
    out, journal = tmp_path / "out.jsonl", tmp_path / "out.jsonl.partial"

    def is_halfway():
        assert job.poll() is None, "the job ended before the second node was seen at work"
        begun = journal.exists() and journal.stat().st_size > len(local_result) / 4
        return begun and cluster.scorers(1)

    with subprocess.Popen(command(cluster, archive, out), env=cluster.env) as job:
        try:
            wait_until(is_halfway, PATIENCE)
            cluster.kill_node(1)
            assert journal.stat().st_size < len(local_result)
            assert job.wait(PATIENCE) == 0
        finally:
            job.kill()
    assert out.read_bytes() == local_result
