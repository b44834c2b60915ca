"""The day in a cell of `date_column`."""

import re
import unicodedata
from datetime import date

BAD_DATE = "the date must be one real day, year first, such as 2023-05-06 or 2023年5月6日"

# The year comes first, so no order of day and month is guessed. A time of day may follow.
_DAY = re.compile(
    r"(?:(\d{4}) ?[-/.年] ?(\d{1,2}) ?[-/.月] ?(\d{1,2}) ?[日号.]?|(\d{4})(\d\d)(\d\d))"
    r"(?:[ T]?\d{1,2}[:时][\d:.时分秒许Z+-]{0,24})?",
    re.ASCII,
)
_MAX_CHARS = 64


def read_day(value: object) -> date | None:
    """None for an empty cell. Raises ValueError for one that does not tell a day."""
    text = "" if value is None else str(value).strip()
    if not text:
        return None
    if not (match := _DAY.fullmatch(unicodedata.normalize("NFKC", text[:_MAX_CHARS]))):
        raise ValueError(BAD_DATE)
    return date(*(int(part) for part in match.groups() if part))
