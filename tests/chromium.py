"""The installed Chromium, driven by Playwright."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PATIENCE = 30_000  # only stops a broken test from hanging

_COLOUR_RULES = ["color-contrast", "link-in-text-block"]  # colour is all that the dark scheme changes
_NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"]
_APPS = [
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
]


def find_chromium():
    found = [os.environ.get("CHROMIUM"), *map(shutil.which, _NAMES), *_APPS]
    return next((path for path in found if path and Path(path).exists()), None)


@contextmanager
def chromium(*options):
    path = find_chromium()
    if path is None:
        raise RuntimeError("The tests need Chromium, on the PATH or in $CHROMIUM. scripts/test installs it.")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path, args=["--disable-quic", "--disable-gpu", *options]
        )
        yield browser
        browser.close()


def button(page, name, **options):
    return page.get_by_role("button", name=name, **options)


def assert_accessible(page):
    """axe finds nothing, in light or in dark."""
    for scheme, rules in (("light", {}), ("dark", {"runOnly": _COLOUR_RULES})):
        page.emulate_media(color_scheme=scheme)
        axe = Axe(axe_script="0") if page.evaluate("'axe' in window") else Axe()  # loading it is slow
        results = axe.run(page, options={"resultTypes": ["violations"], **rules})
        assert results.violations_count == 0, f"In {scheme}: {results.generate_report()}"
    page.emulate_media(color_scheme="light")
