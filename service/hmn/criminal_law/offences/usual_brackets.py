"""For offences with no figures at hand: the brackets that courts' sentences mostly fell in.

`make brackets` counts them from judgments.
"""

from bisect import bisect
from functools import cache

from pydantic import TypeAdapter

from hmn.criminal_law.records import DATA, Record

USUAL_FILE = DATA / "usual_brackets.json"


class Usual(Record):
    """Of `sentences`, so many lay `within` the brackets of these `ranks`, from the lightest."""

    ranks: tuple[int, ...]
    within: int
    sentences: int


class UsualByAmount(Record):
    """`bands` has one more entry than `cuts`, the amounts at which the next one begins."""

    cuts: tuple[float, ...] = ()
    bands: tuple[Usual, ...]
    without_amount: Usual


def usual_brackets(article: str, paragraph: int, amount: float | None) -> Usual | None:
    """None where too few judgments were seen."""
    if (own := _table().get(f"{article}.{paragraph}")) is None:
        return None
    return own.without_amount if amount is None else own.bands[bisect(own.cuts, amount)]


@cache
def _table() -> dict[str, UsualByAmount]:
    return TypeAdapter(dict[str, UsualByAmount]).validate_json(USUAL_FILE.read_bytes())
