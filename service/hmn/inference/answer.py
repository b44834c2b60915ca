"""Turns scores and a decision into the answer that a caller sees."""

from collections.abc import Callable, Sequence

from hmn.bundle.manifest import Manifest
from hmn.inference import caveats
from hmn.inference.hierarchy import Decision
from hmn.inference.windows import Scores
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
)
from hmn.taxonomy.scheme import Article, Taxonomy

_DIGITS = 4
_CHARGE_THRESHOLD = 0.5


class AnswerWriter:
    def __init__(self, taxonomy: Taxonomy, manifest: Manifest, info: ModelInfo) -> None:
        self._taxonomy = taxonomy
        self._manifest = manifest
        self._info = info
        self._first_charge: dict[str, int] = {}
        for (article, _), index in taxonomy.contested.items():
            self._first_charge.setdefault(article, index)
        self._counts = [manifest.training_counts.get(a.id, 0) for a in taxonomy.articles]
        # Worked out once, since most of an answer is its candidates.
        self._entries = [
            (article.id, taxonomy.laws[parent].id, article.citation)
            for article, parent in zip(taxonomy.articles, taxonomy.parents, strict=True)
        ]
        self._names = [[charge.name for charge in a.charges] for a in taxonomy.articles]
        self._undated_codes = [
            caveats.codes(article, count, None)
            for article, count in zip(taxonomy.articles, self._counts, strict=True)
        ]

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
        for index in sorted(decision.articles, key=lambda index: -scores.articles[index]):
            article, parent = taxonomy.articles[index], taxonomy.parents[index]
            if parent not in laws:
                law = taxonomy.laws[parent]
                score = round(float(scores.laws[parent]), _DIGITS)
                threshold = self._manifest.law_thresholds[law.id]
                laws[parent] = LawSuggestion(law.id, law.name, score, threshold, [])
            evidence = explain(index) if query.explain else []
            laws[parent].articles.append(self._suggestion(index, scores, evidence))
            if index in decision.guesses:
                warnings.append(caveats.low_confidence(article))
            warnings += caveats.about(article, self._counts[index], query.offence_date)
        candidates = self._candidates(scores, query, warnings)
        # Laws that always apply keep the taxonomy's order; the others follow, likeliest first.
        order = sorted(
            laws, key=lambda law: law if taxonomy.laws[law].always else len(taxonomy.laws)
        )
        return Prediction(query.id, self._info, [laws[law] for law in order], candidates, warnings)

    def _suggestion(
        self, index: int, scores: Scores, evidence: list[Evidence]
    ) -> ArticleSuggestion:
        article, score = self._taxonomy.articles[index], float(scores.articles[index])
        chances = self._charge_chances(article, scores)
        bar = min(_CHARGE_THRESHOLD, max(chances))
        charges = [
            ChargeSuggestion(
                c.name, round(score * chance, _DIGITS), chance >= bar, c.selective, c.paragraph
            )
            for c, chance in zip(article.charges, chances, strict=False)
        ]
        charges.sort(key=lambda charge: -charge.score)
        return ArticleSuggestion(
            article.id,
            article.citation,
            article.role,
            round(score, _DIGITS),
            self._manifest.article_thresholds[article.id],
            article.text,
            charges,
            evidence,
        )

    def _candidates(self, scores: Scores, query: Query, warnings: list[Caveat]) -> list[Candidate]:
        best = (-scores.articles).argsort()[: query.top_k]
        candidates = []
        for index, score in zip(best.tolist(), scores.articles[best].tolist(), strict=True):
            article, names = self._taxonomy.articles[index], self._names[index]
            name = names[0] if names else None
            if len(names) > 1:
                chances = self._charge_chances(article, scores)
                name = names[chances.index(max(chances))]
            if query.offence_date:
                codes = caveats.codes(article, self._counts[index], query.offence_date)
            else:
                codes = self._undated_codes[index].copy()
            for warning in warnings:
                if warning.article == article.id and warning.code not in codes:
                    codes.append(warning.code)
            candidates.append(Candidate(*self._entries[index], round(score, _DIGITS), name, codes))
        return candidates

    def _charge_chances(self, article: Article, scores: Scores) -> list[float]:
        first = self._first_charge.get(article.id)
        if first is None:
            return [1.0]
        chances: list[float] = scores.charges[first : first + len(article.charges)].tolist()
        return chances
