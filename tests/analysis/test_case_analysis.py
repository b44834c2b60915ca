"""The whole analysis with the shipped model, on plain cases."""

import re
from datetime import date

import pytest
from court_documents import APPENDIX, CIVIL, INDICTMENT, JUDGMENT, REVERSED, UPHELD

TRADITIONAL = str.maketrans(
    "窃缆认为决审经诉盗赃购价长书国华条", "竊纜認為決審經訴盜贓購價長書國華條"
)
WIDE = str.maketrans("0123456789", "０１２３４５６７８９")


@pytest.fixture
def analyze(predictor):
    return lambda text, **options: predictor.analyze([text], **options)[0]


def articles(analysis):
    return {d.name: sorted(o.article for o in d.offences) for d in analysis.defendants}


def codes(analysis):
    return {warning.code for warning in analysis.warnings}


def quoted(answer, text):
    """The answer with the words in place of every pair of offsets."""
    if isinstance(answer, list):
        return [quoted(own, text) for own in answer]
    if not isinstance(answer, dict):
        return answer
    offsets = ("start", "end") if "end" in answer else ()
    own = {key: quoted(value, text) for key, value in answer.items() if key not in offsets}
    if offsets:
        own["words"] = len("".join(text[answer["start"] : answer["end"]].split()))
    return own


def test_each_defendant_has_their_own_offence_passages_and_line(analyze):
    analysis = analyze(JUDGMENT)
    assert articles(analysis) == {"孟长河": ["264"], "柳絮": ["312"]}
    thief, fence = analysis.defendants
    told = [
        "".join(JUDGMENT[p.start : p.end] for p in d.offences[0].passages) for d in (thief, fence)
    ]
    assert "翻墙" in told[0]
    assert "收购" not in told[0]
    assert "收购" in told[1]
    (amount,) = (m for m in thief.offences[0].measures if m.kind == "amount")
    assert amount.value == 21000
    assert "21000" in JUDGMENT[amount.start : amount.end]
    assert "第三百一十二条" not in thief.line
    assert analysis.citation.line.startswith(
        "依照《中华人民共和国刑法》第二百六十四条、第三百一十二条"
    )
    assert analysis.offence_dates.first == date(2022, 11, 5)


@pytest.mark.parametrize(
    "respell",
    [
        lambda text: text.replace("\n", ""),
        lambda text: "\r\n".join(text[at : at + 27] for at in range(0, len(text), 27)),
        " ".join,
        lambda text: text.translate(WIDE),
        lambda text: text.translate(TRADITIONAL),
        lambda text: text + APPENDIX,
    ],
    ids=["one line", "wrapped", "spaced", "wide digits", "traditional", "appendix"],
)
def test_spelling_and_layout_change_nothing(analyze, respell):
    other = respell(JUDGMENT)
    assert quoted(analyze(other).to_dict(), other) == quoted(analyze(JUDGMENT).to_dict(), JUDGMENT)


def test_a_charge_that_the_facts_refute_is_only_asked_about(analyze):
    wrong = JUDGMENT.replace("盗窃罪", "抢劫罪").replace("第二百六十四条", "第二百六十三条")
    assert articles(analyze(wrong))["孟长河"] == ["264"]
    assert "/defendants/0/counts/0/article" in [own.path for own in analyze(wrong).questions]


def test_an_appeal_is_analysed_on_the_facts_as_that_court_found_them(analyze):
    assert articles(analyze(REVERSED)) == {"石磊": ["264"], "江某": ["264"]}
    assert articles(analyze(UPHELD)) == {"石磊": ["263"], "江某": ["263"]}


def test_a_unit_is_a_defendant_and_a_sound_indictment_has_no_finding(analyze):
    analysis = analyze(INDICTMENT)
    assert articles(analysis) == {"临江恒泰商贸有限公司": ["205"], "欧阳明远": ["205"]}
    assert analysis.audit.findings == []


@pytest.mark.parametrize(
    "text", [CIVIL, "甲方与乙方签订租赁合同，约定每月租金三千元，后因续租发生纠纷。"]
)
def test_another_kind_of_document_has_no_defendants(analyze, text):
    analysis = analyze(text)
    assert (analysis.document.kind, analysis.defendants) == ("other", [])
    assert (analysis.citation.line, analysis.audit, codes(analysis)) == (None, None, {"no_match"})


def test_each_offence_is_measured_on_its_own_words(analyze):
    text = (
        "2023年3月，被告人汤某撬开商店卷帘门，窃得香烟一批。经鉴定，价值8000元。"
        "2023年7月，汤某谎称能安排工作，骗取被害人60万元。"
    )
    (defendant,) = analyze(text).defendants
    amounts = {
        o.article: [m.value for m in o.measures if m.kind == "amount"] for o in defendant.offences
    }
    assert amounts == {"264": [8000], "266": [600000]}


