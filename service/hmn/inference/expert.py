"""One vocabulary and one ONNX graph: from a fact to its scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from hmn.bundle.manifest import ExpertEntry
from hmn.inference import passage_graph, stretches, windows, word_graph
from hmn.inference.graph import Graph, WindowResult
from hmn.inference.runtime import CUDA, Device, open_session
from hmn.inference.windows import Scores
from hmn.results import Usage
from hmn.taxonomy.scheme import Taxonomy
from hmn.text.cleaning import CleanText, Span, clean
from hmn.text.grams import GramVocabulary
from hmn.text.vocabulary import Vocabulary

AnyVocabulary = Vocabulary | GramVocabulary

CUDA_TOKEN_BUDGET = 65_536
# With less other matter than this leaves, a second reading would only say the same.
_MOST_TOLD = 0.7
# What a stretch needs in a text of one window. A longer text gives more stretches to pick from.
_ODDS_OF_A_CASE = 40


@dataclass(slots=True)
class Reading:
    """What an expert made of one fact."""

    text: CleanText
    spans: list[Span]
    windows: list[Scores]
    scores: Scores
    has_known_word: bool

    @property
    def may_be_a_case(self) -> bool:
        """Among many windows one may pass a threshold by chance, so a long text must be likely."""
        return self.has_known_word and (len(self.windows) == 1 or self.scores.is_case >= 0.5)


def read_vocabulary(content: bytes, *, passages: bool) -> AnyVocabulary:
    """The vocabulary of an expert that reads passages, or of one that reads words."""
    return (GramVocabulary if passages else Vocabulary).from_json(content)


@dataclass
class Expert:
    entry: ExpertEntry
    taxonomy: Taxonomy
    vocabulary: AnyVocabulary
    graph: Graph
    provider: str = ""
    # Words or characters in one run of the graph; 0 leaves it to what suits a CPU.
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
        vocabulary = read_vocabulary(files[entry.vocabulary], passages=entry.reads == "passages")
        graph: Graph = session
        if entry.reads == "passages" and not entry.lists_common:
            graph = passage_graph.UnlistedCommon(session, len(vocabulary.common))
        taxonomy = Taxonomy.model_validate_json(files[entry.taxonomy])
        budget = CUDA_TOKEN_BUDGET if provider == CUDA else 0
        return cls(entry, taxonomy, vocabulary, graph, provider, budget)

    def read(self, facts: Sequence[str], usage: Usage) -> list[Reading]:
        """Cleans each fact, scores its windows and pools them.

        A crime that is told amid other matter is read by itself too, and the surer reading counts.
        """
        started = perf_counter()
        texts, spans = [], []
        for fact in facts:
            texts.append(text := clean(fact, self.taxonomy.asides))
            spans.append(windows.split(text.text, self.entry.window))
        usage.tokenize_seconds += perf_counter() - started
        readings, mixed, told = [], [], []
        for text, own, results in zip(texts, spans, self._in(texts, spans, usage), strict=True):
            scores, known, is_mixed = [], False, False
            for result in results:
                scores.append(result.scores)
                known |= result.has_known_word
                is_mixed |= result.told is not None
            readings.append(Reading(text, own, scores, self._pool(scores), known))
            if is_mixed and (parts := self._told_windows(text.text, own, results)):
                mixed.append(readings[-1])
                told.append(parts)
        if mixed:
            # Its words have been counted once.
            counted = usage.words, usage.unknown_words
            again = self._in([reading.text for reading in mixed], told, usage)
            usage.words, usage.unknown_words = counted
            for reading, parts, results in zip(mixed, told, again, strict=True):
                self._add_stretches(reading, parts, results)
        return readings

    def weigh(self, text: str, article: int) -> NDArray[np.float64]:
        """How much each character of one clean window speaks for an article."""
        if isinstance(self.vocabulary, GramVocabulary):
            return passage_graph.weigh(self.graph, self.vocabulary, text, article)
        return word_graph.weigh(self.graph, self.vocabulary, text, article)

    def _told_windows(
        self, text: str, spans: Sequence[Span], results: Sequence[WindowResult]
    ) -> list[Span]:
        """Windows over the stretches that tell of a crime; none if that is most of the text."""
        told = stretches.merged(
            (start + a, start + b)
            for (start, end), own in zip(spans, results, strict=True)
            for a, b in ([(0, end - start)] if own.told is None else own.told)
        )
        if sum(end - start for start, end in told) > _MOST_TOLD * len(text):
            return []
        return [
            (start + a, start + b)
            for start, end in told
            for a, b in windows.split(text[start:end], self.entry.window)
        ]

    def _add_stretches(
        self, reading: Reading, spans: Sequence[Span], results: Sequence[WindowResult]
    ) -> None:
        """They were picked for sounding like a crime, so only those that surely are one count."""
        least = 1 - 1 / (1 + _ODDS_OF_A_CASE * len(reading.windows) ** 0.5)
        pairs = zip(spans, results, strict=True)
        sure = {span: own.scores for span, own in pairs if own.scores.is_case >= least}
        if sure:
            both = [reading.scores, self._pool(list(sure.values()))]
            reading.scores = windows.pool(both, self._charge_owners, None)
            reading.spans += sure
            reading.windows += sure.values()

    def _pool(self, scores: Sequence[Scores]) -> Scores:
        return windows.pool(scores, self._charge_owners, self.entry.length_penalty)

    def _in(
        self, texts: Sequence[CleanText], spans: Sequence[Sequence[Span]], usage: Usage
    ) -> list[list[WindowResult]]:
        """For each text, the results of its spans."""
        parts = [t.text[a:b] for t, own in zip(texts, spans, strict=True) for a, b in own]
        results, first = self._score(parts, usage), 0
        return [results[first : (first := first + len(own))] for own in spans]

    def _score(self, texts: Sequence[str], usage: Usage) -> list[WindowResult]:
        if isinstance(self.vocabulary, GramVocabulary):
            return passage_graph.score(self.graph, self.vocabulary, texts, self.token_budget, usage)
        return word_graph.score(self.graph, self.vocabulary, texts, self.token_budget, usage)
