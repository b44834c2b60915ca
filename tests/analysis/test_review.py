"""The legal checks on a prediction. All facts are invented."""

import gzip
import random
from collections import Counter
from datetime import date
from types import SimpleNamespace

import numpy as np
import orjson
import pytest
from shared_data import DATA, needs_data

from hmn.analysis import review
from hmn.analysis.glance import may_change
from hmn.analysis.objections import objections
from hmn.criminal_law.assessment import Trial
from hmn.criminal_law.rulebook import rulebook
from hmn.criminal_law.thresholds import Province, Thresholds
from hmn.extraction.facts.reader import FactReader
from hmn.extraction.reading import read_fact
from hmn.extraction.stories import Story
from hmn.inference.hierarchy import Decision
from hmn.inference.windows import Scores

CLAUSES = """
窃得现金{sum}元 骗得{sum}元 收受{sum}元 造成损失{sum}元 获利{sum}元 案发前归还{sum}元
销赃得款{sum}元 潜入他人家中 在公交车上 扒窃 随身携带匕首 先后{few}次作案 曾因盗窃被行政拘留
有前科 恶意透支 群发短信 为抗拒抓捕将失主打伤 致{few}人死亡 致一人重伤 经鉴定为轻微伤
经鉴定为轻伤 持棍殴打 负主要责任 负次要责任 负同等责任 驾车逃逸 无证驾驶
血液酒精含量为{level}mg/100ml 查获海洛因{few}克 立木蓄积{few}立方米 贩运卷烟
"""


def outcome(answer):
    legal = ("below_threshold", "near_threshold", "under_age", "possible_defence")
    offences = {article.id for article in answer.articles if article.role == "offence"}
    return offences, {warning.code for warning in answer.warnings if warning.code in legal}


@pytest.mark.parametrize(
    ("fact", "offences", "codes"),
    [
        ("2023年5月，被告人柯某在商店窃得柜台上的现金300元。", [], ["below_threshold"]),
        ("2023年5月，被告人柯某在商店窃得柜台上的现金2000元。", ["264"], ["near_threshold"]),
        ("2023年5月，被告人柯某在商店窃得柜台上的现金9000元。", ["264"], []),
        ("2023年5月，被告人柯某（13岁）在商店窃得现金9000元。", [], ["under_age"]),
        ("被告人柯某酒后驾驶轿车被查获，血液酒精含量为55mg/100ml。", [], ["below_threshold"]),
        (
            "被告人柯某酒后驾驶轿车被查获，血液酒精含量为100mg/100ml。",
            ["133-1"],
            ["near_threshold"],
        ),
        ("被告人柯某醉酒驾驶轿车被查获，血液中乙醇含量为1.8mg（乙醇）/ml。", ["133-1"], []),
        ("被告人柯某醉酒驾驶轿车被查获，血液酒精含量为l76mg/100ml。", ["133-1"], []),
        ("2023年5月，被告人柯某在商店窃得柜台上的现金9OOO元。", ["264"], []),
        ("被告人柯某两岁多的儿子哭闹不止，柯某起意杀人，用枕头将其捂死。", ["232"], []),
        ("被告人柯某一岁半女儿哭闹不止，柯某起意杀人，用枕头将其捂死。", ["232"], []),
        ("被告人柯某醉酒驾驶轿车撞死一名行人，负事故全部责任。", ["133"], []),
        ("被告人柯某窃得现金9000元，被发现后为抗拒抓捕将失主打伤。", ["263"], []),
    ],
)
def test_the_law_has_the_last_word(predictor, fact, offences, codes):
    assert outcome(predictor.predict([fact])[0]) == ({*offences}, {*codes})


@pytest.mark.parametrize(
    ("year", "act", "charge"),
    [
        (2023, "在民警处警时用扳手重击民警肩部，致其轻微伤", "袭警罪"),
        (2023, "以暴力阻碍民警依法执行职务，将民警踢倒在地", "袭警罪"),
        (2018, "暴力袭击正在依法执行职务的人民警察，咬伤民警手臂", "妨害公务罪"),
        (2023, "暴力袭击正在协助查酒驾的辅警，将辅警打伤", "妨害公务罪"),
    ],
)
def test_the_date_and_the_victim_decide_the_charge(predictor, year, act, charge):
    (answer,) = predictor.predict([f"{year}年7月，被告人柯某{act}。"])
    (article,) = answer.articles
    assert [own.name for own in article.charges if own.selected] == [charge]
    assert answer.candidates[0].name == charge


@pytest.mark.parametrize(("others", "left"), [("", {"234"}), ("、被告人雷某", {"234", "292"})])
def test_a_conversion_leaves_the_offence_that_a_co_defendant_may_still_have(
    predictor, others, left
):
    fact = f"被告人柯某{others}纠集多人持械斗殴，柯某持刀将对方一人捅伤，经鉴定为重伤二级。"
    taxonomy = predictor.taxonomy
    scores = Scores(None, np.ones(len(taxonomy.articles)), None, 1)
    decision = Decision([taxonomy.position[article] for article in ("292", "234")], [])
    scored = SimpleNamespace(text=fact, scores=scores, decision=decision)
    checked = review.review(scored, taxonomy, Thresholds.load(), None)
    assert {taxonomy.articles[place].id for place in checked.decision.articles} == left


def test_a_withdrawn_article_stays_among_the_candidates(predictor):
    (answer,) = predictor.predict(["2023年5月，被告人柯某在商店窃得柜台上的现金300元。"])
    assert (answer.candidates[0].id, answer.candidates[0].warnings) == ("264", ["below_threshold"])


def invented_fact(rng):
    clauses = [
        clause.format(
            sum=round(10 ** rng.uniform(2, 6.3)), few=rng.randint(1, 12), level=rng.randint(40, 200)
        )
        for clause in rng.sample(CLAUSES.split(), rng.randint(1, 6))
    ]
    return f"{rng.randint(2008, 2024)}年5月，被告人柯某{'，'.join(clauses)}。"


def test_a_second_look_misses_nothing_that_an_assessment_finds():
    rng, seen = random.Random(0), Counter()
    highest = Province(articles={"264": {"large": 3000}, "266": {"large": 10000}})
    articles = [*rulebook().offences, *["133", "133-1", "264", "266", "267"] * 10]
    for _ in range(3000):
        fact, article = invented_fact(rng), rng.choice(articles)
        trial = Trial(date(2025, 6, 1), rng.choice([Province(), highest]))
        looked, read = (FactReader(Story.whole(read_fact(fact)), article) for _ in range(2))
        own = review.screen(read, trial, None)
        changes = own.article != article or any(objections(own))
        is_open = may_change(looked, trial.day)
        assert is_open or not changes, (article, fact)
        seen[is_open, changes] += 1
    assert seen[True, True] > 200
    assert seen[False, False] > 10 * seen[True, False]


@needs_data
def test_a_glance_passes_over_almost_nothing_that_a_reading_would_change(predictor, monkeypatch):
    with gzip.open(DATA / "cases" / "valid.jsonl.gz") as lines:
        facts = [orjson.loads(line)["fact"] for line in lines][::3]
    glanced = [outcome(answer)[0] for answer in predictor.predict(facts)]
    monkeypatch.setattr(review, "needs_reading", lambda story, own, _: FactReader(story, own))
    read = [outcome(answer)[0] for answer in predictor.predict(facts)]
    assert sum(one != other for one, other in zip(glanced, read, strict=True)) <= len(facts) / 200
