"""The whole graph of an expert that reads passages, in torch: what is trained and exported."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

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
from hmn_export.model.sparse_term import SparseTerm
from hmn_export.settings import Settings


class PassageModel(nn.Module):
    input_names, output_names = INPUTS, OUTPUTS

    def __init__(self, taxonomy: Taxonomy, vocabulary: GramVocabulary, settings: Settings) -> None:
        super().__init__()
        articles = len(taxonomy.articles)
        columns = articles + len(taxonomy.contested) + 1
        self.vocabulary = vocabulary
        self.sparse = SparseTerm(vocabulary, columns, settings.weights_per_feature)
        self.network = PassageNetwork(vocabulary, torch.tensor(taxonomy.parents), settings)
        self.combiner = Combiner(taxonomy, settings)
        self.match: DefinitionMatch | None = DefinitionMatch(vocabulary.feature_ids, articles)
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
        margins, norm, by_common, by_rare = self.sparse.ragged(common, rare, rare_windows, focus)
        law_logits, article_logits, by_passage = self.network(passages, neighbours, windows)
        laws, articles, charges, is_case = self.combiner(margins, norm, law_logits, article_logits)
        if self.match is not None:
            overlap = self.match.ragged_overlap(common, rare, rare_windows)
            articles = self.match.lift(overlap, articles, self.combiner.by_article(laws))
        scores = self.curve(laws), self.curve(articles), charges, is_case
        return (*scores, by_passage.index_select(1, focus), by_common, by_rare)

    def raw_outputs(self, examples: Sequence[Example]) -> tuple[Tensor, ...]:
        """What the combiner takes."""
        features = np.concatenate([example.features for example in examples])
        owners = np.arange(len(examples)).repeat([len(e.features) for e in examples])
        common = torch.zeros(len(examples), len(self.vocabulary.common))
        is_rare = features >= common.shape[1]
        common.numpy()[owners[~is_rare], features[~is_rare]] = 1
        rare, rare_windows = torch.from_numpy(features[is_rare]), torch.from_numpy(owners[is_rare])
        margins, norm, *_ = self.sparse.ragged(common, rare, rare_windows, rare[:0])
        laws, articles, _ = self.network(*self.network.inputs([e.words for e in examples]))
        return margins, norm, laws, articles

    def freeze(self) -> None:
        self.network.freeze()
        self.eval()

    @torch.no_grad()
    def run(self, names: list[str], feed: Feed, /) -> Sequence[Floats]:
        """Runs like an ONNX Runtime session, so that the serving code can score with it."""
        outputs = self(*(torch.from_numpy(feed[name]) for name in INPUTS))
        return [outputs[OUTPUTS.index(name)].numpy() for name in names]
