"""Each defendant's own acts as a case, since the analysis asks the model about those alone."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from hmn.extraction.clauses import within
from hmn.extraction.excerpts import Excerpt
from hmn.extraction.reading import read_document
from hmn_export.analysis.attribution_cases import (
    MOST_DEFENDANTS,
    labelled_facts,
    labelled_judgments,
)
from hmn_export.data.corpus import EXCERPT

_SHORTEST = 40


def own_acts(data: Path) -> Iterator[dict[str, Any]]:
    """Rows for `hmn train`, from the training cases whose defendants' offences differ."""
    for text, labels in chain(labelled_facts(data, "train"), labelled_judgments(data, "train")):
        truths = list(labels.values())
        if len(truths) > MOST_DEFENDANTS or all(own == truths[0] for own in truths):
            continue
        document = read_document(text, list(labels))
        clauses = within(document, document.episodes)
        for place, truth in enumerate(truths):
            acts = Excerpt(document.text, [own for own in clauses if place in own.actors]).text
            if len(acts) >= _SHORTEST and truth and all(truth):
                yield {"fact": acts, "articles": sorted(truth), "kind": EXCERPT}
