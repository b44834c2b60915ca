import re
from typing import get_args

import pytest
from browser import (
    INTRANET,
    PHONE,
    accessibility_faults,
    answer_after,
    fits_width,
    suggest,
    visiting,
)
from playwright.sync_api import expect
from servers import DRINK_DRIVING

from hmn.results import WarningCode

CITATION = "《中华人民共和国刑法》第一百三十三条之一"
MARKUP = '<img src=x onerror="document.title=1"><b>&amp;</b>'
TWO_OFFENCES = "一案数罪"


def articles_of(answer):
    return [article for law in answer["laws"] for article in law["articles"]]


def evidence_of(article):
    return [phrase["text"] for phrase in sorted(article["evidence"], key=lambda p: p["start"])]


def pick_example(page, name):
    return answer_after(page, page.get_by_role("button", name=name).click)


def test_it_opens_in_chinese_and_turns_to_english_with_its_answer(page):
    expect(page.locator("html")).to_have_attribute("lang", "zh-CN")
    expect(page.locator(".caution")).to_contain_text("须由办案人员核对")
    expect(page.locator("#key-form")).to_be_hidden()
    expect(page.locator("#model")).to_be_hidden()
    suggest(page, DRINK_DRIVING)
    page.get_by_role("button", name="English").click()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator(".caution")).to_contain_text("suggestions for a person to check")
    expect(page.locator("footer")).to_contain_text("No match does not mean no crime")
    expect(page.locator(".article").first).to_contain_text("Copy citation")
    expect(page.locator(".choose").first).to_have_text(CITATION)


def test_it_shows_what_the_service_answered(page):
    answer = pick_example(page, TWO_OFFENCES)
    articles = articles_of(answer)
    expect(page.locator(".law h3")).to_have_text([law["name"] for law in answer["laws"]])
    expect(page.locator(".choose")).to_have_text([article["citation"] for article in articles])
    charges = [charge for article in articles for charge in article["charges"]]
    expect(page.locator(".charges .name")).to_have_text([charge["name"] for charge in charges])
    selected = [charge["name"] for charge in charges if charge["selected"]]
    expect(page.locator(".charges .selected .name")).to_have_text(selected)
    shown = page.locator(".article > .line .number").all_inner_texts()
    assert [int(text.strip("<>%")) for text in shown] == pytest.approx(
        [100 * article["score"] for article in articles], abs=1
    )
    expect(page.locator(".law > .line .number")).to_have_count(len(answer["laws"]))
    suggested = {article["id"] for article in articles}
    others = [each["citation"] for each in answer["candidates"] if each["id"] not in suggested]
    expect(page.locator(".candidates .citation")).to_have_text(others[:4])


def test_each_example_gets_its_articles(page):
    examples = page.evaluate("async () => (await import('./page/examples.js')).EXAMPLES")
    expect(page.locator("#example-list button")).to_have_count(len(examples))
    for example in examples:
        answer = pick_example(page, example["zh"])
        assert set(example["articles"]) <= {article["id"] for article in articles_of(answer)}


def test_choosing_an_article_marks_its_evidence(page):
    articles = articles_of(pick_example(page, TWO_OFFENCES))
    assert evidence_of(articles[0]) != evidence_of(articles[1])
    expect(page.locator("mark")).to_have_text(evidence_of(articles[0]))
    page.locator(".choose").nth(1).click()
    expect(page.locator("mark")).to_have_text(evidence_of(articles[1]))
    expect(page.locator("[aria-pressed=true]")).to_have_text(articles[1]["citation"])


def test_case_text_stays_text_and_offsets_count_code_points(page):
    fact = f"𠮷𠮷😀 {MARKUP}\n\n{DRINK_DRIVING}\n"
    expected = evidence_of(articles_of(suggest(page, fact))[0])
    assert expected
    assert page.locator("mark").all_text_contents() == expected
    assert page.locator("#highlights").text_content() == fact + "\n"
    expect(page.locator("main img, main b")).to_have_count(0)


def test_evidence_far_down_a_long_text_is_brought_into_view(page):
    filler = "本案由检察机关提起公诉，本院依法组成合议庭，No. 2024-17 公开开庭进行了审理。" * 3
    suggest(page, f"{filler}\n" * 60 + DRINK_DRIVING)
    # If the text box broke its lines elsewhere than the marked copy, their heights would differ.
    box, copy = page.locator("#fact"), page.locator("#highlights")
    typed = box.evaluate("box => { box.style.height = 0; return box.scrollHeight; }")
    assert typed == pytest.approx(copy.bounding_box()["height"], abs=5)
    page.locator("#editor").evaluate("editor => editor.scrollTop = 0")
    page.locator(".phrase").first.click()
    expect(page.locator("mark.current")).to_be_in_viewport()


def test_an_edit_unmarks_the_text_and_says_that_the_answer_is_old(page):
    suggest(page, DRINK_DRIVING)
    expect(page.locator("#stale")).to_be_hidden()
    page.fill("#fact", "又" + DRINK_DRIVING)
    expect(page.locator("#stale")).to_be_visible()
    expect(page.locator("mark")).to_have_count(0)
    page.click("#clear")
    expect(page.locator("#fact")).to_have_value("")
    expect(page.locator(".article")).to_have_count(0)


