"""Runs a graph that reads passages, on many windows laid end to end."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from hmn.inference import stretches
from hmn.inference.graph import SCORE_OUTPUTS, Feed, Graph, WindowResult, batches
from hmn.inference.windows import Floats, Scores
from hmn.results import Usage
from hmn.text.grams import GramBatch, GramVocabulary
from hmn.text.vocabulary import Ids, distinct

INPUTS = (
    *("passages", "neighbours", "windows"),
    *("listed", "listed_ids", "rare", "rare_windows", "focus"),
)
OUTPUTS = (*SCORE_OUTPUTS, "passage_logits", "common_weights", "rare_weights")
# Characters in one run on a CPU: enough to spread the cost of reading the weights.
CPU_BUDGET = 30_000
# An empty window costs about as much as this many characters.
_WINDOW_COST = 100
# Memory goes by passages, each a full row however short. Prose has fewer than one for this many.
_CHARS_PER_PASSAGE = 12
_AROUND = np.arange(-1, 2)
_NO_IDS = np.zeros(0, dtype=np.int64)
# A passage whose logit is this far below the best one's counts e times less as evidence.
_LOGIT_SCALE = 3.0
# Lets the network alone pick the evidence where no gram speaks for the article.
_TRACE = 1e-3


def layout(offsets: Ids) -> tuple[Ids, Ids]:
    """From where each window's passages begin: each passage's neighbours, and each window's own.

    A passage at a window's edge stands in for its missing neighbour. Rows of the second array
    are filled up with the window's last passage, which changes no maximum.
    """
    firsts, lasts = offsets[:-1], offsets[1:] - 1
    neighbours = np.arange(offsets[-1])[:, None] + _AROUND
    neighbours[firsts, 0], neighbours[lasts, -1] = firsts, lasts
    widest = (lasts - firsts).max() + 1
    return neighbours, np.minimum(firsts[:, None] + np.arange(widest), lasts[:, None])


def feed(batch: GramBatch, vocabulary: GramVocabulary, focus: Ids = _NO_IDS) -> Feed:
    """The graph's inputs. `focus` lists the articles whose scores are to be explained."""
    count, common = len(batch.offsets) - 1, len(vocabulary.common)
    if count == 2 and batch.offsets.item(1) + 1 == batch.offsets.item(2):
        neighbours, windows = _padded_layout(len(batch.passages))
        listed, ids, rare, rare_windows = _grams_of_first(batch, common)
    else:
        neighbours, windows = layout(batch.passage_offsets.searchsorted(batch.offsets))
        listed, ids, rare, rare_windows = _grams_of_each(batch, common)
    return {
        "passages": batch.passages,
        "neighbours": neighbours,
        "windows": windows,
        "listed": listed,
        "listed_ids": ids,
        "rare": rare,
        "rare_windows": rare_windows,
        "focus": focus,
    }


@lru_cache(maxsize=256)
def _padded_layout(passages: int) -> tuple[Ids, Ids]:
    """The `layout` of one window and an empty one. Its arrays are shared, and only ever read."""
    return layout(np.array([0, passages - 1, passages]))


def _grams_of_each(batch: GramBatch, common: int) -> tuple[Floats, Ids, Ids, Ids]:
    """The inputs `listed`, `listed_ids`, `rare` and `rare_windows`."""
    count = len(batch.offsets) - 1
    owners = np.arange(count).repeat(batch.offsets[1:] - batch.offsets[:-1])
    is_rare = batch.grams >= common
    # Rare and unknown grams mark the first column, which has no weights.
    present = np.zeros((count, common), dtype=bool)
    present.ravel()[batch.grams * ~is_rare + owners * common] = True
    ids = np.flatnonzero(present.any(0))
    rare = distinct((batch.grams | owners << 32).ravel().compress(is_rare.ravel()))
    return present.take(ids, 1).astype(np.float32), ids, rare & 0xFFFFFFFF, rare >> 32


def _grams_of_first(batch: GramBatch, common: int) -> tuple[Floats, Ids, Ids, Ids]:
    """The same in half the steps, for one window and an empty one: a lone fact, as a rule."""
    ids = distinct(batch.grams.ravel()).astype(np.int64)
    count = ids.searchsorted(common)
    listed = np.zeros((2, count), np.float32)
    listed[0] = listed[1, 0] = 1
    return listed, ids[:count], ids[count:], np.zeros(len(ids) - count, np.int64)


