"""python -m benchmarks.audit --data DIR: how many planted faults are found, and what else is."""

import argparse
import gzip
import json
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from benchmarks.audit.planting import Planted, Planter

from hmn import Predictor
from hmn.analysis.results import Finding


def flags(predictor: Predictor, texts: Sequence[str]) -> list[list[Finding]]:
    """Each text's errors and doubts."""
    return [
        [f for f in analysis.audit.findings if f.severity != "style"] if analysis.audit else []
        for analysis in predictor.analyze(list(texts))
    ]


def is_found(planted: Planted, findings: Sequence[Finding], before: Sequence[Finding]) -> bool:
    """Whether the fault has a finding, and one that the untouched judgment did not get."""
    old = {(finding.code, finding.article, finding.quote) for finding in before}
    return any(
        finding.code == planted.code
        and (not planted.articles or finding.article in planted.articles)
        and (finding.code, finding.article, finding.quote) not in old
        for finding in findings
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--split", default="test", choices=["train", "valid", "test"])
    parser.add_argument("--bundle", type=Path, help="a bundle other than the shipped one")
    parser.add_argument("--limit", type=int, help="use only the first judgments")
    parser.add_argument("--flagged", type=Path, help="write the untouched judgments' findings here")
    options = parser.parse_args()
    with gzip.open(options.data / "judgments" / f"{options.split}.jsonl.gz", "rb") as lines:
        rows = [json.loads(line) for line in lines][: options.limit]
    predictor = Predictor.load(options.bundle, threads=1)

    flags(predictor, [rows[0]["text"]])
    began = time.process_time()
    untouched = flags(predictor, [row["text"] for row in rows])
    seconds = time.process_time() - began
    characters = sum(len(row["text"]) for row in rows) / len(rows)
    print(f"{len(rows)} judgments of {characters:.0f} characters on average")
    print(f"{len(rows) / seconds:.1f} a second of one core's time\n")

    print("| untouched judgments with | | |\n|---|---|---|")
    codes = Counter(code for findings in untouched for code in {f.code for f in findings})
    for name, count in [("an error or a doubt", sum(map(bool, untouched))), *codes.most_common()]:
        print(f"| {name} | {count} | {count / len(rows):.1%} |")
    if options.flagged:
        with options.flagged.open("w", encoding="utf-8") as out:
            for row, findings in zip(rows, untouched, strict=True):
                if findings:
                    entry = {"id": row["id"], "findings": [vars(f) for f in findings]}
                    print(json.dumps(entry, ensure_ascii=False), file=out)

    print("\n| planted fault | judgments | found |\n|---|---|---|")
    for kind, plant in Planter(options.data / "criminal-law-2023.jsonl", seed=0).kinds.items():
        pairs = [(p, old) for row, old in zip(rows, untouched, strict=True) if (p := plant(row))]
        results = flags(predictor, [planted.text for planted, _ in pairs])
        found = sum(is_found(p, new, old) for (p, old), new in zip(pairs, results, strict=True))
        print(f"| {kind} | {len(pairs)} | {found / max(1, len(pairs)):.1%} |", flush=True)


if __name__ == "__main__":
    main()
