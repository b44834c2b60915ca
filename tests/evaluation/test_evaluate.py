import json
import subprocess
import sys

import pytest
from servers import DRINK_DRIVING

from hmn.cli import main
from hmn.errors import InputError
from hmn.results import (
    ArticleSuggestion,
    Candidate,
    Caveat,
    ChargeSuggestion,
    LawSuggestion,
    ModelInfo,
    Prediction,
)
from hmn.taxonomy.scheme import Taxonomy
from hmn_export.criminal_law.taxonomy import load_taxonomy
from hmn_export.data.corpus import Case, read_cases
from hmn_export.evaluation.report import evaluate, label_taxonomy

ROWS = [
    {"fact": DRINK_DRIVING, "meta": {"relevant_articles": [133], "accusation": ["危险驾驶"]}},
    {"fact": "被告人趁无人之机，窃得他人现金八千元。", "articles": ["264"], "charges": ["盗窃罪"]},
    {"fact": "被告人持刀将邻居砍成重伤。", "articles": ["234", "449"]},
    {"fact": "明天多云转晴，气温十二度。", "articles": []},
    {"fact": "这一行的条文不存在。", "articles": ["999"]},
]


class Scripted:
    """Answers each fact with the (article, charge) and the candidates that a test gave it."""

    info = ModelInfo("scripted", "1", None)

    def __init__(self, taxonomy, script):
        self.taxonomy, self.script = taxonomy, script

    def predict(self, facts, *, top_k):
        return [self.answer(*self.script[fact]) for fact in facts]

    def answer(self, suggested, scores):
        candidates = [Candidate(article, "", "", score, None) for article, score in scores.items()]
        if suggested is None:
            return Prediction(None, self.info, [], candidates, [Caveat("no_match", "")])
        article, charge = suggested
        law = self.taxonomy.laws[self.taxonomy.parents[self.taxonomy.position[article]]]
        charges = [
            ChargeSuggestion(name, 0.5, name == charge, False, None) for name in (charge, "别的罪")
        ]
        articles = [ArticleSuggestion(article, "", "offence", 0.9, 0.5, None, charges, [])]
        laws = [LawSuggestion(law.id, law.name, 0.9, 0.5, articles)]
        return Prediction(None, self.info, laws, candidates, [])


@pytest.fixture(scope="module")
def cases_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("evaluate") / "cases.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in ROWS))
    return path


@pytest.fixture
def run(capsys, cases_file):
    def run(*flags):
        status = main(["evaluate", "--cases", str(cases_file), *flags])
        return status, *capsys.readouterr()

    return run


def test_a_report_worked_by_hand():
    without_269 = load_taxonomy().rebuilt(lambda a: None if a.id == "269" else a)
    script = {
        "trees": (("345", "盗伐林木罪"), {"345": 0.95}),
        "robbery": (("264", "盗窃罪"), {"264": 0.65, "263": 0.25}),
        "missed": (None, {"266": 0.25}),
        "weather": (None, {"264": 0.05}),
    }
    cases = [
        Case("trees", ("345",), (("345", "滥伐林木罪"),)),
        Case("robbery", ("263", "269")),
        Case("missed", ("264",), (("264", "盗窃罪"),)),
        Case("weather", ()),
    ]
    report = evaluate(Scripted(without_269, script), iter(cases))
    assert report["articles"] == pytest.approx(
        {
            "macro_precision": 1 / 4,
            "macro_recall": 1 / 4,
            "macro_f1": 1 / 4,
            "micro_f1": 2 / 6,
            "jaccard": 2 / 4,
        }
    )
    assert report["laws"]["macro_f1"] == pytest.approx((1 + 2 / 3) / 2)
    assert (report["charges"]["cases"], report["charges"]["micro_f1"]) == (2, 0)
    assert report["recall_at_5"] == 2 / 4
    assert report["cail_score"] == pytest.approx((180 / 183 + 2 / 6) / 2)
    assert (report["no_match"], report["no_match_without_offence"]) == (1 / 3, 1)
    assert report["calibration"]["error"] == pytest.approx((0.05 + 0.65 + 2 * 0.25 + 0.05) / 5)
    assert report["calibration"]["first_candidate_error"] == pytest.approx(1.0 / 4)
    rows = [(row["id"], row["true"], row["predicted"]) for row in report["by_article"]]
    assert rows == [("263", 1, 0), ("264", 1, 1), ("269", 1, 0), ("345", 1, 1)]


def test_another_taxonomy_has_no_cail_score_even_with_like_ids():
    articles = [{"id": "264", "citation": "Section 264"}]
    taxonomy = Taxonomy(
        name="Code", language="en", laws=[{"id": "a", "name": "A", "articles": articles}]
    )
    report = evaluate(Scripted(taxonomy, {"x": (("264", "c"), {})}), [Case("x", ("264",))])
    assert (report["articles"]["jaccard"], report["cail_score"], report["charges"]) == (
        1,
        None,
        None,
    )


def test_no_cases_are_refused_rather_than_scored_zero():
    with pytest.raises(InputError, match="no usable case"):
        evaluate(Scripted(load_taxonomy(), {}), [])


def test_the_command_reports_the_predictors_figures_and_the_rows_it_skips(
    run, cases_file, predictor
):
    status, out, err = run("--json")
    cases = read_cases(cases_file, label_taxonomy(predictor.taxonomy), lambda row: None)
    expected = evaluate(predictor, cases)
    report = json.loads(out)
    assert (status, report["cases"], report["rejected"]) == (0, 4, {"unknown_article": 1})
    assert report["by_article"] == expected["by_article"]
    assert report["by_article"][0]["id"] == "133-1"
    assert report["by_article"][0]["f1"] == 1
    assert "line 5: the label '999'" in err


def test_a_server_is_measured_like_its_bundle(run, server):
    assert run("--url", server.url) == run()
    assert "macro-F1" in run("--url", server.url, "--model", "default")[1]


def test_a_model_that_the_server_lacks(run, server):
    status, _, err = run("--url", server.url, "--model", "other")
    assert (status, "the server has no model 'other'" in err) == (1, True)


def test_a_refused_case_stops_the_measurement(run, start_server, monkeypatch):
    server = start_server("--max-fact-chars", "30", env={"HMN_API_KEYS": "a-key-for-this-test"})
    monkeypatch.setenv("HMN_API_KEY", "a-key-for-this-test")
    status, out, err = run("--url", server.url)
    assert (status, out) == (1, "")
    assert "the server refused a case" in err


def test_it_runs_without_the_train_extra(cases_file):
    program = (
        "import sys; sys.modules.update(torch=None, onnx=None, scipy=None, sklearn=None);"
        "from hmn.cli import main; sys.exit(main(sys.argv[1:]))"
    )
    command = [sys.executable, "-c", program, "evaluate", "--cases", cases_file, "--json"]
    assert json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["cases"] == 4
