"""The options of a request, wherever it comes from: JSON, a query string, a file or a command."""

import argparse
import re
from contextlib import suppress
from datetime import date
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, WithJsonSchema
from pydantic_core import PydanticUseDefault

from hmn.errors import InputError, first_fault
from hmn.results import Query, read_date

_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def _default_if_null(value: object) -> object:
    """Java and C# clients send null for an option that was never set."""
    if value is None:
        raise PydanticUseDefault
    return value


def _read_count(value: object) -> object:
    """JSON has one kind of number, and some clients write 5 as 5.0."""
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return _default_if_null(value)


def _read_iso_date(value: object) -> date:
    if isinstance(value, date):
        return value
    if isinstance(value, str) and _ISO_DATE.fullmatch(value):
        with suppress(ValueError):
            return date.fromisoformat(value)
    raise ValueError("must be a real date, written as 2023-05-06")


Count = Annotated[int, Field(ge=1), BeforeValidator(_read_count)]
Switch = Annotated[
    bool, BeforeValidator(_default_if_null), WithJsonSchema({"type": ["boolean", "null"]})
]
OffenceDate = Annotated[
    Annotated[date, BeforeValidator(_read_iso_date)] | None,
    Field(description="Warns of articles that were not yet in force, or were amended since."),
]


class Options(BaseModel):
    """What holds for every case of a request. Null means the default."""

    model_config = ConfigDict(frozen=True)

    top_k: Count = 5
    explain: Annotated[Switch, Field(description="Adds the phrases that led to each article.")] = (
        False
    )
    offence_date: OffenceDate = None

    def query(
        self, fact: str, id: str | int | None = None, offence_date: date | None = None
    ) -> Query:
        """The query for one fact. A date of its own wins over the request's."""
        return Query(fact, id, self.top_k, self.explain, offence_date or self.offence_date)

    @staticmethod
    def add_flags(parser: argparse.ArgumentParser) -> None:
        """Give a command --top-k, --explain and --offence-date."""
        add = parser.add_argument
        add("--top-k", type=int, metavar="N", help="how many candidates (default: 5)")
        add("--explain", action="store_true", help="add the phrases that led to each article")
        add("--offence-date", metavar="YYYY-MM-DD", help="warn of later changes in the law")

    @classmethod
    def from_flags(cls, arguments: argparse.Namespace) -> Self:
        """The options of a command, which need not have all three flags."""
        flags = {name: getattr(arguments, name, None) for name in Options.model_fields}
        try:
            return cls.model_validate(flags | {"offence_date": read_date(flags["offence_date"])})
        except ValidationError as error:
            raise InputError(first_fault(error)) from None
