"""Takes docs/images/page.png from the shipped model: `make screenshot`."""

from browser import answer_after, chromium, visiting
from programs import CHECKOUT
from servers import running

with (
    running() as server,
    chromium() as browser,
    visiting(browser, server, device_scale_factor=1.5) as page,
):
    answer_after(page, page.get_by_role("button", name="一案数罪").click)
    page.mouse.move(0, 0)
    page.screenshot(path=CHECKOUT / "docs/images/page.png", full_page=True)
