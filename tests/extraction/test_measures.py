"""Figures and grades, read from invented facts."""

import cn2an
import pytest
from counts import read_facts
from hypothesis import given, settings
from hypothesis import strategies as st

from hmn.case.values import Bounds
from hmn.criminal_law.drugs import DRUG_FACTS
from hmn.extraction.facts.reader import FactReader
from hmn.extraction.reading import read_fact
from hmn.extraction.stories import Story


def facts(text, article):
    return FactReader(Story.whole(read_fact(text)), article)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(1, 10**10), st.sampled_from(["low", "up"]))
def test_any_number_in_chinese_or_capital_numerals_is_an_amount(number, style):
    assert facts(f"骗取人民币{cn2an.an2cn(number, style)}元。", "266")["amount"] == number


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("窃得现金800元及手机一部（价值2,300元）。", 3100),
        ("先后骗取甲3万元、乙4万元，共计7万元。", 70000),
        ("先后骗取甲3万元、乙4万元。", 70000),
        ("共骗取9万元，其中甲5万元，乙4万元。", 90000),
        ("三次收受共计6万元，具体如下：2019年收受1万元；2020年收受2万元；2021年收受3万元。", 60000),
        ("2019年春节收受甲1万元。2020年春节收受甲1万元。", 20000),
        ("2021年3月窃得电缆，共计价值4100元。2021年5月窃得铜管，共计价值5200元。", 9300),
        ("窃得价值4350元的项链一条。经鉴定，该项链价值4350元。", 4350),
        ("窃得相机一台，价值6000元，后以1500元的价格卖给他人。", 6000),
        ("窃得相机一台，价值6000元，销赃得款1500元，案发后退赔8000元。", 6000),
        ("曾被判处罚金5000元。2022年窃得现金2000元。", 2000),
        ("砸碎一辆价值40万元的轿车的车窗，窃得车内现金5000元。", 5000),
        ("驾驶以12万元购买的轿车到某小区，窃得现金5000元。", 5000),
        ("从停放的轿车（价值30万元）内窃得现金4000元。", 4000),
        ("虚报面积，骗取拆迁补偿款7万元。", 70000),
        ("2020年骗取甲2万元。2021年欲骗取乙9万元，未得逞。", 90000),
        ("诈骗共计8万元，其中未遂3万元。", 50000),
        ("骗取甲12万元，案发前已归还3万元。", 90000),
        ("骗取甲12万元，案发后归还3万元。", 120000),
        ("收受他人所送2万美元。", None),
        ("竊得現金１２，０００ 元。", 12000),
        ("窃得现金1\n2万\n元。", 120000),
        ("骗得货款2亿3千万元。", 230_000_000),
        ("窃得现金4千2百元。", 4200),
        ("骗走老人一万八，随即失联。", 18000),
        ("骗得美元2万元，折合人民币14万元。", 140000),
        ("窃得现金5万元港币。", None),
        ("窃得现金6000元及300美元。", Bounds(6000, None)),
        ("窃得现金3到5万元。", Bounds(30000, 50000)),
    ],
)
def test_amounts(text, amount):
    assert facts(text, "266").get("amount") == amount


