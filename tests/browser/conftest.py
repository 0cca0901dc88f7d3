import re

import pytest

from tests.chromium import LAPTOP, PATIENCE, PHONE, chromium

_FAULT = re.compile("Content Security Policy|The page has no")  # the second is a push that went wrong


@pytest.fixture(scope="module")
def browser():
    """For a module at a time, because Playwright's event loop stops other tests from starting their own."""
    with chromium() as browser:
        yield browser


@pytest.fixture
def new_page(browser, server):
    """A page in a browser context of its own. A script error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def new_page(device=LAPTOP, url=server.url, **options):
        context = browser.new_context(base_url=url, **device, **options)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", lambda line: _FAULT.search(line.text) and faults.append(line.text))
        contexts.append(context)
        return context.new_page()

    yield new_page
    for context in contexts:
        for page in context.pages:  # a reply that is still being carried would fail the next test
            page.unroute_all(behavior="ignoreErrors")
        context.close()
    assert not faults


@pytest.fixture
def sit(new_page):
    """Open a seat of a `tests.api.Campaign` by its link: the GM on a laptop, anyone else on a phone."""

    def sit(campaign, name, device=None, **options):
        page = new_page(device or (LAPTOP if name == "GM" else PHONE), **options)
        page.goto(f"/seat/{campaign.tokens[name]}")
        page.get_by_role("button", name="seat on this device").click()
        page.wait_for_selector("#sync", state="attached")
        page.wait_for_load_state()
        return page

    return sit