def test_one_of_two_defendants_has_a_second_offence(analyze):
    text = (
        "2023年3月，被告人汤某、被告人龚某撬开商店卷帘门，窃得香烟一批，价值8000元。"
        "2023年7月，汤某以500元向吸毒人员出售甲基苯丙胺1克。"
    )
    assert articles(analyze(text)) == {"汤某": ["264", "347"], "龚某": ["264"]}


def test_harbouring_does_not_drown_the_offence_that_it_hides(analyze):
    text = (
        "2021年3月，被告人汤某持刀将邻居捅成重伤二级。"
        "被告人龚某明知汤某犯罪，仍为其提供住处和路费，帮助其逃匿。"
    )
    assert articles(analyze(text)) == {"汤某": ["234"], "龚某": ["310"]}


def test_no_name_stays_in_the_cache_of_patterns(analyze, monkeypatch):
    patterns = []
    for name in ("compile", "search", "match", "finditer"):
        real = getattr(re, name)
        monkeypatch.setattr(re, name, lambda p, *a, real=real: patterns.append(p) or real(p, *a))
    analyze("被告人孟长河、柳絮窃得现金9000元。孟长河后被抓获。")
    assert not [pattern for pattern in patterns if "长河" in str(pattern)]


def test_without_roles_the_one_who_offends_is_the_defendant(analyze):
    text = "2023年3月，顾某在家中午睡。康某撬门入室，窃得顾某的现金9000元。"
    assert articles(analyze(text)) == {"康某": ["264"]}
    assert articles(analyze("趁无人之际撬门入室，窃得现金9000元。")) == {None: ["264"]}


def test_a_given_name_that_the_facts_never_tell_of_gets_no_offence(analyze):
    analysis = analyze("被告人汤某撬门入室，窃得现金9000元。", defendants=["汤某", "无名氏"])
    assert articles(analysis) == {"汤某": ["264"], "无名氏": []}
    assert [(w.code, w.defendant) for w in analysis.warnings] == [("no_match", "无名氏")]


def test_dates_come_from_the_text_unless_one_is_given(analyze):
    text = "2010年6月1日，被告人汤某醉酒驾驶轿车被查获，血液中乙醇含量为200mg/100ml。"
    assert "not_in_force" in codes(analyze(text))
    given = analyze(text, offence_date="2024-06-01")
    assert given.offence_dates.first == given.offence_dates.last == date(2024, 6, 1)
    assert not codes(given) & {"not_in_force", "amended_since"}


def test_a_withdrawn_offence_leaves_the_line(analyze):
    analysis = analyze("2023年6月，被告人汤某酒后驾驶轿车被查获，血液中乙醇含量为30mg/100ml。")
    assert (articles(analysis), analysis.citation.line) == ({"汤某": []}, None)
    assert "no_match" in codes(analysis)


def test_what_depends_on_the_sentence_is_optional(analyze):
    citation = analyze("2023年3月，被告人汤某在商场窃得手机一部，价值8000元。").citation
    assert citation.line == "依照《中华人民共和国刑法》第二百六十四条之规定"
    assert {"52", "53", "64", "72"} <= {p.article for p in citation.optional if not p.source}
    assert any(p.source for p in citation.optional)
    grave = analyze("2023年3月，被告人汤某向他人出售海洛因300克。").citation
    assert "72" not in {p.article for p in grave.optional}


def test_a_hundred_defendants(analyze):
    names = [
        f"{surname}某{mark}"
        for surname in "王李张刘陈杨黄赵吴周"
        for mark in "甲乙丙丁戊己庚辛壬癸"
    ]
    acts = {"264": "在商场窃得手机一部，价值8000元", "347": "以500元向他人出售海洛因1克"}
    expected = {name: [list(acts)[place % 2]] for place, name in enumerate(names)}
    text = "".join(f"2023年3月，被告人{name}{acts[own]}。" for name, (own,) in expected.items())
    assert articles(analyze(text)) == expected


@pytest.mark.parametrize(
    "text", ["。", "\u200b", "被告人", "判决如下", "本院认为", "a b", "😀" * 400]
)
def test_a_text_that_tells_nothing_gets_no_match(analyze, text):
    for given in (None, ["王某", "\ufe00"]):
        assert codes(analyze(text, defendants=given)) == {"no_match"}


@pytest.mark.parametrize(
    ("admission", "amounts"),
    [
        (
            "讯问中，柯某还主动供述了公安机关不掌握的其虚构投资项目骗取周某6万元的事实。",
            [9000, 60_000],
        ),
        ("讯问中，柯某主动供述了其撬开车门窃取现金的经过。", [9000]),
    ],
)
def test_a_further_offence_that_is_only_owned_up_to_is_a_count(analyze, admission, amounts):
    analysis = analyze(f"2022年5月3日，被告人柯某撬开车门窃得现金9000元。{admission}")
    counts = sorted(analysis.case.defendants[0].counts, key=lambda count: count.article)
    assert [count.facts["amount"] for count in counts] == amounts


def test_an_indictment_does_not_date_the_judgment(analyze, predictor):
    case = analyze(INDICTMENT).case
    assert case.decided is None
    assert "二〇二四" not in predictor.draft(case)
