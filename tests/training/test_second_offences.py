"""Excerpts, the count of a text's offences, and the layer that reads a window whole."""

import tempfile

import numpy as np
import pytest
import tiny
import torch

from hmn.bundle.folder import Bundle
from hmn.inference.passage_graph import layout
from hmn.results import Usage
from hmn_export.data.corpus import EXCERPT, LabelledCase
from hmn_export.data.examples import Example, Examples
from hmn_export.data.input_files import TrainingFiles
from hmn_export.model.several_offences import SeveralOffences
from hmn_export.model.window_layer import mean_states
from hmn_export.settings import PRESETS
from hmn_export.training.restore import restore
from hmn_export.training.run import Job, train


def test_an_excerpt_teaches_but_adds_no_word_and_no_count():
    cases, settings = tiny.cases(), PRESETS["light"]
    excerpts = [LabelledCase("欧阳锴在桥下设了一个局。", ("303",), kind=EXCERPT)] * 30
    without, taught = (
        train(Job(lambda rows=rows: rows, [], tiny.taxonomy(), settings))
        for rows in (cases, excerpts + cases)
    )
    assert taught.vocabulary.to_json() == without.vocabulary.to_json()
    assert taught.report.training_counts == without.report.training_counts
    assert taught.report.seen == without.report.seen
    assert not torch.equal(taught.model.sparse.dense(), without.model.sparse.dense())


def test_no_excerpt_is_set_aside_for_validation(tmp_path):
    cases = tiny.cases()[:20]
    path = tiny.write_cases(tmp_path / "cases.jsonl", cases)
    rows = (f'{{"fact": "摘录{n}", "articles": ["264"], "kind": "excerpt"}}\n' for n in range(80))
    path.write_text(path.read_text() + "".join(rows), encoding="utf-8")
    valid = TrainingFiles([path], None, tiny.taxonomy(), None, 0).valid
    assert {case.fact for case in valid} <= {case.fact for case in cases}


def test_the_count_learns_the_gram_that_marks_a_second_offence_and_passes_over_penalties():
    taxonomy, rng = tiny.taxonomy(), np.random.default_rng(0)
    kinds = {1: ("264", "266"), 2: ("385", "386"), 3: ("264",), 4: ()}
    made = [
        Example(
            np.zeros(0, np.int64),
            np.array([gram, rng.integers(5, 20)]),
            np.array([taxonomy.position[a] for a in articles], np.int64),
        )
        for gram, articles in [*kinds.items()] * 1000
    ]
    several = SeveralOffences(20)
    with tempfile.TemporaryFile() as file:
        several.learn(Examples(file, made, taxonomy, PRESETS["default"]), torch.ones(20), 0)
    two, with_penalty, one, no_crime = several.weights[1:5, 0].tolist()
    assert two > 0 == no_crime > max(one, with_penalty)


@pytest.mark.parametrize("seed", range(5))
def test_a_windows_mean_is_true_and_the_same_in_any_batch(seed):
    rng = np.random.default_rng(seed)
    offsets = np.r_[0, rng.integers(1, 40, 6).cumsum()]
    states = torch.from_numpy(rng.normal(0, 3, (offsets[-1], 16))).float()
    windows = torch.from_numpy(layout(offsets)[1])
    together = mean_states(states, windows)
    for row, own in enumerate(states.split(np.diff(offsets).tolist())):
        assert torch.equal(mean_states(own, torch.arange(len(own))[None])[0], together[row])
        assert torch.allclose(own.mean(0), together[row], atol=1e-3)
    assert torch.allclose(mean_states(states.requires_grad_(), windows), together, atol=1e-3)


@pytest.mark.parametrize(
    "claim",
    [
        "原告骑电动车被被告的货车撞倒，被告负全责，现起诉要求被告和保险公司赔偿护理费五万元。",
        "原告称其被被告饲养的狗咬伤，请求判令被告赔偿医疗费并赔礼道歉。",
        "原告诉称被告借款十万元后失去联系，请求判令被告还本付息。",
    ],
)
def test_the_second_look_cannot_lift_an_article_of_a_text_that_is_no_case(claim):
    shipped = restore(Bundle.read(None))
    shipped.model.second_look.output.bias.data += 20
    (reading,) = shipped.expert().read([claim], Usage())
    assert reading.scores.articles.max() < min(
        Bundle.read(None).manifest.article_thresholds.values()
    )
