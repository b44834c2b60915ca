"""One training loop for all the neural models."""

from collections.abc import Callable

import numpy as np
import torch
from benchmarks.paper.data import Data, Settings, Split
from benchmarks.paper.measuring import Output
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from tqdm import tqdm

EMBEDDING_SCALE = 0.3
LENGTH_JITTER = 16


def run_network(build: Callable[..., nn.Module], data: Data, settings: Settings) -> list[Output]:
    """Trains a network, and scores valid and test with its last weights."""
    torch.manual_seed(settings.seed)
    random = np.random.default_rng(settings.seed)
    definitions = torch.from_numpy(data.padded_definitions(settings.definition_words))
    parents = torch.from_numpy(data.parents)
    network = build(data.vocabulary_size, definitions, parents, settings.dimension)
    _initialise(network, data)

    batches = [
        rows
        for _ in range(settings.epochs)
        for rows in _batches(data.train, settings.batch_size, random)
    ]
    optimiser = torch.optim.Adam(
        network.parameters(), settings.learning_rate, betas=(0.9, 0.99), fused=True
    )
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, len(batches))
    for rows in tqdm(batches, leave=False, disable=None):
        optimiser.zero_grad()
        _loss(network, data, rows).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
        schedule.step()
    return [_score(network, split) for split in (data.valid, data.test)]


@torch.no_grad()
def _initialise(network: nn.Module, data: Data) -> None:
    """Outputs start at each label's share, which a short run has no steps to spare for."""
    network.embedding.weight.mul_(EMBEDDING_SCALE)
    train = data.train
    chances = len(train.targets)
    if _forward(network, train.words[:1])[0] is not None:
        network.law_output.bias.copy_(torch.tensor(train.laws.mean(0)).logit(1e-3))
        chances = train.laws.sum(0)[data.parents]
    network.article_output.bias.copy_(torch.tensor(train.targets.sum(0) / chances).logit(1e-3))


def _batches(split: Split, size: int, random: np.random.Generator) -> list[np.ndarray]:
    """Cases of like length go together, in random order."""
    lengths = np.count_nonzero(split.words, axis=1)
    order = np.argsort(lengths + random.uniform(0, LENGTH_JITTER, len(lengths)))
    return [order[start : start + size] for start in random.permutation(range(0, len(order), size))]


def _forward(network: nn.Module, words: np.ndarray) -> tuple[Tensor | None, Tensor]:
    lengths = np.count_nonzero(words, axis=1)
    return network(torch.from_numpy(words[:, : max(lengths.max(), 1)]), torch.from_numpy(lengths))


def _loss(network: nn.Module, data: Data, rows: np.ndarray) -> Tensor:
    law_logits, article_logits = _forward(network, data.train.words[rows])
    targets = torch.from_numpy(data.train.targets[rows]).float()
    losses = cross_entropy(article_logits, targets, reduction="none")
    if law_logits is None:
        return losses.sum() / len(rows)
    laws = torch.from_numpy(data.train.laws[rows]).float()
    under_true_laws = (losses * laws[:, data.parents]).sum()
    return (cross_entropy(law_logits, laws, reduction="sum") + under_true_laws) / len(rows)


@torch.no_grad()
def _score(network: nn.Module, split: Split) -> Output:
    chunks = np.array_split(split.words, len(split.words) // 128 + 1)
    laws, articles = zip(*(_forward(network, words) for words in chunks), strict=True)
    return Output(
        None if laws[0] is None else torch.cat(laws).sigmoid().numpy(),
        torch.cat(articles).sigmoid().numpy(),
    )
