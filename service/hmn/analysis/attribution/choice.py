"""Decides each defendant's offences from the scored views."""

from dataclasses import dataclass
from math import hypot

from hmn.analysis.attribution.features import describe
from hmn.analysis.attribution.model import shipped
from hmn.analysis.attribution.views import View, Views
from hmn.analysis.document import Document
from hmn.taxonomy.scheme import Taxonomy

# Below this chance, a defendant's main offence is flagged as a guess.
SURE = 0.5
# A further offence must pass on the defendant's own acts, with at least this score.
FURTHER = 0.5
# It must rest on other clauses than the main one, or it is only a rival reading of the same act.
MOST_OVERLAP = 0.3


@dataclass
class ChosenOffence:
    """`place` is the article's in the taxonomy."""

    place: int
    score: float
    is_guess: bool


def choose_offences(
    document: Document, views: Views, taxonomy: Taxonomy
) -> list[list[ChosenOffence]]:
    """For each defendant, their offences, likeliest first."""
    if len(document.people) == 1:
        return [passed_offences(views.whole, taxonomy)]
    if not any(passed_offences(view, taxonomy) for view in [views.whole, *views.acts]):
        return [[] for _ in document.people]
    case = describe(document, views, taxonomy)
    ids = [taxonomy.articles[place].id for place in case.articles]
    chosen = []
    for index, chances in enumerate(shipped().chances(case, ids)):
        if not _takes_part(document, index, views):
            chosen.append([])
            continue
        place, chance = case.articles[int(chances.argmax())], float(chances.max())
        further = _further(views.acts[index], place, taxonomy)
        told = (views.whole, views.about[index], views.acts[index])
        best = max(float(view.scored.scores.articles[place]) for view in told)
        # Real offences share the chance of being the main one.
        chance += sum(float(chances[case.articles.index(o.place)]) for o in further)
        score = min(1.0, chance) * max(best, SURE)
        chosen.append([ChosenOffence(place, score, chance < SURE or best < SURE / 5), *further])
    return chosen


def passed_offences(view: View, taxonomy: Taxonomy) -> list[ChosenOffence]:
    """The offences that the bundle itself gives for a view, likeliest first."""
    scored = view.scored
    offences = [
        ChosenOffence(place, float(scored.scores.articles[place]), place in scored.decision.guesses)
        for place in scored.decision.articles
        if taxonomy.articles[place].role == "offence"
    ]
    return sorted(offences, key=lambda offence: -offence.score)


def _further(acts: View, main: int, taxonomy: Taxonomy) -> list[ChosenOffence]:
    passed = {offence.place: offence for offence in passed_offences(acts, taxonomy)}
    if passed.pop(main, None) is None:
        return []
    return [
        offence
        for place, offence in passed.items()
        if offence.score >= FURTHER
        and _overlap(acts.support(main), acts.support(place)) < MOST_OVERLAP
    ]


def _overlap(one: dict[int, float], other: dict[int, float]) -> float:
    shared = sum(weight * other.get(clause, 0) for clause, weight in one.items())
    return shared / (hypot(*one.values()) * hypot(*other.values()) or 1)


def _takes_part(document: Document, index: int, views: Views) -> bool:
    """Whether the facts tell of a defendant at all. Where they name nobody, they tell of all."""
    clauses = views.whole.clauses
    if any(index in clause.named for clause in views.about[index].clauses):
        return True
    first = next((place for place, clause in enumerate(clauses) if clause.named), None)
    if first is None or document.people[index].is_unit:
        return True
    return any(index in clause.about for clause in clauses[first:])
