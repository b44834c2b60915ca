import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hmn.errors import InputError
from hmn.text.encoding import BAD_BYTES, open_text

CODECS = ["utf-8", "utf-8-sig", "utf-16", "gb18030"]
SENTENCE = "被告人趁店主不备，拿走柜台上的手机一部，价值3200元。"


def read(content):
    with open_text(io.BytesIO(content), "cases.txt", newline="") as text:
        return text.read()


@pytest.mark.parametrize("codec", CODECS)
@pytest.mark.parametrize("text", ["", "id,fact\r\n1,theft\r\n", "案情\n盗窃", SENTENCE, "𠮷某酒驾"])
def test_a_short_file_reads_back(text, codec):
    assert read(text.encode(codec)) == text


@pytest.mark.parametrize("codec", CODECS)
@pytest.mark.parametrize("shift", range(3))
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_longer_than_the_sample_reads_back(codec, shift, end):
    text = "a" * shift + (SENTENCE + end) * 6_000
    assert read(text.encode(codec)) == text


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text(SENTENCE + 'abc{}":, \n', max_size=40))
def test_utf8_is_never_taken_for_gbk(text):
    assert read(text.encode()) == text


def test_bytes_that_are_no_text_name_the_file_and_the_fix():
    with pytest.raises(InputError, match=r"cases\.txt is not text .* save it as UTF-8"):
        read(b"\x89PNG\r\n\x1a\n\xff\xff\x00\x81")


def test_big5_reads_back():
    text = "案情\n被告人趁店主不備，拿走櫃檯上的手機一部。"
    assert read(text.encode("cp950")) == text


@pytest.mark.parametrize("end", ["", "5", "5\n", "，案发后退还。"])
def test_the_euro_sign_that_windows_writes_in_gbk_is_read(end):
    assert read(SENTENCE.encode("gbk") + b"\x80" + end.encode("gbk")) == f"{SENTENCE}€{end}"


def test_utf8_with_a_stray_byte_is_refused_or_marked_but_never_garbled():
    with pytest.raises(InputError, match="save it as UTF-8"):
        read(SENTENCE.encode() * 3 + b"\xff" + SENTENCE.encode())
    assert read(SENTENCE.encode() * 4_000 + b"\xff.") == f"{SENTENCE * 4_000}{BAD_BYTES}."
