"""One vocabulary and one ONNX graph: from a fact to its scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from time import perf_counter

import numpy as np
from numpy.typing import NDArray

from hmn.bundle.manifest import ExpertEntry
from hmn.inference import passage_graph, windows, word_graph
from hmn.inference.graph import Graph, WindowResult
from hmn.inference.runtime import CUDA, Device, open_session
from hmn.inference.windows import Scores
from hmn.results import Usage
from hmn.taxonomy.scheme import Taxonomy
from hmn.text.cleaning import CleanText, clean_all
from hmn.text.grams import GramVocabulary
from hmn.text.vocabulary import Vocabulary

AnyVocabulary = Vocabulary | GramVocabulary

CUDA_TOKEN_BUDGET = 65_536


@dataclass(slots=True)
class Reading:
    """What an expert made of one fact."""

    text: CleanText
    spans: list[tuple[int, int]]
    windows: list[Scores]
    scores: Scores
    has_known_word: bool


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
        return cls(
            entry,
            Taxonomy.model_validate_json(files[entry.taxonomy]),
            read_vocabulary(files[entry.vocabulary], passages=entry.reads == "passages"),
            session,
            provider,
            CUDA_TOKEN_BUDGET if provider == CUDA else 0,
        )

    def read(self, facts: Sequence[str], usage: Usage) -> list[Reading]:
        """Cleans each fact, scores its windows and pools them."""
        started = perf_counter()
        texts = clean_all(facts, self.taxonomy.asides)
        spans = [windows.split(text.text, self.entry.window) for text in texts]
        parts = [t.text[a:b] for t, own in zip(texts, spans, strict=True) for a, b in own]
        usage.tokenize_seconds += perf_counter() - started
        results = self._score(parts, usage)
        scores, known = [own for own, _ in results], [flag for _, flag in results]
        readings, first = [], 0
        for text, own in zip(texts, spans, strict=True):
            mine = slice(first, first := first + len(own))
            pooled = windows.pool(scores[mine], self._charge_owners, self.entry.length_penalty)
            readings.append(Reading(text, own, scores[mine], pooled, any(known[mine])))
        return readings

    def weigh(self, text: str, article: int) -> NDArray[np.float64]:
        """How much each character of one clean window speaks for an article."""
        if isinstance(self.vocabulary, GramVocabulary):
            return passage_graph.weigh(self.graph, self.vocabulary, text, article)
        return word_graph.weigh(self.graph, self.vocabulary, text, article)

    def _score(self, texts: Sequence[str], usage: Usage) -> list[WindowResult]:
        if isinstance(self.vocabulary, GramVocabulary):
            return passage_graph.score(self.graph, self.vocabulary, texts, self.token_budget, usage)
        return word_graph.score(self.graph, self.vocabulary, texts, self.token_budget, usage)
