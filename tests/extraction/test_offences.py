"""Each defendant's offences and how sure they are. The texts are model-written."""

import numpy as np
import pytest
from court_documents import CIVIL, INDICTMENT, JUDGMENT, REVERSED, UPHELD
from hypothesis import given, settings
from hypothesis import strategies as st

from hmn.extraction.attribution.candidates import Candidates
from hmn.extraction.attribution.model import Chances
from hmn.extraction.offences import decide

THEFT = "2023年3月，被告人汤某、被告人龚某撬开商店卷帘门，窃得香烟一批，价值8000元。"
LONE_THEFT = "2023年3月，被告人汤某撬开商店卷帘门，窃得香烟一批，价值8000元。"


@pytest.fixture
def read(predictor):
    """Each defendant's counts, with the doubts about which offence each is."""

    def counts(text, **options):
        case = predictor.analyze([text], **options)[0].case
        doubts = [p for p in case.unsure if p.endswith(("/article", "/applies", "/charge"))]
        return {own.name: own.counts for own in case.defendants}, doubts

    return counts


def applying(counts):
    return {name: sorted(c.article for c in own if c.applies) for name, own in counts.items()}


def decided(main, further):
    candidates = Candidates(list("abcd")[: len(main)], np.zeros(0, dtype=np.float32), False)
    return decide(candidates, Chances(list(main), list(further)))


@pytest.mark.parametrize(
    ("main", "further", "expected"),
    [
        ([0.95, 0.03], [0.01, 0.01], [("a", True, "", [])]),
        ([0.5, 0.49], [0.02, 0.02], [("a", True, "article", ["b"])]),
        ([0.5, 0.49], [0.97, 0.97], [("a", True, "", []), ("b", True, "", [])]),
        ([0.1, 0.89], [0.99, 0.4], [("a", True, "", []), ("b", True, "", [])]),
        ([0.98, 0.01], [0.5, 0.6], [("a", True, "", []), ("b", True, "applies", [])]),
        ([0.98, 0.01], [0.5, 0.4], [("a", True, "", []), ("b", False, "applies", [])]),
    ],
    ids=[
        "sure",
        "rivals",
        "two offences",
        "the lesser is the surer",
        "perhaps one too many",
        "perhaps one more",
    ],
)
def test_chances_become_offences_and_questions(main, further, expected):
    chosen = decided(main, further)
    assert [(o.article, o.applies, "".join(o.unsure), o.alternatives) for o in chosen] == expected


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.floats(0.001, 1), st.floats(1e-9, 1)), min_size=1, max_size=4))
def test_whatever_the_chances_each_article_has_one_place_and_a_doubt_is_asked(rows):
    main, further = np.array(rows).T
    chosen = decided(main / (main.sum() + 0.01), further)
    articles = [article for own in chosen for article in (own.article, *own.alternatives)]
    assert len(articles) == len(set(articles))
    assert chosen[0].applies
    assert all(own.unsure for own in chosen if not own.applies or own.alternatives)
    assert any(own.unsure for own in chosen) or all(own.score > 0.6 for own in chosen)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (JUDGMENT, {"孟长河": ["264"], "柳絮": ["312"]}),
        (INDICTMENT, {"临江恒泰商贸有限公司": ["205"], "欧阳明远": ["205"]}),
        (UPHELD, {"石磊": ["263"], "江某": ["263"]}),
        (
            LONE_THEFT + "2023年7月，汤某谎称能安排工作，骗取被害人60万元。",
            {"汤某": ["264", "266"]},
        ),
        (
            THEFT + "2023年7月，汤某以500元向吸毒人员出售甲基苯丙胺1克。",
            {"汤某": ["264", "347"], "龚某": ["264"]},
        ),
        (
            "2021年3月，被告人汤某持刀将邻居捅成重伤二级。"
            "被告人龚某明知汤某犯罪，仍为其提供住处和路费，帮助其逃匿。",
            {"汤某": ["234"], "龚某": ["310"]},
        ),
        ("2023年3月，顾某在家中午睡。康某撬门入室，窃得顾某的现金9000元。", {"康某": ["264"]}),
        ("趁无人之际撬门入室，窃得现金9000元。", {None: ["264"]}),
        ("被告人汤某2015年因持刀抢劫路人被判处有期徒刑三年。" + LONE_THEFT, {"汤某": ["264"]}),
    ],
)
def test_plain_facts_get_their_offences_with_no_question(read, text, expected):
    counts, doubts = read(text)
    assert (applying(counts), doubts) == (expected, [])


