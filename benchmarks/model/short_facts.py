"""Counts the short, model-written facts of each kind that get the articles they should."""

import json
from collections import Counter
from pathlib import Path

from benchmarks.model.corpus import options

from hmn import Prediction, Predictor

OURS = Path(__file__).with_name("short-facts")


def is_right(row: dict, answer: Prediction) -> bool:
    """All of `expect` and none of `reject`; with nothing expected, no article at all."""
    ids = {article.id for article in answer.articles}
    charges = [c.name for article in answer.articles for c in article.charges if c.selected]
    if "charge" in row and charges != [row["charge"]]:
        return False
    if not row["expect"]:
        return not ids
    return ids.issuperset(row["expect"]) and ids.isdisjoint(row["reject"])


def report(predictor: Predictor, path: Path) -> None:
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    right, total, with_other = Counter(), Counter(), 0
    for row, answer in zip(rows, predictor.predict([row["fact"] for row in rows]), strict=True):
        total[row["kind"]] += 1
        right[row["kind"]] += is_right(row, answer)
        with_other += any(
            article.role == "offence" and article.id not in row["expect"]
            for article in answer.articles
        )
    kinds = ", ".join(f"{kind} {right[kind]}/{count}" for kind, count in sorted(total.items()))
    print(f"{path.name}: {right.total()} of {len(rows)} right, {with_other} with another offence")
    print(f"  {kinds}")


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--model", type=Path)
    arguments = parser.parse_args()
    predictor = Predictor.load(arguments.model, threads=1)
    report(predictor, OURS / f"{arguments.split}.jsonl")
    for name in ("probes.jsonl", "docket.jsonl"):
        report(predictor, arguments.data / name)


if __name__ == "__main__":
    main()
