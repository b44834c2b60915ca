"""A real Ray cluster on loopback that contacts no other address.

Run as a program, this module is the cluster's host, so that Ray stays out of pytest's process.
"""

import json
import os
import select
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

PROXIES = ("http_proxy", "https_proxy")


@dataclass
class Cluster:
    """`env` is for its drivers. Each node has one core, and the first is the head."""

    env: dict
    home: Path
    host: psutil.Process
    trap: socket.socket
    address: str
    raylets: list

    def scorers(self, number):
        """The processes of a node that are scoring just now."""
        with suppress(psutil.Error):
            workers = psutil.Process(self.raylets[number]).children()
            return [worker.pid for worker in workers if "_score" in "".join(worker.cmdline())]
        return []

    def kill_node(self, number):
        """As a power cut would."""
        kill_tree(psutil.Process(self.raylets[number]))


def was_called(trap):
    return bool(select.select([trap], [], [], 0)[0])


@contextmanager
def fresh_account():
    """A user who has never run Ray: their environment and home, and the socket for stray calls."""
    # Socket paths must be short, which pytest's own folders are not.
    with (
        tempfile.TemporaryDirectory(prefix="r", ignore_cleanup_errors=True) as home,
        socket.create_server(("127.0.0.1", 0)) as trap,
    ):
        yield _confined(Path(home), f"http://127.0.0.1:{trap.getsockname()[1]}"), Path(home), trap


@contextmanager
def running_cluster(size):
    """With Ray's default authentication: it makes a token in the account's home."""
    command = [sys.executable, __file__, str(size)]
    with (
        fresh_account() as (env, home, trap),
        psutil.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host,
    ):
        try:
            started = next(line for line in host.stdout if line.startswith(b"{"))
            yield Cluster(env, home, host, trap, **json.loads(started))
        finally:
            # Never `ray stop`: it ends every Ray process of the machine.
            kill_tree(host)


def _confined(home, trap):
    # Even with reporting off, a head asks the clouds' metadata addresses where it is running,
    # unless it finds this file.
    (home / "ray_bootstrap_config.yaml").write_text("{}\n")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("RAY_")}
    return inherited | {
        "HOME": str(home),
        "RAY_TMPDIR": str(home),
        "RAY_USAGE_STATS_ENABLED": "0",
        # A head would still report that reporting is off. This is no URL, so nothing is sent.
        "RAY_USAGE_STATS_REPORT_URL": "off",
        # Should a later Ray find another call to make, it ends at our own socket.
        **{name: trap for proxy in PROXIES for name in (proxy, proxy.upper())},
        **dict.fromkeys(("no_proxy", "NO_PROXY"), "127.0.0.1,localhost"),
        # On any system, 0 keeps Ray on loopback. Otherwise it finds its own address by the route
        # to a public name server.
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
    }


def kill_tree(root):
    for process in [root, *root.children(recursive=True)]:
        with suppress(psutil.Error):
            process.kill()


def _host(size):
    from ray import cluster_utils

    cluster = cluster_utils.Cluster()
    options = {"num_cpus": 1, "node_ip_address": "127.0.0.1", "include_dashboard": False}
    quick_to_miss_a_node = {"health_check_period_ms": 500, "health_check_initial_delay_ms": 0}
    nodes = [cluster.add_node(**options, no_monitor=True, _system_config=quick_to_miss_a_node)]
    nodes += [cluster.add_node(**options) for _ in range(size - 1)]
    raylets = [node.all_processes["raylet"][0].process.pid for node in nodes]
    print(json.dumps({"address": cluster.address, "raylets": raylets}), flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    _host(int(sys.argv[1]))
