import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as reference

from hmn_export.criminal_law.cail import SCORED_ARTICLES
from hmn_export.evaluation.metrics import (
    cail_score,
    calibration_error,
    recall_at,
    reliability,
    score_sets,
)

LABELS = st.sets(st.integers(0, 4))


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.tuples(LABELS, LABELS), max_size=8))
def test_scores_agree_with_scikit_learn(pairs):
    true, predicted = zip(({0}, {1}), *pairs, strict=True)
    y, guess = ([[n in labels for n in range(5)] for labels in side] for side in (true, predicted))
    occurring = np.flatnonzero(np.any(y, axis=0))
    macro = reference.precision_recall_fscore_support(
        y, guess, labels=occurring, average="macro", zero_division=0
    )
    found = score_sets(true, predicted)
    assert (found.macro_precision, found.macro_recall, found.macro_f1) == pytest.approx(macro[:3])
    assert found.micro_f1 == pytest.approx(reference.f1_score(y, guess, average="micro"))
    jaccard = reference.jaccard_score(y, guess, average="samples", zero_division=1)
    assert found.jaccard == pytest.approx(jaccard)


def test_recall_counts_true_labels_and_not_cases():
    assert recall_at(2, [{"a", "b", "c"}, {"d"}], [["a", "x", "b"], ["y", "d"]]) == 2 / 4


def test_the_cail_score_folds_articles_and_flatters_absent_ones():
    assert len(SCORED_ARTICLES) == 183
    true = [{"133-1"}, {"264"}, {"102"}]
    predicted = [{"133"}, {"266"}, {"103"}]
    # 133 is right, 264 and 266 are wrong, 102 and 103 are not scored, and 180 never occur.
    assert cail_score(true, predicted) == pytest.approx((181 / 183 + 2 / 4) / 2)


def test_calibration_weighs_each_bin_by_its_count():
    bins = reliability([(1.0, True), (0.9, False), (0.95, True), (0.05, False)])
    assert [(group.low, group.high, group.count) for group in bins] == [(0, 0.1, 1), (0.9, 1, 3)]
    assert calibration_error(bins) == pytest.approx((0.05 + 3 * (0.95 - 2 / 3)) / 4)
