"""The phrases of a fact that add most to an article's score."""

import numpy as np
from numpy.typing import NDArray

from hmn.inference.expert import Expert, Reading
from hmn.results import Evidence
from hmn.text.cleaning import is_word
from hmn.text.vocabulary import FIRST_WORD

MOST_PHRASES = 12
# A word is evidence from this share of the weightiest word's weight.
_LEAST_SHARE = 0.18
_EDGE_SHARE = 0.3
_LONGEST_BRIDGE = 1


def find_evidence(fact: str, expert: Expert, reading: Reading, article: int) -> list[Evidence]:
    """Phrases of the window that tells the article best, weightiest first.

    A weight is the phrase's share of all that speaks for the article there.
    """
    best = int(np.argmax([window.articles[article] for window in reading.windows]))
    start, end = reading.spans[best]
    text, origins = reading.text.text[start:end], reading.text.origins[start:end]
    pieces = expert.vocabulary.cut(text)
    if not pieces:
        return []
    edges = np.cumsum([0, *map(len, pieces)])
    weights = _weigh_pieces(expert, text, pieces, edges, article)
    # A repeated word shares its weight among its places, and is judged by the sum.
    kinds = np.unique(pieces, return_inverse=True)[1]
    strength = np.bincount(kinds, weights)[kinds]
    chosen = ((strength >= _LEAST_SHARE * strength.max()) & (weights > 0)).nonzero()[0].tolist()

    runs: list[list[int]] = []
    for index in chosen:
        gap = text[edges[runs[-1][-1] + 1] : edges[index]] if runs else "."
        if len(gap) <= _LONGEST_BRIDGE and (not gap.strip() or is_word(gap)):
            runs[-1].append(index)
        else:
            runs.append([index])
    phrases = []
    for run in runs:
        # Character pairs lend some weight to a word's neighbours, which is not theirs.
        core = [index for index in run if weights[index] >= _EDGE_SHARE * weights[run].max()]
        run = run[run.index(core[0]) : run.index(core[-1]) + 1]
        first, last = int(origins[edges[run[0]]]), int(origins[edges[run[-1] + 1] - 1]) + 1
        share = round(float(weights[run].sum() / weights.sum()), 4)
        phrases.append(Evidence(first, last, fact[first:last], share))
    phrases.sort(key=lambda phrase: -phrase.weight)
    # A lone character tells a reader nothing, unless much rests on it.
    return [p for p in phrases if len(p.text) > 1 or p.weight >= _LEAST_SHARE][:MOST_PHRASES]


def _weigh_pieces(
    expert: Expert, text: str, pieces: list[str], edges: NDArray[np.int64], article: int
) -> NDArray[np.float64]:
    vocabulary = expert.vocabulary
    tokens = vocabulary.encode(text)
    word_weights, feature_weights = expert.weigh(tokens, article)

    ids = [vocabulary.piece_ids(piece) for piece in pieces]
    owners = np.repeat(range(len(pieces)), [len(own) for own in ids])
    whole = [own[0] if len(own) and own[0] >= FIRST_WORD else 0 for own in ids]
    places = np.concatenate([whole, vocabulary.gram_ids(text)])
    by_feature = dict(zip(tokens.features.tolist(), feature_weights.tolist(), strict=True))
    features, inverse, repeats = np.unique(places, return_inverse=True, return_counts=True)
    shared = (np.array([by_feature.get(f, 0.0) for f in features.tolist()]) / repeats)[inverse]

    words, characters, pairs = np.split(shared, [len(pieces), len(pieces) + len(text)])
    characters[:-1] += pairs / 2
    characters[1:] += pairs / 2
    total = words + np.add.reduceat(characters, edges[:-1])
    total += np.bincount(owners, word_weights, len(pieces))
    weights: NDArray[np.float64] = total.clip(min=0) * [is_word(piece) for piece in pieces]
    return weights
