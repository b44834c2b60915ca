"""Decides each defendant's offences, and how sure each is."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from heapq import nlargest

import numpy as np

from hmn.criminal_law.charges import official_charge
from hmn.criminal_law.rulebook import rulebook
from hmn.criminal_law.rules import Conversion
from hmn.extraction import kinds
from hmn.extraction.allegation import AllegedCharge, alleged_charges
from hmn.extraction.attribution.candidates import Candidates, candidates_of, story_about
from hmn.extraction.attribution.model import Chances, shipped
from hmn.extraction.attribution.views import Views
from hmn.extraction.clauses import joined
from hmn.extraction.competing import settle
from hmn.extraction.document import Document, Span
from hmn.inference.hierarchy import PLAINLY_A_CASE
from hmn.taxonomy.scheme import Taxonomy

# From this chance that the offences are wrong, the likeliest mistake is asked about. A charged
# defendant's are seldom wrong, so the same budget of questions reaches a smaller doubt.
DOUBT, DOUBT_IF_CHARGED = 0.21, 0.12
_LEAST_ALTERNATIVE, _MOST_ALTERNATIVES, _MOST_QUESTIONS = 0.01, 3, 3
# Under this chance an offence is neither one of several, nor cited where nothing passed.
_LEAST_CHANCE = 0.15
# The facts point away from a charge that they score under the first, if another has the second.
_UNSUPPORTED, _PLAIN = 0.1, 0.8
# Beyond these, it is the facts' offence that is cited until the question is answered.
_REFUTED, _CERTAIN = 0.01, 0.95
# From this score of its own words, a deed that is owned up to is asked about.
_ADMITTED = 0.5
# A judgment or an indictment with less of a case than this in its facts tells of none.
_HARDLY_A_CASE = 0.2
# A charge is in doubt if one of another paragraph has this share of the article's chance.
_OTHER_CHARGE = 0.3


@dataclass
class ChosenOffence:
    """One count to be. `charge` is an official name, or the prosecution's wording of one."""

    article: str
    charge: str | None
    score: float
    # False for one that is only asked about.
    applies: bool = True
    # The paths within the count that are in doubt: `article`, `applies` or `charge`.
    unsure: set[str] = field(default_factory=set)
    alternatives: list[str] = field(default_factory=list)
    is_alleged: bool = False
    # The words that tell of it, if it is only owned up to.
    told: list[Span] = field(default_factory=list)


def choose_offences(
    document: Document, views: Views, taxonomy: Taxonomy
) -> list[list[ChosenOffence]]:
    """For each defendant, their offences, likeliest first."""
    model, charges = shipped(), alleged_charges(document)
    passes = any(view.offences(taxonomy) for view in [views.whole, *views.acts])
    if not passes and not _is_criminal(document, views):
        return [[] for _ in document.people]
    result = []
    found = candidates_of(document, views, taxonomy, model.words, model.standing)
    for person, (candidates, alleged) in enumerate(zip(found, charges, strict=True)):
        chooser = model.charged if alleged else model.facts
        chosen = decide(candidates, chooser.chances(candidates.features))
        if alleged:
            chosen = _beside_the_allegation(chosen, document, views, taxonomy, person)
        elif _takes_part(document, views, person) and (
            passes or (document.kind != "fact" and chosen[0].score >= _LEAST_CHANCE)
        ):
            chosen = _settled(chosen, document, views, person)
            chosen = _with_admitted(chosen, document, views, taxonomy, person)
        else:
            chosen = [_only_asked(chosen[0])]
        result.append([c for own in chosen for c in _counts(own, alleged, views, taxonomy, person)])
    return result


