"""The rules of data/paragraphs.toml: paragraphs, items and brackets that go by words."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cache, cached_property
from typing import Literal

from pydantic import TypeAdapter

from hmn.criminal_law.ages import youngest_other
from hmn.criminal_law.conduct import Conduct
from hmn.criminal_law.cues import Cue
from hmn.criminal_law.placement import LawInForce
from hmn.criminal_law.records import Record, read_table


class WordRule(Record):
    """Its conditions, then what follows from them. The data file describes each."""

    cue: str | None = None
    harm: Literal["death", "grave"] | None = None
    victim_under: int | None = None
    paragraph_of: int | None = None
    since: date = date.min
    until: date | None = None

    article: str | None = None
    paragraph: int | None = None
    item: int | None = None
    charge: str | None = None
    ranks: tuple[int, ...] = ()
    reason: tuple[str, str] = ("", "")

    @cached_property
    def words(self) -> Cue:
        return Cue(self.cue or "")

    def applies(self, conduct: Conduct, law: LawInForce, paragraph: int | None) -> bool:
        day = law.day or date.max
        if day < self.since or (self.until and day >= self.until):
            return False
        if self.paragraph_of not in (None, paragraph):
            return False
        if self.harm and not (conduct.deaths or (self.harm == "grave" and conduct.grade == "重伤")):
            return False
        told = self.words.told(conduct.text) if self.cue else None
        if told and self.victim_under:
            age = youngest_other(conduct.text, conduct.name, told.start())
            return age is not None and age < self.victim_under
        return bool(told) or not self.cue


class ArticleRules(Record):
    choose: tuple[WordRule, ...] = ()
    cite: tuple[WordRule, ...] = ()
    brackets: tuple[WordRule, ...] = ()


@cache
def word_rules() -> dict[str, ArticleRules]:
    """The rules of each article that has any."""
    return TypeAdapter(dict[str, ArticleRules]).validate_python(read_table("paragraphs.toml"))


def applying(
    rules: Sequence[WordRule], conduct: Conduct, law: LawInForce, paragraph: int | None
) -> Iterator[WordRule]:
    """The rules that apply to conduct under that paragraph, in order."""
    return (rule for rule in rules if rule.applies(conduct, law, paragraph))
