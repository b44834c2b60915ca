"""The document that the annotators share. Each reads it, and adds one thing or reports one.

Offsets here count characters of the compact `text`; `passage` leads back to the text as sent.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hmn.analysis.results import DocumentKind, Passage, SectionName


class Span(NamedTuple):
    start: int
    end: int


@dataclass
class Person:
    """A defendant. `name` is the one to report, and `aliases` all that the text calls them."""

    name: str | None
    aliases: list[str] = field(default_factory=list)
    is_unit: bool = False
    # The text gives no roles, and only tells of them as someone who acts.
    is_presumed: bool = False
    # The heading's entry on them: birth, earlier convictions, custody.
    particulars: Span | None = None
    mentions: list[Span] = field(default_factory=list)
    # Runs of clauses that name them or go on about them, in order, over the whole text.
    spans: list[Span] = field(default_factory=list)


class Clause(NamedTuple):
    """Text up to a comma or a stop. The sets hold places in `Document.people`.

    A clause is `about` those it names, or else about those of the clause before it. Its
    `actors` are those who do what it tells: one who is only helped or sold to is not among them.
    """

    start: int
    end: int
    sentence: int
    named: frozenset[int]
    about: frozenset[int]
    actors: frozenset[int]


@dataclass
class Document:
    """`text` has no white space, simplified characters, and ASCII digits and ,;:()."""

    sent: str
    text: str
    origins: NDArray[np.intp]
    kind: DocumentKind = "fact"
    case_number: str | None = None
    # An appeal, a retrial or a review, which quotes an earlier court.
    is_appeal: bool = False
    sections: dict[SectionName, Span] = field(default_factory=dict)
    # The facts section, less any evidence that stands between its parts.
    episodes: list[Span] = field(default_factory=list)
    # The episodes, then what the court adds to them after the evidence (另查明).
    findings: list[Span] = field(default_factory=list)
    # Suggestions rest on the text before this place, where the reasoning begins.
    reasoning_start: int = 0
    people: list[Person] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)

    def passage(self, start: int, end: int) -> Passage:
        """Where `text[start:end]` lies in the text as sent."""
        if start >= end:
            place = int(self.origins[start]) if start < len(self.text) else len(self.sent)
            return Passage(place, place)
        return Passage(int(self.origins[start]), int(self.origins[end - 1]) + 1)

    def section(self, name: SectionName) -> str:
        """A section's compact text, which is empty if there is none."""
        start, end = self.sections.get(name, (0, 0))
        return self.text[start:end]
