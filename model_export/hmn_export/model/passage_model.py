"""The whole graph of an expert that reads passages, in torch: what is trained and exported."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from hmn.inference.graph import Feed
from hmn.inference.passage_graph import INPUTS, OUTPUTS
from hmn.inference.windows import Floats
from hmn.taxonomy.scheme import Taxonomy
from hmn.text.grams import GramVocabulary
from hmn_export.data.examples import Example
from hmn_export.model.combiner import Combiner
from hmn_export.model.definition_match import DefinitionMatch
from hmn_export.model.passage_network import PassageNetwork
from hmn_export.model.score_curve import ScoreCurve
from hmn_export.model.second_look import SecondLook
from hmn_export.model.sparse_term import SparseTerm
from hmn_export.settings import Settings


class PassageModel(nn.Module):
    input_names, output_names = INPUTS, OUTPUTS

    def __init__(self, taxonomy: Taxonomy, vocabulary: GramVocabulary, settings: Settings) -> None:
        super().__init__()
        articles = len(taxonomy.articles)
        columns = articles + len(taxonomy.contested) + 1
        self._labels = articles + len(taxonomy.laws)
        self.vocabulary = vocabulary
        self.sparse = SparseTerm(vocabulary, columns, settings.weights_per_feature)
        self.network = PassageNetwork(vocabulary, torch.tensor(taxonomy.parents), settings)
        self.combiner = Combiner(taxonomy, settings)
        self.match = DefinitionMatch(vocabulary.feature_ids, articles)
        self.second_look = SecondLook(taxonomy)
        self.curve = ScoreCurve()

    def forward(
        self,
        passages: Tensor,
        neighbours: Tensor,
        windows: Tensor,
        common: Tensor,
        rare: Tensor,
        rare_windows: Tensor,
        focus: Tensor,
    ) -> tuple[Tensor, ...]:
        """From `hmn.inference.passage_graph.INPUTS` to its `OUTPUTS`."""
        margins, norm, overlap, by_rare = self._sparse_sums(common, rare, rare_windows, focus)
        law_logits, logits, by_passage = self.network(passages, neighbours, windows)
        laws, articles, charges, is_case = self.combiner(margins, norm, law_logits, logits)
        places, features = self._shortlist(articles, margins, norm, logits, by_passage, windows)
        laws, articles = self.second_look.apply_to(
            laws, articles, places, self.second_look(features)
        )
        articles = self.match.lift(overlap, articles, self.combiner.by_article(laws))
        scores = self.curve(laws), self.curve(articles), charges, is_case
        by_common = self.sparse.common_table().index_select(1, focus)
        return (*scores, by_passage.index_select(1, focus), by_common, by_rare)

    def _sparse_sums(
        self, common: Tensor, rare: Tensor, rare_windows: Tensor, focus: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Margins, norms, overlaps with the definitions, and the rare grams' focused weights.

        The sparse term and the definition match share one table, so that a gram is looked up
        once. ONNX Runtime builds the tables as it loads the graph.
        """
        widths = [len(self.sparse.bias) + 1, len(self.match.article_scale) + 1]
        (sparse_columns, sparse_weights), (match_columns, match_weights) = (
            self.sparse.rare_table(),
            self.match.table(),
        )
        shifted = (match_columns.int() + widths[0]).to(torch.int16)
        columns = torch.cat([sparse_columns, shifted], 1)[rare].long()
        weights = torch.cat([sparse_weights, match_weights], 1)[rare]
        sums = functional.pad(common @ self.sparse.common_table(), (0, widths[1]))
        places = columns + (rare_windows * sum(widths))[:, None]
        sums = sums.flatten().scatter_add(0, places.flatten(), weights.flatten())
        for_margins, for_overlap = torch.split(sums.reshape(-1, sum(widths)), widths, dim=1)
        focused = ((columns[None] == focus[:, None, None]) * weights[None]).sum(2).T
        return *self.sparse.margins(for_margins), self.match.overlap_of(for_overlap), focused

    def _shortlist(
        self,
        articles: Tensor,
        margins: Tensor,
        norm: Tensor,
        logits: Tensor,
        by_passage: Tensor,
        windows: Tensor,
    ) -> tuple[Tensor, Tensor]:
        places = self.second_look.shortlist(articles, logits)
        cells = windows[..., None] * self._labels + places[:, None]
        told = by_passage.flatten()[cells] + self.network.article_bias[places][:, None]
        counts = self.combiner.log_counts
        return places, self.second_look.features(
            places, articles, margins, norm, logits, counts, told
        )

    def raw_outputs(self, examples: Sequence[Example]) -> tuple[Tensor, ...]:
        """What the combiner takes."""
        return self._read(examples)[:4]

    def shortlists(self, examples: Sequence[Example]) -> tuple[Tensor, ...]:
        """The places of each example's best articles, and what the second look takes."""
        margins, norm, law_logits, logits, by_passage, windows = self._read(examples)
        articles = self.combiner(margins, norm, law_logits, logits)[1]
        return self._shortlist(articles, margins, norm, logits, by_passage, windows)

    def _read(self, examples: Sequence[Example]) -> tuple[Tensor, ...]:
        features = np.concatenate([example.features for example in examples])
        owners = np.arange(len(examples)).repeat([len(e.features) for e in examples])
        common = torch.zeros(len(examples), len(self.vocabulary.common))
        is_rare = features >= common.shape[1]
        common.numpy()[owners[~is_rare], features[~is_rare]] = 1
        rare, rare_windows = torch.from_numpy(features[is_rare]), torch.from_numpy(owners[is_rare])
        margins, norm, *_ = self._sparse_sums(common, rare, rare_windows, rare[:0])
        inputs = self.network.inputs([example.words for example in examples])
        return margins, norm, *self.network(*inputs), inputs[2]

    def freeze(self) -> None:
        self.network.freeze()
        self.eval()

    @torch.no_grad()
    def run(self, names: list[str], feed: Feed, /) -> Sequence[Floats]:
        """Runs like an ONNX Runtime session, so that the serving code can score with it."""
        outputs = self(*(torch.from_numpy(feed[name]) for name in INPUTS))
        return [outputs[OUTPUTS.index(name)].numpy() for name in names]
