"""Decides each defendant's offences from the scored views."""

from dataclasses import dataclass

from hmn.analysis.attribution.features import describe
from hmn.analysis.attribution.model import shipped
from hmn.analysis.attribution.views import View, Views
from hmn.analysis.document import Document
from hmn.taxonomy.scheme import Taxonomy

# Below this chance, a defendant's main offence is flagged as a guess.
SURE = 0.5
# A further offence must pass on the defendant's own acts, with at least this score.
FURTHER = 0.6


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
        own = passed_offences(views.acts[index], taxonomy)
        further = [o for o in own if o.place != place and o.score >= FURTHER and not o.is_guess]
        # Where their own acts do not bear out the main offence, another reading of the same acts
        # is a rival to it, not an addition.
        if all(offence.place != place for offence in own):
            further = []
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


def _takes_part(document: Document, index: int, views: Views) -> bool:
    """Whether the facts tell of a defendant at all. Where they name nobody, they tell of all."""
    clauses = views.whole.clauses
    if any(index in clause.named for clause in views.about[index].clauses):
        return True
    first = next((place for place, clause in enumerate(clauses) if clause.named), None)
    if first is None or document.people[index].is_unit:
        return True
    return any(index in clause.about for clause in clauses[first:])
