"""What a search finds, and what it says of it."""

import io
import random
from datetime import date

import docx
import pytest
from court_documents import JUDGMENT, REVERSED
from libraries import ARCHIVE, SOUGHT, ids_of, keep, library_of, theft

from hmn import InputError, SimilarQuery
from hmn.library.index import CountTable, distance


@pytest.fixture(scope="module")
def library(predictor, tmp_path_factory):
    return library_of(tmp_path_factory.mktemp("library"), predictor, ARCHIVE)


@pytest.fixture
def search(predictor, library):
    def search(about=SOUGHT, within=library, **options):
        return predictor.similar([SimilarQuery(about, **options)], within)[0]

    return search


def case_of(article="264", **facts):
    return {"defendants": [{"name": "王某", "counts": [{"article": article, "facts": facts}]}]}


def codes(found):
    return [note.code for note in found.warnings]


def test_the_offence_comes_first_then_the_bracket_and_the_sum(search):
    found = search(include_sealed=False)
    assert ids_of(found)[0] == "small-2"
    assert ids_of(found)[-1] == "large"
    assert "drunk/1 #甲" not in ids_of(found)
    scores = [case.score for case in found.cases]
    assert scores == sorted(scores, reverse=True)
    assert 0 < scores[-1] < scores[0] <= 1


@pytest.mark.parametrize(("amount", "nearest"), [(8800, "small-4"), (180000, "large")])
def test_a_case_with_no_text_is_ranked_by_its_figures(search, amount, nearest):
    assert ids_of(search(case_of(amount=amount)))[0] == nearest


def test_the_words_decide_between_like_counts(search, predictor, tmp_path):
    conduct = "在{}，价值5000元".format
    texts = {
        "cable": theft(1, conduct=conduct("建筑工地剪断并窃得铜芯电缆")),
        "sheep": theft(2, conduct=conduct("村外山坡的羊圈窃得山羊三只")),
    }
    within = library_of(tmp_path, predictor, texts)
    for id, stolen in (("cable", "工地的铜芯电缆"), ("sheep", "羊圈里的山羊")):
        assert ids_of(search(f"被告人王某夜里偷走{stolen}，价值5000元。", within))[0] == id


def test_a_hit_says_what_is_alike_and_what_differs_and_points_at_it(search):
    (hit,) = search(SOUGHT + "案发后王某主动投案，如实供述。", among=["small-2"]).cases
    assert hit.alike == [
        "同为盗窃罪",
        "法定刑幅度同为3年以下",
        "犯罪数额相近：本案5,000元，该案5,200元",
    ]
    assert hit.differs == ["本案有“自首”情节，该案未见"]
    heading = hit.case_number, hit.court, hit.decided, hit.authority, hit.sealed
    assert heading == ("（2022）浙0999刑初2号", "浙江省清溪县人民法院", "2022-06-20", None, False)
    assert [own.summary for own in hit.sentences] == ["孟长河：盗窃罪，有期徒刑7个月，罚金2,000元"]
    quotes = {own.about: own.text for own in hit.passages}
    assert (quotes["facts/amount"], quotes["sentence"]) == ("5200元", "有期徒刑七个月")
    assert all(ARCHIVE["small-2"][own.start : own.end] == own.text for own in hit.passages)
    (far,) = search(among=["large"]).cases
    assert far.differs[0] == "法定刑幅度：本案3年以下，该案3年至10年"


def test_a_wide_span_is_close_to_no_sum(search):
    (hit,) = search(case_of(amount={"min": 5000, "max": 20000}), among=["small-2"]).cases
    assert hit.differs == ["犯罪数额：本案5,000至20,000元，该案5,200元"]


def test_the_courts_own_findings_outweigh_what_is_read_of_the_facts(search, predictor, tmp_path):
    told = "窃得手机一部，价值5000元。后其主动投案，如实供述了罪行"
    texts = {
        "found": theft(1, finding="孟长河系自首，可以从轻处罚。"),
        "refused": theft(2, conduct=told, finding="孟长河的行为不构成自首。"),
    }
    hits = {own.id: own for own in search(within=library_of(tmp_path, predictor, texts)).cases}
    assert "该案有“自首”情节，本案未见" in hits["found"].differs
    assert "自首" not in "".join(hits["refused"].differs)


