"""Speed and memory of scoring files, for docs/performance.md. Run by `make bench-archives`."""

import argparse
import gzip
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import httpx
import psutil
from case_files import HEADER, as_csv, as_jsonl, as_xlsx
from ray_cluster import running_cluster
from servers import DRINK_DRIVING, running

SCORE = [sys.executable, "-m", "hmn", "score"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
BATCH = 200
OTHER_COLUMNS = {"法院": "某某区人民法院", "年份": 2023, "程序": "一审", "承办": "刑一庭"}


def real_cases(path, count):
    """Repeats are numbered, or a workbook would store each text only once."""
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        facts = [json.loads(line)["fact"] for line in lines]
    return [(f"{n:07}", f"{fact}{n}") for n, fact in enumerate(islice(cycle(facts), count))]


def files_of(cases):
    """By the formats in and out."""
    table = [(*HEADER, *OTHER_COLUMNS), *((*case, *OTHER_COLUMNS.values()) for case in cases)]
    return {
        ("jsonl", "jsonl"): as_jsonl(cases),
        ("jsonl.gz", "jsonl"): gzip.compress(as_jsonl(cases), 1),
        ("csv", "csv"): as_csv(table, "gb18030"),
        ("xlsx", "xlsx"): as_xlsx(table),
    }


def post_file(server, content, kind):
    with server.client.stream(
        "POST", "/v1/predict/file", content=content, params={"format": kind}
    ) as response:
        for _ in response.raise_for_status().iter_raw():
            pass


def post_batches(server, bodies, connections):
    def post(body):
        server.client.post("/v1/predict/batch", content=body).raise_for_status()

    with ThreadPoolExecutor(connections) as pool:
        list(pool.map(post, bodies))


def batch_bodies(cases):
    objects = [{"id": key, "fact": fact} for key, fact in cases]
    batches = (objects[start : start + BATCH] for start in range(0, len(cases), BATCH))
    return [json.dumps({"cases": batch}, ensure_ascii=False).encode() for batch in batches]


def cpu_seconds(pid):
    """Of a process and all below it, ended ones included."""
    root = psutil.Process(pid)
    return sum(sum(process.cpu_times()[:4]) for process in [root, *root.children(recursive=True)])


def compare(server, rows, rounds, jobs):
    """The jobs take turns, and each is set against the first."""
    walls, cpus = defaultdict(list), defaultdict(list)
    for _ in range(rounds):
        for name, job in jobs.items():
            started, used = time.perf_counter(), cpu_seconds(server.process.pid)
            job()
            walls[name].append(rows / (time.perf_counter() - started))
            cpus[name].append(rows / (cpu_seconds(server.process.pid) - used))
    print("| | rows/s | share | rows a server CPU second | share |\n|---|---|---|---|---|")
    medians = {name: [statistics.median(r[name]) for r in (walls, cpus)] for name in jobs}
    first_wall, first_cpu = next(iter(medians.values()))
    for name, (wall, cpu) in medians.items():
        by_cpu = f"{cpu:,.0f} | {cpu / first_cpu:.0%}"
        print(f"| {name} | {wall:,.0f} | {wall / first_wall:.0%} | {by_cpu} |")


def singles_during(server, job):
    seconds = []
    with (
        ThreadPoolExecutor(1) as pool,
        httpx.Client(base_url=server.url, trust_env=False) as client,
    ):
        work = pool.submit(job)
        while not work.done():
            started = time.perf_counter()
            client.post("/v1/predict", json={"fact": DRINK_DRIVING}).raise_for_status()
            seconds.append(time.perf_counter() - started)
            time.sleep(0.02)
        work.result()
    p99 = statistics.quantiles(seconds, n=100, method="inclusive")[-1]
    median = statistics.median(seconds)
    return f"{len(seconds)} requests, median {median * 1000:.1f} ms, p99 {p99 * 1000:.0f} ms"


def speed(arguments, folder):
    cases = real_cases(arguments.cases, arguments.rows)
    bodies, files = batch_bodies(cases), files_of(cases)
    with running("--workers", 1) as server:
        jobs = {"batches of 200, two connections": partial(post_batches, server, bodies, 2)}
        for (given, kind), content in files.items():
            jobs[f"{given} to {kind}"] = partial(post_file, server, content, kind)
        post_batches(server, bodies[:2], 1)
        compare(server, len(cases), arguments.rounds, jobs)
        print("single requests during xlsx:", singles_during(server, jobs["xlsx to xlsx"]))


def command(arguments, folder):
    cases = real_cases(arguments.cases, arguments.rows)
    path = folder / "cases.jsonl"
    path.write_bytes(content := as_jsonl(cases))
    score = [*SCORE, path, "--out", folder / "out.jsonl"]
    run = partial(subprocess.run, check=True, capture_output=True)
    with running("--workers", 2) as server:
        jobs = {
            "batches of 200, four connections": partial(
                post_batches, server, batch_bodies(cases), 4
            ),
            "one file request": partial(post_file, server, content, "jsonl"),
            "hmn score --url": partial(run, [*score, "--url", server.url]),
        }
        compare(server, len(cases), arguments.rounds, jobs)
    print("in process:", run(score, text=True).stdout.splitlines()[-1].rpartition(" in ")[2])


def peak_megabytes(pid):
    with suppress(OSError):
        for line in Path(f"/proc/{pid}/status").read_text().splitlines():
            if line.startswith("VmHWM:"):
                return int(line.split()[1]) / 1024
    return 0


def memory(arguments, folder):
    """Short facts, all different. Each figure is a fresh process's peak resident memory."""
    path = folder / "cases.jsonl.gz"
    for count in (30_000, 300_000):
        files = files_of([(f"{n:07}", f"醉酒驾驶机动车{n}") for n in range(count)])
        for kind in ("csv", "xlsx"):
            with running() as server:
                post_file(server, files[kind, kind], kind)
                peak = peak_megabytes(*server.workers())
            print(f"{count:,} rows, server's worker, {kind} to {kind}: {peak:.0f} MB", flush=True)
        path.write_bytes(files["jsonl.gz", "jsonl"])
        peak = 0
        with subprocess.Popen([*SCORE, path, "--out", folder / "out.xlsx"], **QUIET) as job:
            while job.poll() is None:
                peak = max(peak, peak_megabytes(job.pid))
                time.sleep(0.05)
        assert job.returncode == 0
        print(f"{count:,} rows, hmn score, jsonl.gz to xlsx: {peak:.0f} MB", flush=True)


def ray(arguments, folder):
    """One file on two nodes. The difference between two jobs leaves the start-up out."""
    small, further = 1000, 4 * arguments.rows
    large = small + further
    path, out = folder / "cases.jsonl", folder / "out.jsonl"
    spent = {}
    with running_cluster(2) as cluster:
        words = [*SCORE, path, "--out", out, "--ray", cluster.address]
        for count in (small, small, large):
            path.write_bytes(as_jsonl(real_cases(arguments.cases, count)))
            started, used = time.perf_counter(), sum(os.times()[2:4])
            peak, nodes = 0, set()
            with subprocess.Popen(words, env=cluster.env, **QUIET) as job:
                while job.poll() is None:
                    for node in (0, 1):
                        for worker in cluster.scorers(node):
                            peak = max(peak, peak_megabytes(worker))
                            nodes.add(node)
                    time.sleep(0.5)
            assert job.returncode == 0
            spent[count] = time.perf_counter() - started, sum(os.times()[2:4]) - used
    wall, driver = (b - a for a, b in zip(spent[small], spent[large], strict=True))
    print(f"a job of {small:,} rows: {spent[small][0]:.0f} s")
    print(f"further rows: {further / wall:,.0f} a second, on {len(nodes)} nodes")
    print(f"rows a CPU second of the driver: {further / driver:,.0f}")
    print(f"a worker's peak memory: {peak:.0f} MB")
    print(
        f"bytes a row: {path.stat().st_size / large:,.0f} in, {out.stat().st_size / large:,.0f} out"
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, command, memory, ray)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path, help="gzipped JSONL with real facts")
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--rows", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.only or parts:
            print(f"\n## {name}", flush=True)
            parts[name](arguments, Path(folder))
