"""The legal checks on a prediction: competing offences, age, floors and defences."""

from dataclasses import dataclass, field
from datetime import date

from hmn.criminal_law.ages import offender_age
from hmn.criminal_law.competing import settle
from hmn.criminal_law.conduct import Conduct
from hmn.criminal_law.cues import compact
from hmn.criminal_law.objections import find_objections, to_caveat
from hmn.criminal_law.statute import TITLE
from hmn.criminal_law.thresholds import Thresholds
from hmn.inference.hierarchy import Decision
from hmn.inference.scorer import ScoredText
from hmn.results import Caveat, WarningCode
from hmn.taxonomy.scheme import Taxonomy


@dataclass
class Review:
    """Articles are places in the taxonomy."""

    decision: Decision
    warnings: list[Caveat]
    withdrawn: dict[int, WarningCode]
    # Each article that the law brought in, with the one whose conduct it takes over.
    promoted: dict[int, int] = field(default_factory=dict)


def review(
    scored: ScoredText, taxonomy: Taxonomy, thresholds: Thresholds, offence_date: date | None
) -> Review:
    """The decision as the law leaves it, for a taxonomy that `is_criminal_law`."""
    decision, articles, position = scored.decision, taxonomy.articles, taxonomy.position
    decided = [articles[n].id for n in decision.articles if articles[n].role == "offence"]
    if not decided:
        return Review(decision, [], {})
    if len(decided) > 1:
        decided.sort(key=lambda article: -scored.scores.articles[position[article]])
    text = compact(scored.text)
    offences = settle(decided, text)
    # An adapted bundle may not know the article that would take over.
    if offences != decided and not position.keys() >= set(offences):
        offences = list(decided)
    age = offender_age(None, "", text, offence_date)
    warnings: list[Caveat] = []
    withdrawn: dict[int, WarningCode] = {}
    # The list grows as an article takes a withdrawn one's place.
    for article in offences:
        # A court may have added articles of its own.
        if TITLE not in articles[position[article]].citation:
            continue
        conduct = Conduct(article, None, text, offence_date, age)
        for objection in find_objections(conduct, thresholds):
            warnings.append(to_caveat(objection, article))
            if objection.withdraws:
                withdrawn[position[article]] = objection.code
            if objection.instead in position and objection.instead not in offences:
                offences.append(objection.instead)
    if offences == decided and not withdrawn:
        return Review(decision, warnings, {})
    kept = [position[article] for article in offences if position[article] not in withdrawn]
    gone = [position[article] for article in decided if position[article] not in kept]
    surest = gone[0] if gone else position[decided[0]]
    promoted = {place: surest for place in kept if place not in decision.articles}
    guesses = [place for place in kept if promoted.get(place, place) in decision.guesses]
    # What the law would have brought in is no less sure because the model found it too.
    for place in gone:
        for article in settle([articles[place].id], text):
            if position.get(article) in kept:
                promoted.setdefault(position[article], place)
    places = kept + _companions(decision, taxonomy, kept)
    return Review(Decision(places, guesses), warnings, withdrawn, promoted)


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
