"""From scores to a decision: laws above their thresholds, then their articles above theirs."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from hmn.inference.windows import Scores
from hmn.taxonomy.scheme import Taxonomy

# When nothing passes, a guess is still offered for a text this surely a case and this well fitted.
# Below a fifth, a long text about nothing criminal would earn one by its stray words.
PLAINLY_A_CASE = 0.7
WORTH_A_GUESS = 0.2


@dataclass
class Decision:
    """`articles` holds places in the taxonomy; `guesses` are those of them that did not pass."""

    articles: list[int]
    guesses: list[int]


class Hierarchy:
    def __init__(
        self,
        taxonomy: Taxonomy,
        law_thresholds: Mapping[str, float],
        article_thresholds: Mapping[str, float],
    ) -> None:
        self._taxonomy = taxonomy
        self._laws = [0 if law.always else law_thresholds[law.id] for law in taxonomy.laws]
        self._articles = np.array([article_thresholds[a.id] for a in taxonomy.articles])
        self._offence = np.array([article.role == "offence" for article in taxonomy.articles])
        self._always = [
            np.equal(taxonomy.parents, index) & self._offence
            for index, law in enumerate(taxonomy.laws)
            if law.always
        ]

    def decide(self, scores: Scores) -> Decision:
        parents, articles = self._taxonomy.parents, self._taxonomy.articles
        passed: list[int] = [
            index
            for index in (scores.articles >= self._articles).nonzero()[0].tolist()
            if scores.laws.item(parents[index]) >= self._laws[parents[index]]
        ]
        offences = [index for index in passed if self._offence[index]]
        guesses = self._guesses(scores, offences) if scores.is_case >= PLAINLY_A_CASE else []
        chosen = offences + guesses
        if len(passed) == len(offences):
            return Decision(chosen, guesses)
        ids = {articles[index].id for index in chosen}
        companions = [
            index
            for index in passed
            if not self._offence[index] and ids.intersection(articles[index].accompanies or ids)
        ]
        return Decision(chosen + companions, guesses)

    def _guesses(self, scores: Scores, offences: list[int]) -> list[int]:
        if self._always:
            unanswered = (law for law in self._always if law.any() and not law[offences].any())
            return [int(np.where(law, scores.articles, -1).argmax()) for law in unanswered]
        if offences:
            return []
        best = int((scores.articles * self._offence).argmax())
        return [best] if self._offence[best] and scores.articles[best] >= WORTH_A_GUESS else []
