"""How each fact is worded, from data/facts. docs/criminal-law.md describes the fields."""

import re
import tomllib
from functools import cache
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from hmn.criminal_law.records import Record
from hmn.extraction.patterns import DATA, expand
from hmn.extraction.scanning import compile_for_scanning

# In a file it may be a list of pieces.
Wording = Annotated[str, BeforeValidator("".join)] | None


class FactCue(Record):
    """One entry. With `articles`, it takes the place of the general one for those."""

    name: str
    articles: tuple[str, ...] = ()
    # A yes-or-no is true by `sure`, unless `unless` is told too. A `hint` leaves any fact unknown.
    sure: Wording = None
    hint: Wording = None
    unless: Wording = None
    # It counts only where the defendant is its subject.
    own_act: bool = False
    # `record` also reads the heading and earlier convictions, and `sentences` whole sentences.
    reads: Literal["clauses", "sentences", "record"] = "sentences"
    # A quantity: the group `number`, times the entry of `units` for the group `unit`.
    number: Wording = None
    units: dict[str, float] = Field(default_factory=dict)
    adds_up: bool = False
    # Defendants who are each given a figure answer for their own, and not for the sum.
    own_share: bool = False
    # Words such as 多人, which mean three or more.
    many: Wording = None
    # A sum of money that these words come before, in its clause.
    money: Wording = None
    # For `amount`: whether a price of resale may stand for it, an early refund is taken off, and
    # the worth of a favour is left out.
    resale: bool = True
    deduct_repaid: bool = False
    bribe: bool = False
    # For `times`: the words of the act.
    act: Wording = None

    def pattern(self, field: str) -> re.Pattern[str] | None:
        source = getattr(self, field)
        return _compiled(source) if source else None


@cache
def _compiled(source: str) -> re.Pattern[str]:
    return compile_for_scanning(expand(source, "words"))


@cache
def fact_cues() -> dict[tuple[str, str | None], FactCue]:
    """By the fact and the article, which is None for the general entry."""
    cues: dict[tuple[str, str | None], FactCue] = {}
    for path in sorted((DATA / "facts").glob("*.toml")):
        for entry in tomllib.loads(path.read_text(encoding="utf-8"))["facts"]:
            cue = FactCue.model_validate(entry)
            for article in cue.articles or [None]:
                if cues.setdefault((cue.name, article), cue) is not cue:
                    raise ValueError(f"data/facts has {cue.name} twice for {article}")
    return cues


@cache
def cue_for(name: str, article: str) -> FactCue:
    cues = fact_cues()
    return cues.get((name, article)) or cues.get((name, None)) or FactCue(name=name)
