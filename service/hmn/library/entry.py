"""From an analysed text to what the library keeps of it, or looks for."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hmn.analysis.analyzer import Study
from hmn.analysis.results import Analysis
from hmn.case.case import Case
from hmn.case.ruling import Ruling
from hmn.case.values import Passage
from hmn.extraction.ruling.grounds import findings_of
from hmn.library import marks
from hmn.library.counts import ComparedCount, asked_counts, decided_counts
from hmn.library.traits import (
    Grams,
    Traits,
    grams_of,
    months_of,
    offence_vector,
    ranking,
    traits_of,
)
from hmn.taxonomy.scheme import Taxonomy


@dataclass
class CountSketch:
    """`is_sentenced` tells whether the court's sentence for it was read."""

    article: str
    traits: Traits
    is_sentenced: bool


@dataclass
class Sketch:
    """The part of an entry that a search holds in memory. It has no words of the case."""

    vector: dict[str, float]
    counts: list[CountSketch]
    province: str | None
    decided: str | None


@dataclass
class Profile:
    """The part that is read for a hit. `parts` are its `facts` and its `reasoning`."""

    case_number: str | None
    court: str | None
    province: str | None
    decided: str | None
    authority: str | None
    counts: list[ComparedCount]
    parts: dict[str, Passage]
    ruling: Ruling | None
    # The case numbers of the judgments that it reviews.
    reviews: list[str] = field(default_factory=list)


@dataclass
class Entry:
    """All that is worked out from a judgment's text.

    `number` is its case number, if that can be its id. `words` is its `Grams`, in hexadecimal.
    """

    number: str | None
    sealed: bool
    sketch: Sketch
    profile: Profile
    case: Case
    words: str


class Sought(NamedTuple):
    """The case that a search is for. One that was not read from a text has only counts."""

    counts: list[ComparedCount]
    vector: dict[str, float]
    words: Grams


def entry_of(study: Study, taxonomy: Taxonomy) -> Entry:
    """What the library keeps of a judgment."""
    analysis, document, case = study.analysis, study.document, study.analysis.case
    counts = decided_counts(analysis, findings_of(document), _length(study))
    sketches = [
        CountSketch(own.article, traits_of(own), months_of(own.sentence) is not None)
        for own in counts
    ]
    vector = offence_vector(_scores(study, taxonomy), counts, ranking().decided)
    parts = marks.parts_of(document)
    heading = document.case_number, marks.court_of(document), case.province, case.decided
    profile = Profile(*heading, marks.authority_of(document), counts, parts, analysis.ruling)
    profile.reviews = marks.reviewed_numbers(document)
    sketch = Sketch(vector, sketches, case.province, case.decided)
    number, words = marks.telling_number(document), _words(study).tobytes().hex()
    return Entry(number, marks.is_sealed(study), sketch, profile, case, words)


def sought_by_text(study: Study, taxonomy: Taxonomy) -> Sought:
    """A judgment is sought by its facts: what its court decided plays no part."""
    counts = asked_counts(study.analysis, _length(study))
    vector = offence_vector(_scores(study, taxonomy), counts, ranking().asked)
    return Sought(counts, vector, _words(study))


def sought_by_case(analysis: Analysis) -> Sought:
    """The same for a case that was entered or corrected."""
    return Sought(asked_counts(analysis), {}, grams_of(""))


def _scores(study: Study, taxonomy: Taxonomy) -> dict[str, float]:
    if study.views is None:
        return {}
    scores = study.views.whole.scored.scores.articles.tolist()
    return {a.id: s for a, s in zip(taxonomy.articles, scores, strict=True) if a.role == "offence"}


def _length(study: Study) -> int | None:
    """How briefly a clerk or a summary tells a case says nothing of the case."""
    is_formal = study.views and study.document.kind != "fact"
    return sum(end - start for start, end in study.document.episodes) if is_formal else None


def _words(study: Study) -> Grams:
    facts = study.views.whole.excerpt.text if study.views else ""
    return grams_of(facts or study.document.text)
