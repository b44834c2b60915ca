"""Reads the files that a training command is given, and tells the user what is wrong in them."""

import heapq
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from hmn.errors import InputError
from hmn.taxonomy.scheme import Taxonomy
from hmn_export.criminal_law.earlier_record import EARLIER_RECORD
from hmn_export.criminal_law.taxonomy import load_taxonomy
from hmn_export.data.corpus import EXCERPT, LabelledCase, Rejected, read_cases
from hmn_export.data.counts import fingerprint
from hmn_export.progress import log

MOST_VALID_CASES = 10_000
_VALID_SHARE = 0.1
_LINES_SHOWN = 20


def criminal_law() -> Taxonomy:
    """The built-in taxonomy, as models are trained on it."""
    return load_taxonomy().model_copy(update={"asides": EARLIER_RECORD})


def identity(case: LabelledCase) -> bytes:
    return fingerprint("".join(case.fact.split()))


class TrainingFiles:
    """Training and validation cases. Without a validation file, a tenth is set aside."""

    def __init__(
        self,
        paths: Sequence[Path],
        valid_path: Path | None,
        taxonomy: Taxonomy,
        jurisdiction: str | None,
        seed: int,
    ) -> None:
        self.problems: list[Rejected] = []
        self._last_problem: Rejected | None = None
        self._paths, self._taxonomy, self._jurisdiction = paths, taxonomy, jurisdiction
        self._jurisdictions: Counter[str] = Counter()
        self._reports_overlap, self._first_pass = valid_path is not None, True
        offered = self._read([valid_path] if valid_path else paths, report=valid_path is not None)
        rng = np.random.default_rng(seed)
        whole = (row for row in offered if row[1].kind != EXCERPT)
        sample = heapq.nsmallest(MOST_VALID_CASES, whole, key=lambda _: rng.random())
        self.valid = [case for _, case in sample]
        if valid_path is None:
            total = (
                self._jurisdictions[jurisdiction] if jurisdiction else self._jurisdictions.total()
            )
            del self.valid[max(1, int(total * _VALID_SHARE)) :]
        if not any(case.articles for case in self.valid):
            raise InputError(self._why_empty(valid_path or paths[0]))
        self._valid_lines = {identity(case): case.line for case in self.valid}

    def cases(self) -> Iterator[LabelledCase]:
        """The training cases, less any that is also a validation case."""
        report, self._first_pass = self._first_pass, False
        for path, case in self._read(self._paths, report=report):
            if (line := self._valid_lines.get(identity(case))) is None:
                yield case
            elif report and self._reports_overlap:
                cause = f"the same case is in valid, line {line}; it is left out of training"
                self._report(Rejected(path, case.line, "in_valid", cause))

    def write_problems(self, path: Path) -> None:
        if self.problems:
            path.write_text("".join(f"{problem}\n" for problem in self.problems), encoding="utf-8")
            log.warning("%d rows were left out; all are listed in %s", len(self.problems), path)

    def _read(self, paths: Sequence[Path], *, report: bool) -> Iterator[tuple[Path, LabelledCase]]:
        for path in paths:
            for case in read_cases(
                path, self._taxonomy, self._report if report else self._remember
            ):
                self._jurisdictions[case.jurisdiction or "(none)"] += 1
                if self._jurisdiction in (None, case.jurisdiction):
                    yield path, case

    def _report(self, problem: Rejected) -> None:
        self.problems.append(problem)
        self._remember(problem)
        if len(self.problems) <= _LINES_SHOWN:
            log.warning("%s", problem)

    def _remember(self, problem: Rejected) -> None:
        self._last_problem = problem

    def _why_empty(self, path: Path) -> str:
        if self._jurisdiction and self._jurisdictions:
            found = ", ".join(name for name, _ in self._jurisdictions.most_common(40))
            return f"{path} has no labelled case of {self._jurisdiction}; it has: {found}"
        cause = f" ({self._last_problem})" if self._last_problem else ""
        if self._last_problem and self._last_problem.code == "unknown_article":
            cause += "; other labels need --taxonomy"
        return f"{path} has no usable labelled case{cause}"
