"""The CPU time of a fact on one core, alone and in a batch, for the `hmn` on the path."""

import argparse
import json
import time

from harness import BATCH, read_facts

from hmn import Predictor


def seconds(predictor, calls):
    began = time.process_time()
    for facts in calls:
        predictor.predict(facts)
    return time.process_time() - began


def measure(predictor, facts):
    """The two ways take turns, each on facts that the other has not just brought into the cache."""
    batches = [facts[start : start + BATCH] for start in range(0, len(facts), BATCH)]
    predictor.predict(batches[0])
    together = alone = 0
    for turn, batch in enumerate(batches):
        together += seconds(predictor, [batch])
        alone += seconds(predictor, [[fact] for fact in batches[turn - len(batches) // 2]])
    return {
        "batch_us": round(together / len(facts) * 1e6),
        "lone_us": round(alone / len(facts) * 1e6),
        "lone_to_batch": round(alone / together, 2),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", help="a corpus file, .jsonl.gz")
    parser.add_argument("--facts", type=int, default=2000)
    parser.add_argument("--model", help="a bundle (default: the shipped one)")
    options = parser.parse_args()
    predictor = Predictor.load(options.model, threads=1)
    print(json.dumps(measure(predictor, read_facts(options.cases)[: options.facts])))
