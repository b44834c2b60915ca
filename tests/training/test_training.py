import json
import sys
from dataclasses import replace

import httpx
import numpy as np
import pytest
import tiny
import torch
from tiny import DRINK_DRIVING, build, hmn, suggested, training_flags

from hmn import Predictor
from hmn.bundle.folder import Bundle
from hmn.inference.windows import Scores
from hmn.results import Usage
from hmn_export.data.corpus import LabelledCase
from hmn_export.data.examples import encode
from hmn_export.export import bundling as export
from hmn_export.model.gram_vectors import largest_rows
from hmn_export.model.score_curve import ScoreCurve
from hmn_export.model.second_look import SecondLook
from hmn_export.settings import PRESETS
from hmn_export.training import network_training
from hmn_export.training.calibration import minimise, misread
from hmn_export.training.restore import restore
from hmn_export.training.run_folder import RunFolder
from hmn_export.training.thresholds import learn_thresholds

WORDING = "第二百六十四条 悄悄拿走别人的物件据为己有的，处罚金。\n"


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    return build(tmp_path_factory.mktemp("trained"), "--epochs", 2)


def weights(folder):
    return RunFolder(folder / "run").load_finished().model.state_dict()


def same(first, second):
    return all(torch.equal(first[name], second[name]) for name in first)


@pytest.mark.parametrize("segmenter", ["jieba", None])
def test_train_export_serve_and_query(tmp_path, start_server, segmenter):
    path = build(tmp_path, *(["--segmenter", segmenter] if segmenter else []), "--epochs", 2)
    assert Bundle.read(path).manifest.experts[0].segmenter == segmenter
    server = start_server("--model", str(path), "--workers", "1")
    answer = httpx.post(f"{server.url}/v1/predict", json={"fact": DRINK_DRIVING}).json()
    assert answer["model"]["version"] == Bundle.read(path).version
    assert answer["laws"][0]["articles"][0]["id"] == "133-1"


def test_training_leaves_the_callers_arithmetic_alone(bundle):
    assert sys.float_info.min / 2 > 0


def test_only_a_no_crime_text_that_reads_as_a_case_counts_as_misread():
    shipped = restore(Bundle.read(None))
    cases = [
        LabelledCase(DRINK_DRIVING, ()),
        LabelledCase(DRINK_DRIVING, ("133-1",)),
        LabelledCase(DRINK_DRIVING, (), kind="procedure"),
        LabelledCase("明天多云转晴，最高气温二十度。", ()),
    ]
    examples = [encode(c, shipped.taxonomy, shipped.vocabulary, shipped.settings) for c in cases]
    assert misread(shipped.model, examples).tolist() == [True, False, False, False]
    assert misread(shipped.model, []).tolist() == []


def test_the_paper_preset_learns_and_explains(tmp_path):
    faster = ("--set", "learning_rate=0.03", "--set", "patience=30", "--set", "dimension=16")
    path = build(tmp_path, "--preset", "paper", "--epochs", 30, *faster)
    predictor, cases = Predictor.load(path), tiny.cases()
    answers = predictor.predict([case.fact for case in cases], explain=True)
    right = [a.candidates[0].id in c.articles for a, c in zip(answers, cases, strict=True)]
    assert np.mean(right) > 0.5
    assert any(article.evidence for answer in answers for article in answer.articles)
    assert same(weights(tmp_path), restore(Bundle.read(path)).model.state_dict())


