"""Experts as they pass from bundle to bundle: their files are copied, never retrained."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hmn.bundle.folder import Bundle, write_bundle
from hmn.bundle.manifest import Blend, ExpertEntry, Manifest
from hmn.taxonomy.scheme import Taxonomy
from hmn_export.training.thresholds import LabelThresholds
from hmn_export.training.trained import rounded
from hmn_export.transfer.comparison import Comparison

_FILES = ("graph", "vocabulary", "taxonomy", "training")


@dataclass
class ExpertFiles:
    """An expert as a bundle stores it."""

    entry: ExpertEntry
    files: Mapping[str, bytes]
    thresholds: LabelThresholds
    provenance: dict[str, Any] = field(default_factory=dict)

    @property
    def taxonomy(self) -> Taxonomy:
        return Taxonomy.model_validate_json(self.files[self.entry.taxonomy])


def borrow(paths: Sequence[str], taken_name: str) -> list[ExpertFiles]:
    """Each distinct expert of the bundles, under a name of its own."""
    experts: dict[str, ExpertFiles] = {}
    names = {taken_name}
    for path in paths:
        bundle = Bundle.read(path)
        manifest = bundle.manifest
        thresholds = LabelThresholds(manifest.law_thresholds, manifest.article_thresholds)
        for entry in manifest.experts:
            if (graph := manifest.checksums[entry.graph]) in experts:
                continue
            name = entry.name
            while name in names:
                name += "'"
            names.add(name)
            renamed = entry.model_copy(update={"name": name, "trust": {}})
            provenance = {"version": bundle.version, **manifest.provenance}
            experts[graph] = ExpertFiles(renamed, bundle.files, thresholds, provenance)
    return list(experts.values())


def write_adapted(
    out: Path, experts: Sequence[ExpertFiles], comparison: Comparison, rule: str
) -> None:
    """The combination, or the one expert that did as well."""
    combination, winner = comparison.combination, comparison.winner
    entries, taxonomy = combination.entries, combination.taxonomy
    thresholds, blend = combination.thresholds, combination.blend
    figures = {e.entry.name: rounded(own) for e, own in zip(experts, comparison.alone, strict=True)}
    if winner is not None:
        experts = [experts[winner]]
        entries, taxonomy = [experts[0].entry], experts[0].taxonomy
        thresholds, blend = experts[0].thresholds, Blend()

    files: dict[str, bytes] = {}
    placed = []
    for number, (expert, entry) in enumerate(zip(experts, entries, strict=True)):
        prefix = f"{number}-" if winner is None else ""
        names = {kind: prefix + ExpertEntry.model_fields[kind].default for kind in _FILES}
        files |= {name: expert.files[getattr(expert.entry, kind)] for kind, name in names.items()}
        placed.append(entry.model_copy(update=names))
    manifest = Manifest(
        experts=tuple(placed),
        blend=blend,
        law_thresholds=thresholds.laws,
        article_thresholds=thresholds.articles,
        training_counts={
            article: sum(entry.training_counts.get(article, 0) for entry in placed)
            for article in taxonomy.position
        },
        metrics={"cross_validated": rounded(comparison.kept), "experts_alone": figures},
        provenance={"rule": rule, "experts": {e.entry.name: e.provenance for e in experts}},
    )
    write_bundle(out, manifest, taxonomy, files)
