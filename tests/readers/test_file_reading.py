import gzip
import json

import pytest
from case_files import (
    ASSAULT,
    CASES,
    HEADER,
    TABLE,
    THEFT,
    as_csv,
    as_jsonl,
    as_xlsx,
    cases_in,
    many_cases,
    read,
)
from hypothesis import given, settings
from hypothesis import strategies as st

from hmn.errors import HmnError
from hmn.readers.rows import ChoiceError

quick = settings(derandomize=True, deadline=None, max_examples=150, database=None)
SAVED = {
    "csv": as_csv(TABLE),
    "bom": as_csv(TABLE, "utf-8-sig"),
    "gbk": as_csv([("案号", "案情"), *CASES], "gbk"),
    "gb18030-bom": "\ufeff".encode("gb18030") + as_csv(TABLE, "gb18030"),
    "utf-16-tabs": as_csv(TABLE, "utf-16", delimiter="\t"),
    "utf-16-be": b"\xfe\xff" + as_csv(TABLE, "utf-16-be"),
    "semicolons": as_csv(TABLE, delimiter=";"),
    "sep-line": b"sep=;\r\n" + as_csv(TABLE, delimiter=";"),
    "old-mac": as_csv(TABLE, lineterminator="\r", quoting=1),
    "spaced": as_csv(TABLE, quoting=1).replace(b'","', b'", "'),
    "title": as_csv([["2023年案件, 第一批"], ["填报单位：", "研究室"], [], *TABLE], delimiter=";"),
    "title-is-a-name": as_csv([["犯罪事实", ""], *TABLE]),
    "empty-rows": as_csv([[], HEADER, ["", ""], CASES[0], [], [" ", "\u3000"], *CASES[1:], []]),
    "other-columns": as_csv(
        [("", "序号", "犯罪事实", "案号", "类别"), *(("", 1, f, i, "事实") for i, f in CASES)]
    ),
    "Fact": as_csv([(" ID ", "Fact"), *CASES]),
    "事实": as_csv([("编号", "事 实"), *CASES]),
    "decorated-name": as_csv([("案号", "*案情\n（必填）"), *CASES]),
    "csv.gz": gzip.compress(as_csv(TABLE, "gbk")),
    "jsonl": as_jsonl(CASES),
    "jsonl-gbk": as_jsonl(CASES, "gbk", ("案号", "案情")),
    "jsonl-utf-16": as_jsonl(CASES, "utf-16"),
    "jsonl-gaps": b"\n" + as_jsonl(CASES).replace(b"\n", b"\r\n \r\n").strip(),
    "jsonl-joined": as_jsonl(CASES[:1], "utf-8-sig") + as_jsonl(CASES[1:], "utf-8-sig"),
    "jsonl.gz": gzip.compress(as_jsonl(CASES[:1])) + gzip.compress(as_jsonl(CASES[1:])),
    "xlsx": as_xlsx(TABLE),
    "xlsx-inline": as_xlsx(TABLE, constant_memory=True),
    "xlsx-title": as_xlsx([["案件表"], [], ("案号", "案情"), CASES[0], [" "], [], *CASES[1:]]),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_gives_the_clean_cases(name):
    assert cases_in(SAVED[name]) == CASES


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
def test_rows_have_the_numbers_that_a_spreadsheet_shows(save):
    rows = read(save([["案件表"], [], HEADER, CASES[1], [], CASES[0]]))
    assert [row.number for row in rows] == [4, 6]


def test_cail2018_needs_no_id():
    line = {"fact": THEFT, "meta": {"relevant_articles": [264], "accusation": ["盗窃"]}}
    assert cases_in(json.dumps(line).encode()) == [(None, THEFT)]


def test_a_lone_column_keeps_its_unquoted_commas():
    assert cases_in("案情\n盗窃,销赃\n".encode()) == [(None, "盗窃,销赃")]


def test_json_ids_keep_their_type_and_every_digit():
    ids = ["7", '"007"', "12345678901234567890123", "1.50", "null"]
    content = "".join(f'{{"id": {text}, "fact": "x", "weight": NaN}}\n' for text in ids)
    found = [row.id for row in read(content.encode())]
    assert found == [7, "007", "12345678901234567890123", "1.50", None]


def test_bad_json_rows_fail_alone():
    lines = {
        "not json": "invalid_row",
        '{"fact": "x"}': "x",
        '{"fact": "cut': "invalid_row",
        "[1]": "invalid_row",
        '{"fact": ' + "[" * 100_000: "invalid_row",
        '{"fact": "' + "x" * 2_000_000 + '"}': "invalid_row",
        '{"fact": "' + "x" * 101 + '"}': "fact_too_long",
        '{"id": 1}': "missing_fact",
        '{"fact": " "}': "empty_fact",
        '{"fact": 1.5}': "invalid_fact",
        '{"fact": "a\\ud800"}': "invalid_unicode",
        '{"fact": "x", "id": [1]}': "invalid_id",
        '{"fact": "x", "id": true}': "invalid_id",
        '{"fact": "x", "id": "\\ud800"}': "invalid_id",
        '{"Fact": "y"}': "y",
    }
    rows = read("\n".join(lines).encode(), max_fact_chars=100, column="fact")
    assert [row.error[0] if row.error else row.fact for row in rows] == list(lines.values())
    assert [row.number for row in rows] == list(range(1, len(lines) + 1))


def test_a_key_spelt_otherwise_in_some_rows_is_the_same_column():
    content = as_jsonl(CASES[:1]) + as_jsonl(CASES[1:], keys=("ID", "Fact"))
    assert cases_in(content) == CASES


def test_bad_csv_rows_fail_alone():
    content = 'id,fact\n1,"unclosed\n2,b\n3,"c"\n4,d,e\n5\n6,"f" g\n7,"cut'
    assert cases_in(content.encode()) == [
        ("1", "invalid_row"),
        ("2", "b"),
        ("3", "c"),
        ("4", "invalid_row"),
        ("5", "invalid_row"),
        ("6", "f g"),
        ("7", "invalid_row"),
    ]


def test_a_piece_of_a_broken_fact_is_never_taken_for_its_id():
    assert cases_in("fact,id\n张某盗窃,又销赃,1\n".encode()) == [(None, "invalid_row")]


def test_csv_takes_the_longest_fact_and_goes_on_after_an_endless_row():
    table = [HEADER, ("1", "盗" * 200_000), ("2", "x" * 9_000_000), ("3", ASSAULT)]
    assert cases_in(as_csv(table)) == [table[1], ("2", "invalid_row"), table[3]]


def test_bytes_in_another_encoding_fail_their_row():
    cases = many_cases(3000)
    content = as_csv([HEADER, *cases]) + as_csv([("x", ASSAULT)], "gbk") + as_csv(CASES)
    assert cases_in(content) == [*cases, ("x", "invalid_unicode"), *CASES]


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
def test_two_likely_columns_are_offered_and_an_option_picks_one(save):
    content = save([("案号", "案情", "犯罪事实"), ("1", THEFT, ASSAULT)])
    with pytest.raises(ChoiceError, match="'案情', '犯罪事实'") as refusal:
        read(content)
    assert refusal.value.code == "ambiguous_column"
    assert cases_in(content, column="犯罪事实") == [("1", ASSAULT)]
    assert cases_in(content, column="B") == [("1", THEFT)]


def test_columns_of_one_name_are_offered_by_letter():
    with pytest.raises(ChoiceError) as refusal:
        read(as_csv([("案情", "案情"), (THEFT, ASSAULT)]))
    assert refusal.value.choices == ["A", "B"]


@pytest.mark.parametrize(
    "content", [as_csv([("文号", "内容"), *CASES]), as_jsonl(CASES, keys=("文号", "内容"))]
)
def test_unknown_columns_are_offered(content):
    with pytest.raises(ChoiceError) as refusal:
        read(content)
    assert (refusal.value.code, refusal.value.choices) == ("missing_column", ["文号", "内容"])
    assert cases_in(content, column="内容", id_column="文号") == CASES
    with pytest.raises(ChoiceError) as refusal:
        read(content, column="内容", id_column="号")
    assert refusal.value.option == "id_column"


@pytest.mark.parametrize(
    "cases", [CASES, [("1", "张某盗窃")], [("甲", "张某盗窃"), ("乙", "醉驾")]]
)
def test_a_table_with_no_header_is_never_quoted_and_loses_no_row(cases):
    with pytest.raises(ChoiceError, match="no header") as refusal:
        read(as_csv(cases))
    assert refusal.value.choices == ["A", "B"]
    assert cases_in(as_csv(cases), column="B", id_column="A") == cases


@pytest.mark.parametrize(
    ("content", "code", "cause"),
    [
        (b"", "empty_file", "no case"),
        (b"\r\n,,\r\n", "empty_file", "no case"),
        (as_csv([HEADER]), "empty_file", "no case"),
        (json.dumps([{"fact": "x"}]).encode(), "unsupported_file", "one object a line"),
        (json.dumps([{"fact": "x"}], indent=2).encode(), "unsupported_file", "one object a line"),
        (b'[\n{"fact": "x"},\n{"fact": "y"}\n]', "unsupported_file", "one object a line"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "damaged_file", "damaged"),
        (b"%PDF-1.7", "damaged_file", "PDF"),
        (gzip.compress(gzip.compress(b"x")), "unsupported_file", "unpack"),
        (b"fact\n\xff\xff\x81", "invalid_encoding", "UTF-8"),
        (b"id,fact\n" + b'a","b\n' * 20_000, "damaged_file", "unclosed quotes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_used_is_refused_with_its_cause(content, code, cause):
    with pytest.raises(HmnError, match=cause) as refusal:
        read(content)
    assert refusal.value.code == code


@pytest.mark.parametrize("name", ["csv.gz", "xlsx"])
def test_a_packed_file_cut_anywhere_is_refused(name):
    for end in range(4, len(SAVED[name]), 1 + len(SAVED[name]) // 300):
        with pytest.raises(HmnError, match="cut off"):
            read(SAVED[name][:end])


def test_a_gzip_is_read_up_to_the_limit_and_no_further():
    content = as_jsonl(CASES)
    assert cases_in(gzip.compress(content), max_unpacked_bytes=len(content)) == CASES
    with pytest.raises(HmnError, match="unpacks to more than"):
        read(gzip.compress(content), max_unpacked_bytes=len(content) - 1)


cell = st.text(st.sampled_from('盗窃𠮷a0 ,;|\t"\r\n\\{}=<&\u2028'), min_size=1).filter(str.strip)


@quick
@given(
    st.lists(st.tuples(cell, cell), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "gb18030"]),
)
def test_any_text_survives_any_dialect(cases, delimiter, encoding):
    table = [("案号", "犯罪事实"), *cases]
    assert cases_in(as_csv(table, encoding, delimiter=delimiter)) == cases


@quick
@given(st.sampled_from(sorted(SAVED)), st.floats(0, 1), st.binary(max_size=4), st.integers(0, 4))
def test_a_damaged_file_gives_rows_or_a_plain_refusal(name, place, noise, lost):
    content = SAVED[name]
    start = int(place * len(content))
    try:
        messages = [
            row.error[1]
            for row in read(content[:start] + noise + content[start + lost :])
            if row.error
        ]
    except HmnError as error:
        messages = [str(error)]
    assert not any("被告人" in message or "\n" in message for message in messages)
