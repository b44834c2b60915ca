"""The legal checks on a prediction: competing offences, age, floors and defences."""

from dataclasses import dataclass, field
from datetime import date
from typing import cast

from hmn.analysis.glance import may_be_renamed, needs_reading
from hmn.analysis.objections import objections
from hmn.case.case import Case, Count, FactValue
from hmn.criminal_law.assessment import CountAssessment, Trial, screen_count
from hmn.criminal_law.rulebook import OVER_THRESHOLD
from hmn.criminal_law.statute import TITLE
from hmn.criminal_law.thresholds import Thresholds
from hmn.extraction.circumstances import read_defences
from hmn.extraction.competing import absorptions, is_one_act, settle
from hmn.extraction.counts import days_of_story
from hmn.extraction.facts.reader import FactReader
from hmn.extraction.particulars import read_particulars
from hmn.extraction.reading import read_fact
from hmn.extraction.stories import Story
from hmn.inference.hierarchy import Decision
from hmn.inference.scorer import ScoredText
from hmn.inference.windows import Scores
from hmn.results import Caveat
from hmn.taxonomy.scheme import Taxonomy


@dataclass
class Review:
    """Articles are places in the taxonomy."""

    decision: Decision
    warnings: list[Caveat]
    # Each article that the law brought in, with the one whose conduct it takes over.
    promoted: dict[int, int] = field(default_factory=dict)
    # Each charge that the law gives another name of the same article, by places among the scores.
    renamed: dict[int, int] = field(default_factory=dict)

    def mended(self, scores: Scores, taxonomy: Taxonomy) -> Scores:
        """An article or a charge that the law puts in another's place is as sure as that was."""
        if not (self.promoted or self.renamed):
            return scores
        laws, articles, charges = scores.laws.copy(), scores.articles.copy(), scores.charges.copy()
        for place, replaced in self.promoted.items():
            parent = taxonomy.parents[place]
            articles[place] = max(articles[place], articles[replaced])
            laws[parent] = max(laws[parent], articles[place])
        for replaced, place in self.renamed.items():
            charges[place], charges[replaced] = min(1, charges[place] + charges[replaced]), 0
        return Scores(laws, articles, charges, scores.is_case)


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
    renamed: dict[int, int] = {}
    kept: list[int] = []
    for article in offences:
        place = position[article]
        # A court may have added articles of its own.
        is_known = TITLE in articles[place].citation
        if is_known and may_be_renamed(article):
            trial = Trial.of(Case([]), thresholds)
            renamed |= _renamed(FactReader(story, article), scored, taxonomy, trial, offence_date)
        facts = needs_reading(story, article, today) if is_known else None
        if facts is not None:
            own = screen(facts, Trial.of(Case([]), thresholds), offence_date)
            warnings += [found for found in objections(own) if found not in warnings]
            if own.withdrawn:
                continue
            # The law converts one act. Where the model finds both offences, there may be two.
            has_both = own.article != article and own.article in offences and not is_one_act(story)
            if own.article != article and own.article in position and not has_both:
                promoted[position[own.article]], place = place, position[own.article]
        kept += [] if place in kept else [place]
    gone = [position[article] for article in decided if position[article] not in kept]
    if not gone and len(kept) == len(decided):
        return Review(decision, warnings, renamed=renamed)
    surest = gone[0] if gone else position[decided[0]]
    brought_in = {place: surest for place in kept if place not in decision.articles}
    promoted = _absorbers(decided, offences, scored.scores, taxonomy) | brought_in | promoted
    guesses = [place for place in kept if promoted.get(place, place) in decision.guesses]
    remaining = Decision(kept + _companions(decision, taxonomy, kept), guesses)
    return Review(remaining, warnings, promoted, renamed)


def screen(
    facts: FactReader, trial: Trial, day: date | None, charge: str | None = None
) -> CountAssessment:
    """What the law makes of a story as one count. It reads only the facts that the law asks for."""
    story, article = facts.story, facts.article
    defendant = read_particulars(story.document, story.person)
    first, last = days_of_story(story, day) or (None, None)
    count = Count(
        article,
        charge,
        first,
        last,
        cast(dict[str, FactValue], facts),
        read_defences(story, article),
    )
    own = screen_count(defendant, count, trial)
    if own.withdrawn == "below_threshold" and not facts.is_plain:
        count.facts = {**facts, OVER_THRESHOLD: None}
        return screen_count(defendant, count, trial)
    return own


def _absorbers(
    decided: list[str], left: list[str], scores: Scores, taxonomy: Taxonomy
) -> dict[int, int]:
    """Each offence that has absorbed a likelier one, with the likeliest of those."""
    position = taxonomy.position
    pairs = (
        (position[rule.article], position[article])
        for article in reversed(decided)
        for rule in absorptions(article)
        if article not in left and rule.article in left
    )
    return {own: other for own, other in pairs if scores.articles[own] < scores.articles[other]}


def _renamed(
    facts: FactReader, scored: ScoredText, taxonomy: Taxonomy, trial: Trial, day: date | None
) -> dict[int, int]:
    """The likeliest charge with the one that the date and the victim make of it, if another."""
    article = facts.article
    names = (charge.name for charge in taxonomy.articles[taxonomy.position[article]].charges)
    places = {
        n: taxonomy.contested[article, n] for n in names if (article, n) in taxonomy.contested
    }
    if not places:
        return {}
    likeliest = max(places, key=lambda name: scored.scores.charges[places[name]])
    own = screen(facts, trial, day, likeliest)
    name = own.charge
    if own.conduct and (former := own.conduct.former_on(own.conduct.day)):
        name = former.charge
    is_other = own.article == article and name != likeliest
    return {places[likeliest]: places[name]} if is_other and name in places else {}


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