def decide(candidates: Candidates, chances: Chances) -> list[ChosenOffence]:
    """The likeliest set of offences, with a question for each mistake that is likely enough.

    Two readings of one act only take chance from each other, so they are never both chosen.
    """
    articles, each = candidates.articles, chances.of_each()
    order = sorted(range(len(articles)), key=lambda row: -each[row])
    sets = [order[:count] for count in range(1, 2 + sum(own >= _LEAST_CHANCE for own in each))]
    rows = max([*sets, order[1:2] or order], key=chances.of_set)
    chosen = [ChosenOffence(articles[row], None, each[row]) for row in rows]
    limit = DOUBT_IF_CHARGED if candidates.is_charged else DOUBT
    if (doubt := 1 - chances.of_set(rows)) < limit:
        return chosen
    # Each chosen offence may be another or one too many, and any other may be one more.
    rest = [row for row in order if row not in rows]
    doubts = [
        (chances.of_set([*rows, row]), len(rows) + n, "applies") for n, row in enumerate(rest)
    ]
    instead = []
    for place, row in enumerate(rows):
        others = [own for own in rows if own != row]
        instead.append({articles[own]: chances.of_set([*others, own]) for own in rest})
        doubts.append((sum(instead[-1].values()), place, "article"))
        doubts.append((chances.of_set(others), place, "applies"))
    doubts.sort(reverse=True)
    # Small doubts may add up to just over the limit, and yet none be worth a question.
    least = max(min(limit, doubts[0][0]), limit / 2 if doubt < 1.5 * limit else 0)
    offered: set[str] = set()
    for chance, place, field_name in doubts[:_MOST_QUESTIONS]:
        if chance < least:
            break
        if place >= len(rows):
            row = rest[place - len(rows)]
            if articles[row] not in offered:
                offered.add(articles[row])
                chosen.append(ChosenOffence(articles[row], None, each[row], False, {"applies"}))
        elif not chosen[place].unsure:
            rivals = {a: own for a, own in instead[place].items() if a not in offered}
            if field_name == "article":
                listed = nlargest(_MOST_ALTERNATIVES, rivals, key=rivals.__getitem__)
                listed = [a for a in listed if rivals[a] >= _LEAST_ALTERNATIVE] or listed[:1]
                chosen[place].alternatives = listed
                offered.update(listed)
            chosen[place].unsure = {"article" if chosen[place].alternatives else "applies"}
    return chosen


def _beside_the_allegation(
    chosen: list[ChosenOffence], document: Document, views: Views, taxonomy: Taxonomy, person: int
) -> list[ChosenOffence]:
    """Neither the charge nor the facts give way to the other without a question."""
    whole, acts = views.whole.scored.scores.articles, views.acts[person].scored.scores.articles
    charged = list(dict.fromkeys(own.article for own in alleged_charges(document)[person]))
    known = {a: taxonomy.position[a] for a in charged if a in taxonomy.position}
    told = {article: max(whole[place], acts[place]) for article, place in known.items()}
    bare = [article for article, score in told.items() if score < _UNSUPPORTED]
    places = sorted(views.acts[person].offences(taxonomy), key=lambda place: -acts[place])
    scores = {taxonomy.articles[place].id: float(acts[place]) for place in places}
    plain = [a for a, score in scores.items() if score >= _PLAIN and a not in charged]
    if plain and scores[plain[0]] >= _CERTAIN and all(told.get(a, 1) < _REFUTED for a in charged):
        chosen = [ChosenOffence(plain[0], None, scores[plain[0]])]
    cited = {own.article for own in chosen if own.applies}
    # The charges that the facts may have replaced, and then those that are simply doubted.
    left = [a for a in charged if a not in cited or (a in bare and not cited.issubset(charged))]
    kept = [own for own in chosen if not (own.applies and own.article in left)]
    for own in kept:
        own.is_alleged, instead = own.article in charged, []
        if own.is_alleged:
            instead = plain if own.applies and own.article in bare else []
            # No prosecutor stands behind a bare text's charge, and its facts tell of none.
            if own.article in bare and document.kind == "fact":
                own.unsure = own.unsure or {"applies"}
        elif own.applies and left:
            instead, left = left, []
        else:
            # A court does not convict of what is not charged.
            own.applies, own.unsure, own.alternatives = False, {"applies"}, []
        if instead:
            own.unsure, own.alternatives = {"article"}, [*dict.fromkeys(instead + own.alternatives)]
    # An indictment leaves an offence out on purpose, but a bare text may only have passed it over.
    if document.kind == "fact":
        story = story_about(document, views, person)
        left += [a for a in plain if {a, *charged} <= set(settle([*charged, a], story))]
    left = [a for a in left if all(own.article != a for own in kept)]
    kept += [ChosenOffence(a, None, 0, False, {"applies"}, [], a in charged) for a in left]
    offered = {article for own in kept for article in own.alternatives}
    return [own for own in kept if own.applies or own.article not in offered]


