import io
import re
import tracemalloc
from datetime import date

import openpyxl
import pytest
from case_files import (
    ASSAULT,
    CASES,
    HEADER,
    TABLE,
    add_sheet,
    as_xlsx,
    cases_in,
    read,
    with_part,
    workbook,
)

from hmn.errors import HmnError
from hmn.readers.formats import open_contents
from hmn.readers.rows import ChoiceError, ReadOptions, Scratch
from hmn.readers.survey import survey

SHEET = "xl/worksheets/sheet1.xml"
STRINGS = "xl/sharedStrings.xml"


@pytest.mark.parametrize("date_1904", [False, True])
def test_ids_read_as_the_cell_shows_them(date_1904):
    shown = [
        (7, "General", "7"),
        (7, "000", "007"),
        (12, '"第"0000"号"', "第0012号"),
        (202301010000123, "General", "202301010000123"),
        (1.1, "General", "1.1"),
        (date(2023, 5, 6), "yyyy-mm-dd", "2023-05-06"),
        ("_x0041_\r\x01", "@", "_x0041_\r\x01"),
    ]

    def fill(book):
        sheet = add_sheet(book, [HEADER])
        for number, (value, code, _) in enumerate(shown, 1):
            sheet.write(number, 0, value, book.add_format({"num_format": code}))
            sheet.write(number, 1, ASSAULT)

    content = workbook(fill, date_1904=date_1904)
    assert [row.id for row in read(content)] == [text for _, _, text in shown]


def test_formulas_give_their_saved_values_and_formatted_runs_join():
    def fill(book):
        sheet = add_sheet(book, [HEADER])
        sheet.write_formula("A2", "=ROW()-1", value=1)
        sheet.write_formula("B2", "=C2", value=ASSAULT)
        sheet.write_rich_string("B3", "被告人", book.add_format({"bold": True}), "盗窃")
        sheet.write_formula("B4", "=NA()", value="#N/A")
        sheet.write("C5", "a note")
        sheet.write_blank("B900", None, book.add_format({"border": 1}))

    assert cases_in(workbook(fill)) == [
        ("1", ASSAULT),
        (None, "被告人盗窃"),
        (None, "invalid_fact"),
        (None, "empty_fact"),
    ]


def test_pinyin_guides_are_not_part_of_a_fact():
    guide = b'</t><rPh sb="0" eb="1"><t>bei</t></rPh>'
    content = with_part(as_xlsx(TABLE), STRINGS, lambda xml: xml.replace(b"</t>", guide))
    assert cases_in(content) == CASES


@pytest.mark.parametrize(
    "change",
    [
        lambda xml: re.sub(rb' r="\w+"', b"", xml),
        lambda xml: re.sub(rb"<(/?)(\w)", rb"<\1x:\2", xml).replace(b"xmlns=", b"xmlns:x="),
        lambda xml: re.sub(rb'dimension ref="[^"]+"', b'dimension ref="A1"', xml),
    ],
    ids=["no-addresses", "prefixes", "wrong-dimension"],
)
def test_what_other_programs_write_is_read(change):
    assert cases_in(with_part(as_xlsx(TABLE), SHEET, change)) == CASES


def test_a_workbook_from_openpyxl_is_read():
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in TABLE:
        book.active.append(row)
    book.save(content)
    assert cases_in(content.getvalue()) == CASES


def test_a_formula_that_was_never_calculated_is_an_error_and_not_an_empty_row():
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [["fact"], ["=B2"], [ASSAULT]]:
        book.active.append(row)
    book.save(content)
    assert cases_in(content.getvalue()) == [(None, "invalid_fact"), (None, ASSAULT)]


def test_a_rare_character_may_be_escaped_in_two_halves():
    content = with_part(as_xlsx(TABLE), STRINGS, lambda xml: xml.replace(b"007", b"_xD842__xDFB7_"))
    assert read(content)[0].id == "𠮷"


def test_the_one_sheet_with_cases_is_found():
    def fill(book):
        add_sheet(book, [["填表说明"], ["请勿改动表头"]])
        add_sheet(book, [HEADER])
        add_sheet(book, [HEADER, CASES[0]]).hide()
        add_sheet(book, TABLE)
        add_sheet(book, [])

    assert cases_in(workbook(fill)) == CASES


def test_two_likely_sheets_are_offered_and_an_option_picks_one():
    def fill(book):
        add_sheet(book, [HEADER, CASES[0]], "一审")
        add_sheet(book, [HEADER, CASES[1]], "二审")

    for option, code in [(None, "ambiguous_sheet"), ("再审", "missing_sheet")]:
        with pytest.raises(ChoiceError, match="'一审', '二审'") as refusal:
            read(workbook(fill), sheet=option)
        assert refusal.value.code == code
    assert cases_in(workbook(fill), sheet="二审") == [CASES[1]]


@pytest.mark.parametrize(
    ("part", "change", "cause"),
    [
        (SHEET, lambda xml: xml[: xml.index(b'<row r="3"')], "cut off"),
        (SHEET, lambda xml: xml.replace(b"<v>3</v>", b"<v>999</v>"), "damaged"),
        (SHEET, lambda xml: xml.replace(b'r="B1"', b'r="ZZZZZZ1"'), "damaged"),
        (SHEET, lambda xml: xml.replace(b"<work", b'<!DOCTYPE a [<!ENTITY b "c">]><work'), "entit"),
        (STRINGS, lambda xml: xml.replace(b"007", b"0" * 20_000_000), "too large"),
        ("_rels/.rels", lambda xml: xml.replace(b"xl/workbook", b"word/document"), "not an xlsx"),
    ],
)
def test_a_broken_workbook_is_refused(part, change, cause):
    with pytest.raises(HmnError, match=cause):
        read(with_part(as_xlsx(TABLE), part, change))


@pytest.mark.parametrize(
    "facts", [[f"{n}{'x' * 30_000}" for n in range(10)], ["x" * 30_000] * 10], ids=["own", "shared"]
)
def test_a_workbook_that_unpacks_past_the_limit_is_refused(facts):
    content = as_xlsx([["fact"], *([fact] for fact in facts)])
    assert len(content) < 10_000
    with pytest.raises(HmnError, match="unpacks to more than"):
        read(content, max_unpacked_bytes=200_000)


def test_memory_does_not_grow_with_a_workbook():
    def peak(count):
        content = as_xlsx([HEADER, *((n, f"{ASSAULT * 10}{n}") for n in range(count))])
        tracemalloc.start()
        try:
            with Scratch() as scratch:
                contents = open_contents(io.BytesIO(content), ReadOptions(1000, 1 << 30), scratch)
                assert survey(contents).rows == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(5_000) < 1.2 * peak(1_000)
