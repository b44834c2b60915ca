"""The whole graph of one expert, in torch: what is trained and what is exported."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from hmn.inference.expert import INPUTS, OUTPUTS
from hmn.inference.windows import Floats
from hmn.taxonomy.scheme import Taxonomy
from hmn.text.vocabulary import Ids, Vocabulary
from hmn_export.model.combiner import Combiner
from hmn_export.model.definition_match import DefinitionMatch
from hmn_export.model.network import MatchingNetwork
from hmn_export.model.paper_preset import PaperPreset
from hmn_export.model.score_curve import ScoreCurve
from hmn_export.model.sparse_term import SparseTerm
from hmn_export.settings import Settings

Network = MatchingNetwork | PaperPreset

# Enough for a feature's charges and for whether the text is a case.
_WEIGHTS_WITHOUT_ARTICLES = 6


class Model(nn.Module):
    def __init__(self, taxonomy: Taxonomy, vocabulary: Vocabulary, settings: Settings) -> None:
        super().__init__()
        self._laws, self._articles = len(taxonomy.laws), len(taxonomy.articles)
        columns = self._articles + len(taxonomy.contested) + 1
        kept = (
            settings.weights_per_feature if settings.sparse_articles else _WEIGHTS_WITHOUT_ARTICLES
        )
        self.vocabulary = vocabulary
        self.sparse = SparseTerm(vocabulary, columns, kept)
        self.network: Network | None = None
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
        """From `hmn.inference.expert.INPUTS` to `hmn.inference.expert.OUTPUTS`."""
        *logits, by_word, by_common, by_rare = self.raw(words, lengths, common, rare, focus)
        sparse, network = self.combiner.margin_slopes()[focus, None], self.combiner.strength[1]
        laws, articles, charges, is_case = self.combiner(*logits)
        if self.match is not None:
            features = torch.cat([self.sparse.common_ids[common], rare], 1)
            articles = self.match(features, articles, self.combiner.by_article(laws))
        scores = self.curve(laws), self.curve(articles), charges, is_case
        return (*scores, by_word * network, by_common * sparse, by_rare * sparse)

    def raw(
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
    def run(self, names: list[str], feed: dict[str, Ids], /) -> Sequence[Floats]:
        """Runs like an ONNX Runtime session, so that the serving code can score with it."""
        outputs = self(*(torch.from_numpy(feed[name]) for name in INPUTS))
        return [outputs[OUTPUTS.index(name)].numpy() for name in names]