def test_each_defendant_is_compared_with_the_one_of_their_offence(search, predictor, tmp_path):
    (hit,) = search(case_of("312"), library_of(tmp_path, predictor, {"two": JUDGMENT})).cases
    assert hit.alike[0].endswith("（比对本案王某与该案柳絮）")
    assert hit.differs[-1] == "该案涉及盗窃罪，本案没有"


def test_an_appeals_own_outcome_is_shown(predictor, tmp_path):
    kept = library_of(tmp_path, predictor, {"appeal": REVERSED}).get("appeal")
    ruling = predictor.analyze([REVERSED])[0].ruling
    assert kept.ruling == ruling
    assert [own.sentence for own in kept.sentences] == [own.sentence for own in ruling.defendants]


def test_nothing_near_gives_no_filler(search):
    found = search("被告人王某向他人贩卖甲基苯丙胺23.5克。")
    assert (found.cases, found.sentences, codes(found)) == ([], [], ["nothing_near"])
    found = search("今天天气很好，我们去公园散步。")
    assert (found.cases, codes(found)) == ([], ["no_offence"])


def test_among_ranks_just_those_near_or_not(search):
    found = search(among=["drunk/1 #甲", "large", "missing"])
    assert (ids_of(found), codes(found)[0]) == (["large", "drunk/1 #甲"], "not_in_library")
    assert found.cases[1].differs[-1] == "两案没有相同的罪名"
    assert len(search("今天天气很好。", among=list(ARCHIVE), top_k=7).cases) == 7
    assert search(among=[]).cases == []


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"province": "江苏省"}, {"small-4"}),
        ({"since": date(2022, 6, 20), "among": ["small-1", "small-5"]}, {"small-1"}),
        ({"since": date(2022, 6, 21)}, set()),
        ({"article": "133-1", "among": list(ARCHIVE)}, {"drunk/1 #甲"}),
    ],
)
def test_filters(search, options, expected):
    assert set(ids_of(search(**options))) == expected


def test_the_quartiles_are_of_the_nearest_in_the_same_bracket(search):
    (spread,) = search(top_k=1, include_sealed=False).sentences
    assert (spread.defendant, spread.article, spread.count) == ("王某", "264", 5)
    assert (spread.quartiles_months, spread.suspended) == ([7, 8, 9], 0.2)
    assert {own.id for own in spread.cases} == {f"small-{n}" for n in range(1, 6)}


@pytest.mark.parametrize(
    ("reviewed", "record", "terms"),
    [(5, 77, [3, 6, 7, 8, 9]), (77, 5, [3, 6, 7, 8, 9, 10])],
    ids=["its appeal", "another case of the same person"],
)
def test_a_defendant_counts_once_as_the_last_court_sentenced_them(
    predictor, tmp_path, reviewed, record, terms
):
    appeal = (
        "浙江省临溪市中级人民法院\n刑事判决书\n（2019）浙09刑终8号\n上诉人（原审被告人）孟长河，男。"
        f"曾因犯盗窃罪被（2019）浙0999刑初{record}号判决判处拘役一个月。\n清溪县人民法院审理孟长河"
        f"犯盗窃罪一案，作出（2019）浙0999刑初{reviewed}号刑事判决。孟长河提出上诉。现已审理终结。\n"
        "原判认定，2019年2月5日，被告人孟长河在超市内趁人不备，窃得手机一部，价值12000元。\n"
        "本院认为，原判量刑过重。依照《中华人民共和国刑法》第二百六十四条之规定，判决如下：\n"
        "一、撤销原判。\n二、上诉人孟长河犯盗窃罪，判处拘役三个月。\n本判决为终审判决。"
    )
    texts = {id: text for id, text in ARCHIVE.items() if id.startswith("small")}
    library = library_of(tmp_path, predictor, texts | {"appeal": appeal})
    (spread,) = predictor.similar([SOUGHT], library)[0].sentences
    assert sorted(own.sentence.months for own in spread.cases) == terms


def test_quartiles_from_other_brackets_say_so(search):
    found = search(case_of(amount=200000))
    assert (found.sentences[0].count, codes(found)) == (7, ["other_brackets"])


def test_a_sentence_tells_the_bracket_that_the_facts_leave_open(search, predictor, tmp_path):
    terms = {"light": "有期徒刑一年", "heavy": "有期徒刑六年"}
    texts = {id: theft(1, sentence=term, conduct="窃得金条若干") for id, term in terms.items()}
    within = library_of(tmp_path, predictor, texts)
    assert ids_of(search(case_of(amount=5000), within)) == ["light", "heavy"]
    assert ids_of(search(case_of(amount=200000), within)) == ["heavy", "light"]


