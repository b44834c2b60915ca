"""Decided cases retold with a company as defendant, for the articles that punish a unit.

Each such article has a dozen cases or so, too few to learn that it needs both the unit and an
offence of its own section.
"""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from hmn.taxonomy.scheme import Taxonomy
from hmn_export.data.corpus import EXCERPT

_PUNISHES_A_UNIT = "单位犯"
_PERSON, _UNIT = "被告人", "被告单位"
_CASES_PER_ARTICLE = 60
_LONGEST = 900


def unit_cases(
    cases: Sequence[dict[str, Any]], taxonomy: Taxonomy, wording: Mapping[str, str]
) -> Iterator[dict[str, Any]]:
    """Rows for `hmn train`, from those of the corpus `cases`."""
    rng = random.Random(0)
    usable = [
        (case["fact"], case["meta"]["exact_articles"])
        for case in cases
        if _PERSON in case["fact"] and _UNIT not in case["fact"] and len(case["fact"]) <= _LONGEST
    ]
    for article in taxonomy.articles:
        if wording.get(article.id, "").startswith(_PUNISHES_A_UNIT):
            own = [case for case in usable if set(case[1]).intersection(article.accompanies)]
            for fact, articles in rng.sample(own, min(len(own), _CASES_PER_ARTICLE)):
                retold = fact.replace(_PERSON, f"{_UNIT}某公司及{_PERSON}", 1)
                yield {"fact": retold, "articles": [*articles, article.id], "kind": EXCERPT}
