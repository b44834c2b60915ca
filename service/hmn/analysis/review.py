"""The legal checks on a prediction: competing offences, age, floors and defences."""

from dataclasses import dataclass, field
from datetime import date
from typing import cast

from hmn.analysis.glance import needs_reading
from hmn.analysis.objections import objections
from hmn.case.case import Case, Count, FactValue
from hmn.criminal_law.assessment import CountAssessment, Trial, screen_count
from hmn.criminal_law.rulebook import OVER_THRESHOLD
from hmn.criminal_law.statute import TITLE
from hmn.criminal_law.thresholds import Thresholds
from hmn.extraction.circumstances import read_defences
from hmn.extraction.competing import settle
from hmn.extraction.counts import days_of_story
from hmn.extraction.facts.reader import FactReader
from hmn.extraction.particulars import read_particulars
from hmn.extraction.reading import read_fact
from hmn.extraction.stories import Story
from hmn.inference.hierarchy import Decision
from hmn.inference.scorer import ScoredText
from hmn.results import Caveat
from hmn.taxonomy.scheme import Taxonomy


@dataclass
class Review:
    """Articles are places in the taxonomy."""

    decision: Decision
    warnings: list[Caveat]
    # Each article that the law brought in, with the one whose conduct it takes over.
    promoted: dict[int, int] = field(default_factory=dict)


def review(
    scored: ScoredText, taxonomy: Taxonomy, thresholds: Thresholds, offence_date: date | None
) -> Review:
    """The decision as the law leaves it, for a taxonomy that `is_criminal_law`."""
    decision, articles, position = scored.decision, taxonomy.articles, taxonomy.position
    decided = [articles[n].id for n in decision.articles if articles[n].role == "offence"]
    if not decided:
        return Review(decision, [])
    if len(decided) > 1:
        decided.sort(key=lambda article: -scored.scores.articles[position[article]])
    story = Story.whole(read_fact(scored.text))
    offences = settle(decided, story)
    # An adapted bundle may not know the article that would take over.
    if not position.keys() >= set(offences):
        offences = decided
    today = date.today()
    warnings: list[Caveat] = []
    promoted: dict[int, int] = {}
    kept: list[int] = []
    for article in offences:
        place = position[article]
        # A court may have added articles of its own.
        facts = needs_reading(story, article, today) if TITLE in articles[place].citation else None
        if facts is not None:
            own = screen(facts, Trial.of(Case([]), thresholds), offence_date)
            warnings += [found for found in objections(own) if found not in warnings]
            if own.withdrawn:
                continue
            if own.article != article and own.article in position:
                promoted[position[own.article]], place = place, position[own.article]
        kept += [] if place in kept else [place]
    gone = [position[article] for article in decided if position[article] not in kept]
    if not gone and len(kept) == len(decided):
        return Review(decision, warnings)
    surest = gone[0] if gone else position[decided[0]]
    promoted = {place: surest for place in kept if place not in decision.articles} | promoted
    guesses = [place for place in kept if promoted.get(place, place) in decision.guesses]
    return Review(
        Decision(kept + _companions(decision, taxonomy, kept), guesses), warnings, promoted
    )


def screen(facts: FactReader, trial: Trial, day: date | None) -> CountAssessment:
    """What the law makes of a story as one count. It reads only the facts that the law asks for."""
    story, article = facts.story, facts.article
    defendant = read_particulars(story.document, story.person)
    first, last = days_of_story(story, day) or (None, None)
    count = Count(
        article, None, first, last, cast(dict[str, FactValue], facts), read_defences(story, article)
    )
    own = screen_count(defendant, count, trial)
    if own.withdrawn == "below_threshold" and not facts.is_plain:
        count.facts = {**facts, OVER_THRESHOLD: None}
        return screen_count(defendant, count, trial)
    return own


def _companions(decision: Decision, taxonomy: Taxonomy, offences: list[int]) -> list[int]:
    """The decided articles that define no offence, and still have one to go with."""
    articles = taxonomy.articles
    ids = {articles[place].id for place in offences}
    return [
        place
        for place in decision.articles
        if articles[place].role != "offence"
        and ids.intersection(articles[place].accompanies or ids)
    ]
