"""Prints how many facts a second the `hmn` on Python's path scores on one core, without HTTP."""

import sys
import time

from harness import BATCH, read_facts

from hmn import Predictor

if __name__ == "__main__":
    facts = read_facts(sys.argv[1])[: int(sys.argv[2])]
    predictor = Predictor.load(threads=1)
    predictor.predict(facts[:BATCH])
    began = time.process_time()
    for start in range(0, len(facts), BATCH):
        predictor.predict(facts[start : start + BATCH])
    print(len(facts) / (time.process_time() - began))
