"""Each article's history, read from the amendments to the Criminal Law."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Literal

from hmn.errors import InputError
from hmn.taxonomy.wording import ARTICLE_NUMBER, article_id

CODE_IN_FORCE = date(1997, 10, 1)
# Two decisions of the Standing Committee changed articles without being amendments: the one on
# foreign exchange crimes, and the one that renamed requisition in many laws at once.
DECISIONS = {date(1998, 12, 29): ("190",), date(2009, 8, 27): ("381", "410")}

_DATE = r"(\d{4})年(\d+)月(\d+)日"
_Change = Literal["added", "amended", "repealed"]


@dataclass
class History:
    in_force_since: date = CODE_IN_FORCE
    amended: set[date] = field(default_factory=set)
    repealed: date | None = None


def read_histories(paths: Iterable[Path]) -> defaultdict[str, History]:
    """Histories by article id; an article that nothing touched has the default one."""
    histories: defaultdict[str, History] = defaultdict(History)
    for day, articles in DECISIONS.items():
        for article in articles:
            histories[article].amended.add(day)
    for path in paths:
        text = path.read_text(encoding="utf-8")
        day = entry_into_force(text, path)
        for change, article in _changes(text):
            if change == "added":
                histories[article].in_force_since = day
            elif change == "repealed":
                histories[article].repealed = day
            else:
                histories[article].amended.add(day)
    return histories


def adoption_date(text: str) -> date:
    """The date at the head of an amendment."""
    if (found := re.search(_DATE, text)) is None:
        raise InputError("an amendment must open with the date of its adoption")
    return date(*map(int, found.groups()))


def entry_into_force(text: str, path: Path) -> date:
    """The day from which an amendment applies."""
    if stated := re.search(f"本修正案自{_DATE}", text):
        return date(*map(int, stated.groups()))
    if "本修正案自公布" in text:
        # Each of these was promulgated on the day of its adoption.
        return adoption_date(text)
    raise InputError(f"{path} does not say when it enters into force")


def _changes(text: str) -> Iterator[tuple[_Change, str]]:
    for line in text.splitlines():
        # New wording is quoted, and the articles that it refers to are not changed.
        instruction = line.partition("“")[0].strip()
        named = [article_id(number) for number in ARTICLE_NUMBER.finditer(instruction)]
        if not named:
            continue
        if re.search("增加.条", instruction):
            yield from (("added", article) for article in named[1:])
        elif re.search(f"删去刑法{ARTICLE_NUMBER.pattern}。", instruction):
            yield "repealed", named[0]
        elif re.search("修改|增加|删去", instruction):
            yield "amended", named[0]
