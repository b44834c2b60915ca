"""Corrects a far better trained expert only where a court's cases show it to be wrong."""

from collections import Counter, defaultdict
from collections.abc import Sequence, Set

from scipy.stats import binom

from hmn.inference.ensemble import NO_ARTICLE
from hmn_export.training.thresholds import LabelThresholds, learn_thresholds
from hmn_export.transfer.expert_weights import Combination, ExpertScores

# A base expert was trained on this many times the labels of all the others together.
_BASE_ADVANTAGE = 3
# An article is corrected if so many errors would be this unlikely at a good expert's error rate.
_USUAL_ERROR_RATE, _UNLIKELY = 0.25, 0.005
# An article replaces another that the base gave in at least this share of the cases it missed.
_REPLACED_SHARE = 0.2


def base_expert(experts: Sequence[ExpertScores]) -> int | None:
    """The place of an expert that has learned far more than the rest, if there is one."""
    sizes = [sum(expert.entry.training_counts.values()) for expert in experts]
    largest = max(sizes)
    return sizes.index(largest) if largest >= _BASE_ADVANTAGE * (sum(sizes) - largest) > 0 else None


def find_corrections(
    labels: Sequence[Set[str]], suggested: Sequence[Set[str]]
) -> dict[str, tuple[str, ...]]:
    """Each article that the base keeps getting wrong, with those that it gave in its place."""
    true = Counter(article for articles in labels for article in articles)
    given = Counter(article for articles in suggested for article in articles)
    missed: Counter[str] = Counter()
    instead: dict[str, Counter[str]] = defaultdict(Counter)
    for wanted, got in zip(labels, suggested, strict=True):
        for article in wanted - got:
            missed[article] += 1
            instead[article].update(got or [NO_ARTICLE])
    corrections = {}
    for article in sorted(true | given):
        unwanted = given[article] - (true[article] - missed[article])
        if _is_habit(missed[article], true[article]):
            least = _REPLACED_SHARE * missed[article]
            replaced = (other for other, count in instead[article].items() if count >= least)
            corrections[article] = tuple(sorted(replaced))
        elif _is_habit(unwanted, given[article]):
            corrections[article] = ()
    return corrections


def correct_base(
    full: Combination,
    experts: Sequence[ExpertScores],
    labels: Sequence[Set[str]],
    base: int,
    own: LabelThresholds,
) -> Combination:
    """`full` on the corrected articles, and the base with its `own` thresholds on the others."""
    taxonomy = experts[base].taxonomy
    corrected = find_corrections(labels, own.decide(experts[base].scores, taxonomy))
    untouched = taxonomy.position.keys() - corrected.keys()
    entries = []
    for place, entry in enumerate(full.entries):
        weights = {a: float(place == base) if a in untouched else w for a, w in entry.trust.items()}
        entries.append(entry.model_copy(update={"trust": weights}))
    blend = full.blend.model_copy(update={"base": base, "corrected": corrected})
    combination = Combination(full.taxonomy, entries, blend, full.thresholds)
    learned = learn_thresholds(combination.scores(experts), labels, full.taxonomy)
    combination.thresholds = LabelThresholds(
        learned.laws | {law.id: own.laws[law.id] for law in taxonomy.laws},
        learned.articles | {article: own.articles[article] for article in sorted(untouched)},
    )
    return combination


def _is_habit(errors: int, cases: int) -> bool:
    return bool(binom.sf(errors - 1, cases, _USUAL_ERROR_RATE) < _UNLIKELY)
