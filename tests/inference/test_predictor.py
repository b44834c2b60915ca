"""The shipped model, on model-written facts that it was not trained on."""

import json
import random
import re
from dataclasses import astuple

import numpy as np
import opencc
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from shared_data import DATA, needs_data
from tiny import hmn as run_hmn
from tiny import suggested

from hmn import InputError, Predictor
from hmn.bundle.folder import DEFAULT_BUNDLE, Bundle
from hmn.inference.scorer import Scorer
from hmn.results import Usage
from hmn_export.data import extra_texts
from hmn_export.data.corpus import read_cases
from hmn_export.evaluation.report import evaluate
from hmn_export.settings import Settings

DRUNK = "2024年2月9日，被告人韩某酒后驾驶小型客车被交警拦下，血液酒精含量为193毫克/100毫升。"
THEFT = "2023年8月，被告人曹某趁店内无人，撬开收银台盗走现金6200元和香烟十条。"
DRUGS = "2022年11月，被告人邓某两次在小区门口将海洛因共1.2克贩卖给吸毒人员，得款900元。"
INJURY = "2021年6月，被告人彭某因停车与邻居争执，用拳头击打对方面部致鼻骨骨折，经鉴定为轻伤二级。"
FILLER = (
    "当天上午多云，社区举办了读书会，居民们交流了养花的心得。午后图书馆照常开放，新到一批历史书籍。"
)
INDICTMENT = (
    "某县人民检察院起诉书。被告人甲某，男，1990年生，汉族，高中文化，无业，因本案于同年9月被刑事拘留，"
    "后经本院批准逮捕。本案由某县公安局侦查终结后移送审查起诉，本院已告知其有权委托辩护人，"
    "并审查了全部案件材料。经依法审查查明：{}证据如下：1.户籍证明等书证；2.证人证言；3.被告人的供述。"
    "本院认为，本案事实清楚，证据确实、充分，现提起公诉，请依法判处。此致某县人民法院。"
)


def codes(answer):
    return {warning.code for warning in answer.warnings}


@pytest.mark.parametrize(
    ("fact", "articles"),
    [
        (DRUNK, {"133-1"}),
        (THEFT, {"264"}),
        (THEFT + INJURY, {"264", "234"}),
        (DRUGS + DRUNK, {"347", "133-1"}),
        (THEFT + DRUGS, {"264", "347"}),
        ("被告人韩某曾因犯抢劫罪、诈骗罪被判处有期徒刑六年。" + DRUNK, {"133-1"}),
        (opencc.OpenCC("s2t").convert(INJURY), {"234"}),
        ("\r\n\u200b".join(THEFT), {"264"}),
        (INDICTMENT.format(THEFT), {"264"}),
        (INDICTMENT.format(INJURY), {"234"}),
    ],
)
def test_texts_as_they_arrive(predictor, fact, articles):
    assert suggested(predictor, fact) == articles


def test_the_conduct_outweighs_the_goods_that_another_article_is_about(predictor):
    fact = "她在网上假装卖演唱会门票，收了别人八千块就把人拉黑了，根本没有票。"
    fraud, runner_up, *_ = predictor.predict([fact])[0].candidates
    assert fraud.id == "266"
    assert fraud.score > 0.5 > runner_up.score


@pytest.mark.parametrize(
    "fact",
    [
        FILLER,
        "受冷空气影响，本周后期有小到中雪，最低气温零下九度。",
        "原告诉称，被告承租其商铺后拖欠租金四个月，请求解除租赁合同并支付违约金。",
        "The committee will publish its report on school meals next spring.",
        "！！！ 12345 ……",
        "ᚠᚢᚦᚨ",
        "\u200b",
    ],
)
def test_other_texts_get_no_match(predictor, fact):
    (answer,) = predictor.predict([fact], explain=True)
    assert answer.laws == []
    assert "no_match" in codes(answer)


