"""The readers' patterns, which are kept in data/patterns.

A value there is a regular expression, or a list of pieces that are put end to end. <<name>> stands
for another pattern of the same file, and <<file.name>> for one of another. <<numerals.number>> is
any number that `read_number` reads.
"""

import re
import tomllib
from functools import cache
from pathlib import Path

from hmn.extraction.scanning import compile_for_scanning
from hmn.text.numerals import NUMBER

DATA = Path(__file__).with_name("data")
_INCLUDED = re.compile(r"<<(?:(\w{1,40})\.)?(\w{1,40})>>")


class Patterns:
    """One file's patterns as attributes. Each is compiled when it is first used."""

    def __init__(self, file: str) -> None:
        self.file = file

    def __getattr__(self, name: str) -> re.Pattern[str]:
        if name not in sources(self.file):
            raise AttributeError(name)
        pattern = compile_for_scanning(expand(sources(self.file)[name], self.file))
        setattr(self, name, pattern)
        return pattern


def expand(source: str | list[str], file: str) -> str:
    """A pattern as `re` takes it. A bare <<name>> in it is one of `file`."""

    def included(found: re.Match[str]) -> str:
        own = found[1] or file
        return expand(sources(own)[found[2]], own)

    return _INCLUDED.sub(included, "".join(source))


@cache
def sources(file: str) -> dict[str, str | list[str]]:
    """A file's patterns as they are written."""
    if file == "numerals":
        return {"number": NUMBER}
    return tomllib.loads((DATA / "patterns" / f"{file}.toml").read_text(encoding="utf-8"))
