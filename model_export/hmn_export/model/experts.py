"""The two kinds of expert: one reads passages of characters, and the other words."""

from hmn.inference.expert import AnyVocabulary
from hmn.taxonomy.scheme import Taxonomy
from hmn.text.grams import GramVocabulary
from hmn_export.model.passage_model import PassageModel
from hmn_export.model.passage_network import PassageNetwork
from hmn_export.model.word_model import WordModel, WordNetwork
from hmn_export.settings import Settings

Model = PassageModel | WordModel
Network = PassageNetwork | WordNetwork


def build_model(taxonomy: Taxonomy, vocabulary: AnyVocabulary, settings: Settings) -> Model:
    """An untrained model of the kind that the vocabulary is for."""
    if isinstance(vocabulary, GramVocabulary):
        return PassageModel(taxonomy, vocabulary, settings)
    return WordModel(taxonomy, vocabulary, settings)