@pytest.mark.parametrize(
    ("text", "weights"),
    [
        ("出售冰毒0.8克，当场又从其身上查获甲基苯丙胺9.4克。", {"甲基苯丙胺": 10.2}),
        ("两次出售海洛因，分别为3克、4克，共计7克。", {"海洛因": 7}),
        ("查获白色晶体两包，净重1.5千克，经鉴定均检出氯胺酮成分。", {"氯胺酮": 1500}),
        ("查获6克海洛因和30克K粉。", {"海洛因": 6, "氯胺酮": 30}),
        ("约定购买冰毒10克。经称量，所售冰毒净重9.6克。", {"甲基苯丙胺": 9.6}),
        ("从他人处购得冰毒6克，后售出4克。", {"甲基苯丙胺": 6}),
        ("出售冰毒0.6克，后协助抓获贩卖冰毒19克的他人。", {"甲基苯丙胺": 0.6}),
        ("出售海洛因五十克。", {"海洛因": 50}),
    ],
)
def test_drug_weights(text, weights):
    found = facts(text, "347")
    assert {found[drug]: found[grams] for drug, grams in DRUG_FACTS if grams in found} == weights


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("血液中乙醇含量为１３５．２ｍｇ／１００ｍｌ", 135.2),
        ("每100毫升血液中含乙醇96毫克", 96),
        ("血液酒精浓度为1.62mg/ml", 162),
        ("呼气检测为90mg/100ml，经抽血鉴定为72mg/100ml", 72),
        ("乙醇含量为64mg/100ml，未达到80mg/100ml的醉酒标准", 64),
        ("乙醇含量为141.5±5.8mg/100ml", 141.5),
        ("被害人血液乙醇含量为30mg/100ml", None),
        ("血液酒精浓度为61㎎／100㎖", 61),
        ("乙醇含量为133、70mg/100ml", 133.7),
        ("血液中酒精含量为1.9g/L", 190),
        ("经检测，酒精含量为176。", 176),
        ("呼气检测为150mg/100ml，其在抽取血样前逃跑，后血检为12mg/100ml", 150),
    ],
)
def test_blood_alcohol(text, level):
    assert facts(text, "133-1").get("blood_alcohol") == level


@pytest.mark.parametrize(
    ("text", "injury", "deaths"),
    [
        ("头部构成人体重伤二级，手部为轻伤一级", "重伤二级", None),
        ("构成轻伤，不构成重伤，未造成人员死亡", "轻伤", None),
        ("甲不构成轻伤或重伤，乙为轻微伤", "轻微伤", None),
        ("造成二人死亡、一人重伤", "重伤", 2),
        ("致甲某当场死亡，乙某、丙某经抢救无效死亡", None, 3),
        ("致甲某受伤、乙某经第五人民医院抢救无效死亡", None, 1),
        ("伙同丁某（已死亡）殴打他人，扬言要杀死对方", None, None),
    ],
)
def test_injuries_and_deaths(text, injury, deaths):
    found = facts(text, "234")
    assert (found.get("injury"), found.get("deaths") or None) == (injury, deaths)


@pytest.mark.parametrize(
    ("text", "share"),
    [
        ("被告人柳某负事故主要责任，被害人负次要责任", "主要责任"),
        ("被告人柳某驾车。认定陶某负主要责任，柳某负次要责任", "次要责任"),
        ("行人负事故全部责任", "无责任"),
        ("双方负事故同等责任", "同等责任"),
        ("依法不负刑事责任", None),
    ],
)
def test_the_share_of_fault_is_the_offenders(text, share):
    assert read_facts(text, "133").get("fault") == share


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("先后四次在某巷口，以每包200元的价格贩卖冰毒", 4),
        ("2020年1月2日卖给甲。2020年2月3日卖给乙。2020年3月4日被抓获，供述了贩卖经过", 2),
        ("经多次电话联系后贩卖冰毒", None),
    ],
)
def test_times(text, times):
    assert facts(text, "347").get("times") == times