def test_an_interrupted_run_resumes_to_the_same_weights(bundle, tmp_path, monkeypatch, capsys):
    flags = [*training_flags(tmp_path), "--epochs", 2]
    run_epoch = network_training._run_epoch

    def interrupted(*arguments):
        if arguments[-1] == 1:
            raise KeyboardInterrupt
        return run_epoch(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(network_training, "_run_epoch", interrupted)
        assert hmn("train", *flags) == 130
    for words, cause in [
        (["export", tmp_path / "run", "--out", tmp_path / "bundle"], "no finished run"),
        (["train", *flags], "add --resume"),
        (["train", *flags, "--resume", "--seed", 1], "started with seed=0"),
    ]:
        assert hmn(*words) == 1
        assert cause in capsys.readouterr().err
    assert hmn("train", *flags, "--resume") == 0
    assert same(weights(tmp_path), weights(bundle.parent))

    tiny.write_cases(tmp_path / "cases.jsonl", tiny.cases()[1:])
    assert hmn("train", *flags, "--resume") == 1
    assert "have changed" in capsys.readouterr().err


@pytest.mark.parametrize("preset", ["default", "words", "light", "paper"])
def test_a_run_resumes_after_its_preset_is_retuned(tmp_path, monkeypatch, capsys, preset):
    flags = [*training_flags(tmp_path, tiny.cases()[::8]), "--preset", preset]
    assert hmn("train", *flags, "--epochs", 1, "--set", "batch_size=40") == 0
    before = RunFolder(tmp_path / "run").load_finished().settings
    monkeypatch.setitem(PRESETS, preset, PRESETS[preset].model_copy(update={"window": 900}))
    assert hmn("train", *flags, "--resume") == 0
    assert RunFolder(tmp_path / "run").load_finished().settings == before
    other = "light" if preset == "paper" else "paper"
    assert hmn("train", *flags, "--resume", "--preset", other) == 1
    assert f"started with network={before.network}" in capsys.readouterr().err


def test_the_seed_matters(bundle, tmp_path):
    assert hmn("train", *training_flags(tmp_path), "--epochs", 2, "--seed", 1) == 0
    assert not same(weights(tmp_path), weights(bundle.parent))


def test_training_stops_when_valid_no_longer_improves(tmp_path):
    flags = ("--epochs", 50, "--set", "patience=2", "--set", "learning_rate=1e-12")
    assert hmn("train", *training_flags(tmp_path), *flags) == 0
    assert len(RunFolder(tmp_path / "run").load_finished().report.provenance["valid_by_epoch"]) == 3


def test_unusable_and_shared_rows_are_reported_by_line_without_their_text(tmp_path, caplog):
    cases = tiny.cases()
    flags = training_flags(tmp_path, cases)
    with (tmp_path / "cases.jsonl").open("a", encoding="utf-8") as file:
        file.write('{"fact": "机密案情", "articles": ["9999"]}\n{"fact": "机密\n')
    valid = tiny.write_cases(
        tmp_path / "valid.jsonl", [replace(cases[4], fact=cases[4].fact + " ")]
    )
    assert hmn("train", *flags, "--valid", valid, "--preset", "light") == 0
    shared, unknown, broken = (tmp_path / "run/left-out.txt").read_text().splitlines()
    assert "line 5: the same case is in valid, line 1" in shared
    assert f"line {len(cases) + 1}: the label '9999'" in unknown
    assert f"line {len(cases) + 2}: it is not" in broken
    assert shared in caplog.text
    assert "机密" not in caplog.text + unknown + broken


def test_cail_files_train_on_the_criminal_law_by_charge_names(tmp_path):
    rows = [
        {
            "fact": case.fact,
            "meta": {
                "relevant_articles": [int(a.partition("-")[0]) for a in case.articles],
                "accusation": [name.removesuffix("罪") for _, name in case.charges],
            },
        }
        for case in tiny.cases()
    ]
    path = tmp_path / "cail.json"
    path.write_text("\n".join(json.dumps(r, ensure_ascii=False) for r in rows), encoding="gbk")
    assert hmn("train", "--cases", path, "--out", tmp_path / "run", "--preset", "light") == 0
    assert hmn("export", tmp_path / "run", "--out", tmp_path / "bundle") == 0
    predictor = Predictor.load(tmp_path / "bundle")
    assert suggested(predictor, DRINK_DRIVING) == {"133-1"}
    assert len(predictor.taxonomy.articles) == 363 + len(["383", "386"])


def test_neither_wording_nor_rare_words_reach_the_run_or_the_bundle(tmp_path, capsys):
    statute = tmp_path / "statute.txt"
    statute.write_text(WORDING, encoding="utf-8")
    first, *rest = tiny.cases()
    cases = [replace(first, fact="欧阳锋" + first.fact), *rest]
    path = build(tmp_path, "--statute", statute, "--epochs", 1, some=cases)
    stored = b"".join(file.read_bytes() for file in [*path.iterdir(), *tmp_path.glob("run/*")])
    assert "物件".encode() in stored
    assert "别人的物件".encode() not in stored
    assert "欧阳".encode() not in stored

    assert hmn("inspect", path, "--article", "264", "--statute", statute) == 0
    assert "物件" in capsys.readouterr().out
    statute.write_text(WORDING.replace("物件", "东西"), encoding="utf-8")
    assert hmn("inspect", path, "--article", "264", "--statute", statute) == 1
    assert "other wording" in capsys.readouterr().err


def test_an_article_with_no_case_is_raised_by_its_definition_alone(tmp_path):
    statute = tmp_path / "statute.txt"
    statute.write_text("第三百二十八条 挖开古代墓葬，取走器物的，处罚金。", encoding="utf-8")
    labels = tiny.taxonomy((*tiny.ARTICLES, "328"))
    flags = ("--statute", statute, "--epochs", 2, "--set", "definitions_as_cases=false")
    build(tmp_path, *flags, labels=labels)
    trained = RunFolder(tmp_path / "run").load_finished()
    facts = ["被告人挖开一座古代墓葬，把器物卖了。", DRINK_DRIVING]

    def scores():
        return [r.scores.articles for r in trained.expert().read(facts, Usage())]

    matched = scores()
    trained.model.match.article_ceiling.zero_()
    fitting, unrelated = np.subtract(matched, scores())
    place = trained.taxonomy.position["328"]
    assert fitting[place] > 0.01
    assert np.delete(fitting, place).max() < 1e-4
    assert unrelated.max() < 1e-3


def test_one_jurisdiction_is_trained_alone(tmp_path, capsys):
    cases = [replace(c, jurisdiction="甲" if i % 2 else "乙") for i, c in enumerate(tiny.cases())]
    flags = [*training_flags(tmp_path, cases), "--preset", "light"]
    assert hmn("train", *flags, "--jurisdiction", "丙") == 1
    assert "no labelled case of 丙; it has: " in capsys.readouterr().err
    assert hmn("train", *flags, "--jurisdiction", "甲") == 0
    report = RunFolder(tmp_path / "run").load_finished().report
    assert report.name == "甲"
    assert report.provenance["cases"] + report.provenance["valid_cases"] == len(cases) // 2


def test_a_bundle_gives_its_weights_back(bundle):
    assert same(weights(bundle.parent), restore(Bundle.read(bundle)).model.state_dict())


def test_fine_tuning_learns_a_new_article_and_keeps_the_old(bundle, tmp_path):
    wider = (*tiny.ARTICLES, "114", "263")
    cases = tiny.cases(("263", "264", "234"))
    path = build(tmp_path, "--init", bundle, some=cases, labels=tiny.taxonomy(wider))
    tuned = Predictor.load(path)
    robberies = tuned.predict([case.fact for case in cases if case.articles == ("263",)])
    assert np.mean([answer.candidates[0].id == "263" for answer in robberies]) > 0.7
    assert tuned.predict([DRINK_DRIVING])[0].candidates[0].id == "133-1"


def test_export_refuses_a_graph_that_differs(bundle, tmp_path, monkeypatch):
    trained = RunFolder(bundle.parent / "run").load_finished()
    graph = export.to_onnx(trained)
    monkeypatch.setattr(export, "to_onnx", lambda _: graph)
    trained.model.network.article_bias.data += 0.05
    with pytest.raises(export.ExportError, match="differ"):
        export.export(trained, tmp_path / "bundle")
    assert list(tmp_path.iterdir()) == []


def test_the_score_curve_mends_overconfidence_and_keeps_the_order():
    scores = torch.linspace(0, 1, 2001)[None]
    right = (torch.rand(scores.shape, generator=torch.Generator().manual_seed(0)) < scores**2) * 1.0
    curve = ScoreCurve()
    assert torch.allclose(curve(scores), scores, atol=1e-6)
    minimise(lambda: ((curve(scores) - right) ** 2).sum(), curve.parameters(), 0.1)
    mended = curve(scores)[0]
    assert (mended.diff() > 0).all()
    assert mended[[0, 1000, 1600, 2000]].tolist() == pytest.approx([0, 0.25, 0.64, 1], abs=0.05)


def test_the_largest_rows_are_those_that_torch_finds():
    generator = torch.Generator().manual_seed(0)
    values = torch.randn(300, 16, generator=generator)
    groups = torch.randint(300, (2000, 7), generator=generator)
    found = values.gather(0, largest_rows(values, groups))
    assert torch.allclose(found, values[groups].amax(1), rtol=1e-4)


def test_tied_articles_are_shortlisted_in_their_order_as_onnx_does():
    taxonomy = Bundle.read(None).taxonomy
    tied = torch.zeros(1, len(taxonomy.articles))
    assert SecondLook(taxonomy, 2).shortlist(tied, tied).tolist() == [list(range(8))]


def test_a_threshold_moves_as_far_as_its_cases_bear_out():
    taxonomy = tiny.taxonomy(("133", "234", "264"))
    rows = [([0.65, 0, 0], {"133"}), ([0.6, 0, 0], set())] * 300
    rows += [([0, 0.305, 0], {"234"})] * 300 + [([0, 0, 0.26], {"264"})]
    scores = [Scores(np.array(s), np.array(s), np.zeros(0), 1.0) for s, _ in rows]
    learned = learn_thresholds(scores, [labels for _, labels in rows], taxonomy).articles
    assert learned["133"] > 0.5
    assert learned["234"] < 0.305
    assert learned["264"] > 0.26
    lenient = learn_thresholds(scores, [labels for _, labels in rows], taxonomy, 0.15).articles
    assert (lenient["133"], lenient["234"]) == pytest.approx((learned["133"] - 0.15, 0.2))


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_training_on_cuda(tmp_path):
    path = build(tmp_path, "--device", "cuda", "--epochs", 2)
    assert suggested(Predictor.load(path), DRINK_DRIVING) == {"133-1"}
