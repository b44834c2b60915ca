"""Which columns of a table hold the fact, the id and the date, and the row that they make."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from hmn.errors import InputError
from hmn.readers.rows import (
    ChoiceError,
    Column,
    ReadOptions,
    Row,
    TableInfo,
    checked_row,
    valid_text,
)
from hmn.readers.tables.dates import BAD_DATE, read_day
from hmn.readers.tables.headers import (
    FACT_NAMES,
    ID_NAMES,
    WHOLE_TEXT_NAMES,
    Record,
    find_header,
    is_label,
    is_letter,
    likely_header,
    plain,
    whole_header,
)

# As in Excel.
MAX_COLUMNS = 16_384
SAMPLE_CHARS = 40
_MAX_CHOICES = 100
_MAX_HEADING_CHARS = 64


@dataclass(frozen=True)
class TableLayout:
    """The places of a table's columns. `header_row` is 0 in a table that has no header."""

    header_row: int
    names: Sequence[str]
    fact: int
    id: int | None
    date: int | None
    # The columns that go into the result, each with a heading of its own.
    kept: dict[int, str]
    options: ReadOptions

    def row(self, number: int, cell: Callable[[int], object], places: Iterable[int] = ()) -> Row:
        """The case in one row. `cell` gives a value by its place, and `places` those it has."""
        case_id = None if self.id is None else cell(self.id)
        row = checked_row(number, case_id, cell(self.fact), self.options)
        if self.date is not None and row.error is None:
            try:
                row.offence_date = read_day(cell(self.date))
            except ValueError:
                row = Row(number, row.id, error=("invalid_date", BAD_DATE))
        if self.options.keep_columns:
            row.kept = {heading: _text(cell(place)) for place, heading in self.kept.items()}
            for place in places if self.options.keep_columns is True else ():
                if place not in self.kept and (text := _text(cell(place))).strip():
                    row.kept.setdefault(column_letters(place), text)
        return row

    def describe(self, rows: Sequence[Sequence[str]]) -> TableInfo:
        """The columns, with a sample from the first data `rows`."""
        choices = _choices(self.names)
        columns = {}
        for place, name in enumerate(self.names):
            texts = (cells[place].strip() for cells in rows if place < len(cells))
            sample = " ".join(next(filter(None, texts), "")[:SAMPLE_CHARS].split())
            if name.strip() or sample or place in (self.fact, self.id, self.date):
                letter = column_letters(place)
                columns[place] = Column(letter, _heading(name), choices[place], valid_text(sample))
        id_column, date_column = (
            None if at is None else columns[at] for at in (self.id, self.date)
        )
        return TableInfo(list(columns.values()), columns[self.fact], id_column, date_column)


def find_layout(head: Sequence[Record], options: ReadOptions) -> TableLayout:
    """The layout of a table, from its first non-empty rows."""
    if any(len(cells) > MAX_COLUMNS for _, cells in head):
        raise InputError(f"a row has over {MAX_COLUMNS:,} cells", code="too_many_columns")
    header = find_header(head, options)
    if header is None and not is_letter(options.column):
        header = likely_header(head)
    if header is None:
        number, names = 0, [""] * max(len(cells) for _, cells in head)
    else:
        number, names = whole_header(header, head)
    return pick_columns(names, options, [cells for n, cells in head if n > number], number)


def pick_columns(
    names: Sequence[str],
    options: ReadOptions,
    rows: Sequence[Sequence[str]] = (),
    header_row: int = 0,
) -> TableLayout:
    """The layout under these headings. Where it must ask, the first `rows` show the likeliest."""
    plain_names = [plain(name) for name in names]

    def only(places: list[int], option: str, absence: str) -> int:
        if len(places) != 1:
            raise _question(places, names, rows, option, absence)
        return places[0]

    def named(wanted: str, option: str) -> int:
        numbered = list(enumerate(names))
        places = (
            [place for place, name in numbered if name.strip() == wanted]
            or [place for place, name in numbered if name and plain(name) == plain(wanted)]
            or [place for place, _ in numbered if column_letters(place) == wanted]
        )
        return only(places, option, "the column asked for is not there")

    if options.column is None:
        facts, whole = (
            [place for place, name in enumerate(plain_names) if name in known]
            for known in (FACT_NAMES, WHOLE_TEXT_NAMES)
        )
        places = (whole or facts) if options.prefer_whole_text else (facts or whole)
        fact = only(places, "column", "no column is called fact, 案情, 事实, 犯罪事实 or 全文")
    else:
        fact = named(options.column, "column")
    if options.id_column is None:
        ids = (
            n for known in ID_NAMES for n, name in enumerate(plain_names) if known.fullmatch(name)
        )
        case_id = next(ids, None)
    else:
        case_id = named(options.id_column, "id_column")
    day = None if options.date_column is None else named(options.date_column, "date_column")
    if isinstance(options.keep_columns, tuple):
        kept = [named(wanted, "keep_columns") for wanted in options.keep_columns]
    else:
        kept = [place for place, name in enumerate(names) if options.keep_columns and name.strip()]
    return TableLayout(header_row, names, fact, case_id, day, _own_headings(kept, names), options)


def column_letters(place: int) -> str:
    before, last = divmod(place, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def _question(
    places: list[int],
    names: Sequence[str],
    rows: Sequence[Sequence[str]],
    option: str,
    absence: str,
) -> ChoiceError:
    if places:
        held = {"column": "fact", "id_column": "id", "date_column": "date"}.get(option, "name")
        cause, code = f"several columns could hold the {held}", "ambiguous_column"
    else:
        cause, code = absence if any(names) else "no header row was found", "missing_column"
        places = [place for place, name in enumerate(names) if name.strip()] or [*range(len(names))]
    places, choices = places[:_MAX_CHOICES], _choices(names)
    likeliest = None
    if option == "column" and places:
        longest = max(places, key=lambda at: sum(len(row[at]) for row in rows if at < len(row)))
        likeliest = choices[longest]
    return ChoiceError(cause, code, option, [choices[place] for place in places], likeliest)


def _choices(names: Sequence[str]) -> list[str]:
    """Each column by its name, or by its letter where the name is repeated or could be a fact."""
    stripped = [name.strip() for name in names]
    counts = Counter(stripped)
    return [
        name if is_label(name) and counts[name] == 1 else column_letters(place)
        for place, name in enumerate(stripped)
    ]


def _own_headings(places: Sequence[int], names: Sequence[str]) -> dict[int, str]:
    headings = {place: _heading(names[place]) or column_letters(place) for place in places}
    counts = Counter(headings.values())
    return {
        place: heading if counts[heading] == 1 else f"{heading} ({column_letters(place)})"
        for place, heading in headings.items()
    }


def _heading(name: str) -> str:
    return valid_text(" ".join(name.strip("\ufeff")[:_MAX_HEADING_CHARS].split()))


def _text(value: object) -> str:
    return "" if value is None else valid_text(str(value))
