"""Definitions as a network reads them, and which of their words it gives to the law."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import torch
from torch import Tensor

from hmn.bundle.definition_map import wording_checksum
from hmn.inference.expert import pad
from hmn.taxonomy.scheme import Article, Taxonomy
from hmn.text.cleaning import clean
from hmn.text.vocabulary import Vocabulary
from hmn_export.data.extra_texts import defining_text
from hmn_export.model.graph import Network


def definition_ids(taxonomy: Taxonomy, vocabulary: Vocabulary, length: int) -> Tensor:
    texts = [defining_text(article.definition).text for article in taxonomy.articles]
    return torch.from_numpy(pad([vocabulary.encode(text).words[:length] for text in texts]))


@torch.no_grad()
def map_definitions(
    network: Network, taxonomy: Taxonomy, vocabulary: Vocabulary, length: int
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
