"""Cases with several defendants, as the attribution model sees them."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson

from hmn.analysis.attribution.features import CaseFeatures, describe
from hmn.analysis.attribution.views import score_views
from hmn.analysis.masking import ChargeMask
from hmn.analysis.reading import read_document
from hmn.inference.scorer import Scorer
from hmn.results import Usage

# Each defendant's name, with the ids of their offences.
Labels = dict[str, set[str]]

# A gang's judgment would outweigh dozens of ordinary ones.
_MOST_DEFENDANTS = 6


@dataclass
class AttributionCase:
    features: CaseFeatures
    ids: list[str]
    truth: list[set[str]]

    @property
    def differs(self) -> bool:
        return any(own != self.truth[0] for own in self.truth)


def read_rows(path: Path) -> list[dict[str, Any]]:
    """The objects of a gzipped JSON Lines file."""
    with gzip.open(path) as lines:
        return [orjson.loads(line) for line in lines]


def labelled_facts(data: Path, split: str) -> Iterator[tuple[str, Labels]]:
    """The facts of `more-cases` that are labelled by defendant."""
    for row in read_rows(data / "more-cases" / f"{split}.jsonl.gz"):
        if row["origin"] == "by-defendant":
            yield row["fact"], {d["name"]: set(d["articles"]) for d in row["meta"]["defendants"]}


def labelled_judgments(data: Path, split: str) -> Iterator[tuple[str, Labels]]:
    """The judgments that convict a few defendants."""
    for row in read_rows(data / "judgments" / f"{split}.jsonl.gz"):
        labels = {d["name"]: {c["article"] for c in d["charges"]} for d in row["defendants"]}
        if 1 < len(labels) <= _MOST_DEFENDANTS:
            yield row["text"], labels


def prepare(text: str, labels: Labels, scorer: Scorer, mask: ChargeMask) -> AttributionCase:
    """Scores a case as the analysis would."""
    document = read_document(text, list(labels))
    features = describe(document, score_views(document, scorer, mask, Usage()), scorer.taxonomy)
    ids = [scorer.taxonomy.articles[place].id for place in features.articles]
    return AttributionCase(features, ids, list(labels.values()))
