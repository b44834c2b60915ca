"""What the predictor does around the model. The texts are model-written."""

from datetime import date, datetime

import pytest
from servers import DRINK_DRIVING

from hmn import InputError, Query

JUDGMENT = (
    "某县人民法院\n刑事判决书\n（2023）某0101刑初5号\n公诉机关某县人民检察院。\n"
    "被告人𠮷某，男。因涉嫌犯抢劫罪被刑事拘留。\n"
    f"经审理查明，{DRINK_DRIVING}\n上述事实，有鉴定意见等证据证实。\n"
    "本院认为，被告人持刀抢劫他人财物，以暴力劫取现金，其行为已构成抢劫罪。"
    "依照《中华人民共和国刑法》第二百六十三条之规定，判决如下：\n被告人𠮷某犯抢劫罪，判处有期徒刑三年。"
)


def codes(answer):
    return [warning.code for warning in answer.warnings]


def test_a_whole_judgment_is_scored_by_its_facts_with_offsets_as_sent(predictor):
    (answer,) = predictor.predict([JUDGMENT], explain=True)
    (article,) = answer.articles
    assert article.id == "133-1"
    assert article.evidence
    for phrase in article.evidence:
        assert JUDGMENT[phrase.start : phrase.end] == phrase.text
        assert JUDGMENT.index("经审理查明") <= phrase.start < JUDGMENT.index("本院认为")


def test_a_candidate_keeps_its_warnings_to_itself(predictor):
    (answer,) = predictor.predict([DRINK_DRIVING], top_k=1000, offence_date="2020-01-01")
    own = {candidate.id: candidate.warnings for candidate in answer.candidates}
    assert "repealed" in own["199"]
    assert "not_in_force" in own["291-2"]
    assert own["264"] == []
    assert {warning.article for warning in answer.warnings} <= {"133-1"}


def test_a_later_article_says_to_compare_the_old_law_in_both_languages(predictor):
    (answer,) = predictor.predict([DRINK_DRIVING], offence_date="2010-06-01")
    (warning,) = answer.warnings
    assert (warning.code, warning.article) == ("not_in_force", "133-1")
    assert "Compare the law then in force" in warning.message
    assert "2011-05-01" in warning.message_zh
    assert answer.candidates[0].warnings == ["not_in_force"]


@pytest.mark.parametrize("day", ["2010-06-01", date(2010, 6, 1), datetime(2010, 6, 1, 22, 30)])
def test_a_query_takes_its_date_as_text_too(predictor, day):
    (answer,) = predictor.answer([Query(DRINK_DRIVING, offence_date=day)])
    assert codes(answer) == ["not_in_force"]


@pytest.mark.parametrize("day", ["2010-13-01", "去年", 20100601])
def test_a_query_refuses_what_is_no_date(day):
    with pytest.raises(InputError, match="2023-05-06"):
        Query(DRINK_DRIVING, offence_date=day)


@pytest.mark.parametrize(
    ("texts", "options", "words"),
    [
        (DRINK_DRIVING, {}, "a list of texts"),
        ([" "], {}, "empty"),
        ([DRINK_DRIVING], {"defendants": "王某"}, "a list of names"),
        ([DRINK_DRIVING], {"defendants": [""]}, "name"),
    ],
)
def test_analyze_names_what_is_wrong_with_its_input(predictor, texts, options, words):
    with pytest.raises(InputError, match=words):
        predictor.analyze(texts, **options)


def test_a_withdrawn_article_leaves_the_laws_and_stays_a_candidate(predictor):
    (answer,) = predictor.predict([DRINK_DRIVING.replace("185", "61")])
    assert answer.laws == []
    assert codes(answer) == ["no_match", "below_threshold"]
    assert all(warning.message and warning.message_zh for warning in answer.warnings)
    assert {c.id: c.warnings for c in answer.candidates}["133-1"] == ["below_threshold"]


def test_an_article_that_absorbs_another_takes_its_place_and_its_score(predictor):
    fact = DRINK_DRIVING.replace("被民警查获", "撞倒一名骑车人，致其死亡，负事故主要责任")
    (answer,) = predictor.predict([fact])
    (article,) = answer.articles
    assert article.id == "133"
    assert answer.laws[0].score >= article.score == answer.candidates[0].score
