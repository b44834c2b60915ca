"""Finding a table's header, and the columns of the fact and the id."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from hmn.readers.rows import ChoiceError, Reading

FACT_NAMES = frozenset(
    {"fact", "facts", "案情", "事实", "犯罪事实", "案件事实", "基本案情", "简要案情", "案情简介"}
    | {"案情摘要", "案情描述", "事实描述", "主要犯罪事实", "事實", "犯罪事實"}
)
# The first of these that a table has is its id: a case number beats a serial number.
ID_NAMES = ("id", "caseid", "案号", "案號", "案件编号", "案件号", "编号", "編號", "序号", "序號")

_LETTERS = re.compile("[A-Z]{1,2}")
_DECORATION = re.compile(r"""[\s_*:"'\ufeff\u200b-]|(?<=.)\(.*\)""", re.DOTALL)
_LABEL = re.compile(r"[^\d，。][^，。]*")
_MAX_NAME_CHARS = 64
_MAX_CHOICES = 100

# A row's number and its cells.
Record = tuple[int, list[str]]


@dataclass(frozen=True)
class Layout:
    """`header_row` is 0 in a table that has no header."""

    header_row: int
    width: int
    fact: int
    id: int | None


def find_layout(head: Sequence[Record], reading: Reading) -> Layout:
    """The layout of a table, from its first non-empty rows."""
    header = find_header(head, reading)
    if header is None:
        width = max(len(cells) for _, cells in head)
        header = (0, [""] * width)
        if not _is_letter(reading.column):
            header = _likely_header(head) or header
    number, names = header
    return Layout(number, len(names), *pick_columns(names, reading))


def find_header(head: Sequence[Record], reading: Reading) -> Record | None:
    """The row that names the fact's column, if there is one."""
    if reading.column is not None and not _is_letter(reading.column):
        wanted = {_plain(reading.column)}
        found = [record for record in head if wanted & _plain_names(record)]
    else:
        found = [record for record in head if _names_facts(record)]
        if reading.column is not None and not found:
            found = [record for record in head if _plain_names(record).intersection(ID_NAMES)]
    # A title may be a column's name by itself.
    return next((record for record in found if _filled(record) > 1), next(iter(found), None))


def pick_columns(names: Sequence[str], reading: Reading) -> tuple[int, int | None]:
    """The places of the fact and of the id among a header's names."""
    plain = [_plain(name) for name in names]
    if reading.column is None:
        places = [place for place, name in enumerate(plain) if name in FACT_NAMES]
        fact = _only(places, names, "column", "no column is called fact, 案情, 事实 or 犯罪事实")
    else:
        fact = _named(reading.column, names, "column")
    if reading.id_column is not None:
        return fact, _named(reading.id_column, names, "id_column")
    return fact, next((plain.index(name) for name in ID_NAMES if name in plain), None)


def column_letters(place: int) -> str:
    before, last = divmod(place, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def _named(wanted: str, names: Sequence[str], option: str) -> int:
    numbered = list(enumerate(names))
    places = (
        [place for place, name in numbered if name.strip() == wanted]
        or [place for place, name in numbered if name and _plain(name) == _plain(wanted)]
        or [place for place, _ in numbered if column_letters(place) == wanted]
    )
    return _only(places, names, option, "the column asked for is not there")


def _only(places: list[int], names: Sequence[str], option: str, absence: str) -> int:
    if len(places) == 1:
        return places[0]
    if places:
        cause = f"several columns could hold the {'fact' if option == 'column' else 'id'}"
        raise ChoiceError(cause, "ambiguous_column", option, _choices(places, names))
    if not any(names):
        absence = "no header row was found"
    named = [place for place, name in enumerate(names) if name.strip()]
    raise ChoiceError(
        absence, "missing_column", option, _choices(named or range(len(names)), names)
    )


def _choices(places: Sequence[int], names: Sequence[str]) -> list[str]:
    """Each column by its name, or by its letter where the name is repeated or could be a fact."""
    stripped = [name.strip() for name in names]
    return [
        name
        if _is_label(name := stripped[place]) and stripped.count(name) == 1
        else column_letters(place)
        for place in places[:_MAX_CHOICES]
    ]


def _likely_header(head: Sequence[Record]) -> Record | None:
    """A header with no known name. A row that could be a case must never be quoted."""
    for record in head:
        if _filled(record) > 1 and _plain_names(record).intersection(ID_NAMES):
            return record
    widest = max(head, key=_filled)
    below = (cell for number, cells in head if number > widest[0] for cell in cells)
    labels = all(_is_label(cell.strip()) for cell in widest[1] if cell.strip())
    return widest if labels and any(map(_is_long, below)) else None


def _is_label(text: str) -> bool:
    return not _is_long(text) and text.isprintable() and bool(_LABEL.fullmatch(text))


def _is_long(text: str) -> bool:
    """Over ten Chinese characters, or thirty letters."""
    return len(text.encode(errors="replace")) > 30


def _names_facts(record: Record) -> bool:
    names = _plain_names(record)
    prose = any(len(cell) > _MAX_NAME_CHARS or "。" in cell for cell in record[1])
    return bool(names & FACT_NAMES) and (not prose or bool(names.intersection(ID_NAMES)))


def _plain_names(record: Record) -> set[str]:
    return {_plain(cell) for cell in record[1] if cell} - {""}


def _plain(name: str) -> str:
    if len(name) > _MAX_NAME_CHARS:
        return name
    return _DECORATION.sub("", unicodedata.normalize("NFKC", name)).casefold()


def _filled(record: Record) -> int:
    return sum(1 for cell in record[1] if cell.strip())


def _is_letter(column: str | None) -> bool:
    return column is not None and bool(_LETTERS.fullmatch(column))
