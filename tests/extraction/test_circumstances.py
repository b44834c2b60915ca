"""Circumstances, on model-written cases whose offences are given, so that no bundle is needed."""

import pytest
from counts import assess, read_accused
from hypothesis import given, settings
from hypothesis import strategies as st

THEFT = "2022年5月3日，被告人甘某窃得他人现金8000元。"
HEADING = (
    "某县人民法院刑事判决书（2022）某0101刑初9号。公诉机关某县人民检察院。被告人甘某，男，{born}出生。{record}"
    "因本案于2022年6月1日被刑事拘留。本院公开开庭审理了本案。现已审理终结。经审理查明："
)
PROOF = "上述事实，有被害人陈述、监控录像等证据证实，足以认定。"


def analysed(text, *articles, each=None):
    """All the defendants have `articles`, but for those in `each`."""
    return assess(read_accused(text, articles or ["264"], each))


def found(text, *articles, each=None):
    """Each defendant's cited circumstances by label."""
    return {
        own.name: {
            c.article + (f".{c.paragraph}" if c.article == "67" else ""): c
            for c in own.circumstances
        }
        for own in analysed(text, *articles, each=each).defendants
    }


def asked(text, *articles):
    """The circumstances that are asked about."""
    paths = (question.path.split("/") for question in analysed(text, *articles).questions)
    return {path[-1] for path in paths if path[-2] == "circumstances"}


def of_counts(text, *articles):
    """The names that are true of each count of the first defendant."""
    counts = read_accused(text, articles or ["264"]).defendants[0].counts
    return [{name for name, truth in own.circumstances.items() if truth} for own in counts]


def labels(text, *articles, each=None):
    return {name: set(own) for name, own in found(text, *articles, each=each).items()}


def judgment(facts=THEFT, record="", born="1985年2月3日", after=""):
    return HEADING.format(born=born, record=record) + facts + PROOF + after


@pytest.mark.parametrize(
    ("addition", "expected"),
    [
        ("", set()),
        ("次日，甘某到派出所投案，并如实供述。", {"67.1"}),
        ("案发后甘某自己走进派出所，交代了全部经过。", {"67.1"}),
        ("甘某经民警电话通知到案，如实交代了盗窃经过。", {"67.1"}),
        ("甘某明知他人报警仍在现场等候，到案后供认不讳。", {"67.1"}),
        ("甘某被抓获后如实供述了罪行。", {"67.3"}),
        ("甘某没有投案，被抓获后如实供述。", {"67.3"}),
        ("甘某并非主动到案，到案后也未如实供述。", set()),
        ("甘某投案后拒不供认盗窃事实。", set()),
        ("甘某归案后曾如实供述，后又翻供。", set()),
        ("甘某辩称自己系自首。", set()),
        ("甘某被抓获，其行为不构成自首。", set()),
        ("同案人贺某已向公安机关投案。", set()),
        ("甘某到案后检举他人抢劫，经查证属实。", {"68"}),
        ("甘某到案后检举他人抢劫，未能查证属实。", set()),
        ("甘某带领民警抓获了一名逃犯。", {"68"}),
        ("经鉴定，甘某作案时为限定刑事责任能力。", {"18"}),
        ("经鉴定，甘某具有完全刑事责任能力。", set()),
        ("甘某系聋哑人。", {"19"}),
        ("被害人系聋哑人。", set()),
        ("被害人田某未满十八周岁。", set()),
        ("甘某作案时未满十八周岁。", {"17"}),
        ("甘某作案时77岁。", {"17-1"}),
        ("作案时甘某差两个月满十八周岁。", {"17"}),
        ("经鉴定，甘某作案时辨认能力明显削弱。", {"18"}),
        ("甘某双耳失聪且不能言语。", {"19"}),
        ("甘某系累犯。", {"65"}),
        ("甘某因盗窃罪服刑三年，于2021年7月出狱。", {"65"}),
        ("甘某在父亲陪同下到公安机关交代了经过。", {"67.1"}),
        ("甘某的父亲将其送到派出所，甘某如实交代。", {"67.1"}),
        ("甘某拨打电话报警，在现场接受处理。", {"67.1"}),
        ("甘某被带到派出所交代了盗窃经过。", {"67.3"}),
        ("甘某投案后又潜逃，被抓获后如实供述。", {"67.3"}),
        ("甘某虽自动投案，但隐瞒了主要犯罪事实。", set()),
        ("民警将其传唤至派出所，甘某承认了盗窃事实。", {"67.3"}),
        ("甘某揭发他人杀人，已被公安机关查实。", {"68"}),
        ("甘某揭发了同案犯参与本案的事实，经查证属实。", set()),
        ("甘某规劝同案犯投案。", {"68"}),
        ("甘某按民警安排约出上家，民警将上家抓获。", {"68"}),
        ("甘某在羁押期间制止了同室人员行凶。", {"68"}),
    ],
)
def test_a_plain_fact_gives_what_it_states_and_nothing_that_it_denies(addition, expected):
    assert labels(THEFT + addition) == {"甘某": expected}


