"""One vocabulary and one ONNX graph: from a fact to its scores."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from time import perf_counter
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from hmn.bundle.manifest import ExpertEntry
from hmn.inference import windows
from hmn.inference.runtime import CUDA, Device, open_session
from hmn.inference.windows import Floats, Scores
from hmn.results import Usage
from hmn.taxonomy.scheme import Taxonomy
from hmn.text.cleaning import CleanText, clean
from hmn.text.vocabulary import FIRST_WORD, Ids, Tokens, Vocabulary

INPUTS = ("words", "lengths", "common", "rare", "focus")
OUTPUTS = (
    "laws",
    "articles",
    "charges",
    "is_case",
    "word_weights",
    "common_weights",
    "rare_weights",
)
# The encoder pools this many words into a phrase, so rows are padded to a multiple of it.
PHRASE = 16
CUDA_TOKEN_BUDGET = 65_536
_WINDOWS_AT_ONCE = 32
_SCORE_OUTPUTS = list(OUTPUTS[:4])
_NO_FOCUS = np.zeros(0, dtype=np.int64)


class Graph(Protocol):
    """An ONNX Runtime session, or anything that runs like one."""

    def run(self, names: list[str], feed: dict[str, Ids], /) -> Sequence[Floats]: ...


@dataclass
class Reading:
    """What an expert made of one fact."""

    text: CleanText
    spans: list[tuple[int, int]]
    windows: list[Scores]
    scores: Scores
    has_known_word: bool


def pad(rows: Sequence[Ids], multiple: int = 1) -> Ids:
    longest = max(1, *map(len, rows))
    if len(rows) == 1 and len(rows[0]) % multiple == 0 < len(rows[0]):
        return rows[0][None]
    padded = np.zeros((len(rows), -(-longest // multiple) * multiple), dtype=np.int64)
    for index, row in enumerate(rows):
        padded[index, : len(row)] = row
    return padded


def feed(batch: Sequence[Tokens], vocabulary: Vocabulary, focus: Ids = _NO_FOCUS) -> dict[str, Ids]:
    """The graph's inputs. `focus` lists the articles whose scores are to be explained."""
    places = [vocabulary.common_places.take(tokens.features) for tokens in batch]
    return {
        "words": pad([tokens.words for tokens in batch], PHRASE),
        "lengths": np.array([len(tokens.words) or 1 for tokens in batch], dtype=np.int64),
        "common": pad([own.compress(own) for own in places]),
        "rare": pad([t.features.compress(own == 0) for t, own in zip(batch, places, strict=True)]),
        "focus": focus,
    }


def batches(lengths: Sequence[int], token_budget: int) -> Iterator[list[int]]:
    """Groups of indexes of like length, each within the budget once padded, or alone."""
    group: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if group and (len(group) + 1) * max(1, lengths[index]) > token_budget:
            yield group
            group = []
        group.append(index)
    if group:
        yield group


@dataclass
class Expert:
    entry: ExpertEntry
    taxonomy: Taxonomy
    vocabulary: Vocabulary
    graph: Graph
    provider: str = ""
    # On a CPU one window a run is fastest, and makes an answer the same bits in any batch.
    token_budget: int = 0

    def __post_init__(self) -> None:
        owners = [self.taxonomy.position[article] for article, _ in self.taxonomy.contested]
        self._charge_owners: NDArray[np.intp] = np.array(owners, dtype=np.intp)

    @classmethod
    def open(
        cls, entry: ExpertEntry, files: Mapping[str, bytes], threads: int | None, device: Device
    ) -> "Expert":
        session = open_session(files[entry.graph], threads, device)
        provider = session.get_providers()[0]
        return cls(
            entry,
            Taxonomy.model_validate_json(files[entry.taxonomy]),
            Vocabulary.from_json(files[entry.vocabulary]),
            session,
            provider,
            CUDA_TOKEN_BUDGET if provider == CUDA else 0,
        )

    def read(self, facts: Sequence[str], usage: Usage) -> list[Reading]:
        started = perf_counter()
        texts = [clean(fact, self.taxonomy.asides) for fact in facts]
        spans = [windows.split(text.text, self.entry.window) for text in texts]
        parts = [t.text[a:b] for t, own in zip(texts, spans, strict=True) for a, b in own]
        tokens = [
            own
            for first in range(0, len(parts), _WINDOWS_AT_ONCE)
            for own in self.vocabulary.encode_all(parts[first : first + _WINDOWS_AT_ONCE])
        ]
        tokenized = perf_counter()
        scores = self._score(tokens)
        readings, first = [], 0
        for text, own in zip(texts, spans, strict=True):
            mine = slice(first, first := first + len(own))
            words = sum(t.word_count for t in tokens[mine])
            unknown = sum(t.unknown_count for t in tokens[mine])
            usage.words += words
            usage.unknown_words += unknown
            pooled = windows.pool(scores[mine], self._charge_owners, self.entry.length_penalty)
            readings.append(Reading(text, own, scores[mine], pooled, words > unknown))
        usage.tokenize_seconds += tokenized - started
        usage.infer_seconds += perf_counter() - tokenized
        return readings

    def weigh(self, text: str, article: int) -> NDArray[np.float64]:
        """What each character of one clean window adds to an article's log-odds."""
        vocabulary = self.vocabulary
        tokens, pieces = vocabulary.encode(text), vocabulary.cut(text)
        inputs = feed([tokens], vocabulary, np.array([article], dtype=np.int64))
        words, common, rare = (part[0, 0] for part in self.graph.run(list(OUTPUTS[4:]), inputs))
        is_common = vocabulary.common_places[tokens.features] > 0
        features = np.zeros(len(is_common) + 1)
        np.place(features[1:], is_common, common)
        np.place(features[1:], ~is_common, rare)

        ids = [vocabulary.piece_ids(piece) for piece in pieces]
        starts = np.cumsum([0, *map(len, pieces[:-1])])
        whole = [own[0] if len(own) and own[0] >= FIRST_WORD else 0 for own in ids]
        found = np.r_[0, tokens.features].searchsorted(np.r_[whole, vocabulary.gram_ids(text)])
        # A repeated feature counts once, so its places share its weight.
        shared = features[found] / np.bincount(found)[found]
        places = np.r_[starts, np.arange(len(text)), np.arange(len(text) - 1)]
        word_places = np.repeat(starts, [len(own) for own in ids])
        weights = np.bincount(np.r_[places, word_places], np.r_[shared, words[: len(word_places)]])
        return weights.astype(np.float64)

    def _score(self, tokens: Sequence[Tokens]) -> list[Scores]:
        scores = {}
        groups = list(batches([len(t.words) for t in tokens], self.token_budget))
        feeds = [feed([tokens[index] for index in group], self.vocabulary) for group in groups]
        for group, inputs in zip(groups, feeds, strict=True):
            laws, articles, charges, is_case = self.graph.run(_SCORE_OUTPUTS, inputs)
            for row, index in enumerate(group):
                scores[index] = Scores(laws[row], articles[row], charges[row], float(is_case[row]))
        return [scores[index] for index in range(len(tokens))]
