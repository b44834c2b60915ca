"""Linear SVMs on the TF-IDF of the same words that the networks read."""

import numpy as np
from benchmarks.paper.data import Data, Settings
from benchmarks.paper.measuring import Output
from scipy import sparse
from scipy.special import expit
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.multioutput import ClassifierChain
from sklearn.svm import LinearSVC

# Spreads the margins from -1 to 1 over the thresholds that are tried.
MARGIN_SCALE = 3.0


def run_flat_svm(data: Data, settings: Settings) -> list[Output]:
    train, *held_out = _features(data)
    articles = [_fit(train, column, settings) for column in data.train.targets.T]
    return [Output(None, _scores(articles, features)) for features in held_out]


def run_hierarchical_svm(data: Data, settings: Settings) -> list[Output]:
    """An article's SVM learns from the cases of its own law only."""
    train, *held_out = _features(data)
    laws = [_fit(train, column, settings) for column in data.train.laws.T]
    articles = [
        _fit(train[under_law], column[under_law], settings)
        for column, under_law in zip(
            data.train.targets.T, data.train.laws.T[data.parents], strict=True
        )
    ]
    return [Output(_scores(laws, features), _scores(articles, features)) for features in held_out]


def run_classifier_chain(data: Data, settings: Settings) -> list[Output]:
    """Each article's SVM also sees the decisions on the articles before it in the statute."""
    train, *held_out = _features(data)
    chain = ClassifierChain(_svm(settings)).fit(train, data.train.targets.astype(int))
    return [Output(None, expit(MARGIN_SCALE * chain.decision_function(f))) for f in held_out]


def _features(data: Data) -> list[sparse.csr_matrix]:
    vectorizer = TfidfVectorizer(analyzer=lambda row: row[row > 0].tolist(), sublinear_tf=True)
    vectorizer.fit(data.train.words)
    return [vectorizer.transform(split.words) for split in (data.train, data.valid, data.test)]


def _svm(settings: Settings) -> LinearSVC:
    return LinearSVC(dual=True, tol=0.01, random_state=settings.seed)


def _fit(features: sparse.csr_matrix, column: np.ndarray, settings: Settings) -> LinearSVC | None:
    """None for a label that is always true, such as a law's only article."""
    return None if column.all() else _svm(settings).fit(features, column)


def _scores(models: list[LinearSVC | None], features: sparse.csr_matrix) -> np.ndarray:
    always = np.full(features.shape[0], np.inf)
    margins = [always if model is None else model.decision_function(features) for model in models]
    return expit(MARGIN_SCALE * np.column_stack(margins))
