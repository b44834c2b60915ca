"""Turns scores and a decision into the answer that a caller sees."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from hmn.bundle.manifest import Manifest
from hmn.inference import caveats
from hmn.inference.hierarchy import Decision
from hmn.inference.windows import Floats, Scores
from hmn.results import (
    ArticleSuggestion,
    Candidate,
    Caveat,
    ChargeSuggestion,
    Evidence,
    LawSuggestion,
    ModelInfo,
    Prediction,
    Query,
    WarningCode,
)
from hmn.taxonomy.scheme import Article, Taxonomy

_CHARGE_THRESHOLD = 0.5


@dataclass(slots=True)
class _Entry:
    """What an answer says of an article whatever the text, gathered once for speed."""

    article: Article
    id: str
    law: str
    citation: str
    charge_names: list[str]
    # Its charges' places among the scores, if it has several.
    charge_places: slice | None
    training_count: int
    undated_codes: list[WarningCode]


class AnswerWriter:
    def __init__(self, taxonomy: Taxonomy, manifest: Manifest, info: ModelInfo) -> None:
        self._taxonomy = taxonomy
        self._manifest = manifest
        self._info = info
        self._entries = [self._entry(a, law.id) for law in taxonomy.laws for a in law.articles]

    def write(
        self,
        query: Query,
        scores: Scores,
        decision: Decision,
        explain: Callable[[int], list[Evidence]],
        legal_warnings: Sequence[Caveat] = (),
    ) -> Prediction:
        """The answer to `query`. `explain` gives the evidence for a place in the taxonomy."""
        taxonomy = self._taxonomy
        laws: dict[int, LawSuggestion] = {}
        warnings: list[Caveat] = [] if decision.articles else [caveats.no_match()]
        warnings += legal_warnings
        for index in sorted(decision.articles, key=scores.articles.item, reverse=True):
            entry, parent = self._entries[index], taxonomy.parents[index]
            if parent not in laws:
                name, score = taxonomy.laws[parent].name, _rounded(scores.laws.item(parent))
                threshold = self._manifest.law_thresholds[entry.law]
                laws[parent] = LawSuggestion(entry.law, name, score, threshold, [])
            evidence = explain(index) if query.explain else []
            laws[parent].articles.append(self._suggestion(index, scores, evidence))
            if index in decision.guesses:
                warnings.append(caveats.low_confidence(entry.article))
            if entry.undated_codes or query.offence_date:
                warnings += caveats.about(entry.article, entry.training_count, query.offence_date)
        order = list(laws)
        if len(order) > 1:
            # Laws that always apply keep the taxonomy's order; the others follow, likeliest first.
            order.sort(key=lambda law: law if taxonomy.laws[law].always else len(taxonomy.laws))
        candidates = self._candidates(scores, query, warnings)
        return Prediction(query.id, self._info, [laws[law] for law in order], candidates, warnings)

    def _entry(self, article: Article, law: str) -> _Entry:
        names = [charge.name for charge in article.charges]
        first = self._taxonomy.contested[article.id, names[0]] if len(names) > 1 else None
        places = None if first is None else slice(first, first + len(names))
        count = self._manifest.training_counts.get(article.id, 0)
        codes = caveats.codes(article, count, None)
        return _Entry(article, article.id, law, article.citation, names, places, count, codes)

    def _suggestion(
        self, index: int, scores: Scores, evidence: list[Evidence]
    ) -> ArticleSuggestion:
        entry, score = self._entries[index], scores.articles.item(index)
        article = entry.article
        chances = scores.charges[entry.charge_places].tolist() if entry.charge_places else [1.0]
        bar = min(_CHARGE_THRESHOLD, max(chances))
        charges = [
            ChargeSuggestion(
                c.name, _rounded(score * chance), chance >= bar, c.selective, c.paragraph
            )
            for c, chance in zip(article.charges, chances, strict=False)
        ]
        charges.sort(key=attrgetter("score"), reverse=True)
        return ArticleSuggestion(
            entry.id,
            entry.citation,
            article.role,
            _rounded(score),
            self._manifest.article_thresholds[entry.id],
            article.text,
            charges,
            evidence,
        )

    def _candidates(self, scores: Scores, query: Query, warnings: list[Caveat]) -> list[Candidate]:
        candidates = []
        for score, index in _highest(scores.articles, query.top_k):
            entry = self._entries[index]
            names, places = entry.charge_names, entry.charge_places
            name = names[scores.charges[places].argmax() if places else 0] if names else None
            if query.offence_date:
                codes = caveats.codes(entry.article, entry.training_count, query.offence_date)
            else:
                codes = entry.undated_codes.copy()
            for warning in warnings:
                if warning.article == entry.id and warning.code not in codes:
                    codes.append(warning.code)
            candidates.append(
                Candidate(entry.id, entry.law, entry.citation, _rounded(score), name, codes)
            )
        return candidates


def _highest(values: Floats, count: int) -> list[tuple[float, int]]:
    """The highest values with their places, highest first, without sorting the rest."""
    count = min(count, len(values))
    places = values.argpartition(-count)[-count:]
    return sorted(zip(values.take(places).tolist(), places.tolist(), strict=True), reverse=True)


def _rounded(score: float) -> float:
    """To four decimals. `round(score, 4)` goes through a string, and takes three times as long."""
    return round(score * 10_000) / 10_000
