import io
import json

import openpyxl
import pytest
from browser import PHONE, accessibility_faults, downloaded_rows, drop, fits_width
from playwright.sync_api import expect
from servers import DRINK_DRIVING

CASES = f"案号,案情\n007,{DRINK_DRIVING}\n".encode()
WATCH_PROGRESS = """() => {
    const bar = document.getElementById("progress");
    window.seen = [];
    new MutationObserver((changes) => seen.push(...changes.map(({ oldValue }) => Number(oldValue))))
        .observe(bar, { attributeFilter: ["value"], attributeOldValue: true });
}"""


def workbook(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


def test_a_dropped_file_shows_progress_and_downloads_whole(page):
    rows = [f"{number:03},{DRINK_DRIVING if number != 7 else ''}" for number in range(1100)]
    page.evaluate(WATCH_PROGRESS)
    drop(page, {"<b>案件.csv": "\n".join(["案号,案情", *rows]).encode("gbk")})
    expect(page.locator("#job-status")).to_contain_text("共 1,100 行。其中 1 行无法处理")
    expect(page.locator("#file-name")).to_have_text("<b>案件.csv")
    expect(page.locator("#download")).to_be_focused()
    expect(page.locator("#download")).to_have_attribute("download", "<b>案件-建议.xlsx")
    assert len({share for share in page.evaluate("seen") if 0 < share < 1}) >= 2
    results = downloaded_rows(page)
    assert [result["id"] for result in results] == [f"{number:03}" for number in range(1100)]
    assert [result["id"] for result in results if result["error"]] == ["007"]
    assert results[-1]["articles"] == "133-1"
    page.set_viewport_size(PHONE)
    assert fits_width(page)
    assert accessibility_faults(page) == []


def test_it_asks_which_sheet_and_then_which_column(page):
    rows = [["案情", "犯罪事实"], ["晴，微风。", DRINK_DRIVING]]
    book = workbook({"一月": [["案情"], ["多云。"]], "二月 & 三月": rows})
    page.click("#sheet-tab")
    page.set_input_files("#file", {"name": "a.xlsx", "mimeType": "", "buffer": book})
    for question, choice in (("使用哪个工作表？", "二月 & 三月"), ("案情在哪一列？", "犯罪事实")):
        page.get_by_label(question).select_option(choice)
        page.get_by_role("button", name="继续").click()
    assert [result["articles"] for result in downloaded_rows(page)] == ["133-1"]


def test_a_file_that_cannot_be_used_is_explained(page):
    for files, words in (
        ({"起诉书.pdf": b"%PDF-1.7\n"}, "不支持这种文件"),
        ({"a.csv": b""}, "没有数据"),
        ({"a.xlsx": workbook({"a": [["案情"]]})[:-100]}, "已损坏"),
        ({"a.csv": CASES, "b.csv": CASES}, "一次只放入一个"),
    ):
        drop(page, files)
        expect(page.locator("#job-fault")).to_contain_text(words)
        expect(page.locator("#download")).to_be_hidden()


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ('{"done": tr', "结果不完整"),
        (json.dumps({"done": False, "error": {"code": "x", "message": "why"}}) + "\n", "why"),
    ],
)
def test_an_unfinished_result_is_never_offered(page, ending, words):
    def cut_off(route):
        whole = route.fetch(post_data=CASES).text()
        route.fulfill(body="".join(whole.splitlines(keepends=True)[:-1]) + ending)

    page.route("**/v1/predict/file?*", cut_off)
    drop(page, {"a.csv": CASES})
    expect(page.locator("#job-fault")).to_contain_text(words)
    expect(page.locator("#download")).to_be_hidden()


def test_cancel_ends_the_request(page):
    held = []
    page.route("**/v1/predict/file?*", lambda route: held.append(route), times=1)
    with page.expect_request("**/v1/predict/file?*"):
        drop(page, {"a.csv": CASES})
    with page.expect_event("requestfailed"):
        page.click("#cancel")
    expect(page.locator("#job-status")).to_have_text("已取消。")
    expect(page.locator("#job-fault")).to_be_empty()
    drop(page, {"a.csv": CASES})
    assert [result["id"] for result in downloaded_rows(page)] == ["007"]
