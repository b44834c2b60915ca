"""Experts as they pass from bundle to bundle: their files are copied, never retrained."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hmn.bundle.folder import Bundle, write_bundle
from hmn.bundle.manifest import ExpertEntry, Manifest
from hmn.taxonomy.scheme import Taxonomy
from hmn_export.training.thresholds import Thresholds
from hmn_export.training.trained import rounded
from hmn_export.transfer.adaptation import Verdict

_FILES = ("graph", "vocabulary", "taxonomy", "training")


@dataclass
class Member:
    entry: ExpertEntry
    files: Mapping[str, bytes]
    thresholds: Thresholds
    provenance: dict[str, Any] = field(default_factory=dict)

    @property
    def taxonomy(self) -> Taxonomy:
        return Taxonomy.model_validate_json(self.files[self.entry.taxonomy])


def borrow(paths: Sequence[str], taken_name: str) -> list[Member]:
    """Each distinct expert of the bundles, under a name of its own."""
    members: dict[str, Member] = {}
    names = {taken_name}
    for path in paths:
        bundle = Bundle.read(path)
        manifest = bundle.manifest
        thresholds = Thresholds(manifest.law_thresholds, manifest.article_thresholds)
        for entry in manifest.experts:
            if (graph := manifest.checksums[entry.graph]) in members:
                continue
            name = entry.name
            while name in names:
                name += "'"
            names.add(name)
            renamed = entry.model_copy(update={"name": name, "trust": {}})
            provenance = {"version": bundle.version, **manifest.provenance}
            members[graph] = Member(renamed, bundle.files, thresholds, provenance)
    return list(members.values())


def write_adapted(out: Path, members: Sequence[Member], verdict: Verdict, rule: str) -> None:
    """The combination, or the one expert that did as well."""
    combination, winner = verdict.combination, verdict.winner
    entries, taxonomy = combination.entries, combination.taxonomy
    thresholds = combination.thresholds
    figures = {m.entry.name: rounded(own) for m, own in zip(members, verdict.alone, strict=True)}
    if winner is not None:
        members = [members[winner]]
        entries, taxonomy = [members[0].entry], members[0].taxonomy
        thresholds = members[0].thresholds

    files: dict[str, bytes] = {}
    placed = []
    for number, (member, entry) in enumerate(zip(members, entries, strict=True)):
        prefix = f"{number}-" if winner is None else ""
        names = {kind: prefix + ExpertEntry.model_fields[kind].default for kind in _FILES}
        files |= {name: member.files[getattr(member.entry, kind)] for kind, name in names.items()}
        placed.append(entry.model_copy(update=names))
    manifest = Manifest(
        experts=tuple(placed),
        blend=combination.blend,
        law_thresholds=thresholds.laws,
        article_thresholds=thresholds.articles,
        training_counts={
            article: sum(entry.training_counts.get(article, 0) for entry in placed)
            for article in taxonomy.position
        },
        metrics={"cross_validated": rounded(verdict.combined), "experts_alone": figures},
        provenance={"rule": rule, "experts": {m.entry.name: m.provenance for m in members}},
    )
    write_bundle(out, manifest, taxonomy, files)
