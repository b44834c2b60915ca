"""How soon an installed `hmn serve` gives its first answer, and how much memory it then holds."""

import argparse
import json
import statistics
import subprocess
import tempfile
import time

import httpx
import psutil

FACT = "被告人饮酒后驾驶小型轿车，被民警查获。"


def start_once(hmn: str, workers: int, client: httpx.Client) -> tuple[float, float, float]:
    """Seconds to the first answer, CPU seconds, and megabytes with shared pages counted once."""
    command = [hmn, "serve", "--port=0", f"--workers={workers}", "--shutdown-delay=0"]
    began = time.perf_counter()
    with psutil.Popen(command, stderr=subprocess.PIPE, cwd=tempfile.gettempdir()) as server:
        try:
            url = json.loads(server.stderr.readline())["url"]
            client.post(f"{url}/v1/predict", json={"fact": FACT}).raise_for_status()
            seconds = time.perf_counter() - began
            family = [server, *server.children()]
            cpu = sum(member.cpu_times().user + member.cpu_times().system for member in family)
            return seconds, cpu, sum(member.memory_full_info().pss for member in family) / 1e6
        finally:
            server.terminate()
            server.communicate()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hmn", help="the absolute path of the installed command")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    with httpx.Client(trust_env=False) as client:
        for workers in (1, 2):
            runs = [start_once(arguments.hmn, workers, client) for _ in range(arguments.runs)]
            seconds, cpu, megabytes = map(statistics.median, zip(*runs, strict=True))
            print(f"workers {workers}: {seconds:.1f} s, {cpu:.1f} CPU s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main()