@pytest.mark.parametrize(
    ("fact", "article", "expected"),
    [
        ("被告人甘某撬门入室行窃，被屋主发现，未窃得财物。", "264", {"23"}),
        ("被告人甘某持刀欲杀害邻居，因旁人阻拦而未得逞。", "232", {"23"}),
        ("被告人甘某持刀抢劫，见被害人可怜，主动放弃并离开。", "263", {"24"}),
        ("被告人甘某为抢劫购买刀具并踩点，尚未着手即被查获。", "263", {"22"}),
        ("被告人甘某持斧砍击邻居头部，邻居经抢救脱险。", "232", {"23"}),
        ("被告人甘某持斧砍击邻居头部，致其重伤后死亡。", "232", set()),
        ("被告人甘某正在撬保险柜时被保安发现。", "264", {"23"}),
        ("被告人甘某勒住邻居颈部，后于心不忍而停手，致其轻伤。", "232", {"24"}),
        ("被告人甘某为绑架他人购买绳索，在前往现场的途中被抓获。", "239", {"22"}),
        ("被告人甘某于缓刑考验期间，窃得现金8000元。", "264", {"69", "77"}),
        ("被告人甘某十六岁时因抢劫被判处有期徒刑三年，刑满释放一年后窃得现金。", "264", set()),
        ("被告人甘某讨债未果，将对方打成轻伤。", "234", set()),
        ("被告人甘某遭殴打时反击，明显超过必要限度，致对方重伤。", "234", {"20"}),
        ("被告人甘某伙同贺某（另案处理）窃得电缆一批。", "264", {"25"}),
        ("被告人甘某与妻子一同驾车出行，撞死一名行人。", "133", set()),
        ("被告人甘某盗窃盲人田某的现金。", "264", set()),
        ("被告人甘某为杀害前妻准备了毒药，尚未投放即被查获。", "232", {"22"}),
        ("被告人甘某准备了匕首，打算当晚抢劫金店，在家中被抓获。", "263", {"22"}),
        ("被告人甘某为抢劫购买匕首，劫得现金后被抓获。", "263", set()),
        ("被告人甘某入室翻找，没有找到值钱物品。", "264", {"23"}),
        ("被告人甘某窃取首饰，尚未带离即被保安控制。", "264", {"23"}),
        ("被告人甘某开枪意图杀人，因子弹卡壳而没有击发。", "232", {"23"}),
        ("被告人甘某抢劫时将人刺成轻伤，但未抢到财物。", "263", set()),
        ("被告人甘某欲强奸田某，后心生悔意，自行离去。", "236", {"24"}),
        ("被告人甘某泼洒汽油后，打消了点火的念头。", "114", {"24"}),
        ("被告人甘某欲杀死田某，见其流血，随即拨打120，田某得救。", "232", {"24"}),
        ("被告人甘某在假释期间窃得现金。", "264", {"69", "71", "86"}),
        ("被告人甘某正在监狱服刑，其入狱前还窃得现金。", "264", {"69", "70"}),
    ],
)
def test_how_far_the_crime_went_and_with_whom(fact, article, expected):
    assert labels(fact, article) == {"甘某": expected}


def test_each_defendant_gets_their_own_part_and_surrender():
    text = (
        "2022年4月，被告人甘某纠集被告人贺某盗窃仓库，甘某翻墙搬出铜线，贺某在墙外放哨。"
        "案发后，贺某主动投案；甘某被抓获后如实供述。"
    )
    assert labels(text) == {"甘某": {"25", "26", "67.3"}, "贺某": {"25", "27", "67.1"}}


def test_equal_partners_have_no_accessory_and_a_later_buyer_no_joint_crime():
    text = "被告人甘某、贺某共同窃得摩托车一辆，赃款平分。被告人田某明知是赃车而收购。"
    assert labels(text, each={"田某": ["312"]}) == {"甘某": {"25"}, "贺某": {"25"}, "田某": set()}


