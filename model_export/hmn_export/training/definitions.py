"""Definitions as a network reads them, and which of their words it gives to the law."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np
import torch
from torch import Tensor

from hmn.bundle.definition_map import wording_checksum
from hmn.inference.word_graph import pad
from hmn.taxonomy.scheme import Article, Taxonomy
from hmn.text.cleaning import clean
from hmn.text.cutting import is_word
from hmn.text.grams import GramVocabulary
from hmn.text.vocabulary import Ids, Vocabulary
from hmn_export.data.extra_texts import defining_text
from hmn_export.model.passage_network import PassageNetwork
from hmn_export.model.word_model import WordNetwork

_PASSAGES_READ = 8


def definition_ids(taxonomy: Taxonomy, vocabulary: Vocabulary, length: int) -> Tensor:
    texts = [defining_text(article.definition).text for article in taxonomy.articles]
    return torch.from_numpy(pad([vocabulary.encode(text).words[:length] for text in texts]))


@torch.no_grad()
def map_definitions(
    network: WordNetwork, taxonomy: Taxonomy, vocabulary: Vocabulary, length: int
) -> dict[str, Any]:
    """For each article, its words' shares by place. Places give no wording away."""
    shares = network.definition_shares(definition_ids(taxonomy, vocabulary, length)).numpy()
    return {
        article.id: _map(article, row[:length], vocabulary)
        for article, row in zip(taxonomy.articles, shares, strict=True)
    }


def _map(article: Article, shares: Any, vocabulary: Vocabulary) -> Mapping[str, Any]:
    source = defining_text(article.definition)
    # Places count the characters of the clean definition, so its layout does not matter.
    places = np.searchsorted(clean(article.definition).origins, source.origins).tolist()
    words, start, read = [], 0, 0
    for piece in vocabulary.cut(source.text):
        own = shares[read : read + len(vocabulary.piece_ids(piece))]
        if len(own):
            words.append([places[start], len(piece), round(float(own.mean()), 3)])
        start, read = start + len(piece), read + len(own)
    return {"checksum": wording_checksum(article.definition), "words": words}


def definition_passages(taxonomy: Taxonomy, vocabulary: GramVocabulary) -> list[Ids]:
    """The first passages of each article's definition, end to end."""
    texts = [defining_text(article.definition).text for article in taxonomy.articles]
    length = _PASSAGES_READ * vocabulary.passage_length
    return [vocabulary.encode(text).words[:length] for text in texts]


@torch.no_grad()
def map_definition_passages(
    network: PassageNetwork, taxonomy: Taxonomy, vocabulary: GramVocabulary
) -> dict[str, Any]:
    """Like `map_definitions`, with a share for each passage."""
    shares = network.definition_shares(definition_passages(taxonomy, vocabulary)).tolist()
    maps = {}
    for article, own in zip(taxonomy.articles, shares, strict=True):
        source = defining_text(article.definition)
        places = np.searchsorted(clean(article.definition).origins, source.origins).tolist()
        edges = vocabulary.encode_batch([source.text]).passage_offsets.tolist()
        texts = [(a, source.text[a:b].rstrip(",.:;。")) for a, b in pairwise(edges)]
        words = [
            [places[start], len(text), round(share, 3)]
            for (start, text), share in zip(texts[:_PASSAGES_READ], own, strict=False)
            if is_word(text)
        ]
        maps[article.id] = {"checksum": wording_checksum(article.definition), "words": words}
    return maps
