"""`hmn evaluate`: measure a bundle, in process or through a running server."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from tqdm import tqdm

from hmn.batch.client import Client
from hmn.predictor import Predictor
from hmn_export.data.corpus import Rejected, read_cases
from hmn_export.evaluation.report import Suggester, evaluate, label_taxonomy
from hmn_export.evaluation.served_model import ServedModel

SHOWN_REJECTIONS = 20
PATIENCE_SECONDS = 300
_SCORES = {
    "macro_precision": "macro-P",
    "macro_recall": "macro-R",
    "macro_f1": "macro-F1",
    "micro_f1": "micro-F1",
    "jaccard": "Jaccard",
}
_SHARES = {
    "recall_at_5": "recall@5",
    "cail_score": "CAIL2018 score",
    "no_match": "no_match, of cases with an offence",
    "no_match_without_offence": "no_match, of cases with none",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--cases", type=Path, required=True, metavar="FILE", help="labelled cases, as JSONL"
    )
    parser.add_argument(
        "--model",
        metavar="DIR",
        help="a bundle (default: the shipped one); with --url, the name of a served model",
    )
    parser.add_argument("--url", help="measure this running server; its key is HMN_API_KEY")
    parser.add_argument("--json", action="store_true", help="print JSON instead of tables")


def run(arguments: argparse.Namespace) -> None:
    rejected: Counter[str] = Counter()

    def note(row: Rejected) -> None:
        rejected[row.code] += 1
        if rejected[row.code] <= SHOWN_REJECTIONS:
            _tell(f"skipped {row}")

    with ExitStack() as stack:
        predictor: Suggester
        if arguments.url is not None:
            client = stack.enter_context(closing(Client(arguments.url, PATIENCE_SECONDS, _tell)))
            predictor = ServedModel(client, arguments.model)
        else:
            bundle = None if arguments.model in (None, "default") else Path(arguments.model)
            predictor = Predictor.load(bundle)
        cases = read_cases(arguments.cases, label_taxonomy(predictor.taxonomy), note)
        progress = stack.enter_context(tqdm(cases, unit=" cases", leave=False, disable=None))
        report = evaluate(predictor, progress) | {"rejected": dict(rejected)}
    if arguments.json:
        print(json.dumps(report, ensure_ascii=False, indent=1))
    else:
        print(*_by_article(report), "", *_summary(report), sep="\n")


def _tell(news: str) -> None:
    tqdm.write(f"hmn: {news}", sys.stderr)


def _by_article(report: dict[str, Any]) -> Iterator[str]:
    yield f"{'article':<12}{'true':>7}{'predicted':>11}{'P':>7}{'R':>7}{'F1':>7}"
    for row in report["by_article"]:
        shares = "".join(f"{100 * row[key]:>7.1f}" for key in ("precision", "recall", "f1"))
        yield f"{row['id']:<12}{row['true']:>7}{row['predicted']:>11}{shares}  {row['name']}"


def _summary(report: dict[str, Any]) -> Iterator[str]:
    model, calibration = report["model"], report["calibration"]
    yield f"model {model['name']} ({model['version']}), {report['cases']} cases"
    for code, count in report["rejected"].items():
        yield f"rows skipped as {code}: {count}"
    yield " " * 8 + "".join(f"{title:>10}" for title in _SCORES.values())
    for level in ("laws", "articles", "charges"):
        if scores := report[level]:
            yield f"{level:<8}" + "".join(f"{100 * scores[key]:>10.1f}" for key in _SCORES)
    for key, title in _SHARES.items():
        if report[key] is not None:
            yield f"{title}: {100 * report[key]:.1f}"
    yield (
        f"expected calibration error: {calibration['error']:.3f}"
        f" (first candidate alone: {calibration['first_candidate_error']:.3f})"
    )
