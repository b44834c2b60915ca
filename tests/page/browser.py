"""Opens the page in the system's Chromium."""

import io
from base64 import b64encode
from contextlib import contextmanager

import openpyxl
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright
from programs import need

PATIENCE_MS = 30_000
DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 740}
# A name other than localhost makes the page an insecure context, as on a plain-HTTP intranet.
INTRANET = "court.test"
RESOLVER = f"MAP {INTRANET} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
STORED = """async () => [
    localStorage.length, sessionStorage.length, (await indexedDB.databases()).length,
    document.cookie, history.state,
]"""

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--no-proxy-server", f"--host-resolver-rules={RESOLVER}"]
        yield playwright.chromium.launch(executable_path=need("chromium"), args=flags)


@contextmanager
def visiting(browser, server, host="127.0.0.1", viewport=DESKTOP, prefix="/", **options):
    """The page. Leaving it checks what must hold whatever the visitor did."""
    address = f"http://{host}:{server.port}{prefix}"
    faults, requested = [], []
    with browser.new_context(viewport=viewport, locale="zh-CN", **options) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: faults.append(line.text) if line.type == "error" else None)
        page.on("request", lambda request: requested.append(request.url))
        page.goto(address)
        yield page
        assert page.url == address
        assert page.evaluate(STORED) == [0, 0, 0, "", None]
    assert [fault for fault in faults if "Failed to load resource" not in fault] == []
    fetched = [url for url in requested if not url.startswith("blob:")]
    assert [url for url in fetched if not url.startswith(address) or len(url) > 250] == []


def accessibility_faults(page):
    violations = Axe().run(page, options={"preload": False}).response["violations"]
    return [(fault["id"], [node["html"] for node in fault["nodes"]]) for fault in violations]


def fits_width(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def suggest(page, fact):
    """Submit a fact, wait until its answer is on show, and return that answer."""
    page.fill("#fact", fact)
    return answer_after(page, page.locator("#suggest").click)


def analyse(page, text):
    """Submit a text, wait until its analysis is on show, and return that analysis."""
    page.fill("#fact", text)
    return analysis_after(page, page.locator("#suggest").click)


def pick_example(page, name):
    return analysis_after(page, page.get_by_role("button", name=name).click)


def answer_after(page, action, route="predict"):
    with page.expect_response(f"**/v1/{route}") as response:
        action()
    expect(page.locator("#answer.waiting")).to_have_count(0)
    return response.value.json()


def analysis_after(page, action):
    return answer_after(page, action, "analyze")


def example(page, name):
    examples = page.evaluate("async () => (await import('./page/examples.js')).EXAMPLES")
    return next(each["fact"] for each in examples if each["zh"] == name)


def marked(page):
    """The marked words. A mark may come in pieces, so they are joined."""
    return "".join(page.locator("mark").all_text_contents())


def words_of(text, passages):
    places = {place for each in passages for place in range(each["start"], each["end"])}
    return "".join(text[place] for place in sorted(places))


def pasted(page):
    page.click("#clear")
    page.keyboard.press("Control+V")
    return page.input_value("#fact")


def drop(page, files):
    """Drop files, given as {name: bytes}, as from the desktop."""
    transfer = page.evaluate_handle(
        """(files) => {
            const transfer = new DataTransfer();
            for (const [name, encoded] of files) {
                const bytes = Uint8Array.from(atob(encoded), (byte) => byte.charCodeAt(0));
                transfer.items.add(new File([bytes], name));
            }
            return transfer;
        }""",
        [[name, b64encode(content).decode()] for name, content in files.items()],
    )
    page.dispatch_event("main", "drop", {"dataTransfer": transfer})


def downloaded(page, button="#download"):
    with page.expect_download() as download:
        page.click(button)
    return openpyxl.load_workbook(io.BytesIO(download.value.path().read_bytes()))


def downloaded_rows(page):
    header, *rows = downloaded(page).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]