@pytest.mark.parametrize(
    ("fact", "first", "second"),
    [
        ("被告人甘某提出盗窃并入内行窃，被告人贺某驾车在路口等候。", {"26"}, {"27"}),
        ("被告人甘某指使被告人贺某盗窃，贺某听从安排负责看守。", {"26"}, {"27"}),
        ("被告人甘某行窃，被告人贺某明知其行窃仍将撬棍借给甘某。", set(), {"27"}),
        ("被告人甘某教唆被告人贺某盗窃摩托车。", {"29"}, set()),
    ],
)
def test_parts_in_a_joint_crime(fact, first, second):
    assert labels(fact) == {"甘某": {"25", *first}, "贺某": {"25", *second}}


def test_strangers_commit_no_joint_crime():
    assert labels("被告人甘某和被告人贺某分别在不同商场行窃。") == {"甘某": set(), "贺某": set()}


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ("，2002年1月1日出生，2019年因抢劫罪被判处有期徒刑二年，2021年3月刑满释放。", set()),
        (
            "2016年因抢劫罪被判处有期徒刑十年，2021年3月假释，假释考验期至2025年8月。",
            {"69", "71", "86"},
        ),
        ("2020年因抢劫罪被判处有期徒刑八年，2021年因病暂予监外执行。", {"69", "71"}),
    ],
)
def test_a_record_in_a_bare_fact(record, expected):
    assert labels("被告人甘某" + record + THEFT) == {"甘某": expected}


def test_without_an_offence_there_is_no_circumstance():
    assert labels(THEFT + "次日甘某投案。", each={"甘某": []}) == {"甘某": set()}


def test_a_unit_and_its_manager():
    text = "被告单位某某商贸有限公司为骗取税款虚开发票，被告人甘某系该公司总经理，决定并经办此事。"
    own = labels(text, "205")
    assert own["某某商贸有限公司"] == {"30", "31"}
    assert own["甘某"] == {"30", "31"}


PRISON = "曾因犯{}罪于2015年3月被判处有期徒刑二年，{}刑满释放。"


@pytest.mark.parametrize(
    ("record", "born", "article", "holds"),
    [
        (PRISON.format("抢劫", "2017年5月4日"), "1985年2月3日", "264", True),
        (PRISON.format("抢劫", "2017年5月1日"), "1985年2月3日", "264", False),
        (PRISON.format("交通肇事", "2017年12月1日"), "1985年2月3日", "264", False),
        (PRISON.format("抢劫", "2017年12月1日"), "1985年2月3日", "133", False),
        (PRISON.format("抢劫", "2017年12月1日"), "1985年2月3日", "133-1", False),
        (PRISON.format("抢劫", "2017年12月1日"), "1998年2月3日", "264", False),
        (
            "曾因犯盗窃罪于2020年3月被判处拘役四个月，2020年6月刑满释放。",
            "1985年2月3日",
            "264",
            False,
        ),
        ("曾因犯盗窃罪于2018年3月被判处有期徒刑一年，缓刑二年。", "1985年2月3日", "264", False),
        (
            "2015年因犯抢劫罪被判处有期徒刑九年，2021年1月假释释放，假释考验期至2023年5月。",
            "1985年2月3日",
            "264",
            False,
        ),
        ("2009年因盗窃罪被判刑。", "1985年2月3日", "264", False),
        ("2019年3月因犯盗窃罪被判处有期徒刑一年。", "1985年2月3日", "264", True),
        (
            "曾因犯抢劫罪于2010年被判处有期徒刑九年，2016年1月5日假释，2018年9月3日假释期满。",
            "1985年2月3日",
            "264",
            True,
        ),
    ],
)
def test_recidivism_follows_the_statute(record, born, article, holds):
    assert ("65" in labels(judgment(record=record, born=born), article)["甘某"]) is holds


@pytest.mark.parametrize(
    ("later", "holds"), [("两年后", True), ("后不久", True), ("七年后", False)]
)
def test_recidivism_without_dates(later, holds):
    text = f"被告人甘某曾因盗窃被判处有期徒刑一年，刑满释放{later}又窃得现金8000元。"
    assert ("65" in labels(text)["甘某"]) is holds


def test_an_earlier_record_is_its_owners_alone():
    text = "被告人贺某于2021年2月刑满释放。2022年5月，被告人甘某、贺某共同窃得现金8000元。"
    assert labels(text) == {"甘某": {"25"}, "贺某": {"25", "65"}}
    assert labels("被害人田某曾因抢劫被判处有期徒刑三年，2021年1月刑满释放。" + THEFT) == {
        "甘某": set()
    }


