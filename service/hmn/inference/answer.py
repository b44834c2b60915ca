"""Turns scores and a decision into the answer that a caller sees."""

from collections.abc import Callable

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

    def write(
        self,
        query: Query,
        scores: Scores,
        decision: Decision,
        explain: Callable[[int], list[Evidence]],
    ) -> Prediction:
        taxonomy = self._taxonomy
        laws: dict[int, LawSuggestion] = {}
        warnings: list[Caveat] = [] if decision.articles else [caveats.no_match()]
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
            count = self._manifest.training_counts.get(article.id, 0)
            warnings += caveats.about(article, count, query.offence_date)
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
        taxonomy = self._taxonomy
        best = (-scores.articles).argsort()[: query.top_k]
        candidates = []
        for index, score in zip(best.tolist(), scores.articles[best].tolist(), strict=True):
            article, law = taxonomy.articles[index], taxonomy.laws[taxonomy.parents[index]]
            chances = self._charge_chances(article, scores)
            name = article.charges[chances.index(max(chances))].name if article.charges else None
            count = self._manifest.training_counts.get(article.id, 0)
            codes = caveats.codes(article, count, query.offence_date)
            codes += [w.code for w in warnings if w.article == article.id and w.code not in codes]
            candidates.append(
                Candidate(article.id, law.id, article.citation, round(score, _DIGITS), name, codes)
            )
        return candidates

    def _charge_chances(self, article: Article, scores: Scores) -> list[float]:
        first = self._first_charge.get(article.id)
        if first is None:
            return [1.0]
        chances: list[float] = scores.charges[first : first + len(article.charges)].tolist()
        return chances
