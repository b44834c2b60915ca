"""The citation line: ticking, copying and printing. The texts are model-written."""

import pypdfium2
import pytest
from browser import INTRANET, analyse, pasted, pick_example, visiting
from playwright.sync_api import expect

DEALING = "2023年2月，被告人袁某向吸毒人员出售海洛因18克。袁某被抓获后如实供述了自己的罪行。"
STATUTE = "《中华人民共和国刑法》"


def test_the_line_follows_the_ticks_and_outlasts_a_change_of_language(page):
    analyse(page, DEALING)
    line = page.locator("#line")
    expect(line).to_have_text(f"依照{STATUTE}第三百四十七条第一款、第三款、第六十七条第三款之规定")
    page.get_by_label("第六十七条第三款").uncheck()
    page.get_by_label("第五十二条").check()
    expected = f"依照{STATUTE}第三百四十七条第一款、第三款、第五十二条之规定"
    expect(line).to_have_text(expected)
    page.click("#language")
    expect(line).to_have_text(expected)
    expect(page.get_by_label("Article 52")).to_be_checked()
    for box in page.locator("fieldset input").all():
        box.uncheck()
    expect(line).to_have_text("Tick at least one provision.")
    expect(page.get_by_role("button", name="Copy the line")).to_be_disabled()


def test_a_line_that_could_not_follow_the_ticks_cannot_be_copied(page):
    analyse(page, DEALING)
    page.route("**/v1/citation", lambda route: route.abort(), times=1)
    page.get_by_label("第五十二条").check()
    expect(page.locator(".citation-line .fault")).to_contain_text("无法连接")
    expect(page.get_by_role("button", name="复制整句")).to_be_disabled()
    page.get_by_role("button", name="重试").click()
    expect(page.locator("#line")).to_contain_text("第五十二条")


@pytest.mark.parametrize(
    ("host", "grams", "paragraph"), [("127.0.0.1", 18, "三"), (INTRANET, 2, "四")]
)
def test_a_citation_copies_with_the_paragraph_that_applies(browser, server, host, grams, paragraph):
    with visiting(browser, server, host) as page:
        assert page.evaluate("Boolean(navigator.clipboard)") == (host != INTRANET)
        # The clipboard outlives a page, so each run copies another citation.
        for selector in (".article .copy", ".citation-line .copy"):
            analysis = analyse(page, DEALING.replace("18克", f"{grams}克"))
            page.click(selector)
            expect(page.locator(selector)).to_have_text("已复制")
            alone = f"{STATUTE}第三百四十七条第{paragraph}款"
            assert pasted(page) == (
                alone if "article" in selector else analysis["citation"]["line"]
            )


def test_it_prints_as_one_page_of_what_is_ticked_without_the_case(page):
    analysis = pick_example(page, "两名被告人")
    page.get_by_label("第六十五条").uncheck()
    expect(page.locator("#line")).not_to_contain_text("第六十五条")
    with pypdfium2.PdfDocument(page.pdf(format="A4")) as document:
        assert len(document) == 1
        printed = "".join(document[0].get_textpage().get_text_bounded().split())
    for words in ("孟某", "第264条", "第312条", analysis["model"]["version"], "不得作为裁判依据"):
        assert words in printed
    assert "累犯" not in printed
    assert "建筑工地" not in printed
