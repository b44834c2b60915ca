"""Trains the sparse term: a squared hinge and a softmax by SGD, then pruning, then a refit."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse, special
from torch import Tensor
from torch.nn import functional

from hmn.inference.windows import Floats
from hmn.taxonomy.scheme import Taxonomy
from hmn_export.data.examples import Example, Examples, targets
from hmn_export.model.sparse_term import NORM_POWER, SparseTerm
from hmn_export.progress import progress
from hmn_export.settings import Settings

_BATCH = 64
_REFIT_EPOCHS = 2
# Zeroing the pruned weights reads the whole matrix, so the refit does it only now and then.
_STEPS_PER_PRUNING = 16
_SMOOTHING = 10
# Pairs of cases cost a linear model accuracy, so it gets fewer of them than the network.
_JOINING = 0.25
_CASE_RATE = 0.3
_MOST_CHARGE_RATE = 2.5
_SOFTMAX_SCALE = 3.5
_SOFTMAX_RATE = 3.3
_ROWS_AT_ONCE = 8192


def fit_sparse(term: SparseTerm, examples: Examples, settings: Settings, *, fresh: bool) -> None:
    articles = len(examples.taxonomy.articles)
    if fresh:
        term.emphasis = torch.from_numpy(_emphasis(examples, len(term.emphasis)))
        term.bias[:articles] = -1
        # With no counter-examples, every text with a known word counts as a case.
        term.bias[-1] = 0 if examples.unlabelled else 1
    descent = _Descent(term, examples, settings)
    epochs = settings.sparse_epochs
    for epoch in progress(range(epochs + _REFIT_EPOCHS), "sparse term", "epoch"):
        if epoch < epochs:
            rate = settings.sparse_rate * (1 - epoch / epochs)
            descent.run_epoch(rate, rate)
            continue
        if epoch == epochs:
            columns = descent.prune(term.weights.shape[1], term.common_ids)
        # The rate ends at zero, or the last few batches would leave their mark on the weights.
        fall, left = settings.sparse_rate / 2 / _REFIT_EPOCHS, epochs + _REFIT_EPOCHS - epoch
        descent.run_epoch(fall * left, fall * (left - 1))
    term.store(descent.weights, columns)


def known_charges(charge_targets: Floats, taxonomy: Taxonomy) -> NDArray[np.bool_]:
    """Which charges a case decides: those of each article for which it names one."""
    owners = np.array([taxonomy.position[article] for article, _ in taxonomy.contested])
    known = np.zeros(charge_targets.shape, dtype=bool)
    for row, charge in zip(*charge_targets.nonzero(), strict=True):
        known[row] |= owners == owners[charge]
    return known


def incidence(batch: Sequence[Example], features: int) -> sparse.csr_array:
    ids = np.concatenate([example.features for example in batch])
    starts = np.cumsum([0, *(len(example.features) for example in batch)])
    return sparse.csr_array((np.ones(len(ids), np.float32), ids, starts), (len(batch), features))


def _emphasis(examples: Examples, features: int) -> Floats:
    """How much likelier a feature is with its most telling article than without, in logs."""
    counts = examples.article_counts
    together = sparse.csr_array((features, len(counts)), dtype=np.float32)
    frequency = np.zeros(features)
    for batch in examples.in_order(_ROWS_AT_ONCE // 2):
        present = incidence(batch, features)
        labels = sparse.csr_array(targets(batch, examples.taxonomy)[:, : len(counts)])
        together += present.T @ labels
        frequency += present.sum(0)
    pairs = together.tocoo()
    inside = pairs.data / (counts[pairs.col] + _SMOOTHING)
    outside = (frequency[pairs.row] - pairs.data + _SMOOTHING) / max(len(examples), 2000)
    best = np.zeros(features)
    np.maximum.at(best, pairs.row, np.log(inside / outside))
    emphasis = (best + 0.5) * (frequency > 0)
    # Scaled so that an average text has length 1, which the step size assumes.
    scaled: Floats = (emphasis / np.sqrt(frequency @ emphasis**2 / len(examples))).astype("f4")
    return scaled


def _charge_rates(examples: Examples) -> Floats:
    taxonomy = examples.taxonomy
    owners = [taxonomy.position[article] for article, _ in taxonomy.contested]
    counts = examples.label_counts[len(taxonomy.articles) :]
    rarity = (examples.article_counts[owners] + _SMOOTHING) / (counts + _SMOOTHING)
    rates: Floats = np.sqrt(rarity).clip(max=_MOST_CHARGE_RATE).astype(np.float32)
    return rates


class _Descent:
    def __init__(self, term: SparseTerm, examples: Examples, settings: Settings) -> None:
        self.weights = term.dense()
        self._bias, self._emphasis = term.bias, term.emphasis.numpy()
        self._examples, self._settings = examples, settings
        self._articles = len(examples.taxonomy.articles)
        self._article_rates = np.sqrt(100 / (examples.article_counts + 5)).astype(np.float32)
        self._log_prior = np.log(examples.article_counts + 5).astype(np.float32)
        self._charge_rates = _charge_rates(examples)
        self._rng = np.random.default_rng(settings.seed)
        self._pruned: Tensor | None = None

    def run_epoch(self, first_rate: float, last_rate: float) -> None:
        order = self._rng.permutation(len(self._examples))
        # Steps within a batch add up, so a small corpus, whose cases are alike, takes small ones.
        size = int(np.clip(len(order) // 64, 4, _BATCH))
        starts = range(0, len(order), size)
        rates = np.linspace(first_rate, last_rate, len(starts), endpoint=False).tolist()
        for step, first in enumerate(starts):
            batch = self._examples.draw(order[first : first + size], self._rng, _JOINING)
            self._step(batch, rates[step])
            steps_left = len(starts) - 1 - step
            if self._pruned is not None and steps_left % _STEPS_PER_PRUNING == 0:
                self.weights.masked_fill_(self._pruned, 0)

    def prune(self, kept: int, spared: Tensor) -> Tensor:
        """Keeps each rare feature's largest weights, and returns their columns."""
        priority = torch.ones(len(self._bias))
        priority[-1] = 1e6
        chunks = torch.split(self.weights, _ROWS_AT_ONCE)
        columns = torch.cat([(chunk.abs() * priority).topk(kept).indices for chunk in chunks])
        self._pruned = torch.ones(self.weights.shape, dtype=torch.bool).scatter_(1, columns, False)
        self._pruned[spared] = False
        self.weights.masked_fill_(self._pruned, 0)
        return columns.sort().values

    def _step(self, batch: list[Example], rate: float) -> None:
        inputs = self._inputs(batch)
        margins = self._bias + functional.embedding_bag(
            torch.from_numpy(inputs.indices).long(),
            self.weights,
            torch.from_numpy(inputs.indptr[:-1]).long(),
            mode="sum",
            per_sample_weights=torch.from_numpy(inputs.data),
        )
        signs, rates = self._signs_and_rates(batch)
        pull = signs * (1 - signs * margins.numpy()).clip(0, 2) * rates
        if share := self._settings.ranking_share * self._settings.sparse_articles:
            articles = np.s_[:, : self._articles]
            ranking = self._ranking_pull(margins.numpy()[articles], signs[articles] > 0)
            pull[articles] += share * (ranking - pull[articles])
        cells = inputs.tocoo()
        transposed = torch.sparse_coo_tensor(
            torch.from_numpy(np.stack([cells.col, cells.row])),
            torch.from_numpy(cells.data),
            inputs.shape[::-1],
            check_invariants=False,
        )
        self.weights.addmm_(transposed, torch.from_numpy(pull * np.float32(rate)))

    def _ranking_pull(self, margins: Floats, truth: NDArray[np.bool_]) -> Floats:
        """The hinge leaves all wrong articles at its margin, so the runners-up need this order.

        Each true article meets only the wrong ones, or two offences in a text would be rivals.
        """
        chances = special.softmax(margins * _SOFTMAX_SCALE + self._log_prior, axis=1) + 1e-30
        wrong = chances * ~truth
        all_wrong = wrong.sum(1, keepdims=True) + 1e-30
        missed = truth * all_wrong / (all_wrong + chances)
        pull: Floats = (missed - wrong / all_wrong * missed.sum(1, keepdims=True)) * _SOFTMAX_RATE
        return pull

    def _inputs(self, batch: list[Example]) -> sparse.csr_array:
        inputs = incidence(batch, len(self._emphasis))
        inputs.data = self._emphasis[inputs.indices]
        norms = ((inputs * inputs).sum(1) + 1e-6) ** NORM_POWER
        dropout = self._settings.feature_dropout
        stays = (self._rng.random(inputs.nnz) >= dropout) / (1 - dropout)
        inputs.data = (inputs.data * stays / np.repeat(norms, np.diff(inputs.indptr))).astype("f4")
        inputs.eliminate_zeros()
        return inputs

    def _signs_and_rates(self, batch: list[Example]) -> tuple[Floats, Floats]:
        taxonomy = self._examples.taxonomy
        truth = targets(batch, taxonomy)
        articles, charges = np.split(truth, [self._articles], axis=1)
        is_case = articles.any(1, keepdims=True)
        by_case = np.where(is_case, (articles * self._article_rates).max(1, keepdims=True), 1)
        # A case of a rare charge pulls harder, for all the charges of its article.
        by_charge = (charges * self._charge_rates).max(1, keepdims=True, initial=1)
        telling = np.array([[not example.is_procedure] for example in batch])
        rates = np.hstack(
            [
                np.ones_like(articles) * by_case.clip(min=0.1) * self._settings.sparse_articles,
                known_charges(charges, taxonomy) * by_charge,
                np.where(is_case, _CASE_RATE, telling),
            ]
        )
        return (2 * np.hstack([truth, is_case]) - 1).astype("f4"), rates.astype("f4")
