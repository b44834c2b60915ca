"""Reads one count: its days and its facts, as far as the law asks for them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from hmn.case.case import MOST_PASSAGES, Count, Defendant, Support
from hmn.criminal_law.ages import age_at
from hmn.criminal_law.assessment import CountAssessment, Trial, screen_count
from hmn.criminal_law.charges import official_charge
from hmn.criminal_law.days import Days
from hmn.criminal_law.general_part import general_part
from hmn.criminal_law.rulebook import AGE, facts_in, facts_of
from hmn.criminal_law.statute import load_statute
from hmn.extraction.charges import as_written
from hmn.extraction.document import Document, Span, once
from hmn.extraction.facts.ages import answerable
from hmn.extraction.facts.reader import FactReader
from hmn.extraction.mentions.conduct_dates import conduct_dates
from hmn.extraction.mentions.dates import covering
from hmn.extraction.mentions.drugs import drug_weights
from hmn.extraction.mentions.sums import stated_sums
from hmn.extraction.occasions import occasion_at, occasions
from hmn.extraction.offences import ChosenOffence
from hmn.extraction.spans import among
from hmn.extraction.stories import Story

# A date this far from those of the act, with no figure beside it, is of some other event.
_FAR_DAYS = 730


@dataclass
class ReadCount:
    """A count with how it was read. `unsure` holds paths within it, such as `facts/amount`."""

    count: Count
    story: Story
    facts: FactReader
    is_alleged: bool = False
    unsure: set[str] = field(default_factory=set)
    # What the law makes of it, before its circumstances are read. It may have no brackets yet.
    assessed: CountAssessment | None = None

    def rests_on(self, path: str, spans: Iterable[Span], score: float = 1) -> None:
        """Notes the words that a value was read from."""
        self.count.read_from[path] = support(self.story.document, spans, score)


@dataclass
class ReadDefendant:
    defendant: Defendant
    counts: list[ReadCount]


def support(document: Document, spans: Iterable[Span], score: float = 1) -> Support:
    passages = [document.passage(*span) for span in list(spans)[:MOST_PASSAGES]]
    return Support(passages, round(min(1, score), 4))


def days_of_story(story: Story, given: date | None) -> Days | None:
    """The days of its conduct, or of the whole case if it gives none."""
    if given:
        return Days(given, given)
    dates = conduct_dates(story.document)
    dates = among(dates, story.sentences) or dates
    if len(dates) > 1 and (told := covering(among(dates, story.passages))):
        dates = [
            own for own in dates if _is_near(own.value, told) or _has_a_figure(story, own.span)
        ]
    return covering(dates)


@once
def has_far_dates(document: Document) -> bool:
    """Whether some of the facts' dates may be of another event than the act."""
    days = covering(conduct_dates(document))
    return days is not None and (days.last - days.first).days >= _FAR_DAYS


def _is_near(days: Days, told: Days) -> bool:
    return (told.first - days.last).days < _FAR_DAYS and (days.first - told.last).days < _FAR_DAYS


def _has_a_figure(story: Story, date_span: Span) -> bool:
    document = story.document
    occasion = [occasions(document)[occasion_at(document, date_span.start)]]
    return bool(among(stated_sums(document), occasion) or among(drug_weights(document), occasion))


def read_count(
    story: Story, chosen: ChosenOffence, defendant: Defendant, trial: Trial, given: date | None
) -> ReadCount:
    """`given` is a day that the request sets for all the conduct."""
    charge = chosen.charge
    if charge and not chosen.is_alleged:
        charge = as_written(charge, story.document.text, story.told)
    story = story if given else answerable(story, defendant, chosen.article)
    first, last = days_of_story(story, given) or (None, None)
    count = Count(chosen.article, charge, first, last)
    count.applies, count.alternatives = chosen.applies, chosen.alternatives
    own = ReadCount(
        count, story, FactReader(story, chosen.article), chosen.is_alleged, {*chosen.unsure}
    )
    own.rests_on("article", story.passages, chosen.score)
    if chosen.article in load_statute():
        _read_facts(own, defendant, trial)
    return own


def _read_facts(own: ReadCount, defendant: Defendant, trial: Trial) -> None:
    """The offence's own facts, then those of any offence that they make it."""
    count = own.count
    _take(own, [*_facts_of(count.article, count.charge), *([] if defendant.is_unit else [AGE])])
    age, ages = age_at(defendant, count), general_part().ages
    if age and age.low < ages.responsible:
        tests = [rule.when for rule in ages.instead]
        tests += [
            test for rule in ages.earlier for a, test in rule.articles.items() if a == count.article
        ]
        _take(own, facts_in([name for test in tests for name in test.names]))
    for conversion in screen_count(defendant, count, trial).conversions:
        own.facts.article = conversion.article
        _take(own, _facts_of(conversion.article, conversion.charge))


def _facts_of(article: str, written: str | None) -> tuple[str, ...]:
    charge = official_charge(article, written)
    return facts_of(article, charge.name if charge else None)


def _take(own: ReadCount, names: Iterable[str]) -> None:
    for name in names:
        if name in own.facts:
            found = own.facts.found[name]
            own.count.facts[name] = found.value
            if found.spans:
                own.rests_on(f"facts/{name}", found.spans)