def _settled(
    chosen: list[ChosenOffence], document: Document, views: Views, person: int
) -> list[ChosenOffence]:
    """Of offences that compete for one act, the one that the law prefers."""
    applying = {own.article: own for own in chosen if own.applies}
    story = story_about(document, views, person)
    articles = settle(list(applying), story)
    if not articles:
        return [replace(chosen[0], unsure=chosen[0].unsure or {"applies"})]
    promoted = replace(chosen[0], unsure=set(), alternatives=[])
    kept = [applying.get(article) or replace(promoted, article=article) for article in articles]
    # Nothing is asked about an offence that a chosen one absorbs, or that the law may make of it.
    known = {rule.article for article in articles for rule in _conversions(article)}.union(articles)
    asked = [own for own in chosen if not own.applies and own.article not in known]
    asked = [own for own in asked if own.article in settle([*articles, own.article], story)]
    # The rules go by days. Where one day seems to hold two acts, what they absorb is asked about.
    if len(views.occasions[person]) > 1:
        gone = [own for own in applying.values() if own.article not in known]
        asked += [_only_asked(own) for own in gone if own.score >= _PLAIN]
    return kept + asked


def _with_admitted(
    chosen: list[ChosenOffence], document: Document, views: Views, taxonomy: Taxonomy, person: int
) -> list[ChosenOffence]:
    """In the whole text, the model takes an offence that is only owned up to for the aftermath."""
    for view in views.admitted[person]:
        scores, cited = view.scored.scores.articles, [own.article for own in chosen if own.applies]
        score, place = max(((scores[n], n) for n in view.offences(taxonomy)), default=(0, 0))
        article, story = taxonomy.articles[place].id, story_about(document, views, person)
        # Owning up to the very offence may word it as a neighbour.
        is_retold = any(
            scores[taxonomy.position[own]] >= _LEAST_CHANCE
            for own in cited
            if own in taxonomy.position
        )
        if score < _ADMITTED or is_retold or article not in settle([*cited, article], story):
            continue
        new = ChosenOffence(article, None, float(score), bool(score >= _PLAIN), {"applies"})
        new.told = joined(view.clauses)
        chosen = [*(own for own in chosen if own.article != article), new]
    return chosen


def _only_asked(offence: ChosenOffence) -> ChosenOffence:
    return replace(offence, applies=False, unsure={"applies"}, alternatives=[])


def _conversions(article: str) -> list[Conversion]:
    return [rule for own in rulebook().offences.get(article, ()) for rule in own.becomes]


def _is_criminal(document: Document, views: Views) -> bool:
    """For a text in which the bundle sees no offence."""
    is_bare = document.kind == "fact"
    least = PLAINLY_A_CASE if is_bare else _HARDLY_A_CASE
    scored = views.whole.scored
    is_read = any(reading.has_known_word for reading in scored.readings)
    is_case = any(alleged_charges(document)) or (is_read and scored.scores.is_case >= least)
    return is_case and not (is_bare and kinds.tells_of_a_dispute(document.text))


def _takes_part(document: Document, views: Views, person: int) -> bool:
    """Whether the facts tell of a defendant at all. Where they name nobody, they tell of all."""
    if len(document.people) == 1 or document.people[person].is_unit:
        return True
    clauses = views.whole.clauses
    first = next((clause.start for clause in clauses if clause.named), None)
    return first is None or any(clause.start >= first for clause in views.about[person].clauses)


def _counts(
    offence: ChosenOffence,
    alleged: list[AllegedCharge],
    views: Views,
    taxonomy: Taxonomy,
    person: int,
) -> Iterator[ChosenOffence]:
    """One count for each of the article's charges that is alleged, or else for its likeliest."""
    written = [own.written for own in alleged if own.article == offence.article and own.written]
    # Of two wordings of one charge, the fuller.
    by_charge = {official_charge(offence.article, name): name for name in sorted(written, key=len)}
    if names := [name for name in dict.fromkeys(written) if name in by_charge.values()]:
        yield from (replace(offence, charge=name) for name in names)
        return
    place = taxonomy.position.get(offence.article)
    charges = () if place is None else taxonomy.articles[place].charges
    if len(charges) < 2:
        yield replace(offence, charge=charges[0].name if charges else None)
        return
    # A view speaks for a charge as far as it tells of the article; their own acts count most.
    scores = [view.scored.scores for view in (views.acts[person], views.about[person], views.whole)]
    columns = [taxonomy.contested[offence.article, charge.name] for charge in charges]
    chances = np.dot((4, 2, 1), [own.articles[place] * own.charges[columns] for own in scores])
    best = charges[int(chances.argmax())]
    other = chances @ [own.paragraph != best.paragraph for own in charges]
    # The law itself tells some charges apart, by the count's day and facts.
    becomes = _conversions(offence.article)
    is_open = not offence.unsure and all(rule.article != offence.article for rule in becomes)
    is_unclear = is_open and other >= _OTHER_CHARGE * chances.sum()
    yield replace(offence, charge=best.name, unsure={"charge"} if is_unclear else offence.unsure)
