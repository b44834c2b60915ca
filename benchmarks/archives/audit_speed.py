"""Judgments a second and peak memory of `hmn audit` on a folder of text files."""

import argparse
import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import psutil
from measure import peak_megabytes


def write_folder(folder: Path, texts: list[str], count: int) -> None:
    folder.mkdir()
    for number, text in enumerate(islice(cycle(texts), count)):
        (folder / f"{number:06}.txt").write_text(text, encoding="utf-8")


def audit(folder: Path, workers: int) -> tuple[float, float, float, float]:
    """Seconds, CPU seconds, and the peak megabytes of the command and of its largest worker."""
    words = ["audit", folder, "--out", folder.with_suffix(".xlsx"), "--workers", str(workers)]
    own = worker = 0.0
    cpu: dict[int, float] = {}
    started = time.perf_counter()
    with psutil.Popen([sys.executable, "-m", "hmn", *words], stderr=subprocess.DEVNULL) as run:
        while run.poll() is None:
            with suppress(psutil.Error):
                own = max(own, peak_megabytes(run.pid))
                children = run.children()
                worker = max([worker, *(peak_megabytes(child.pid) for child in children)])
                cpu |= {each.pid: sum(each.cpu_times()[:2]) for each in (run, *children)}
            time.sleep(0.1)
    if run.returncode:
        sys.exit("hmn audit failed")
    return time.perf_counter() - started, sum(cpu.values()), own, worker


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judgments", type=Path, help="gzipped JSONL with whole judgments in `text`")
    parser.add_argument("--counts", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--workers", type=int, default=min(2, os.cpu_count() or 1))
    arguments = parser.parse_args()
    with gzip.open(arguments.judgments, "rt", encoding="utf-8") as lines:
        texts = [json.loads(line)["text"] for line in lines]
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        for count in arguments.counts:
            write_folder(folder := Path(scratch, str(count)), texts, count)
            seconds, cpu, own, worker = audit(folder, arguments.workers)
            rates = f"{count / seconds:.0f} | {count / cpu:.0f}"
            rows.append(f"| {count:,} | {rates} | {own:.0f} MB | {worker:.0f} MB |")
    mean = sum(map(len, texts)) / len(texts)
    print(f"\n{mean:,.0f} characters on average, {arguments.workers} workers, start-up included\n")
    print("| judgments | a second | a CPU second | the command's peak | a worker's peak |")
    print("|---|---|---|---|---|", *rows, sep="\n")


if __name__ == "__main__":
    main()
