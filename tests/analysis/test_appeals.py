"""What a higher court changes only in its reasoning or its verdict. The cases are invented."""

import pytest

FORM = """\
云岭市中级人民法院
刑事判决书
（2021）云08刑终31号
原公诉机关云岭市东城区人民检察院。
上诉人（原审被告人）石磊，男，1993年9月9日出生。
东城区人民法院审理东城区人民检察院指控原审被告人石磊犯盗窃罪一案，作出（2021）云0802刑初15号刑事判决。\
石磊不服，提出上诉。现已审理终结。
原判认定，2020年10月3日晚，被告人石磊在商场内趁人不备，窃走柜台上的现金9000元。{facts}
原审法院认为，被告人石磊的行为已构成盗窃罪，判决：被告人石磊犯盗窃罪，判处有期徒刑一年。
经二审审理查明的事实和证据与一审一致，本院予以确认。
本院认为，{reasoning}依照《中华人民共和国刑法》第二百六十四条之规定，判决如下：
一、撤销原判。
二、上诉人石磊{verdict}。
本判决为终审判决。
"""
THEFT = "犯盗窃罪，判处有期徒刑八个月"
MERIT = "石磊到案后协助公安机关抓获其他犯罪嫌疑人，有立功表现。"


@pytest.fixture
def appeal(predictor):
    def analyze(reasoning="原判量刑过重。", verdict=THEFT, facts=""):
        text = FORM.format(reasoning=reasoning, verdict=verdict, facts=facts)
        return predictor.analyze([text])[0]

    return analyze


def asked(analysis):
    return {own.path.removeprefix("/defendants/0/counts/") for own in analysis.questions}


@pytest.mark.parametrize(
    ("reasoning", "paths"),
    [
        ("原判认定事实清楚，数额并无不当，但量刑过重。", []),
        ("原判认定的盗窃数额有误，应予纠正。", ["0/facts/amount"]),
        ("其中2000元系石磊本人所有，应从盗窃数额中扣除。", ["0/facts/amount"]),
        ("石磊提出原判认定数额错误的上诉理由不能成立，不予采纳。", []),
        ("原判责令退赔的数额有误，应予纠正。", []),
        ("石磊系自首，依法可以从轻处罚。", ["0/circumstances/surrender"]),
        ("石磊不构成自首。", []),
    ],
)
def test_what_the_reasoning_changes_is_asked_about(appeal, reasoning, paths):
    analysis = appeal(reasoning)
    assert asked(analysis) == {*paths}
    assert analysis.citation.line == appeal().citation.line


def test_a_circumstance_that_the_higher_court_rejects_is_not_cited(appeal):
    kept, rejected = appeal(facts=MERIT), appeal("石磊的行为不构成立功。", facts=MERIT)
    assert "第六十八条" in kept.citation.line
    assert "第六十八条" not in rejected.citation.line
    assert asked(rejected) == {"0/circumstances/merit"}


def test_another_charge_in_the_verdict_is_offered(appeal):
    (question,) = appeal(verdict="犯侵占罪，判处有期徒刑八个月").questions
    assert question.path.endswith("0/article")
    assert question.choices[:2] == ["264", "270"]


def test_a_further_charge_in_the_verdict_is_asked_about(appeal):
    analysis = appeal(verdict=f"{THEFT}；犯窝藏罪，判处有期徒刑六个月")
    counts = analysis.case.defendants[0].counts
    assert [(own.article, own.applies) for own in counts] == [("264", True), ("310", False)]
    assert asked(analysis) == {"1/applies"}
