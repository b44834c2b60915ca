"""Streams labelled cases from JSONL. docs/cases.md describes the three forms of a row."""

import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, cast

from hmn.errors import InputError
from hmn.taxonomy.scheme import Taxonomy
from hmn.taxonomy.wording import ARTICLE_NUMBER, article_id
from hmn.text.encoding import find_encoding
from hmn_export.criminal_law.cail import Labels

_GZIP_SIGNATURE = b"\x1f\x8b"
_ZIP_SIGNATURE = b"PK"
_SURROGATE = re.compile("[\ud800-\udfff]")
# Anything else in a label's place may be case text, which no message repeats.
_QUOTABLE_LABEL = re.compile(r"[!-~]{1,64}|[ -~]{0,32}|.{0,12}")


@dataclass(frozen=True, slots=True)
class Case:
    """A fact with its labels; one with no articles tells of no offence."""

    fact: str
    articles: tuple[str, ...]
    charges: tuple[tuple[str, str], ...] = ()
    line: int = 0
    jurisdiction: str | None = None
    source: str | None = None
    kind: str | None = None


@dataclass(frozen=True, slots=True)
class Rejected:
    """A row that cannot be used."""

    path: Path
    line: int
    code: str
    cause: str

    def __str__(self) -> str:
        return f"{self.path}, line {self.line}: {self.cause}"


def read_cases(
    path: Path | str, taxonomy: Taxonomy, on_rejected: Callable[[Rejected], None]
) -> Iterator[Case]:
    """The usable rows, in order. A fault of the whole file raises InputError."""
    labels = Labels(taxonomy)
    for number, line in _rows(Path(path)):
        try:
            case = _parse(line, number, taxonomy, labels)
        except InputError as error:
            on_rejected(Rejected(Path(path), number, error.code, str(error)))
        else:
            yield case


def _rows(path: Path) -> Iterator[tuple[int, str]]:
    with ExitStack() as stack:
        file = stack.enter_context(path.open("rb"))
        if not file.seekable():
            raise InputError(f"{path} is a pipe: save the cases to a file")
        stream: IO[bytes] = file
        if file.peek().startswith(_ZIP_SIGNATURE):
            raise InputError(f"{path} is a zip or Excel file: labelled cases must be JSONL")
        if file.peek().startswith(_GZIP_SIGNATURE):
            stream = cast(IO[bytes], stack.enter_context(gzip.open(file)))
        try:
            encoding = find_encoding(stream, str(path))
            # Undecodable bytes become surrogates, so that they cost one row and not the file.
            text = stack.enter_context(io.TextIOWrapper(stream, encoding, "surrogateescape"))
            lines = ((n, line.strip().lstrip("\ufeff")) for n, line in enumerate(text, 1))
            for index, (number, line) in enumerate(row for row in lines if row[1]):
                if index == 0 and (line == "{" or not line.startswith("{")):
                    raise InputError(
                        f"{path}, line {number}: expected JSONL, with one case a line, such as"
                        ' {"fact": "...", "articles": ["264"]}'
                    )
                yield number, line
        except (EOFError, zlib.error, gzip.BadGzipFile, UnicodeDecodeError):
            raise InputError(f"{path} is cut off or damaged") from None


def _parse(line: str, number: int, taxonomy: Taxonomy, labels: Labels) -> Case:
    row = _object(line)
    fact = row.get("fact")
    if not isinstance(fact, str):
        raise InputError('it has no text under "fact"', code="invalid_fact")
    if not fact.strip():
        raise InputError("the fact is empty", code="empty_fact")

    meta = row["meta"] if isinstance(row.get("meta"), dict) else {}
    names = _texts(row.get("charges") or meta.get("accusation") or [])
    exact = row["articles"] if row.get("articles") is not None else meta.get("exact_articles")
    if exact is not None:
        articles = _article_ids(exact, taxonomy)
    elif (folded := meta.get("relevant_articles")) is not None:
        articles = labels.exact_articles(_article_ids(folded, taxonomy), names)
    else:
        raise InputError(
            'it has no "articles", "meta.exact_articles" or "meta.relevant_articles"',
            code="no_label",
        )
    return Case(
        fact=fact,
        articles=tuple(articles),
        charges=tuple(labels.charges(names, articles)),
        line=number,
        jurisdiction=_note(row.get("jurisdiction")),
        source=_note(row.get("source")),
        kind=_note(row.get("kind")),
    )


def _object(line: str) -> dict[str, Any]:
    # The standard parser, since pandas writes NaN for a missing value and orjson refuses it.
    try:
        row = json.loads(line)
    except json.JSONDecodeError as error:
        raise InputError(f"it is not JSON (column {error.colno})", code="invalid_json") from None
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict):
        raise InputError("it is not a JSON object", code="invalid_json")
    if any(_SURROGATE.search(value) for value in row.values() if isinstance(value, str)):
        cause = "it holds broken characters, or is in another encoding than the file's start"
        raise InputError(cause, code="invalid_unicode")
    return row


def _texts(value: object) -> list[str]:
    """One label or a list of them, as text."""
    texts = []
    for label in value if isinstance(value, list) else [value]:
        if isinstance(label, bool) or not isinstance(label, str | int | float):
            raise InputError("a label is neither text nor a number", code="invalid_label")
        texts.append(label.strip() if isinstance(label, str) else str(label).removesuffix(".0"))
    return texts


def _article_ids(value: object, taxonomy: Taxonomy) -> list[str]:
    return list(dict.fromkeys(_article_id(label, taxonomy) for label in _texts(value)))


def _article_id(label: str, taxonomy: Taxonomy) -> str:
    if label in taxonomy.position:
        return label
    if number := ARTICLE_NUMBER.fullmatch(label.removeprefix(f"《{taxonomy.name}》")):
        with suppress(ValueError):
            if (article := article_id(number)) in taxonomy.position:
                return article
    quoted = f"the label {label!r}" if _QUOTABLE_LABEL.fullmatch(label) else "a label"
    raise InputError(f"{quoted} is no article of the taxonomy", code="unknown_article")


def _note(value: object) -> str | None:
    return (str(value).strip() or None) if isinstance(value, str | int) else None
