"""One defendant's conduct under one article, and the measures that are read from it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from hmn.criminal_law.ages import Age
from hmn.criminal_law.cues import without_record
from hmn.criminal_law.dates import offence_dates
from hmn.criminal_law.measures.alcohol import read_blood_alcohol
from hmn.criminal_law.measures.harm import grade_of, read_deaths, read_fault, read_injury
from hmn.criminal_law.results import Measure


@dataclass
class Conduct:
    """What is known of one offence. Every text is compact. A measure is read when first used."""

    article: str
    # The charge's whole name, where the article has several.
    charge: str | None
    # The sentences that tell of it.
    text: str
    # The day of the offence, by default the last that `text` gives.
    day: date | None = None
    age: Age | None = None
    is_unit: bool = False
    name: str | None = None
    # The defendant's entry in the heading, which tells of earlier convictions.
    particulars: str = ""
    # All the findings, where an appraisal may stand apart from the conduct.
    facts: str = ""
    # The whole sentences, where `text` has only those of their clauses that tell of this offence.
    sentences: str = ""
    # The day of the trial, after which a change in the law does not count. None is today.
    tried: date | None = None
    # Whether a unit is tried for the same offence, so that this person answers for it.
    with_unit: bool = False
    # The measures so far that came from `facts`, as `text` had none of their kind.
    from_facts: list[Measure] = field(default_factory=list, init=False)
    # The particulars and the findings as given, which alone tell of earlier convictions.
    background: str = field(init=False)

    def __post_init__(self) -> None:
        whole = self.facts or self.text
        self.background = f"{self.particulars}。{whole}" if self.particulars else whole
        self.text, self.facts = without_record(self.text), without_record(self.facts)
        self.sentences = without_record(self.sentences) or self.text

    @cached_property
    def last_day(self) -> date | None:
        return self.day or offence_dates(self.text).last

    @cached_property
    def first_day(self) -> date | None:
        return self.day or offence_dates(self.text).first

    @cached_property
    def injury(self) -> Measure | None:
        return self.read(lambda text: read_injury(text, self.name))

    @property
    def grade(self) -> str | None:
        return grade_of(self.injury)

    @cached_property
    def deaths(self) -> Measure | None:
        return self.read(read_deaths)

    @cached_property
    def fault(self) -> Measure | None:
        return self.read(lambda text: read_fault(text, self.name))

    @cached_property
    def blood_alcohol(self) -> Measure | None:
        return self.read(read_blood_alcohol)

    def read(self, reader: Callable[[str], Measure | None]) -> Measure | None:
        """A measure from the conduct's own sentences, else from the other findings."""
        measure = reader(self.text)
        if not measure and self.facts and self.facts != self.text:
            measure = reader(self.facts)
            self.from_facts += [measure] if measure else []
        return measure
