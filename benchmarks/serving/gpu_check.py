"""Checks that CUDA gives the CPU's answers and runs the heavy nodes, then measures its speed."""

import argparse
import json
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from harness import OURS, print_table, read_facts, started

from hmn import Predictor
from hmn.errors import HmnError
from hmn.inference import runtime

TOLERANCE = 1e-3
HEAVY_OPERATORS = ("GRU", "LSTM", "Conv", "MatMul", "Gemm", "Einsum", "Softmax", "Normalization")
# ONNX Runtime keeps arithmetic on shapes on the CPU on purpose, and that costs next to nothing.
MOST_CPU_SHARE = 0.1


def same_answers(facts, device):
    answers = [Predictor.load(device=each).predict(facts) for each in ("cpu", device)]
    gap, differing = 0.0, 0
    for pair in zip(*answers, strict=True):
        scores = ([candidate.score for candidate in answer.candidates] for answer in pair)
        gap = max([gap, *(abs(a - b) for a, b in zip(*scores, strict=False))])
        one, other = ({article.id: article for article in answer.articles} for answer in pair)
        disputed = [(one | other)[key] for key in one.keys() ^ other.keys()]
        # A score that sits on its threshold may fall on either side.
        differing += any(abs(a.score - a.threshold) > TOLERANCE for a in disputed)
    print(f"{differing} of {len(facts)} facts got other articles; scores differ by up to {gap:.1e}")
    return not differing and gap <= TOLERANCE


def node_times(facts, device):
    """Microseconds by (provider, operator), from ONNX Runtime's profile."""
    plain_options = runtime.session_options
    with tempfile.TemporaryDirectory() as folder:

        def profiling(threads):
            options = plain_options(threads)
            options.enable_profiling = True
            options.profile_file_prefix = tempfile.mkdtemp(dir=folder) + "/profile"
            return options

        with patch.object(runtime, "session_options", profiling):
            # A session writes its profile as it is freed.
            Predictor.load(device=device).predict(facts)
        times = Counter()
        for profile in Path(folder).glob("*/*.json"):
            for event in json.loads(profile.read_text()):
                if provider := event.get("args", {}).get("provider"):
                    times[provider, event["args"]["op_name"]] += event["dur"]
    return times


def heavy_nodes_on_gpu(facts, device):
    times = node_times(facts, device)
    # CUDA has no kernel for its types, and its inputs are on the CPU anyway.
    del times[runtime.CPU, "MatMulInteger"]
    on_cpu = {name: took for (provider, name), took in times.items() if provider != runtime.CUDA}
    heavy = [name for name in on_cpu if any(kind in name for kind in HEAVY_OPERATORS)]
    share = sum(on_cpu.values()) / times.total()
    print(f"{share:.0%} of node time was on the CPU; heavy nodes there: {heavy or 'none'}")
    return not heavy and share <= MOST_CPU_SHARE


def throughput(facts, device):
    predictor = Predictor.load(device=device)
    predictor.predict(facts)
    start = time.perf_counter()
    predictor.predict(facts)
    in_process = len(facts) / (time.perf_counter() - start)
    starts = range(0, len(facts) - 199, 200)
    batches = [{"cases": [{"fact": fact} for fact in facts[at : at + 200]]} for at in starts]
    with started(*OURS, "--device", device) as server:
        single = server.load("/v1/predict", [{"fact": fact} for fact in facts], 10, 128)["rate"]
        batch = server.load("/v1/predict/batch", batches, 10, 16)["rate"] * 200
    rates = {"in process": in_process, "/v1/predict": single, "/v1/predict/batch": batch}
    print_table([predictor.provider, "facts/s"], [[k, round(v)] for k, v in rates.items()])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", help="a corpus file, .jsonl.gz")
    parser.add_argument("--device", default="cuda", help="cpu rehearses the check, which must fail")
    options = parser.parse_args()
    cases = read_facts(options.cases)
    try:
        passed = [
            same_answers(cases, options.device),
            heavy_nodes_on_gpu(cases[:200], options.device),
        ]
        throughput(cases, options.device)
    except HmnError as error:
        sys.exit(str(error))
    sys.exit(0 if all(passed) else "the check failed")
