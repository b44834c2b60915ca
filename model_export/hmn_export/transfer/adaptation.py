"""Adapts borrowed experts to one court (after Šavelka and Ashley, ICAIL 2015)."""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass

import numpy as np

from hmn.inference.expert import Expert
from hmn.inference.windows import Scores
from hmn.results import Usage
from hmn.taxonomy.scheme import Taxonomy
from hmn_export.data.corpus import Case
from hmn_export.data.merging import merge_taxonomies
from hmn_export.evaluation.metrics import SetScores as Figures
from hmn_export.evaluation.metrics import score_sets
from hmn_export.progress import progress
from hmn_export.settings import Settings
from hmn_export.training.run import Job, train
from hmn_export.training.thresholds import Thresholds
from hmn_export.training.trained import Trained
from hmn_export.transfer.expert_weights import Combination, Rule, Voice, combine

LEAST_CASES = 50
FOLDS = 5
# A gain below both of these is chance, and acting on it harms a strong expert.
_CHANCE_F1, _CHANCE_CASES = 0.01, 2


@dataclass
class Verdict:
    """Cross-validated figures, and the one expert to use if combining gains nothing."""

    combination: Combination
    combined: Figures
    alone: list[Figures]
    cases: int

    @property
    def winner(self) -> int | None:
        best = max(range(len(self.alone)), key=lambda index: self.alone[index].micro_f1)
        gain = self.combined.micro_f1 - self.alone[best].micro_f1
        return None if gain > min(_CHANCE_F1, _CHANCE_CASES / self.cases) else best


def listen(expert: Expert, cases: Sequence[Case]) -> Voice:
    readings = expert.read([case.fact for case in cases], Usage())
    return Voice(expert.entry, expert.taxonomy, [reading.scores for reading in readings])


def own_thresholds(trained: Trained) -> Thresholds:
    return Thresholds(trained.report.law_thresholds, trained.report.article_thresholds)


def folds(count: int, seed: int) -> Iterator[tuple[list[int], list[int]]]:
    """Rows to learn from, and rows held out."""
    order = np.random.default_rng(seed).permutation(count)
    for held_out in np.array_split(order, FOLDS):
        yield np.setdiff1d(order, held_out).tolist(), held_out.tolist()


def train_local(
    name: str,
    cases: Sequence[Case],
    taxonomy: Taxonomy,
    settings: Settings,
    wording: Mapping[str, str],
) -> tuple[Trained, Voice]:
    """The court's own expert, and its scores out of fold, since it knows its own cases."""
    cited = {article for case in cases for article in case.articles}

    def learn(part: Sequence[Case]) -> Trained:
        return train(Job(lambda: part, (), taxonomy, settings, wording, kept=cited))

    scores: dict[int, Scores] = {}
    for rest, held_out in progress(list(folds(len(cases), settings.seed)), "local expert", "fold"):
        voice = listen(learn([cases[i] for i in rest]).expert(), [cases[i] for i in held_out])
        scores.update(zip(held_out, voice.scores, strict=True))
    local = learn(cases)
    local.report.name = name
    return local, Voice(local.entry, local.taxonomy, [scores[row] for row in range(len(cases))])


def judge(
    voices: Sequence[Voice],
    thresholds: Sequence[Thresholds],
    labels: Sequence[Set[str]],
    rule: Rule,
    seed: int,
) -> Verdict:
    """`thresholds` are each expert's own, with which it would serve alone."""
    taxonomy = merge_taxonomies([(voice.entry.name, voice.taxonomy) for voice in voices])
    decided: dict[int, set[str]] = {}
    for rest, held_out in folds(len(labels), seed):
        fitted = combine([v.only(rest) for v in voices], [labels[i] for i in rest], taxonomy, rule)
        answers = fitted.decide([voice.only(held_out) for voice in voices])
        decided.update(zip(held_out, answers, strict=True))
    return Verdict(
        combine(voices, labels, taxonomy, rule),
        score_sets(labels, [decided[row] for row in range(len(labels))]),
        [
            score_sets(labels, own.decide(voice.scores, voice.taxonomy))
            for voice, own in zip(voices, thresholds, strict=True)
        ],
        len(labels),
    )
