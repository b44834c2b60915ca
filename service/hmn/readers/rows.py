"""What every reader shares: its options, its rows and its faults."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import IO

from hmn.errors import InputError
from hmn.results import Query

MAX_ID_CHARS = 256
# A header is looked for among this many non-empty rows, and this many characters.
HEAD_ROWS = 50
HEAD_CHARS = 1 << 20


@dataclass(frozen=True)
class Reading:
    """Where a file's facts are, and how large it may be."""

    max_fact_chars: int
    max_unpacked_bytes: int
    column: str | None = None
    id_column: str | None = None
    sheet: str | None = None

    @property
    def max_row_chars(self) -> int:
        """Room for the longest fact in JSON escapes, and for other columns beside it."""
        return 12 * self.max_fact_chars + (1 << 20)

    def check_unpacked(self, size: int) -> None:
        if size > self.max_unpacked_bytes:
            raise InputError(
                f"the file unpacks to more than {self.max_unpacked_bytes:,} bytes: split it",
                code="file_too_large",
                status=413,
            )


@dataclass(slots=True)
class Row:
    """A data row: a fact that can be scored, or the code and message of its error."""

    number: int
    id: str | int | None = None
    fact: str = ""
    error: tuple[str, str] | None = None


# Each call starts again from the first row.
Rows = Callable[[], Iterator[Row]]


class Scratch(ExitStack):
    """Owns what a reader opens. Its files have no name, so no crash can leave one behind."""

    def file(self) -> IO[bytes]:
        return self.enter_context(tempfile.TemporaryFile())


class ChoiceError(InputError):
    """The file leaves a column or a sheet open, and `option` picks it."""

    def __init__(self, cause: str, code: str, option: str, choices: Sequence[str]) -> None:
        self.cause = cause
        self.option = option
        self.choices = list(choices)
        self.details = {"option": option, "choices": self.choices}
        super().__init__(self.worded(f"the option {option}"), code=code)

    def worded(self, option: str) -> str:
        if not self.choices:
            return f"{self.cause}; name it with {option}"
        return f"{self.cause}; with {option}, pick one of: {', '.join(map(repr, self.choices))}"


def damaged(cause: str) -> InputError:
    return InputError(f"{cause}: copy or save it again", code="damaged_file")


def no_rows() -> InputError:
    return InputError("the file holds no case", code="empty_file")


def overlong_row(number: int, reading: Reading) -> Row:
    message = f"the row is longer than {reading.max_row_chars:,} characters"
    return Row(number, error=("invalid_row", message))


def checked_row(number: int, case_id: object, fact: object, reading: Reading) -> Row:
    if case_id is not None and not _is_id(case_id):
        message = f"the id must be a number, or valid text of at most {MAX_ID_CHARS} characters"
        return Row(number, error=("invalid_id", message))
    assert case_id is None or isinstance(case_id, str | int)
    if isinstance(case_id, int) and abs(case_id) >= 2**53:
        # Many JSON readers would round it.
        case_id = str(case_id)
    if fact is None:
        return Row(number, case_id, error=("missing_fact", "the row has no fact"))
    if not isinstance(fact, str):
        return Row(number, case_id, error=("invalid_fact", "the fact must be text"))
    if len(fact) > reading.max_fact_chars:
        message = f"the fact is longer than {reading.max_fact_chars:,} characters"
        return Row(number, case_id, error=("fact_too_long", message))
    try:
        Query(fact)
    except InputError as error:
        if error.code == "invalid_unicode":
            message = "the fact holds a broken character, or bytes in another encoding"
            return Row(number, case_id, error=(error.code, message))
        return Row(number, case_id, error=(error.code, str(error)))
    return Row(number, case_id, fact)


def _is_id(value: object) -> bool:
    if isinstance(value, str):
        return len(value) <= MAX_ID_CHARS and value.encode(errors="ignore").decode() == value
    return type(value) is int and abs(value) < 10**MAX_ID_CHARS
