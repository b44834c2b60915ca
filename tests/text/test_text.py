import subprocess
import sys
import unicodedata
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hmn.inference import windows
from hmn.inference.graph import batches
from hmn.text.cleaning import clean
from hmn.text.cutting import cutter
from hmn.text.folding import simplify
from hmn.text.vocabulary import UNKNOWN, Vocabulary
from hmn_export.criminal_law.earlier_record import EARLIER_RECORD

quick = settings(max_examples=100, derandomize=True, deadline=None)
texts = st.text(
    st.sampled_from("因犯盗窃罪被判处竊 \r\n\u200b，。１7aB㎎😀\0") | st.characters(codec="utf-8")
)


@pytest.mark.parametrize(
    ("sent", "read"),
    [
        ("飲酒後駕駛", "饮酒后驾驶"),
        ("１６８．４ＭＧ", "000.0mg"),
        ("窃\r\n得 现\u200b金\u3000\u300080\n00元", "窃得现金0000元"),
        ("The  Agency\nshall act", "the agency shall act"),
        ("\u200b \n", ""),
        ("Me\u0301decin MÉDECIN, the ﬁre", "medecin medecin, the fire"),
        ("의사는 즉시 신고한다", "의사는 즉시 신고한다"),
    ],
)
def test_text_is_folded(sent, read):
    assert clean(sent).text == read


def test_radicals_that_a_pdf_gives_are_read_as_characters():
    assert clean("⼈⺠法院，⻋辆，⻓期，⻔⼝，⾭年").text == "人民法院,车辆,长期,门口,青年"


def test_simplifying_keeps_length_digits_and_layout():
    assert simplify("竊得 ⻋１辆\nA") == "窃得 车１辆\nA"


def test_folding_needs_no_opencc():
    script = "import sys; sys.modules['opencc'] = None; import hmn.text as t; "
    script += "assert t.clean('\\u7aca').text == '\\u7a83'"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_space_stays_only_between_words_and_points_at_the_first_of_its_run():
    cleaned = clean(" ab \u200b\n1 2 窃 c ﬁ ")
    assert cleaned.text == "ab 00窃c fi"
    assert cleaned.origins.tolist() == [1, 2, 3, 6, 8, 10, 12, 13, 14, 14]


@quick
@given(texts)
def test_every_clean_character_points_back_into_the_text(sent):
    sent = unicodedata.normalize("NFKC", sent)
    plain = clean(sent)
    assert [clean(f"a{sent[i]}a").text[1] for i in plain.origins] == list(plain.text)
    masked = clean(sent, EARLIER_RECORD)
    assert len(masked.origins) == len(masked.text)
    assert (np.diff(masked.origins) >= 0).all()


@pytest.mark.parametrize("segmenter", ["rjieba", "jieba", "words"])
@quick
@given(texts)
def test_pieces_join_back_into_the_text(segmenter, sent):
    text = clean(sent).text
    assert "".join(cutter(segmenter)(text)) == text


def test_vowel_signs_stay_in_their_word():
    assert cutter("words")(clean("चिकित्सक को").text) == ["चिकित्सक", " ", "को"]


@quick
@given(st.lists(st.integers(0, 300), max_size=30), st.integers(64, 400))
def test_windows_cover_the_text_with_overlap_in_linear_space(sentences, size):
    text = "。".join("字" * length for length in sentences)
    spans = windows.split(text, size)
    assert (spans[0][0], spans[-1][1]) == (0, len(text))
    assert all(end - start <= size for start, end in spans)
    assert all(one[0] < two[0] < one[1] for one, two in pairwise(spans))
    assert sum(end - start for start, end in spans) <= 2 * len(text)


@quick
@given(st.lists(st.integers(0, 50)), st.integers(0, 120))
def test_batches_hold_every_row_once_within_the_budget(lengths, budget):
    groups = list(batches(lengths, budget))
    assert sorted(index for group in groups for index in group) == list(range(len(lengths)))
    for group in groups:
        assert len(group) == 1 or len(group) * max(lengths[index] for index in group) <= budget


def test_a_vocabulary_spells_unknown_words_and_remembers_none():
    vocabulary = Vocabulary("words", ["a", "cat"], ["c", "ca"])
    stored = vocabulary.to_json()
    tokens = vocabulary.encode("cat, ab 00 cat")
    assert tokens.words.tolist() == [3, UNKNOWN, 2, 3]
    assert tokens.features.tolist() == [3, 4, 5]
    assert (tokens.word_count, tokens.unknown_count) == (3, 1)
    assert vocabulary.to_json() == stored == Vocabulary.from_json(stored).to_json()
