"""Streams labelled cases from JSONL. docs/training.md describes the forms of a row."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any

from hmn.errors import InputError
from hmn.readers.tables.jsonl import read_objects
from hmn.taxonomy.scheme import Taxonomy
from hmn_export.data.labels import LabelReader

# The `kind` of a row that repeats part of a case, or is none: it teaches, and counts for nothing.
EXCERPT = "excerpt"
_SURROGATE = re.compile("[\ud800-\udfff]")
# A file with no object on so many first lines is no JSONL.
_FIRST_LINES = 5


@dataclass(frozen=True, slots=True)
class LabelledCase:
    """A fact with its labels; one with no articles tells of no offence."""

    fact: str
    articles: tuple[str, ...]
    charges: tuple[tuple[str, str], ...] = ()
    line: int = 0
    jurisdiction: str | None = None
    source: str | None = None
    kind: str | None = None
    # Labels that were passed over, since no model suggests them.
    general_part: tuple[str, ...] = field(default=(), compare=False)
    # CAIL2018's own labels as the row gives them, which that contest's score is measured on.
    cail_numbers: tuple[str, ...] | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Rejected:
    """A row that cannot be used. CAIL2018's scorer still counts it if it has `cail_numbers`."""

    path: Path
    line: int
    code: str
    cause: str
    fact: str = field(default="", repr=False)
    cail_numbers: tuple[str, ...] | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return f"{self.path}, line {self.line}: {self.cause}"


def read_cases(
    path: Path | str, taxonomy: Taxonomy, on_rejected: Callable[[Rejected], None]
) -> Iterator[LabelledCase]:
    """The usable rows, in order. A fault of the whole file raises InputError."""
    reader = LabelReader(taxonomy)
    for number, row in _rows(Path(path)):
        if row is None:
            on_rejected(Rejected(Path(path), number, "invalid_json", "it is not one JSON object"))
            continue
        fact, numbers = "", reader.cail_numbers(row)
        try:
            fact = _fact(row)
            labels = reader.read(row)
        except InputError as error:
            scored_fact = "" if numbers is None else fact
            on_rejected(Rejected(Path(path), number, error.code, str(error), scored_fact, numbers))
            continue
        yield LabelledCase(
            fact=fact,
            articles=labels.articles,
            charges=labels.charges,
            line=number,
            jurisdiction=_note(row.get("jurisdiction")),
            source=_note(row.get("source")),
            kind=_note(row.get("kind")),
            general_part=labels.general_part,
            cail_numbers=numbers,
        )


def _rows(path: Path) -> Iterator[tuple[int, dict[str, Any] | None]]:
    rows = read_objects(path)
    first = list(islice(rows, _FIRST_LINES))
    if first and all(row is None for _, row in first):
        raise InputError(
            f"{path}, line {first[0][0]}: expected JSONL, with one case a line, such as"
            ' {"fact": "...", "articles": ["264"]}'
        )
    return chain(first, rows)


def _fact(row: dict[str, Any]) -> str:
    if any(_SURROGATE.search(value) for value in row.values() if isinstance(value, str)):
        cause = "it holds broken characters, or is in another encoding than the file's start"
        raise InputError(cause, code="invalid_unicode")
    fact = row.get("fact")
    if not isinstance(fact, str):
        raise InputError('it has no text under "fact"', code="invalid_fact")
    if not fact.strip():
        raise InputError("the fact is empty", code="empty_fact")
    return fact


def _note(value: object) -> str | None:
    return (str(value).strip() or None) if isinstance(value, str | int) else None
