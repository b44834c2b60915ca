"""Whole documents and their parts as labelled cases."""

from hmn_export.criminal_law.taxonomy import load_taxonomy
from hmn_export.data.excerpts import ExcerptCutter
from hmn_export.data.ruled_documents import RuledDocuments
from hmn_export.data.unit_cases import unit_cases

JUDGMENT = (
    "某县人民法院刑事判决书\n（2022）某0101刑初9号\n公诉机关某县人民检察院。\n"
    "被告人钱某，男，1970年1月2日出生。\n"
    "经审理查明，2021年3月至9月，被告人钱某在镇财政所担任出纳，其间涂改报销单据，"
    "先后五次多领公款共计六万元，用于个人消费，其行为涉嫌贪污罪。案发后钱某退回了全部款项。\n"
    "本院认为，被告人钱某利用职务便利侵吞公款。依照《中华人民共和国刑法》第三百八十二条、"
    "第三百八十三条、第六十七条第三款之规定，判决如下：\n{}\n审判员某某"
)


def test_a_verdict_labels_the_facts_above_it_which_no_longer_name_the_charge():
    text = JUDGMENT.format("被告人钱某犯贪污罪，判处有期徒刑一年。")
    case = RuledDocuments(load_taxonomy()).as_case(text)
    assert (case["articles"], case["charges"]) == (["382", "383"], ["贪污罪"])
    assert "涂改报销单据" in case["fact"]
    assert not any(words in case["fact"] for words in ("贪污", "本院认为"))


def test_an_acquittal_or_a_bare_fact_is_no_case():
    reader = RuledDocuments(load_taxonomy())
    assert reader.as_case(JUDGMENT.format("被告人钱某无罪。")) is None
    assert reader.as_case("被告人钱某涂改报销单据，多领公款六万元。" * 5) is None


def test_each_holding_is_a_text_of_its_own_offence_unless_contested_or_not_convicted():
    reasoning = (
        "本院认为，被告人孙某趁夜翻进库房，搬走他人的铜线变卖，其行为构成盗窃罪；"
        "被告人孙某又在担任站长期间收下包工头的现金并给予关照，其行为构成受贿罪。"
        "辩护人认为孙某只是临时借用了库房里的铜线，至多构成盗窃罪。"
        "同案的李某明知铜线来路不正仍然低价买下，另案认定其构成掩饰、隐瞒犯罪所得罪。"
    )
    rows = list(ExcerptCutter(load_taxonomy()).of_judgment("", reasoning, ["264", "385"]))
    assert [row["articles"] for row in rows] == [["264"], ["383", "385", "386"]]
    assert "铜线" in rows[0]["fact"]
    assert not any(words in rows[1]["fact"] for words in ("铜线", "受贿"))
    assert {row["kind"] for row in rows} == {"excerpt"}


def test_a_headed_part_of_the_facts_ends_at_its_evidence():
    theft, fraud = "孙某翻进库房搬走铜线一捆。" * 6, "孙某谎称能办户口，收下周某三万元。" * 5
    facts = f"一、盗窃的事实 {theft}上述事实有证言为证。（二）诈骗罪 {fraud}三、到案经过 {theft}"
    rows = ExcerptCutter(load_taxonomy()).of_judgment(facts, "", ["264", "266"])
    assert [(row["fact"], row["articles"]) for row in rows] == [(theft, ["264"]), (fraud, ["266"])]


def test_an_interpretation_gives_only_its_rules_for_one_offence(tmp_path):
    path = tmp_path / "rules.md"
    path.write_text(
        "标题\n第一条　［重婚案（刑法第二百五十八条）］同时有两个家的：\n\n（一）两边都办了酒席。\n"
        "第二条 把别人的羊牵回家的，以盗窃罪定罪处罚。\n\n本条从明年起施行。\n"
        "第三条 动手的以抢劫罪论处，没动手的以抢夺罪论处。\n",
        encoding="utf-8",
    )
    first, second = ExcerptCutter(load_taxonomy()).of_interpretation(path)
    assert (first["fact"], first["articles"]) == ("同时有两个家的：（一）两边都办了酒席。", ["258"])
    assert second["articles"] == ["264"]
    assert "盗窃" not in second["fact"]


def test_a_case_retold_with_a_unit_gains_the_article_of_its_own_section():
    cases = [
        {"fact": f"被告人周某{act}。", "meta": {"exact_articles": [article]}}
        for act, article in (("偷排废水", "338"), ("偷了一辆车", "264"))
    ]
    wording = {"346": "单位犯前面这些罪的", "231": "单位犯前面这些罪的", "269": "别的事"}
    (row,) = unit_cases(cases, load_taxonomy(), wording)
    assert row["articles"] == ["338", "346"]
    assert row["fact"] == "被告单位某公司及被告人周某偷排废水。"