@pytest.mark.parametrize(("born", "minor"), [("2004年5月3日", True), ("2004年5月2日", False)])
def test_a_minor_comes_of_age_the_day_after_the_birthday(born, minor):
    assert ("17" in labels(judgment(born=born))["甘某"]) is minor


@pytest.mark.parametrize(
    ("earlier", "article", "holds"),
    [
        ("贩卖毒品", "354", True),
        ("非法持有毒品", "347", True),
        ("容留他人吸毒", "347", False),
        ("贩卖毒品", "264", False),
    ],
)
def test_a_repeat_drug_offence_has_no_time_limit(earlier, article, holds):
    record = f"曾因犯{earlier}罪于2008年3月被判处拘役四个月。"
    assert ("356" in labels(judgment(record=record), article)["甘某"]) is holds


def test_sentences_are_combined_for_two_offences_or_an_unfinished_sentence():
    assert labels(THEFT, "264", "266") == {"甘某": {"69"}}
    record = "2021年9月因犯诈骗罪被判处有期徒刑一年，缓刑二年。"
    assert labels(judgment(record=record))["甘某"] == {"69", "77"}
    assert labels("被告人甘某在服刑期间殴打同监人员致轻伤。", "234") == {"甘某": {"69", "71"}}
    assert labels(THEFT + "甘某在服刑期间被发现上述漏罪。") == {"甘某": {"69", "70"}}


def test_a_whole_case_is_weighed_and_a_plea_is_no_finding():
    assert labels(judgment(THEFT + "次日，甘某主动到公安机关投案，并如实供述。")) == {
        "甘某": {"67.1"}
    }
    plea = "辩护人提出，甘某认识到错误。甘某系自首、从犯，有立功表现，且属犯罪未遂。"
    assert labels(judgment(THEFT + "次日甘某被抓获。", after=plea)) == {"甘某": set()}


def test_in_a_whole_case_acting_together_makes_nobody_a_principal():
    text = judgment("2022年5月3日，被告人甘某、贺某共同窃得现金8000元。", record="被告人贺某，男。")
    assert labels(text) == {"甘某": {"25"}, "贺某": {"25"}}


def test_the_reasoning_and_named_articles_change_nothing():
    plain = judgment(THEFT + "甘某被抓获后如实供述。")
    decided = (
        plain
        + "本院认为，甘某构成盗窃罪，系自首、累犯。依照《中华人民共和国刑法》第六十五条，判决如下："
    )
    assert found(decided) == found(plain)


def test_passages_point_into_the_text_as_sent():
    text = THEFT + "\n　次日，甘某 主動投案。"
    (passage,) = found(text)["甘某"]["67.1"].passages
    assert text[passage.start : passage.end] == "甘某 主動投案。"


@pytest.mark.parametrize(
    ("addition", "expected"),
    [
        ("甘某到案后如实供述，依法不能按自首处理。", {"67.3"}),
        ("甘某虽有投案行为，但不应认定为自首。", set()),
        ("甘某自行到案并如实交代，其后推翻了原供述，开庭时重新如实交代。", {"67.1"}),
        ("甘某投案并如实供述，后改口称没有行窃。", set()),
        ("甘某的自首情节缺乏事实依据。", set()),
        ("甘某劝说其兄投案。", set()),
        ("同案犯贺某落网后，如实供述了经过。", set()),
        ("甘某赔偿被害人损失并如实供述了罪行。", {"67.3"}),
        ("甘某在部队曾立功。", set()),
    ],
)
def test_denials_second_thoughts_and_other_people(addition, expected):
    assert labels(THEFT + addition) == {"甘某": expected}


def test_merit_goes_to_the_helper_and_not_to_the_one_who_is_caught():
    text = "被告人甘某、贺某结伙窃得现金8000元。甘某被抓获，又带领民警抓获贺某。"
    assert labels(text) == {"甘某": {"25", "68"}, "贺某": {"25"}}
    text = text.replace("带领民警抓获贺某", "协助抓获贺某，属立功")
    assert labels(text) == {"甘某": {"25", "68"}, "贺某": {"25"}}