@pytest.mark.parametrize(
    ("article", "text", "kind", "value"),
    [
        ("347", "将5包冰毒卖给毛某，每包净重3克", "drug_weight", 15),
        ("347", "柯某三次贩卖海洛因，每次4克", "drug_weight", 12),
        ("347", "出售冰毒5包，每包0.4克，共计2克", "drug_weight", 2),
        ("347", "购进海洛因50克，已售出8克，其余42克被查获", "drug_weight", 50),
        ("348", "存放鸦片一斤", "drug_weight", 500),
        ("264", "盗窃手机三部，每部价值4万元", "amount", 120_000),
        ("264", "窃得电脑五台，单价6500元", "amount", 32_500),
        ("264", "窃得手机三部，每部以500元卖出，共价值9000元", "amount", 9000),
        ("264", "从他人微信中转走1.2万元，手机价值3000元", "amount", 15_000),
        ("266", "骗取三家公司各20万元", "amount", 600_000),
        ("266", "骗取毛某、田某各4万元", "amount", 80_000),
        ("266", "骗取60万元，其间陆续返还15万元", "amount", 450_000),
        ("266", "骗取60万元，审理期间返还15万元", "amount", 600_000),
        ("385", "为企业少缴税款40万元提供帮助，收受好处费5万元", "amount", 50_000),
        ("385", "先后三次收受现金，每次10万元", "amount", 300_000),
        ("287-2", "出售银行卡，卡内流水260万元，获利3000元", "amount", 2_600_000),
        ("234", "初次鉴定为重伤二级，经重新鉴定为轻伤一级", "injury", "轻伤一级"),
        ("234", "毛某为重伤二级；田某经重新鉴定为轻微伤", "injury", "重伤二级"),
        ("234", "被害人因失血性休克不治", "deaths", 1),
        ("133", "一人当场死亡，另一人送医后死亡", "deaths", 2),
        ("232", "为杀害前妻准备了毒药", "deaths", None),
        ("232", "投毒杀害丈夫，丈夫仅出现呕吐", "deaths", None),
        ("133-1", "酒精含量79mg/100ml，同车的毛某为210mg/100ml", "blood_alcohol", 79),
    ],
)
def test_measures(article, text, kind, value):
    assert (facts(text, article).get(kind) or None) == value


@pytest.mark.parametrize(
    ("article", "text", "fact", "values"),
    [
        ("234", "被告人柯某将被告人毛某打成轻伤，毛某将柯某打成重伤。", "injury", ["轻伤", "重伤"]),
        (
            "234",
            "被告人柯某持棍殴打田某，被告人毛某按住田某。经鉴定，田某为重伤。",
            "injury",
            ["重伤"] * 2,
        ),
        ("347", "被告人柯某出售冰毒70克，被告人毛某出售冰毒1克。", "drug_weight", [70, 1]),
        (
            "133-1",
            "被告人柯某、毛某各自驾车。柯某血液酒精含量170mg/100ml，毛某血液酒精含量30mg/100ml。",
            "blood_alcohol",
            [170, 30],
        ),
        (
            "266",
            "2022年，被告人柯某雇用被告人毛某骗得共计80万元。毛某参与诈骗3万元。",
            "amount",
            [800_000, 30_000],
        ),
        ("128", "被告人柯某、毛某各藏有一支火铳。经鉴定，送检的2支火铳能击发。", "guns", [1, 1]),
        (
            "128",
            "被告人柯某藏有猎枪二支，被告人毛某藏有猎枪一支。经鉴定，三支猎枪均能击发。",
            "guns",
            [2, 1],
        ),
        ("128", "被告人柯某、毛某共同购买猎枪二支。二人各保管一支猎枪。", "guns", [2, 2]),
        (
            "264",
            "2022年1月，被告人柯某、毛某窃得5000元。2022年6月，柯某窃得2万元。",
            "amount",
            [25_000, 5000],
        ),
    ],
)
def test_each_defendant_has_their_own_figure(article, text, fact, values):
    assert [read_facts(text, article, person=n).get(fact) for n in (0, 1)] == values


@pytest.mark.parametrize(
    "harm", ["车辆损坏、被害人汪某死亡", "财产损失及骑车人汪某当场死亡", "两车损毁、汪某死亡"]
)
def test_damage_in_a_list_is_no_second_death(harm):
    assert facts(f"被告人柯某驾车与电动车相撞，造成{harm}。", "133")["deaths"] == 1


def test_the_flight_of_a_driver_who_is_not_named_is_left_open():
    text = "被告人柯某驾车与一辆面包车相撞，致一人死亡。面包车司机随后逃离。"
    assert facts(text, "133")["fled"] is None


def test_a_childs_age_beside_an_adults_is_in_doubt():
    reader = facts("被告人柯某强行与汪某（女，29岁）发生性关系。汪某5岁的女儿随后呼救。", "236")
    assert reader["victim_age"] == 5
    assert reader.found["victim_age"].doubt == Bounds(5, 29)


