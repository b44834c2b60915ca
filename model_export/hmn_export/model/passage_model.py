"""The whole graph of an expert that reads passages, in torch: what is trained and exported."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import Any, ClassVar

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from hmn.inference.graph import Feed
from hmn.inference.passage_graph import INPUTS, OUTPUTS, feed
from hmn.taxonomy.scheme import Taxonomy
from hmn.text.cutting import is_word
from hmn.text.grams import GramVocabulary
from hmn.text.vocabulary import Ids
from hmn_export.data.corpus import LabelledCase
from hmn_export.data.examples import Example, Examples
from hmn_export.data.gram_counts import GramCounts
from hmn_export.model.combiner import Combiner
from hmn_export.model.definition_match import DefinitionMatch
from hmn_export.model.passage_network import PassageNetwork
from hmn_export.model.protocol import Model, Read, ReadDefinition
from hmn_export.model.score_curve import ScoreCurve
from hmn_export.model.second_look import SecondLook
from hmn_export.model.several_offences import SeveralOffences
from hmn_export.model.sparse_term import SparseTerm
from hmn_export.settings import Settings
from hmn_export.training.key_passages import KeyPassages
from hmn_export.training.leanings import fit_leanings

_DEFINITION_PASSAGES = 8
# Brings the log-odds near the range of the second look's other features.
_SEVERAL_SCALE = 0.3


class PassageModel(Model):
    input_names, output_names = INPUTS, OUTPUTS
    axes: ClassVar[Mapping[str, Sequence[str]]] = {
        "passages": ["passages"],
        "neighbours": ["passages"],
        "windows": ["batch", "most_passages"],
        "listed": ["batch", "listed"],
        "listed_ids": ["listed"],
        "rare": ["rare"],
        "rare_windows": ["rare"],
        "focus": ["focus"],
        "passage_logits": ["passages", "focus"],
        "common_weights": ["common", "focus"],
        "rare_weights": ["rare", "focus"],
    }
    reads_closely = True

    vocabulary: GramVocabulary
    network: PassageNetwork
    match: DefinitionMatch

    def __init__(self, taxonomy: Taxonomy, vocabulary: GramVocabulary, settings: Settings) -> None:
        super().__init__()
        articles = len(taxonomy.articles)
        columns = articles + len(taxonomy.contested) + 1
        self._articles, self._labels = articles, articles + len(taxonomy.laws)
        self._asides, self._settings = taxonomy.asides, settings
        self.vocabulary, self.first_matched = vocabulary, len(vocabulary.common)
        self.sparse = SparseTerm(vocabulary, columns, settings.weights_per_feature)
        self.network = PassageNetwork(vocabulary, torch.tensor(taxonomy.parents), settings)
        self.combiner = Combiner(taxonomy, settings)
        self.match = DefinitionMatch(vocabulary.feature_ids, articles)
        self.several = SeveralOffences(vocabulary.feature_ids) if settings.counts_offences else None
        self.second_look = SecondLook(taxonomy, 2 + settings.counts_offences)
        self.curve = ScoreCurve()

    @staticmethod
    def text_counts(settings: Settings) -> GramCounts:
        return GramCounts(settings)

    def entry_fields(self) -> dict[str, Any]:
        return {"reads": "passages", "lists_common": True, "segmenter": None}

    def feed(self, texts: Sequence[str], focus: Ids) -> Feed:
        return feed(self.vocabulary.encode_batch(texts), self.vocabulary, focus)

    def known_pieces(self) -> list[str]:
        return self.vocabulary.grams

    def read_definition(self, text: str) -> ReadDefinition:
        batch = self.vocabulary.encode_batch([text])
        edges = pairwise(batch.passage_offsets[: _DEFINITION_PASSAGES + 1].tolist())
        pieces = [
            (start, len(words), slice(place, place + 1))
            for place, (start, end) in enumerate(edges)
            if is_word(words := text[start:end].rstrip(",.:;。"))
        ]
        return ReadDefinition(batch.passages[:_DEFINITION_PASSAGES].ravel().astype("i8"), pieces)

    def second_stage(self) -> tuple[SecondLook, Read]:
        return self.second_look, self._shortlists

    def key_passages(self) -> KeyPassages:
        embedded, length = self.vocabulary.word_ids, self.vocabulary.passage_length
        return KeyPassages(self.sparse, embedded, self._articles, length)

    def learn_several(self, examples: Examples) -> None:
        if self.several:
            self.several.learn(examples, self.sparse.emphasis, self._settings.seed)

    def learn_other_matter(
        self, cases: Iterable[LabelledCase], written: Sequence[LabelledCase]
    ) -> None:
        vocabulary = self.vocabulary
        vocabulary.leanings = fit_leanings(cases, written, vocabulary, self._asides, self._settings)

    def forward(
        self,
        passages: Tensor,
        neighbours: Tensor,
        windows: Tensor,
        listed: Tensor,
        listed_ids: Tensor,
        rare: Tensor,
        rare_windows: Tensor,
        focus: Tensor,
    ) -> tuple[Tensor, ...]:
        """From `hmn.inference.passage_graph.INPUTS` to its `OUTPUTS`."""
        table = self.common_table()
        of_common = listed @ table[listed_ids]
        sums = self._sparse_sums(of_common, rare, rare_windows, focus)
        margins, norm, of_text, overlap, by_rare = sums
        law_logits, logits, by_passage = self.network(passages, neighbours, windows)
        laws, articles, charges, is_case = self.combiner(margins, norm, law_logits, logits)
        places, features = self._shortlist(articles, margins, of_text, logits, by_passage, windows)
        again = self.second_look(features)
        if self._settings.capped_by_case:
            # Thresholds lie below a half, so there the cap falls faster, or a civil claim passes.
            again = torch.minimum(again, (is_case * (2 * is_case).clamp(max=1))[:, None])
        laws, articles = self.second_look.apply_to(laws, articles, places, again)
        articles = self.match.lift(overlap, articles, self.combiner.by_article(laws))
        curved = self.curve(torch.cat([laws, articles], 1))
        scores = *curved.split([self._labels - self._articles, self._articles], 1), charges, is_case
        by_common = table.index_select(1, focus)
        return (*scores, by_passage.index_select(1, focus), by_common, by_rare)

    def common_table(self) -> Tensor:
        """What each common gram adds to the sparse term's columns, and to `several`."""
        table = self.sparse.common_table()
        if self.several:
            return torch.cat([table, self.several.table()[1][: self.first_matched]], 1)
        return table

    def _sparse_sums(
        self, of_common: Tensor, rare: Tensor, rare_windows: Tensor, focus: Tensor
    ) -> tuple[Tensor, ...]:
        """Margins, norms, what the second look is told of each text, overlaps with the
        definitions, and the rare grams' focused weights.

        The linear models share one table, so that a gram is looked up once. ONNX Runtime builds
        the tables as it loads the graph.
        """
        tables = [self.sparse.rare_table(), self.match.table()]
        widths = [len(self.sparse.bias) + 1, len(self.match.article_scale) + 1]
        if self.several:
            tables.insert(1, self.several.table())
            widths.insert(1, 1)
        starts = accumulate(widths[:-1], initial=0)
        shifted = [own.int() + start for (own, _), start in zip(tables, starts, strict=True)]
        columns = torch.cat(shifted, 1).to(torch.int16)[rare].long()
        weights = torch.cat([own for _, own in tables], 1)[rare]
        sums = functional.pad(of_common, (0, widths[-1]))
        places = columns + (rare_windows * sum(widths))[:, None]
        # Each step of the graph has a fixed cost, and `flatten` would be exported as four.
        sums = sums.reshape(-1).scatter_add(0, places.reshape(-1), weights.reshape(-1))
        totals = torch.split(sums.reshape(-1, sum(widths)), widths, dim=1)
        margins, norm = self.sparse.margins(totals[0])
        of_text = [norm - 1, margins[:, -1:]]
        if self.several:
            of_text.append(self.several(totals[1], norm) * _SEVERAL_SCALE)
        focused = torch.where(columns[..., None] == focus, weights[..., None], 0).sum(1)
        return margins, norm, torch.cat(of_text, 1), self.match.overlap_of(totals[-1]), focused

    def _shortlist(
        self,
        articles: Tensor,
        margins: Tensor,
        of_text: Tensor,
        logits: Tensor,
        by_passage: Tensor,
        windows: Tensor,
    ) -> tuple[Tensor, Tensor]:
        places = self.second_look.shortlist(articles, logits)
        cells = windows[..., None] * self._labels + places[:, None]
        told = by_passage.reshape(-1)[cells] + self.network.article_bias[places][:, None]
        counts = self.combiner.log_counts
        return places, self.second_look.features(
            places, articles, margins, of_text, logits, counts, told
        )

    def raw_outputs(self, examples: Sequence[Example]) -> tuple[Tensor, ...]:
        return self._read(examples)[:4]

    def _shortlists(self, examples: Sequence[Example]) -> tuple[Tensor, ...]:
        """The places of each example's best articles, and what the second look takes."""
        margins, norm, law_logits, logits, by_passage, windows, of_text = self._read(examples)
        articles = self.combiner(margins, norm, law_logits, logits)[1]
        return self._shortlist(articles, margins, of_text, logits, by_passage, windows)

    def _read(self, examples: Sequence[Example]) -> tuple[Tensor, ...]:
        features = np.concatenate([example.features for example in examples])
        owners = np.arange(len(examples)).repeat([len(e.features) for e in examples])
        common = torch.zeros(len(examples), len(self.vocabulary.common))
        is_rare = features >= common.shape[1]
        common.numpy()[owners[~is_rare], features[~is_rare]] = 1
        rare, rare_windows = torch.from_numpy(features[is_rare]), torch.from_numpy(owners[is_rare])
        of_common = common @ self.common_table()
        margins, norm, of_text, *_ = self._sparse_sums(of_common, rare, rare_windows, rare[:0])
        inputs = self.network.inputs([example.words for example in examples])
        return margins, norm, *self.network(*inputs), inputs[2], of_text
