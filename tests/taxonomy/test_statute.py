"""The wording here is model-written: a made-up statute in the real one's layouts."""

import json

import pytest
from shared_data import DATA, needs_data

from hmn.errors import InputError
from hmn.taxonomy.wording import read_statute

WORDING = {
    "10": "园内花木，人人都应当爱护。",
    "110": "有下列行为之一的，责令补种：\n（一）攀折花枝的；\n（二）踩草的。\n单位加倍补种。",
    "110-1": "夜间放养牲畜啃食园内树苗的，依照第一百一十条的规定处理，并且赔偿园方为此支出的费用。",
    "203": "本规约自张贴之日起施行。",
}
LINES = [
    "园林规约",
    "第一编 总则",
    "第一章 通则",
    f"第十条 {WORDING['10']}",
    "第二章 花木",
    "第一节 损害花木",
    *f"第一百一十条 {WORDING['110']}".split("\n"),
    f"第一百一十条之一 {WORDING['110-1']}",
    "附则",
    f"第二百零三条 {WORDING['203']}",
    "附件一",
    "1．花木名录",
]
TEXT = "\n".join(LINES) + "\n"
JSONL = "".join(
    json.dumps({"id": key, "text": text}, ensure_ascii=False) + "\n"
    for key, text in WORDING.items()
)


def marked_up(line):
    number, space, rest = line.partition(" ")
    return f"**{number}** {rest}" if "条" in number and space else line


LAYOUTS = {
    "a paragraph a line": TEXT,
    "blank lines between": TEXT.replace("\n", "\n\n"),
    "wide spaces and indents": "\n".join("\u3000\u3000" + x.replace(" ", "\u3000") for x in LINES),
    "no space after the number": TEXT.replace(" ", ""),
    "the number on its own line": TEXT.replace("条 ", "条\n").replace("之一 ", "之一\n"),
    "Windows line ends": TEXT.replace("\n", "\r\n"),
    "a publisher's titles": TEXT.replace("条 ", "条 【标题】"),
    "Markdown": "\n".join(map(marked_up, LINES)).replace("第二章", "## 第二章"),
    "page numbers": TEXT.replace("（二）", "- 2 -\n（二）"),
    "Arabic numbers": TEXT.replace("第十条 ", "第10条 "),
    "JSONL": JSONL,
    "JSONL with numbers as ids": JSONL.replace('"10"', "10") + "\n\n",
}


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "statute.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_wording(saved, layout, codec):
    assert read_statute(saved(LAYOUTS[layout].encode(codec))) == WORDING


@pytest.mark.parametrize("width", range(14, 30))
def test_lines_broken_at_a_margin_are_joined_and_references_start_no_article(saved, width):
    lines = [line[start : start + width] for line in LINES for start in range(0, len(line), width)]
    assert read_statute(saved("\n".join(lines) + "\n")) == WORDING


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "holds no article"),
        ("这里只有一段说明。\n", "holds no article"),
        (TEXT + "第十条 另一种写法。\n", "line 16: article 10 is given twice"),
        ("第十条\n第十一条 有正文。\n", "line 1: article 10 has no wording"),
        ("第十条 完整的一条。\n第十一条 写到一半", "line 2: article 11 is cut off"),
        ("第十百千条 数字写错了。\n", "line 1: unreadable article number"),
        ("第零十零条 数字写错了。\n", "line 1: unreadable article number"),
        (JSONL[:-20], "line 4: expected one JSON object"),
        ('{"id": "10"}\n', 'line 1: expected one JSON object with an "id" and a "text"'),
        ('[\n{"id": "10", "text": "x"}\n]', "line 1: expected one JSON object"),
        (b"PK\x03\x04word/document.xml", "save it as plain text"),
        (b"%PDF-1.7", "save it as plain text"),
    ],
)
def test_an_unusable_file_names_its_cause(saved, content, cause):
    with pytest.raises(InputError, match=cause):
        read_statute(saved(content))


@needs_data
def test_the_real_running_text_equals_the_jsonl():
    wording = read_statute(DATA / "criminal-law-2023.jsonl")
    assert len(wording) == 505
    assert read_statute(DATA / "criminal-law-2023.txt") == wording


@needs_data
@pytest.mark.parametrize("width", [27, 38])
def test_the_real_text_broken_at_a_margin_keeps_every_word_in_its_article(saved, width):
    source = DATA / "criminal-law-2023.txt"
    lines = source.read_text(encoding="utf-8").splitlines()
    broken = [line[start : start + width] for line in lines for start in range(0, len(line), width)]
    found, expected = (
        {article: "".join(text.split()) for article, text in read_statute(path).items()}
        for path in (saved("\n".join(broken)), source)
    )
    assert found == expected


@needs_data
def test_the_older_layout_of_the_real_text():
    older = read_statute(DATA / "criminal-law-2017.txt")
    newer = read_statute(DATA / "criminal-law-2023.jsonl")
    assert len(older) == 490
    # The ends of a chapter, a section and the special part, and an article with items.
    assert all(older[article] == newer[article] for article in ("113", "150", "451", "133-1"))