@pytest.mark.parametrize(
    ("harm", "dead", "doubt"),
    [
        ("致汪某当场死亡、乘车人祁某受伤后经抢救无效死亡。", 2, None),
        ("致汪某（男，殁年40岁）、祁某（女，殁年38岁）当场死亡，牟某受伤。", 2, None),
        ("致汪某、祁某受伤，经抢救均无效死亡。", 2, None),
        ("致汪某受伤、祁某死亡。", 1, None),
        ("致2名乘客当场死亡、1名乘客送医后死亡。", 3, None),
        ("致汪立新及乘车人祁小兰死亡。", 2, Bounds(1, 2)),
        ("致汪某死亡。经鉴定，汪某系颅脑损伤致呼吸、循环衰竭死亡。", 1, None),
        ("致汪某死亡。损失有医疗费9000元、死亡赔偿金40万元。", 1, None),
        ("汪某倒地后被牟某驾驶的货车碾压死亡。经鉴定，汪某系失血死亡。", 1, None),
    ],
)
def test_the_dead_are_counted_by_their_names(harm, dead, doubt):
    reader = facts(f"被告人柯某驾车与三轮车相撞，{harm}", "133")
    assert (reader["deaths"], reader.found["deaths"].doubt) == (dead, doubt)


def test_the_ends_of_a_span_of_weights_are_not_added_up():
    reader = facts("柯某贩卖海洛因5克至14克。", "347")
    assert (reader["drug_weight"], reader.found["drug_weight"].doubt) == (5, Bounds(5, None))


@pytest.mark.parametrize(
    ("article", "text", "fact", "value"),
    [
        ("264", "柯某窃得现金约三至八万元。", "amount", Bounds(30000, 80000)),
        ("264", "柯某窃得现金约五千到一万元。", "amount", Bounds(5000, 10000)),
        ("264", "柯某窃得现金约6000至2万元。", "amount", Bounds(6000, 20000)),
        ("264", "柯某在工地偷了四回钢筋。", "times", 4),
        ("133-1", "柯某血液中乙醇含量为132。5mg/100ml。", "blood_alcohol", 132.5),
        ("133", "柯某驾车撞死一人。另一辆货车随后逃逸。", "fled", None),
        ("133", "柯某驾驶一辆货车撞死一人后逃逸。", "fled", True),
        ("384", "柯某挪用公款600万元炒股，至宣判时也还不上。", "unreturned", None),
    ],
)
def test_everyday_wordings_are_read_or_left_open(article, text, fact, value):
    assert facts(text, article)[fact] == value


@pytest.mark.parametrize(
    ("held", "guns"),
    [("手枪、步枪和猎枪各一支", 3), ("砍刀、猎枪各一把", 1), ("周某、吴某寄存的猎枪各2支", 4)],
)
def test_a_figure_for_each_of_a_list_counts_for_all_of_it(held, guns):
    assert facts(f"被告人柯某在家中藏有{held}。", "128")["guns"] == guns


@pytest.mark.parametrize(
    ("rest", "amount", "doubt"),
    [
        ("2022年9月，柯某骗得吴某2万元。", 110_000, None),
        ("柯某又骗得吴某2万元。", 110_000, None),
        ("柯某以上述方法又骗了吴某，涉案金额共计10万元。", 190_000, None),
        ("柯某又骗了吴某。综上，涉案金额共计10万元。", 100_000, None),
        ("柯某骗得吴某2万元。", 90_000, Bounds(90_000, 110_000)),
        ("其中2022年4月骗得2万元。", 90_000, None),
        ("2022年3月骗得7万元。2022年5月又骗得2万元。", 90_000, None),
    ],
)
def test_a_total_may_be_only_a_subtotal(rest, amount, doubt):
    read = facts(f"2022年3月至5月，被告人柯某先后骗得周某共计9万元。{rest}", "266")
    assert (read["amount"], read.found["amount"].doubt) == (amount, doubt)
