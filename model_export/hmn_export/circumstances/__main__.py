"""python -m hmn_export.circumstances JUDGMENTS.jsonl.gz: trains the shipped model anew."""

import argparse
import gzip
import json
from pathlib import Path

from hmn.analysis.circumstances.model import MODEL_FILE
from hmn_export.circumstances.examples import read_example
from hmn_export.circumstances.fitting import fit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("judgments", type=Path)
    parser.add_argument("--out", type=Path, default=MODEL_FILE)
    options = parser.parse_args()
    with gzip.open(options.judgments, "rb") as lines:
        model = fit([read_example(json.loads(line)) for line in lines])
    model.save(options.out)
    print(f"{len(model.rows)} features, thresholds {model.thresholds}: {options.out}")


if __name__ == "__main__":
    main()
