"""A report as the tables that `hmn evaluate` prints."""

from collections.abc import Iterator
from typing import Any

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
_USES = {"train": "trained on", "valid": "tuned on"}
_SEEN_WORTH_TELLING = 0.01


def report_lines(report: dict[str, Any]) -> Iterator[str]:
    """Each article's row, then the summary. Texts with no offence have no accuracy to show."""
    has_offences = report["no_match"] is not None
    if report["by_article"]:
        yield from _by_article(report)
        yield ""
    yield from _rows_read(report)
    if has_offences:
        yield from _accuracy(report)
    if without := report["without_offence"]:
        yield _given_article("texts with no offence", without)
        for kind, own in without["by_kind"].items():
            yield "  " + _given_article(f"of the kind {kind}", own)
    for use, share in (report["seen"] or {}).items():
        if share >= _SEEN_WORTH_TELLING:
            seen = f"the model was {_USES.get(use, use)} {share:.0%} of these cases"
            yield f"note: {seen}, so the figures flatter it"


def _by_article(report: dict[str, Any]) -> Iterator[str]:
    yield f"{'article':<12}{'true':>7}{'predicted':>11}{'P':>7}{'R':>7}{'F1':>7}"
    for row in report["by_article"]:
        shares = "".join(f"{100 * row[key]:>7.1f}" for key in ("precision", "recall", "f1"))
        yield f"{row['id']:<12}{row['true']:>7}{row['predicted']:>11}{shares}  {row['name']}"


def _rows_read(report: dict[str, Any]) -> Iterator[str]:
    model = report["model"]
    yield f"model {model['name']} ({model['version']}), {report['cases']} cases"
    for code, count in report["rejected"].items():
        yield f"rows skipped as {code}: {count}"
    if general := report["general_part_labels"]:
        commonest = ", ".join(list(general)[:10])
        yield f"general-part labels passed over: {sum(general.values())} ({commonest})"


def _accuracy(report: dict[str, Any]) -> Iterator[str]:
    calibration = report["calibration"]
    yield " " * 8 + "".join(f"{title:>10}" for title in _SCORES.values())
    for level in ("laws", "articles", "offences", "charges"):
        if scores := report[level]:
            yield f"{level:<8}" + "".join(f"{100 * scores[key]:>10.1f}" for key in _SCORES)
    for key, title in _SHARES.items():
        if report[key] is not None:
            yield f"{title}: {100 * report[key]:.1f}"
    if several := report["several_offences"]:
        found, exactly = 100 * several["all_found"], 100 * several["exactly_right"]
        yield (
            f"all offences found, of {several['cases']} cases with several:"
            f" {found:.1f} (and no other: {exactly:.1f})"
        )
    yield (
        f"expected calibration error: {calibration['error']:.3f}"
        f" (first candidate alone: {calibration['first_candidate_error']:.3f})"
    )


def _given_article(title: str, figures: dict[str, Any]) -> str:
    return f"given an article, of {figures['cases']} {title}: {100 * figures['given_article']:.1f}"