def test_under_five_gives_the_cases_and_no_quartiles(search):
    found = search(among=[f"small-{n}" for n in range(1, 5)])
    assert (len(found.cases), found.sentences, codes(found)) == (4, [], ["few_sentences"])


def test_life_is_longer_than_any_term_and_is_no_number(search, predictor, tmp_path):
    sentences = ["有期徒刑十二年", "有期徒刑十三年", "有期徒刑十五年", "无期徒刑", "无期徒刑"]
    texts = {str(n): theft(n + 1, 5000000, own) for n, own in enumerate(sentences)}
    (spread,) = search(case_of(amount=5e6), library_of(tmp_path, predictor, texts)).sentences
    assert (spread.quartiles_months, spread.life_or_death) == ([156, 180, None], 2)
    assert "2名判处无期徒刑或者死刑" in spread.message_zh


def test_a_summary_is_ranked_and_a_guiding_case_is_marked(search, predictor, tmp_path):
    summary = "被告人周某在商场里偷走他人的手机一部，价值5000元。"
    texts = {"summary": summary, "guiding": f"指导案例999号\n周某盗窃案\n基本案情\n{summary}"}
    found = search(within=library_of(tmp_path, predictor, texts))
    assert {own.id: own.authority for own in found.cases} == {
        "summary": None,
        "guiding": "指导性案例",
    }


def test_a_sealed_case_is_marked_and_can_be_left_out_of_everything(search, library):
    assert [own.id for own in search().cases if own.sealed] == ["minor"]
    assert b"minor" not in search(include_sealed=False, among=list(ARCHIVE)).to_json()


def test_the_report_has_its_parts_and_no_sealed_case(predictor, library):
    written = predictor.search_report(SimilarQuery(SOUGHT, since=date(2018, 1, 1)), library)
    text = "\n".join(own.text for own in docx.Document(io.BytesIO(written)).paragraphs)
    parts = ["类案检索报告", "王某：盗窃罪", f"检索时间：{date.today().year}年", "文书7件"]
    parts += [library.store.folder.name, "不早于2018年1月1日", "检索方法", "（2022）浙0999刑初2号"]
    parts += ["裁判要点摘录：本院认为", "相同点：同为盗窃罪", "中位数为8个月", "承办法官的分析意见"]
    assert [part for part in parts if part not in text] == []
    assert "童小满" not in text
    assert "刑初8号" not in text


def test_an_open_library_follows_what_another_adds_and_removes(search, predictor, tmp_path):
    writer = library_of(tmp_path, predictor, {"a": theft(1), "b": theft(2), "c": theft(3)})
    reader = type(writer)(tmp_path)
    assert set(ids_of(search(within=reader))) == {"a", "b", "c"}
    keep(writer, predictor, {"d": theft(4), "a": ARCHIVE["drunk/1 #甲"]})
    assert set(ids_of(search(within=reader))) == {"b", "c", "d"}
    writer.remove(["b", "c", "a"])
    assert ids_of(search(within=reader)) == ["d"]
    (tmp_path / "library.sqlite").unlink()
    library_of(tmp_path, predictor, {"e": theft(5)})
    assert ids_of(search(within=reader)) == ["e"]


def test_wrong_queries_are_refused(predictor, library):
    for options in ({"top_k": 0}, {"top_k": 101}, {"among": "small-1"}, {"since": "2020"}):
        with pytest.raises(InputError):
            SimilarQuery(SOUGHT, **options)
    for queries in (SOUGHT, [" "], [case_of("9999")]):
        with pytest.raises(InputError):
            predictor.similar(queries, library)


def test_the_columns_give_the_same_distances_as_each_pair():
    chance = random.Random(1)
    names = ["bracket/most", "measure/amount", "tally/times", "fact/x", "context/length", "scale/y"]

    def traits():
        return {name: chance.uniform(0, 9) for name in chance.sample(names, chance.randrange(7))}

    table, kept = CountTable(), []
    for row in range(60):
        kept.append(traits())
        table.add(row, 0, {"traits": kept[-1], "is_sentenced": True})
        asked = traits()
        expected = [distance(asked, own) for own in kept]
        assert table.distances(asked).tolist() == pytest.approx(expected, abs=1e-4)
