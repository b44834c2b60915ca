"""Clauses, denials and the gram vocabulary, against slow and plain versions of each."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hmn.inference.passage_graph import feed
from hmn.text import clauses
from hmn.text.cleaning import clean
from hmn.text.denials import DENIED_PLANE, Denials
from hmn.text.grams import GramVocabulary
from hmn_export.data.denials import CHINESE_DENIALS
from hmn_export.data.gram_counts import GramCounts
from hmn_export.settings import PRESETS

LETTERS = "甲乙丙丁戊己0,。😀"
GRAMS = [
    *LETTERS[:-2],
    *(a + b for a in LETTERS[:5] for b in LETTERS),
    *(a + b + c for a in LETTERS[:3] for b in LETTERS for c in LETTERS),
]
VOCABULARY = GramVocabulary(GRAMS, 12, 100, 4, Denials())
TEXTS = st.lists(st.text(LETTERS, max_size=30), min_size=1, max_size=5)


def denied(text):
    points = CHINESE_DENIALS.mark(clean(text).text).tolist()
    return "".join(chr(point - DENIED_PLANE) for point in points if point >= DENIED_PLANE)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("他没有行贿，只是送了贺卡。", "行贿"),
        ("现有材料不能证实其参与了聚众斗殴，其余属实。", "其参与了聚众斗殴"),
        ("他打了人。放火一节证据不足。", "放火一节"),
        ("他没有骗钱而是抢了钱。", "骗钱"),
        ("他从未收取好处费。", "收取好处费"),
        ("民警未在其车内搜出管制刀具。", "管制刀具"),
        ("没有物证表明他到过现场。", "表明他到过现场"),
        ("他无伤害他人的故意。", "伤害他人的故意"),
        ("他趁保安没发现搬走了钢管，无证驾车离开，货主未收到赔款。", ""),
        ("他未经许可砍树，没有办理采伐证。", ""),
        ("趁店主没有注意拿走手机，所得已被没收。", ""),
    ],
)
def test_what_a_denial_covers(text, words):
    assert denied(text) == words


def test_a_mark_inside_a_number_ends_nothing():
    text = clean("At 9:30 he took 1,200.50, then left. 甲；乙").text
    clause_ends, sentence_ends = clauses.ends(text)
    assert [text[end] for end in clause_ends] == [",", ";", "乙"]
    assert [text[end] for end in sentence_ends] == [";", "乙"]
    assert clauses.ends("he left. she")[1] == [7, 11]


def test_short_clauses_join_the_next_and_long_ones_are_cut_evenly():
    lines = "甲,乙丙丁,戊。" + "己" * 18 + "。\n甲,\n\n"
    assert clauses.passage_edges(lines, 9) == [0, 6, 8, 15, 22, 28, 31, 32]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(TEXTS | st.tuples(st.text(LETTERS, max_size=30), st.just("")))
def test_a_batch_finds_in_each_text_what_a_dictionary_finds(texts):
    ids = {gram: place for place, gram in enumerate(GRAMS, 1)}
    inputs = feed(VOCABULARY.encode_batch(texts), VOCABULARY)
    for row, text in enumerate(texts):
        grams = {text[start : start + size] for start in range(len(text)) for size in (1, 2, 3)}
        found = [
            *inputs["listed_ids"][inputs["listed"][row] > 0],
            *inputs["rare"][inputs["rare_windows"] == row],
        ]
        assert found == [0, *sorted(ids[gram] for gram in grams if gram in ids)]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(TEXTS)
def test_passages_cover_each_text_and_are_those_that_it_has_alone(texts):
    batch = VOCABULARY.encode_batch(texts)
    assert set(np.diff(batch.passage_offsets)) <= {1, 2, 3, 4}
    assert set(batch.offsets) <= set(batch.passage_offsets)
    alone = np.concatenate([VOCABULARY.encode_batch([text]).passages for text in texts])
    assert np.array_equal(batch.passages, alone)


def test_a_fact_scores_the_same_when_its_run_is_split_by_passages(predictor):
    facts = [f"被告人盗窃手机{count}部" + "。" * count for count in range(1, 1500, 100)]
    assert predictor.predict(facts) == [predictor.predict([fact])[0] for fact in facts]


def test_a_vocabulary_is_stored_whole():
    counts = GramCounts(PRESETS["default"])
    for _ in range(20):
        counts.add("张建国没有盗窃😀", public=False)
    vocabulary = counts.vocabulary()
    assert "张建国" not in vocabulary.grams
    assert "盗窃" not in vocabulary.grams
    again = GramVocabulary.from_json(vocabulary.to_json())
    assert (again.grams, again.denials) == (vocabulary.grams, CHINESE_DENIALS)
