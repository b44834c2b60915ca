"""Takes docs/images/page.png from the shipped model: `make screenshot`."""

from browser import chromium, pick_example, visiting
from programs import CHECKOUT
from servers import running

with (
    running() as server,
    chromium() as browser,
    visiting(browser, server, device_scale_factor=1.5) as page,
):
    pick_example(page, "两名被告人")
    page.mouse.move(0, 0)
    page.screenshot(path=CHECKOUT / "docs/images/page.png", full_page=True)