def test_a_long_fact_is_read_to_its_end_and_length_invents_nothing(predictor):
    filler = FILLER * (20_000 // len(FILLER))
    (answer,) = predictor.predict([filler + DRUNK + filler], explain=True)
    (article,) = answer.articles
    assert article.id == "133-1"
    assert 0 <= article.evidence[0].start - len(filler) < len(DRUNK)
    assert suggested(predictor, filler * 5) == set()
    assert suggested(predictor, THEFT * 600) == {"264"}
    assert suggested(predictor, THEFT * 600 + DRUNK) == {"264", "133-1"}


@pytest.mark.parametrize("length", [1500, 5000, 20_000])
def test_varied_texts_with_no_crime_seldom_add_up_to_one(predictor, length):
    rng = random.Random(length)
    held_out = extra_texts.hold_out(extra_texts.written_cases(predictor.taxonomy, Settings()), 0)[1]
    parts = [c.fact for c in held_out if not c.articles and not suggested(predictor, c.fact)]
    texts = ["".join(rng.choices(parts, k=length // 20))[:length] for _ in range(40)]
    assert sum(bool(answer.laws) for answer in predictor.predict(texts)) <= 2


@pytest.mark.parametrize("threads", [1, 3])
def test_a_fact_gets_the_same_scores_alone_and_in_any_batch(threads):
    scorer, rng = Scorer(Bundle.read(), threads, "cpu"), random.Random(0)
    parts = [DRUNK, THEFT, DRUGS, INJURY, FILLER, "没有", "。"]
    facts = [THEFT * 90, "。", *("".join(rng.choices(parts, k=n % 9 + 1)) for n in range(60))]
    for fact, together in zip(facts, scorer.score(facts, Usage()), strict=True):
        (alone,) = scorer.score([fact], Usage())
        for ours, theirs in zip(astuple(alone.scores), astuple(together.scores), strict=True):
            assert np.array_equal(ours, theirs)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([DRUNK, THEFT, DRUGS, FILLER]) | st.text(), min_size=1))
def test_every_answer_keeps_the_hierarchy(predictor, parts):
    fact = "".join(parts) + "。"
    (answer,) = predictor.predict([fact], top_k=7, explain=True)
    scores = [candidate.score for candidate in answer.candidates]
    assert (len(scores), scores) == (7, sorted(scores, reverse=True))
    assert ("no_match" in codes(answer)) == (not any(a.role == "offence" for a in answer.articles))
    for law in answer.laws:
        assert law.articles
        for article in law.articles:
            assert article.score <= law.score <= 1
            assert article.score >= article.threshold or "low_confidence" in codes(answer)
            assert any(charge.selected for charge in article.charges) == bool(article.charges)
            assert all(fact[e.start : e.end] == e.text != "" for e in article.evidence)


@pytest.mark.parametrize(
    ("fact", "charge", "paragraph"),
    [
        (
            "被告人潘某趁夜到集体山林偷砍他人的松树40株并卖给木材厂，立木蓄积11立方米。",
            "盗伐林木罪",
            1,
        ),
        ("被告人潘某未办采伐许可证，雇人砍伐自己购买的桉树，立木蓄积58立方米。", "滥伐林木罪", 2),
    ],
)
def test_charges_within_an_article(predictor, fact, charge, paragraph):
    (article,) = predictor.predict([fact])[0].articles
    assert [(c.name, c.paragraph) for c in article.charges if c.selected] == [(charge, paragraph)]


def test_an_article_without_decided_cases_is_suggested_with_a_warning(predictor):
    fact = "被告人蒋某酒后将两个啤酒瓶从十八楼家中窗户抛下，砸在楼下人行道上。"
    (answer,) = predictor.predict([fact])
    assert [article.id for article in answer.articles] == ["291-2"]
    assert codes(answer) == {"few_examples"}


@pytest.mark.parametrize(
    ("day", "expected"),
    [
        ("2011-04-30", {"not_in_force"}),
        ("2011-05-01", {"amended_since"}),
        ("2015-10-31", {"amended_since"}),
        ("2015-11-01", set()),
        (None, set()),
    ],
)
def test_the_law_in_force(predictor, day, expected):
    assert codes(predictor.predict([DRUNK], offence_date=day)[0]) == expected


def test_each_article_has_its_own_evidence_and_falls_without_it(predictor):
    fact = "😀\u200b" + THEFT + INJURY
    for article in predictor.predict([fact], explain=True)[0].articles:
        assert article.evidence[0].text in {"264": THEFT, "234": INJURY}[article.id]
        marked = {i for e in article.evidence for i in range(e.start, e.end)}
        rest = "".join(character for i, character in enumerate(fact) if i not in marked)
        assert article.id not in suggested(predictor, rest)


def test_evidence_is_whole_clauses_of_every_passage_that_tells_the_offence(predictor):
    again = "同年10月，曹某又在网吧窃取他人手机一部，价值3100元。"
    fact = THEFT + FILLER + INJURY + FILLER * 40 + again
    theft = next(a for a in predictor.predict([fact], explain=True)[0].articles if a.id == "264")
    clauses = [evidence.text for evidence in theft.evidence]
    assert set(clauses) <= set(re.split("[，。]", THEFT + again))
    assert any(clause in THEFT for clause in clauses)
    assert any(clause in again for clause in clauses)


def test_an_articles_passages_are_its_own_sentences():
    scorer = Scorer(Bundle.read(), 1, "cpu")
    fact = f"{THEFT}\n{FILLER}\n  {INJURY}"
    (scored,) = scorer.score([fact], Usage())
    for article, sentence in (("264", THEFT), ("234", INJURY)):
        passages = scorer.passages(scored, scorer.taxonomy.position[article])
        assert [(fact[p.start : p.end], p.score) for p in passages] == [(sentence, 1)]


@pytest.mark.parametrize(
    "denial", ["他没有抢劫。", "现有证据不足以证实其贩卖毒品。", "不存在诈骗。"]
)
def test_a_denial_does_not_count_for_the_charge(predictor, denial):
    assert suggested(predictor, INJURY + denial) == {"234"}
    assert suggested(predictor, denial) == set()


@pytest.mark.parametrize("facts", [DRUNK, [" \n"], [None], [DRUNK + "\ud800"]])
def test_bad_facts_are_refused_without_their_text(predictor, facts):
    with pytest.raises(InputError) as refusal:
        predictor.predict(facts)
    assert "韩某" not in str(refusal.value)


def test_predict_and_inspect_on_the_command_line(predictor, capsys):
    assert run_hmn("predict", DRUNK) == 0
    assert json.loads(capsys.readouterr().out) == predictor.predict([DRUNK])[0].to_dict()
    assert run_hmn("inspect") == 0
    assert predictor.info.version in capsys.readouterr().out
    assert run_hmn("inspect", "--article", "999") == 1
    assert "no article '999'" in capsys.readouterr().err


def test_the_shipped_bundle_is_small_and_holds_no_wording(predictor):
    assert sum(path.stat().st_size for path in DEFAULT_BUNDLE.iterdir()) < 25e6
    assert not any(article.text for article in predictor.taxonomy.articles)
    assert sum(article.role == "offence" for article in predictor.taxonomy.articles) == 363


@needs_data
def test_the_statute_adds_wording_and_shows_the_decomposition(capsys):
    statute = DATA / "criminal-law-2023.txt"
    (article,) = Predictor.load(statute=statute).predict([THEFT])[0].articles
    assert article.text in statute.read_text(encoding="utf-8")
    assert run_hmn("inspect", "--article", "264", "--statute", statute) == 0
    rows = re.findall("(?m)^  .* (law|article) +(.*)", capsys.readouterr().out)
    assert {side for side, _ in rows} == {"law", "article"}
    assert all(part in f"盗窃罪. {article.text}" for _, part in rows)


@needs_data
def test_the_probes(predictor):
    for line in (DATA / "probes.jsonl").read_text(encoding="utf-8").splitlines():
        probe = json.loads(line)
        articles = predictor.predict([probe["fact"]])[0].articles
        ids = {article.id for article in articles}
        assert ids >= set(probe["expect"]), probe["kind"]
        assert ids.isdisjoint(probe["reject"]), probe["kind"]
        assert bool(ids) == bool(probe["expect"]), probe["kind"]
        if "charge" in probe:
            assert [c.name for a in articles for c in a.charges if c.selected] == [probe["charge"]]


@needs_data
def test_the_shipped_model_keeps_its_accuracy_on_valid(predictor):
    cases = list(read_cases(DATA / "cases/valid.jsonl.gz", predictor.taxonomy, lambda row: None))
    figures = evaluate(predictor, cases)
    assert figures["articles"]["macro_f1"] >= 0.68
    assert figures["articles"]["jaccard"] >= 0.85
    assert figures["calibration"]["error"] <= 0.03
    assert figures["no_match"] <= 0.02
    assert (
        evaluate(predictor, extra_texts.pairs(cases, 0.2, seed=1))["articles"]["micro_f1"] >= 0.75
    )
