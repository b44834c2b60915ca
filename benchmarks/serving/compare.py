"""The service against another commit of itself and against other servers of the same model."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from statistics import median

import orjson
from harness import BATCH, HERE, OURS, Client, print_table, read_facts, started

from hmn import Predictor

CHECKED = 200
ONE_CORE_FIGURES = ("batch_us", "lone_us", "lone_to_batch")
WARM_SECONDS = 1
TRIAL_SECONDS = 3
TWO_WORKERS = [*OURS, "--workers", 2, "--threads", 1]
OUR_SETUP = "2 workers, metrics and request log on"
BATCH_ROUTE = "hmn, batch route"
# Each rival gets a trial of every setup here, and runs with its best.
RIVALS = {
    "mosec": (
        "rival_mosec.py",
        "{} workers, batches of {}, {} ms wait",
        [(2, 16, 1), (2, 16, 5), (2, 8, 1), (2, 32, 1), (3, 8, 1)],
    ),
    "LitServe": (
        "rival_litserve.py",
        "2 workers, {} API servers, batches of {}, {} ms wait, fast_queue={}",
        [(2, 1, 0, 1), (1, 8, 2, 1), (1, 16, 5, 1), (2, 16, 5, 1), (1, 16, 5, 0)],
    ),
    "plain FastAPI": ("rival_fastapi.py", "untuned, workers={}", [(1,), (2,)]),
}
SHORT_RIVALS = {"mosec": (*RIVALS["mosec"][:2], RIVALS["mosec"][2][:3])}


@contextmanager
def environment_of(commit):
    """Variables under which Python imports that commit's `hmn`, with its own bundle."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(
            ["git", "archive", commit, "service"], cwd=HERE.parents[1], stdout=subprocess.PIPE
        )
        if archive.returncode:
            sys.exit(f"cannot check out {commit}")
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield os.environ | {"PYTHONPATH": f"{folder}/service"}


def best_setup(name, rival, bodies):
    script, wording, setups = rival
    rates = {}
    for setup in setups:
        with started(HERE / script, *setup) as server:
            server.load("/v1/predict", bodies, WARM_SECONDS)
            rates[setup] = server.load("/v1/predict", bodies, TRIAL_SECONDS)["rate"]
        print(f"{name}, {wording.format(*setup)}: {rates[setup]:.0f}/s", file=sys.stderr)
    best = max(rates, key=rates.get)
    return [HERE / script, *best], wording.format(*best)


def share_alike(server, facts, expected):
    """The share of facts for which a server names the articles that the library does."""
    with Client(server.port) as client:
        answers = [orjson.loads(client.ask("/v1/predict", {"fact": fact})[1]) for fact in facts]
    named = [[a["id"] for law in answer["laws"] for a in law["articles"]] for answer in answers]
    pairs = zip(named, expected, strict=True)
    return sum(ids == [a.id for a in answer.articles] for ids, answer in pairs) / len(facts)


def one_core(cases, environment):
    command = [sys.executable, HERE / "one_core.py", cases]
    return orjson.loads(subprocess.check_output(command, env=environment))


def measure(cases, commits, rivals, rounds, seconds):
    """Rounds take the servers in turn, so that a slow spell of the machine falls on all alike."""
    facts = read_facts(cases)
    singles = [{"fact": fact} for fact in facts]
    batches = [
        {"cases": singles[at : at + BATCH]} for at in range(0, len(facts) - BATCH + 1, BATCH)
    ]
    expected = Predictor.load(threads=1).predict(facts[:CHECKED])
    entrants = dict.fromkeys(commits, (TWO_WORKERS, OUR_SETUP))
    entrants |= {name: best_setup(name, rival, singles) for name, rival in rivals.items()}
    runs, in_process, notes, servers = defaultdict(list), defaultdict(list), {}, {}
    with ExitStack() as stack:
        for name, (command, setup) in entrants.items():
            server = servers[name] = stack.enter_context(started(*command, env=commits.get(name)))
            notes[name] = setup, share_alike(server, facts[:CHECKED], expected)
            server.load("/v1/predict", singles, WARM_SECONDS)
            server.pause()
        for _ in range(rounds):
            for name, environment in commits.items():
                in_process[name].append(one_core(cases, environment))
            for name, server in servers.items():
                server.resume()
                runs[name].append(server.load("/v1/predict", singles, seconds))
                if name == "hmn":
                    run = server.load("/v1/predict/batch", batches, seconds, 4)
                    per_fact = {"rate": run["rate"] * BATCH, "cpu_us": run["cpu_us"] / BATCH}
                    runs[BATCH_ROUTE].append(run | per_fact)
                server.pause()
    notes[BATCH_ROUTE] = f"4 connections, {BATCH} cases each", None
    return runs, in_process, notes


def spread(rates):
    return f"{median(rates):,.0f} ({min(rates):,.0f}–{max(rates):,.0f})"


def report(runs, in_process, notes):
    """Print the figures, as medians over the rounds."""
    ours, rows = median(run["batch_us"] for run in in_process["hmn"]), []
    for name, own in in_process.items():
        batch, lone, ratio = (median(run[key] for run in own) for key in ONE_CORE_FIGURES)
        rates = spread([1e6 / run["batch_us"] for run in own])
        rows.append([name, rates, f"{batch / ours:.2f}", f"{lone:,.0f} µs", f"{ratio:.2f}"])
    headings = ["facts/s (range)", "hmn is times as fast", "a lone fact", "to one in a batch"]
    print_table(["one core, no HTTP", *headings], rows)

    ours, rows = median(run["rate"] for run in runs["hmn"]), []
    for name, (setup, alike) in notes.items():
        rates, p99, cpu = ([run[key] for run in runs[name]] for key in ("rate", "p99_ms", "cpu_us"))
        figures = [
            f"{median(p99):,.0f} ms",
            f"{median(cpu):,.0f} µs",
            f"{ours / median(rates):.2f}",
        ]
        rows.append([name, setup, spread(rates), *figures, f"{alike:.1%}" if alike else ""])
    headings = ["facts/s (range)", "p99", "CPU a fact", "hmn is times as fast", "same articles"]
    print_table(["server", "setup", *headings], rows)


def faults(runs, notes):
    """The servers whose figures cannot be trusted. Another commit may well answer differently."""
    failed = {name for name in runs if any(run["refused"] + run["broken"] for run in runs[name])}
    return failed | {name for name in {"hmn", "mosec", "LitServe"} & {*notes} if notes[name][1] < 1}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", help="a corpus file, .jsonl.gz")
    parser.add_argument("--against", metavar="COMMIT", help="measure this commit too")
    parser.add_argument("--short", action="store_true", help="three rounds, and mosec alone")
    parser.add_argument("--rounds", type=int)
    parser.add_argument("--seconds", type=int, default=5)
    options = parser.parse_args()
    with ExitStack() as checkouts:
        commits = {"hmn": None}
        if options.against:
            commits[f"hmn at {options.against}"] = checkouts.enter_context(
                environment_of(options.against)
            )
        rivals, rounds = (SHORT_RIVALS, 3) if options.short else (RIVALS, 5)
        runs, in_process, notes = measure(
            options.cases, commits, rivals, options.rounds or rounds, options.seconds
        )
    report(runs, in_process, notes)
    if failed := faults(runs, notes):
        sys.exit(f"failed requests or different answers: {', '.join(sorted(failed))}")
