"""Prints the figures of docs/analysis.md."""

import argparse
from pathlib import Path

from benchmarks.analysis.accuracy import analysed_judgments, on_defendants, on_judgments
from benchmarks.analysis.examples import on_examples
from benchmarks.analysis.speed import on_speed

from hmn import Predictor

PARTS = ("judgments", "defendants", "examples", "speed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--split", choices=("valid", "test"), default="test")
    parser.add_argument("--model", type=Path, help="a bundle; by default the shipped one")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    options = parser.parse_args()
    data, split = options.data, options.split
    predictor = Predictor.load(options.model, threads=1)
    parts = {
        "judgments": lambda: on_judgments(analysed_judgments(predictor, data, split)),
        "defendants": lambda: on_defendants(predictor, data, split),
        "examples": lambda: on_examples(predictor, data),
        "speed": lambda: on_speed(predictor, data, split),
    }
    print(f"| {split} | bundle {predictor.info.version} |\n|---|---|")
    for part in options.only:
        for label, figure in parts[part]():
            print(f"| {label} | {figure} |", flush=True)


main()
