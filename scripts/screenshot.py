"""Make docs/images/screenshot.png from the examples: `python -m scripts.screenshot`."""

from __future__ import annotations

import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.product import Product, scratch
from tests.browser.chromium import MISSING, find_chromium

ROOT = Path(__file__).parents[1]
PICTURE = ROOT / "docs/images/screenshot.png"


def main() -> None:
    with scratch() as home, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright) or sys.exit(MISSING))
        product = Product(home)
        product.run("import", "--all", ROOT / "examples")
        with product.serving() as client:
            viewport = {"width": 1440, "height": 1000}
            page = browser.new_page(viewport=viewport, device_scale_factor=1.5, locale="en-US", timezone_id="UTC")
            page.goto(str(client.base_url.join("/usage")))
            for table in ("What explains it", "Subjects"):
                page.get_by_role("table", name=table, exact=True).wait_for()
            page.evaluate("document.fonts.ready")
            page.screenshot(path=PICTURE)
    print(f"Wrote {PICTURE.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