def test_an_appeal_that_finds_other_facts_offers_their_offence(read):
    for (count,) in read(REVERSED)[0].values():
        assert (count.article, count.alternatives) == ("264", ["263"])


def test_the_allegation_settles_what_the_facts_leave_open(read):
    facts = "2023年3月，被告人汤某酒后在饭店与邻桌发生口角，持酒瓶将对方打成轻伤二级。"
    for charge, article in (("寻衅滋事罪", "293"), ("故意伤害罪", "234")):
        counts, doubts = read(f"{facts}公诉机关认为，应以{charge}追究其刑事责任。")
        assert (applying(counts), doubts) == ({"汤某": [article]}, [])


def test_an_allegation_against_plain_facts_is_a_question(read):
    counts, doubts = read(LONE_THEFT + "公诉机关认为，应以贩卖毒品罪追究其刑事责任。")
    (count,) = counts["汤某"]
    assert {"264", "347"} <= {count.article, *count.alternatives}
    assert doubts == ["/defendants/0/counts/0/article"]


def test_a_plain_offence_that_is_not_charged_is_asked_about_and_not_cited(read):
    sale = "同年5月，汤某向他人出售冰毒1克。"
    counts, doubts = read(LONE_THEFT + sale + "公诉机关指控其犯盗窃罪。")
    assert [(c.article, c.applies) for c in counts["汤某"]] == [("264", True), ("347", False)]
    assert doubts == ["/defendants/0/counts/1/applies"]


def test_an_allegation_with_no_facts_is_a_question(read):
    counts, doubts = read("公诉机关指控被告人王某犯贩卖毒品罪。")
    assert applying(counts) == {"王某": ["347"]}
    assert doubts


def test_two_charges_under_one_article_are_two_counts(read):
    counts, _ = read(
        "2022年，被告人汤某租房开设赌场，抽头获利5万元。2023年，汤某多次聚众赌博，赌资20万元。"
        "公诉机关认为，其行为构成开设赌场罪、赌博罪。"
    )
    assert [count.charge for count in counts["汤某"]] == ["开设赌场罪", "赌博罪"]


def test_the_charge_goes_by_the_facts_and_not_by_its_place_in_the_article(read):
    counts, _ = read("2023年，被告人汤某在山上烧荒，不慎引发森林火灾，过火林地200亩。")
    assert [count.charge for count in counts["汤某"]] == ["失火罪"]


def test_a_defendant_of_whom_the_facts_never_tell_is_only_asked_about(read):
    counts, doubts = read(LONE_THEFT, defendants=["汤某", "无名氏"])
    assert applying(counts) == {"汤某": ["264"], "无名氏": []}
    assert doubts == ["/defendants/1/counts/0/applies"]


@pytest.mark.parametrize("text", [CIVIL, "今天天气晴朗，王某去公园散步。"])
def test_a_text_that_is_not_criminal_gets_no_count(read, text):
    assert not any(read(text)[0].values())


def test_a_hundred_defendants_keep_their_own_offences(read):
    names = [
        f"{first}某{mark}" for first in "王李张刘陈杨黄赵吴周" for mark in "甲乙丙丁戊己庚辛壬癸"
    ]
    acts = {"264": "在商场窃得手机一部，价值8000元", "347": "以500元向他人出售海洛因1克"}
    expected = {name: [list(acts)[place % 2]] for place, name in enumerate(names)}
    text = "".join(f"2023年3月，被告人{name}{acts[own]}。" for name, (own,) in expected.items())
    assert applying(read(text)[0]) == expected
