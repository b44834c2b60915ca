"""python -m benchmarks.circumstances --data DIR: the circumstances' scores, article by article."""

import argparse
import gzip
import json
from pathlib import Path

from benchmarks.circumstances.scoring import COUNTED, counted, micro_f1, suggested

from hmn import Predictor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--split", default="test", choices=["train", "valid", "test"])
    parser.add_argument("--bundle", type=Path, help="a bundle other than the shipped one")
    options = parser.parse_args()
    with gzip.open(options.data / "judgments" / f"{options.split}.jsonl.gz", "rb") as lines:
        rows = [row for row in map(json.loads, lines) if counted(row["cited"]) is not None]
    texts = [row["text"][: row["sections"]["reasoning"]] for row in rows]
    analyses = Predictor.load(options.bundle, threads=1).analyze(texts)
    pairs = [(counted(r["cited"]), suggested(a)) for r, a in zip(rows, analyses, strict=True)]
    print("| article | cited | suggested | both | F1 |\n|---|---|---|---|---|")
    for name, labels in [*((label, {label}) for label in sorted(COUNTED)), ("all", COUNTED)]:
        own = [(wanted & labels, given & labels) for wanted, given in pairs]
        cited, given = (sum(len(pair[side]) for pair in own) for side in (0, 1))
        both = sum(len(wanted & given) for wanted, given in own)
        print(f"| {name} | {cited} | {given} | {both} | {100 * micro_f1(own):.1f} |")
    print(f"\n{len(rows)} judgments")


if __name__ == "__main__":
    main()