@pytest.mark.parametrize(
    "told",
    [
        "甘某因涉嫌盗窃罪被逮捕，主动供述了办案机关还未掌握的诈骗事实。",
        "甘某因盗窃被抓获，羁押期间如实交代了警方尚不知情的骗钱经过。",
    ],
)
def test_owning_up_in_custody_is_surrender_for_the_unknown_offence_alone(told):
    text = THEFT + "2022年6月，甘某骗取他人现金2万元。" + told
    theft, fraud = of_counts(text, "264", "266")
    assert "surrender_in_custody" in fraud
    assert not theft & {"surrender", "surrender_in_custody"}
    assert "67.2" in labels(text, "264", "266")["甘某"]


def test_owning_up_to_more_of_the_same_is_only_confession():
    text = THEFT + "甘某因盗窃被抓获后，如实供述了民警尚未掌握的另两次盗窃。"
    assert labels(text) == {"甘某": {"67.3"}}


def test_an_attempt_belongs_to_its_own_count():
    text = THEFT + "2022年6月，甘某以虚假订单骗取货款5万元，因对方识破而未得逞。"
    assert of_counts(text, "264", "266") == [set(), {"attempt"}]


@pytest.mark.parametrize(
    ("fact", "article", "expected"),
    [
        ("被告人甘某在贺某持刀威逼下，被迫参与抢劫，劫得现金。", "263", {"25", "28"}),
        ("被告人甘某对田某威胁，逼其帮忙取款，劫得现金。", "263", set()),
        ("被告人甘某胁迫他人参与赌博并抽头。", "303", set()),
        ("被告人甘某唆使贺某（另案处理）窃得现金8000元。", "264", {"25", "29"}),
        ("被告人甘某出钱唆使他人杀害田某，对方没有照做。", "232", {"29"}),
        ("被告人甘某教唆他人吸食毒品。", "353", set()),
        ("被告人甘某群发诈骗短信六千条，所骗金额无法查清。", "266", {"23"}),
        ("被告人甘某伙同贺某违章吊装，致一人死亡。", "134", set()),
    ],
)
def test_coercion_instigation_and_negligence(fact, article, expected):
    assert labels(fact, article) == {"甘某": expected}


def test_a_child_who_does_not_answer_makes_no_joint_crime():
    text = "2022年5月，被告人甘某伙同被告人贺某（13周岁）窃得现金8000元。"
    assert labels(text) == {"甘某": set(), "贺某": set()}


def test_an_offence_in_prison_is_combined_and_is_no_recidivism():
    text = (
        "被告人甘某2018年4月因犯诈骗罪被判处有期徒刑九年。"
        "2022年5月3日，甘某在监区车间将田某打成轻伤。"
    )
    assert labels(text, "234") == {"甘某": {"69", "71"}}
    assert not asked(text, "234")


def test_an_indictments_own_reasoning_is_read():
    text = (
        "某县人民检察院起诉书。被告人甘某，男，1985年2月3日出生。被告人贺某，男，1990年2月3日出生。"
        "本案由某县公安局侦查终结。本院已告知被告人认罪认罚可能导致的法律后果。经依法审查查明："
        "2022年5月3日，被告人甘某、贺某窃得现金8000元。认定上述事实的证据如下：被害人陈述。"
        "本院认为，二被告人应当以盗窃罪追究刑事责任。甘某起主要作用；贺某是从犯，且有自首情节。"
        "提起公诉，请依法判处。此致某县人民法院"
    )
    assert labels(text) == {"甘某": {"25", "26"}, "贺某": {"25", "27", "67.1"}}
    assert "plea" not in of_counts(text)[0]


@pytest.mark.parametrize(
    ("addition", "expected"),
    [
        ("甘某自愿认罪认罚。", {"plea"}),
        ("甘某不认罪认罚。", set()),
        ("甘某当庭自愿认罪。", {"guilty_in_court"}),
        ("其家属已退出全部赃款，取得被害人谅解。", {"restitution", "forgiveness"}),
        ("甘某赔偿了田某的损失，双方签订和解协议。", {"compensation", "reconciliation"}),
        ("被害人要求甘某赔偿损失。", set()),
        ("甘某未退赃，也未取得谅解。", set()),
    ],
)
def test_what_the_sentencing_guidelines_weigh(addition, expected):
    assert of_counts(THEFT + addition) == [expected]


@pytest.mark.parametrize(
    ("addition", "name"),
    [
        ("甘某到案后检举了他人贩毒。", "merit"),
        ("甘某经电话通知到案。", "surrender"),
        ("甘某曾因盗窃被判处有期徒刑二年。", "recidivism"),
    ],
)
def test_a_hint_is_asked_about_and_not_cited(addition, name):
    assert (labels(THEFT + addition), asked(THEFT + addition)) == ({"甘某": set()}, {name})
    assert not asked(THEFT)


