"""The whole graph of an expert that reads words, in torch: what is trained and exported."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from hmn.inference.graph import Feed
from hmn.inference.windows import Floats
from hmn.inference.word_graph import INPUTS, OUTPUTS, feed
from hmn.taxonomy.scheme import Taxonomy
from hmn.text.vocabulary import Tokens, Vocabulary
from hmn_export.data.examples import Example
from hmn_export.model.combiner import Combiner
from hmn_export.model.definition_match import DefinitionMatch
from hmn_export.model.network import MatchingNetwork
from hmn_export.model.paper_preset import PaperPreset
from hmn_export.model.score_curve import ScoreCurve
from hmn_export.model.sparse_term import SparseTerm
from hmn_export.settings import Settings

WordNetwork = MatchingNetwork | PaperPreset

# Enough for a feature's charges and for whether the text is a case.
_WEIGHTS_WITHOUT_ARTICLES = 6


class WordModel(nn.Module):
    input_names, output_names = INPUTS, OUTPUTS

    def __init__(self, taxonomy: Taxonomy, vocabulary: Vocabulary, settings: Settings) -> None:
        super().__init__()
        self._laws, self._articles = len(taxonomy.laws), len(taxonomy.articles)
        columns = self._articles + len(taxonomy.contested) + 1
        kept = (
            settings.weights_per_feature if settings.sparse_articles else _WEIGHTS_WITHOUT_ARTICLES
        )
        self.vocabulary = vocabulary
        self.sparse = SparseTerm(vocabulary, columns, kept)
        self.network: WordNetwork | None = None
        if settings.network != "none":
            kind = MatchingNetwork if settings.network == "matching" else PaperPreset
            self.network = kind(vocabulary.word_ids, torch.tensor(taxonomy.parents), settings)
        self.combiner = Combiner(taxonomy, settings)
        self.match: DefinitionMatch | None = None
        if settings.network == "matching":
            self.match = DefinitionMatch(vocabulary.feature_ids, self._articles)
        self.curve = ScoreCurve()

    def forward(
        self, words: Tensor, lengths: Tensor, common: Tensor, rare: Tensor, focus: Tensor
    ) -> tuple[Tensor, ...]:
        """From `hmn.inference.word_graph.INPUTS` to its `OUTPUTS`."""
        *logits, by_word, by_common, by_rare = self._raw(words, lengths, common, rare, focus)
        sparse, network = (
            self.combiner.margin_slopes()[focus, None],
            self.combiner.named("strength")["logit"],
        )
        laws, articles, charges, is_case = self.combiner(*logits)
        if self.match is not None:
            features = torch.cat([self.sparse.common_ids[common], rare], 1)
            overlap = self.match.overlap(features, articles * 0)
            articles = self.match.lift(overlap, articles, self.combiner.by_article(laws))
        scores = self.curve(laws), self.curve(articles), charges, is_case
        return (*scores, by_word * network, by_common * sparse, by_rare * sparse)

    def raw_outputs(self, examples: Sequence[Example]) -> tuple[Tensor, ...]:
        """What the combiner takes."""
        inputs = feed([Tokens(e.words, e.features, 0, 0) for e in examples], self.vocabulary)
        return self._raw(*(torch.from_numpy(inputs[name]) for name in INPUTS))[:4]

    def _raw(
        self, words: Tensor, lengths: Tensor, common: Tensor, rare: Tensor, focus: Tensor
    ) -> tuple[Tensor, ...]:
        margins, norm, by_common, by_rare = self.sparse(common, rare, focus)
        if self.network is not None:
            laws, articles, by_word = self.network(words, lengths, focus)
        else:
            # Made from the inputs, because the exporter drops an input that nothing uses.
            nothing = lengths[:, None] * 0.0
            laws, articles = nothing.expand(-1, self._laws), nothing.expand(-1, self._articles)
            by_word = (words[:, None] * focus[:, None]) * 0.0
        return margins, norm, laws, articles, by_word, by_common, by_rare

    def freeze(self) -> None:
        if self.network is not None:
            self.network.freeze()
        self.eval()

    @torch.no_grad()
    def run(self, names: list[str], inputs: Feed, /) -> Sequence[Floats]:
        """Runs like an ONNX Runtime session, so that the serving code can score with it."""
        outputs = self(*(torch.from_numpy(inputs[name]) for name in INPUTS))
        return [outputs[OUTPUTS.index(name)].numpy() for name in names]