@dataclass
class UnlistedCommon:
    """A graph of format 2, which takes a column for every common gram and no list of them."""

    graph: Graph
    common: int

    def run(self, names: list[str], inputs: Feed, /) -> Sequence[Floats]:
        inputs = dict(inputs)
        listed, ids = inputs.pop("listed"), inputs.pop("listed_ids")
        inputs["common"] = np.zeros((len(listed), self.common), np.float32)
        inputs["common"][:, ids] = listed
        return self.graph.run(names, inputs)


def score(
    graph: Graph, vocabulary: GramVocabulary, texts: Sequence[str], budget: int, usage: Usage
) -> list[WindowResult]:
    """Scores clean windows, `budget` characters at a time."""
    results: dict[int, WindowResult] = {}
    started = perf_counter()
    for group, batch in _encoded(vocabulary, texts, budget or CPU_BUDGET):
        inputs = feed(batch, vocabulary)
        characters = batch.grams[0]
        known = np.logical_or.reduceat(vocabulary.is_letter.take(characters), batch.offsets[:-1])
        length = len(characters) - len(known)
        usage.words += length
        usage.unknown_words += length - int(np.count_nonzero(characters))
        tokenized = perf_counter()
        laws, articles, charges, is_case = graph.run(SCORE_OUTPUTS, inputs)
        rows = map(Scores, laws, articles, charges, is_case.tolist())
        for row, (index, own, flag) in enumerate(zip(group, rows, known.tolist(), strict=False)):
            told = None
            if own.is_case < stretches.UNDROWNED and vocabulary.leanings is not None:
                told = stretches.told_spans(batch, row, vocabulary.leanings)
            results[index] = WindowResult(own, flag, told)
        usage.tokenize_seconds += tokenized - started
        started = perf_counter()
        usage.infer_seconds += started - tokenized
    return [*map(results.__getitem__, range(len(texts)))]


def _encoded(
    vocabulary: GramVocabulary, texts: Sequence[str], budget: int
) -> Iterator[tuple[list[int], GramBatch]]:
    """Groups of windows, each alone or within the budget in both characters and passages."""
    groups = [[0]]
    if len(texts) != 1:
        groups = list(batches([len(text) + _WINDOW_COST for text in texts], budget))
    while groups:
        group = groups.pop()
        # A CPU rounds a lone row, and the last few numbers of an array, in another way than the
        # rest. An empty window takes that place, so that a fact scores the same in any batch.
        batch = vocabulary.encode_batch([*map(texts.__getitem__, group), ""])
        if len(group) == 1 or len(batch.passages) * _CHARS_PER_PASSAGE <= budget:
            yield group, batch
        else:
            costs = np.diff(batch.passage_offsets.searchsorted(batch.offsets[:-1]))
            parts = batches(((costs + 1) * _CHARS_PER_PASSAGE).tolist(), budget)
            groups += [[group[place] for place in part] for part in parts]


def weigh(graph: Graph, vocabulary: GramVocabulary, text: str, article: int) -> NDArray[np.float64]:
    """How much each character of one clean window speaks for an article.

    A passage counts by its grams' weights, and up to twice that if the network picks it too.
    """
    batch = vocabulary.encode_batch([text])
    inputs = feed(batch, vocabulary, np.array([article], dtype=np.int64))
    logits, common, rare = (part[:, 0] for part in graph.run(list(OUTPUTS[4:]), inputs))
    ids = np.concatenate((vocabulary.common, inputs["rare"]))
    by_place = np.concatenate((common, rare))[ids.searchsorted(batch.grams)].sum(0)
    starts, lengths = batch.passage_offsets[:-1], np.diff(batch.passage_offsets)
    by_grams = np.add.reduceat(by_place, starts).clip(min=0)
    by_network = np.exp((logits - logits.max()) / _LOGIT_SCALE)
    support = by_grams / max(by_grams.max(), 1e-9) * (1 + by_network) + _TRACE * by_network
    lengths[-1] -= 1
    return np.repeat(support / lengths.clip(min=1), lengths).astype(np.float64)
