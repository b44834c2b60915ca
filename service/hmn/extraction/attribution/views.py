"""The texts that the model scores for a case: the facts, and each defendant's share of them."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain, groupby
from operator import attrgetter

from hmn.extraction.allegation import alleged_charges
from hmn.extraction.attribution.roles import sentences_naming
from hmn.extraction.clauses import within
from hmn.extraction.context.earlier import earlier_cases
from hmn.extraction.document import Clause, Document
from hmn.extraction.excerpts import Excerpt
from hmn.extraction.masking import ChargeMask
from hmn.extraction.occasions import occasion_at
from hmn.extraction.patterns import Patterns
from hmn.inference.scorer import ScoredText, Scorer
from hmn.results import Evidence, Usage
from hmn.taxonomy.scheme import Taxonomy

PATTERN = Patterns("competing")
# The defendants share evenly this many times the facts, or `_LEAST_BUDGET` characters, so that a
# hundred of them cost no more than a few.
_SHARES = 2
_LEAST_BUDGET = 60_000
_MOST_OCCASIONS = 8


@dataclass
class View:
    clauses: list[Clause]
    excerpt: Excerpt
    scored: ScoredText
    # From an article's place in the taxonomy to its evidence in the excerpt.
    evidence: Callable[[int], list[Evidence]]

    def offences(self, taxonomy: Taxonomy) -> list[int]:
        """The offences that the bundle itself gives or guesses, as places in the taxonomy."""
        return [a for a in self.scored.decision.articles if taxonomy.articles[a].role == "offence"]

    def support(self, place: int) -> dict[int, float]:
        """The start of each clause that speaks for an article, with its share of the strongest."""
        evidence = self.evidence(place)
        strongest = max((own.weight for own in evidence), default=0) or 1
        starts = [clause.start for clause in self.clauses]
        return {
            starts[bisect_right(starts, span.start) - 1]: own.weight / strongest
            for own in reversed(evidence)
            for span in [self.excerpt.place(own.start, own.end)]
        }


@dataclass
class Views:
    """`about` and `acts` hold one view for each defendant, by those fields of a `Clause`.

    `named` is of the sentences that name them, and `occasions` are the parts of `acts`, in which
    a lesser offence is not drowned. One who is charged needs neither: they repeat other views.
    """

    whole: View
    about: list[View]
    acts: list[View]
    named: list[View]
    occasions: list[list[View]]
    # The text up to the end of the facts, with their charges and articles blanked.
    masked: str
    # For one who is not charged: each further deed that they own up to, without the owning up.
    admitted: list[list[View]]


def score_views(document: Document, scorer: Scorer, mask: ChargeMask, usage: Usage) -> Views:
    """Scores the facts with the charges and articles that they name left out."""
    clauses = within(document, document.episodes)
    masked = masked_facts(document, mask)
    count = len(document.people)
    about: list[list[Clause]] = [[] for _ in range(count)] if count > 1 else [clauses]
    acts: list[list[Clause]] = [[] for _ in range(count)] if count > 1 else [clauses]
    for clause in clauses if count > 1 else ():
        for place in clause.about:
            about[place].append(clause)
        for place in clause.actors:
            acts[place].append(clause)
    limit = max(_LEAST_BUDGET, _SHARES * len(masked)) // count
    about, acts = ([_most_personal(own, limit) for own in lists] for lists in (about, acts))
    named, occasions = list(about), [[own] for own in acts]
    admitted: list[list[list[Clause]]] = [[] for _ in acts]
    if uncharged := [place for place, own in enumerate(alleged_charges(document)) if not own]:
        naming = sentences_naming(document) if count > 1 else about
        for place in uncharged:
            named[place] = _most_personal(naming[place], limit) or about[place]
            occasions[place] = _by_occasion(document, acts[place])
            admitted[place] = _admissions(document, about[place])
    parts = [[clauses], about, acts, named, *occasions, *admitted]
    # Many are the same, and all of a lone defendant's who is charged.
    excerpts = {id(own): Excerpt(masked, own) for group in parts for own in group}
    texts = list(dict.fromkeys(excerpt.text for excerpt in excerpts.values()))
    scored = {
        own.text: own
        for first in range(0, len(texts), scorer.group_size)
        for own in scorer.score(texts[first : first + scorer.group_size], usage)
    }
    evidence = {text: cache(partial(scorer.evidence, own)) for text, own in scored.items()}

    def view(own: list[Clause]) -> View:
        excerpt = excerpts[id(own)]
        return View(own, excerpt, scored[excerpt.text], evidence[excerpt.text])

    views = [list(map(view, group)) for group in parts]
    return Views(
        views[0][0], views[1], views[2], views[3], views[4 : 4 + count], masked, views[4 + count :]
    )


def _by_occasion(document: Document, clauses: list[Clause]) -> list[list[Clause]]:
    """The clauses in a few runs, parted where another occasion or act begins."""
    runs: list[list[Clause]] = [[]]
    last = None
    for clause in clauses:
        occasion = occasion_at(document, clause.start)
        is_new = last not in (None, occasion) or PATTERN.next_act.match(document.text, clause.start)
        if is_new and runs[-1]:
            runs.append([])
        runs[-1].append(clause)
        last = occasion
    step = -(-len(runs) // _MOST_OCCASIONS)
    return [list(chain(*runs[at : at + step])) for at in range(0, len(runs), step)]


def _admissions(document: Document, clauses: list[Clause]) -> list[list[Clause]]:
    """From the words that own up to something further, to the end of their sentence."""
    told = []
    for _, group in groupby(clauses, attrgetter("sentence")):
        sentence = list(group)
        if found := PATTERN.admits.search(document.text, sentence[0].start, sentence[-1].end):
            rest = [own for own in sentence if own.end > found.end()]
            told += [[rest[0]._replace(start=found.end()), *rest[1:]]] if rest else []
    return told[:_MOST_OCCASIONS]


def masked_facts(document: Document, mask: ChargeMask) -> str:
    """The text up to the end of the facts, with all else, charges and earlier cases blanked."""
    clauses = within(document, document.episodes)
    start, end = (clauses[0].start, clauses[-1].end) if clauses else (0, 0)
    earlier = [(max(start, a), min(end, b)) for a, b in earlier_cases(document)]
    return " " * start + mask.apply(
        document.text[start:end], [(a - start, b - start) for a, b in earlier]
    )


def _most_personal(clauses: list[Clause], limit: int) -> list[Clause]:
    """The clauses that fit in `limit` characters, giving up first those shared with most."""
    if sum(clause.end - clause.start for clause in clauses) <= limit:
        return clauses
    kept = []
    for clause in sorted(clauses, key=lambda clause: len(clause.about)):
        limit -= clause.end - clause.start
        if limit < 0:
            break
        kept.append(clause)
    return sorted(kept, key=lambda clause: clause.start)
