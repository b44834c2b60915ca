"""Our service against mosec, LitServe and plain FastAPI, all serving the shipped model."""

import argparse
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from statistics import median

import orjson
from harness import HERE, OURS, Client, print_table, read_facts, started

from hmn import Predictor

BATCH = 200
CHECKED = 200
TRIAL_SECONDS = 3
# Each rival gets a trial of every setup here, and runs with its best.
SETUPS = {
    "mosec": (
        "rival_mosec.py",
        "{} workers, batches of {}, {} ms wait",
        [(2, 8, 1), (2, 16, 1), (2, 16, 5), (2, 32, 1), (3, 8, 1)],
    ),
    "LitServe": (
        "rival_litserve.py",
        "2 workers, {} API servers, batches of {}, {} ms wait, fast_queue={}",
        [(2, 1, 0, 1), (1, 8, 2, 1), (1, 16, 5, 1), (2, 16, 5, 1), (1, 16, 5, 0)],
    ),
    "plain FastAPI": ("rival_fastapi.py", "jieba and torch, untuned, workers={}", [(1,), (2,)]),
}


def best_setup(name, bodies):
    script, wording, setups = SETUPS[name]
    rates = {}
    for setup in setups:
        with started(HERE / script, *setup) as server:
            server.load("/v1/predict", bodies, 2)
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


def limit(predictor, batches):
    start = time.perf_counter()
    for batch in batches:
        predictor.predict(batch)
    return 2 * BATCH * len(batches) / (time.perf_counter() - start)


def both_cores(batches):
    """What two processes really score at once. Cores that share a cache fall short of the limit."""
    with ProcessPoolExecutor(2) as pool:
        return sum(pool.map(one_of_two, [batches] * 2))


def one_of_two(batches):
    return limit(Predictor.load(threads=1), batches) / 2


def measure(facts, rounds, seconds):
    """Rounds take the servers in turn, so that a slow spell of the machine falls on all alike."""
    facts = facts[: len(facts) // BATCH * BATCH]
    singles = [{"fact": fact} for fact in facts]
    batches = [facts[start : start + BATCH] for start in range(0, len(facts), BATCH)]
    batch_bodies = [{"cases": [{"fact": fact} for fact in batch]} for batch in batches]
    predictor = Predictor.load(threads=1)
    expected = predictor.predict(facts[:CHECKED])
    entrants = {
        "hmn": ([*OURS, "--workers", 2, "--threads", 1], "2 workers, metrics and request log on"),
        **{name: best_setup(name, singles) for name in SETUPS},
    }
    runs = {name: [] for name in (*entrants, "batch")}
    limits, notes, servers = {"limit": [], "both": []}, {}, {}
    with ExitStack() as stack:
        for name, (command, setup) in entrants.items():
            server = servers[name] = stack.enter_context(started(*command))
            notes[name] = setup, share_alike(server, facts[:CHECKED], expected)
            server.load("/v1/predict", singles, TRIAL_SECONDS)
            server.pause()
        for _ in range(rounds):
            limits["limit"].append(limit(predictor, batches))
            limits["both"].append(both_cores(batches))
            for name, server in servers.items():
                server.resume()
                runs[name].append(server.load("/v1/predict", singles, seconds))
                if name == "hmn":
                    runs["batch"].append(server.load("/v1/predict/batch", batch_bodies, seconds, 4))
                server.pause()
    return runs, limits, notes


def report(runs, limits, notes):
    """Print the figures; returns whether every target was met."""
    rates = {name: [run["rate"] for run in results] for name, results in runs.items()}
    rates |= {"batch": [rate * BATCH for rate in rates["batch"]], **limits}
    rate = {name: median(values) for name, values in rates.items()}
    p99 = {name: median(run["p99_ms"] for run in results) for name, results in runs.items()}
    speed = {name: f"{rate[name]:,.0f} ({min(v):,.0f}–{max(v):,.0f})" for name, v in rates.items()}
    rows = [
        [name, setup, speed[name], f"{p99[name]:.1f} ms", f"{alike:.1%}"]
        for name, (setup, alike) in notes.items()
    ]
    rows.append(["hmn, batch route", f"4 connections, {BATCH} cases each", speed["batch"], "", ""])
    rows.append(["two processes", "at once, no HTTP", speed["both"], "", ""])
    rows.append(["the limit", "twice one core, no HTTP", speed["limit"], "", ""])
    print_table(["server", "setup", "facts/s (range)", "p99", "same articles"], rows)

    targets = [
        ("single requests / the limit", rate["hmn"] / rate["limit"], 0.69),
        ("single requests / mosec", rate["hmn"] / rate["mosec"], 1.1),
        ("single requests / LitServe", rate["hmn"] / rate["LitServe"], 1.7),
        ("single requests / plain FastAPI", rate["hmn"] / rate["plain FastAPI"], 6),
        ("mosec's p99 / ours", p99["mosec"] / p99["hmn"], 1),
        ("batch route / the limit", rate["batch"] / rate["limit"], 0.85),
    ]
    print_table(
        ["ratio", "measured", "target", "met"],
        [[name, f"{got:.2f}", goal, "yes" if got >= goal else "no"] for name, got, goal in targets],
    )
    faults = [name for name in runs if any(run["refused"] + run["broken"] for run in runs[name])]
    # jieba cuts a few texts differently from rjieba, so only plain FastAPI may differ.
    faults += [name for name in ("hmn", "mosec", "LitServe") if notes[name][1] < 1]
    if faults:
        print(f"failed requests or different answers: {', '.join(faults)}")
    return not faults and all(got >= goal for _, got, goal in targets)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", help="a corpus file, .jsonl.gz")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=int, default=5)
    options = parser.parse_args()
    met = report(*measure(read_facts(options.cases), options.rounds, options.seconds))
    sys.exit(0 if met else 1)