def test_a_count_that_began_before_18_is_cited_and_asked_about():
    text = "被告人甘某，2004年3月9日出生。2021年11月，甘某窃得电脑一台。" + THEFT
    assert (labels(text), asked(text)) == ({"甘某": {"17"}}, {"minor"})


def test_the_dates_of_an_earlier_case_are_not_the_counts():
    record = "2017年因抢劫罪被判七年（刑期至2024年2月1日止），2021年8月1日假释出狱。"
    assert labels("被告人甘某" + record + THEFT) == {"甘某": {"69", "71", "86"}}


def test_what_the_dates_settle_is_left_to_the_law():
    text = judgment(record=PRISON.format("抢劫", "2018年5月4日"))
    assert "65" in labels(text)["甘某"]
    assert "recidivism" not in of_counts(text)[0]


WORDS = [
    "被告人甘某",
    "贺某",
    "被告单位某公司",
    "，",
    "。",
    "不",
    "自首",
    "纠集",
    "望风",
    "刑满释放",
    "判处有期徒刑",
]
WORDS += [
    "九十九年",
    "2020年2月",
    "因",
    "缓刑",
    "辩称",
    "未遂",
    "经审理查明",
    "本院认为",
    "17岁",
    " ",
]


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=40).map("".join))
def test_any_text_gives_circumstances_with_words_behind_them(text):
    for own in found(text + "。").values():
        for circumstance in own.values():
            assert 0 < circumstance.score <= 1
            assert circumstance.passages
            assert all(0 <= p.start < p.end <= len(text) + 1 for p in circumstance.passages)


@pytest.mark.parametrize(
    "parole",
    [
        "2021年3月1日被裁定假释，假释考验期至2023年2月1日，2021年3月2日释放。",
        "2021年3月1日被假释，考验期截止于2023年2月1日。",
    ],
)
def test_an_offence_before_parole_ends_revokes_it_and_is_no_recidivism(parole):
    text = judgment(record=f"2016年2月因犯抢劫罪被判处有期徒刑七年，{parole}")
    assert labels(text)["甘某"] & {"65", "86"} == {"86"}


def test_a_term_that_was_never_served_gives_no_recidivism():
    text = judgment(record="2020年9月因犯诈骗罪被判处有期徒刑八个月，未执行。")
    assert labels(text)["甘某"] & {"65", "71"} == {"71"}


def test_owning_up_while_held_is_not_giving_oneself_up():
    text = THEFT + "甘某被抓获，羁押期间主动向民警交代了公安机关尚未掌握的另一件事。"
    assert "67.1" not in labels(text)["甘某"]
    assert "surrender_in_custody" in asked(text)


def test_an_attempt_on_ones_own_life_is_no_attempted_offence():
    assert "23" not in labels(THEFT + "甘某事后自杀未遂。")["甘某"]


@pytest.mark.parametrize(
    ("before", "after", "wanted"),
    [
        ("甘某2019年因为打架被判了一年，缓刑两年。", "", set()),
        ("甘某十六岁那年抢劫，被判了四年有期徒刑，2021年3月出狱。", "", set()),
        ("甘某以前因为抢劫被判了八年，2021年9月假释，还有两年考验期。", "", {"86"}),
        ("", "甘某主动到派出所，却一直不肯承认，称不上自首。", set()),
    ],
)
def test_everyday_wordings_of_a_record_and_of_a_denial(before, after, wanted):
    assert labels(before + THEFT + after)["甘某"] & {"65", "86", "67.1"} == wanted


@pytest.mark.parametrize(
    ("text", "is_cited"),
    [
        (THEFT + "2022年7月9日，甘某又去某仓库行窃，因保安赶到而未得逞。", False),
        ("2022年，被告人甘某盗窃六次，其中二次未遂，窃得财物价值8000元。", False),
        (THEFT + "2022年7月9日，甘某盗窃价值9万元的铜材未遂。", True),
        ("2022年5月3日，被告人甘某行窃未得逞。2022年7月9日，甘某再次行窃，仍未得逞。", True),
    ],
)
def test_a_failed_episode_among_completed_ones_is_only_asked_about(text, is_cited):
    assert ("23" in labels(text)["甘某"], "attempt" in asked(text)) == (is_cited, not is_cited)


def test_a_ground_of_appeal_is_only_the_defences_word():
    assert labels(judgment(after="上诉人甘某的上诉理由是：其有立功表现。")) == {"甘某": set()}
