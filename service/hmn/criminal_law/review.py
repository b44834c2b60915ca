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
        if not articles[position[article]].citation.startswith(f"《{TITLE}》"):
            continue
        for objection in find_objections(
            Conduct(article, None, text, offence_date, age), thresholds
        ):
            warnings.append(to_caveat(objection, article))
            if objection.withdraws:
                withdrawn[position[article]] = objection.code
            if objection.instead in position and objection.instead not in offences:
                offences.append(objection.instead)
    kept = [article for article in offences if position[article] not in withdrawn]
    if kept == decided:
        return Review(decision, warnings, {})
    companions = [
        place
        for place in decision.articles
        if articles[place].role != "offence"
        and set(kept) & set(articles[place].accompanies or kept)
    ]
    places = [position[article] for article in kept]
    guesses = [place for place in decision.guesses if place in places]
    gone = [position[article] for article in decided if article not in kept] or decision.articles
    surest = max(gone, key=scored.scores.articles.__getitem__)
    promoted = {place: surest for place in places if place not in decision.articles}
    return Review(Decision(places + companions, guesses), warnings, withdrawn, promoted)