def test_a_slow_answer_never_replaces_a_newer_one(page):
    held = []
    page.route("**/v1/predict", lambda route: held.append(route), times=1)
    with page.expect_request("**/v1/predict"):
        page.get_by_role("button", name="入户盗窃").click()
    with page.expect_event("requestfailed"):
        suggest(page, DRINK_DRIVING)
    expect(page.locator(".choose").first).to_have_text(CITATION)
    expect(page.locator("#case-fault")).to_be_empty()


@pytest.mark.parametrize(
    ("day", "warning"), [("2010-06-01", "2011-05-01 起施行"), ("2013-06-01", "2015-11-01 施行")]
)
def test_an_offence_date_brings_its_warning(page, day, warning):
    page.fill("#date", day)
    suggest(page, DRINK_DRIVING)
    expect(page.locator(".article").first).to_contain_text(warning)


def test_no_match_and_faults_are_put_in_words(page):
    suggest(page, "Sunny with a light wind.")
    expect(page.locator("#answer .note")).to_contain_text("不等于不构成犯罪")
    page.fill("#fact", " \n")
    page.click("#suggest")
    expect(page.locator("#case-fault")).to_have_text("请先输入案件事实。")
    for answer, words in (
        (lambda route: route.abort(), "无法连接"),
        (lambda route: route.fulfill(status=429), "服务正忙"),
        (lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"), "HTTP 502"),
    ):
        page.route("**/v1/predict", answer, times=1)
        page.fill("#fact", DRINK_DRIVING)
        page.click("#suggest")
        expect(page.locator("#case-fault")).to_contain_text(words)
    suggest(page, DRINK_DRIVING)
    expect(page.locator("#case-fault")).to_be_empty()


@pytest.mark.parametrize("host", ["127.0.0.1", INTRANET])
def test_a_citation_copies_at_a_click(browser, server, host):
    with visiting(browser, server, host) as page:
        assert page.evaluate("isSecureContext") == (host != INTRANET)
        # The clipboard outlives a page, so each run copies another citation.
        answer = pick_example(page, "入户盗窃" if host == INTRANET else "醉酒驾驶")
        page.locator(".article .copy").first.click()
        expect(page.locator(".article .copy").first).to_have_text("已复制")
        page.click("#clear")
        page.keyboard.press("Control+V")
        expect(page.locator("#fact")).to_have_value(articles_of(answer)[0]["citation"])


def test_it_works_by_keyboard_alone(page):
    def tab_to(target):
        for _ in range(40):
            page.keyboard.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                return
        pytest.fail(f"Tab never reaches {target}")

    # Playwright starts to listen a moment after it is asked, so ask well before the key press.
    with page.expect_file_chooser():
        tab_to(page.locator("#case-tab"))
        page.keyboard.press("ArrowRight")
        tab_to(page.locator("#browse"))
        page.keyboard.press("Enter")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ArrowLeft")
    tab_to(page.locator("#fact"))
    page.keyboard.insert_text(DRINK_DRIVING)
    answer_after(page, lambda: page.keyboard.press("Control+Enter"))
    tab_to(page.get_by_role("button", name=TWO_OFFENCES))
    articles = articles_of(answer_after(page, lambda: page.keyboard.press("Enter")))
    tab_to(page.locator(".choose").nth(1))
    page.keyboard.press("Space")
    expect(page.locator("mark")).to_have_text(evidence_of(articles[1]))
    assert accessibility_faults(page) == []


def test_it_fits_a_phone_and_scrolls_to_the_answer(browser, server):
    with visiting(browser, server, viewport=PHONE) as page:
        pick_example(page, TWO_OFFENCES)
        expect(page.locator(".choose").first).to_be_in_viewport()
        assert fits_width(page)
        page.locator(".phrase").last.click()
        expect(page.locator("mark.current")).to_be_in_viewport()
        page.click("#language")
        assert fits_width(page)
        assert accessibility_faults(page) == []


def test_going_back_does_not_bring_the_case_back(page):
    suggest(page, DRINK_DRIVING)
    page.goto(page.url + "healthz")
    page.go_back()
    expect(page.locator("#examples")).to_be_visible()
    expect(page.locator("#fact")).to_have_value("")


def test_the_policy_forbids_markup_inline_code_and_other_origins(server, browser):
    policy = server.client.get("/").headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert set(re.findall(r" ([^;]+)", policy.replace("; ", ";"))) == {
        "'none'",
        "'self'",
        "'script'",
    }
    with browser.new_page() as page:
        page.goto(server.url)
        attempt = "() => { try { document.body.innerHTML = '<b>'; } catch (e) { return e.name; } }"
        assert page.evaluate(attempt) == "TypeError"
    for path in ("/page/absent.js", "/page/..%2Fpage.py"):
        assert server.client.get(path).status_code == 404


def test_both_languages_have_every_word_with_the_same_blanks(page):
    words = page.evaluate("async () => ({...await import('./page/words.js')})")
    assert set(words["CRIMINAL"]) <= set(words["GENERAL"])
    for chinese, english in [*words["GENERAL"].values(), *words["CRIMINAL"].values()]:
        assert sorted(re.findall(r"{\w+}", chinese)) == sorted(re.findall(r"{\w+}", english))
    assert {f"warning.{code}" for code in get_args(WarningCode)} <= set(words["GENERAL"])
