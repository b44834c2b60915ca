"""Judgments saved as plain text."""

import random
import textwrap

import pytest
from office_files import CASE_NUMBER, COURT, PARAGRAPHS, RUNNING_HEAD, TEXT

from hmn import InputError
from hmn.readers.documents import read_document

FEET = ["- {} -", "—{}—", "第 {} 页 共 9 页", "第{}页", "{}/9", "{}", "{}\f"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_text_is_as_it_was_saved(encoding):
    saved = TEXT.replace("\n", "\r\n　　")
    assert read_document(saved.encode(encoding)) == saved


@pytest.mark.parametrize("foot", FEET)
@pytest.mark.parametrize("head", ["", RUNNING_HEAD, COURT, f"{COURT}  {CASE_NUMBER}"])
@pytest.mark.parametrize("first_page_has_head", [True, False])
def test_heads_and_numbers_become_spaces(foot, head, first_page_has_head):
    chance = random.Random(foot + head)
    width, height = chance.randrange(24, 32), chance.randrange(9, 12)
    lines = [line for text in PARAGRAPHS for line in textwrap.wrap(text, width)]
    paged = "".join(
        "\n".join([head if at or first_page_has_head else "", *lines[at : at + height], ""])
        + f"\n    {foot.format(at // height + 1)}\n"
        for at in range(0, len(lines), height)
    )
    text = read_document(paged.encode())
    assert "".join(text.split()) == "".join(PARAGRAPHS)
    assert all(read in (saved, " ") for read, saved in zip(text, paged, strict=True))


def test_a_tables_numbers_stay():
    table = "\n".join(["序号", "金额", "1", "2000", "2", "3000", "3", "500"])
    saved = TEXT.replace(PARAGRAPHS[7], f"{table}\n{PARAGRAPHS[7]}")
    assert read_document(saved.encode()) == saved


def test_a_judgment_that_was_heard_in_private_is_not_withheld():
    saved = TEXT.replace("公开开庭", "因涉及不宜在互联网公布的信息，不公开开庭")
    assert read_document(saved.encode()) == saved


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "empty_file"),
        (b" \r\n", "empty_file"),
        (bytes(500), "empty_file"),
        (b"MZ\0\0" + b"program\0" * 20, "invalid_encoding"),
        (random.Random(0).randbytes(3000), "invalid_encoding"),
        (f"{COURT}\n不公开理由：涉及未成年人犯罪".encode(), "withheld_judgment"),
    ],
    ids=range(6),
)
def test_what_is_no_judgment_is_refused(data, code):
    with pytest.raises(InputError) as raised:
        read_document(data)
    assert raised.value.code == code
