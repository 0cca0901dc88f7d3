import pytest
from playwright.sync_api import expect

from tests.api import Campaign
from tests.browser.hands import inspect
from tests.chromium import LAPTOP, PHONE, button

# In the page, because Playwright would wait for the first click's page before it clicked again.
# The request for /healthz marks that the second click has been handled.
TWICE = """button => {
  button.click();
  setTimeout(() => { button.click(); setTimeout(() => fetch("/healthz")) }, 100);
}"""


@pytest.mark.parametrize("name", ["Create the campaign", "Try the example", "Import the campaign"])
def test_a_double_click_makes_one_campaign(new_page, http, name):
    page, sent = new_page(), []
    file = {
        "name": "road.json",
        "mimeType": "application/json",
        "buffer": Campaign(http).get("/export").content,
    }
    page.goto("/")
    page.get_by_label("Campaign name").fill("The Road")
    page.get_by_label("Your name").fill("Sam")
    page.get_by_label("Campaign file").set_input_files(file)
    page.route(
        "**", lambda route: sent.append(route) if route.request.method == "POST" else route.continue_()
    )

    with page.expect_response("**/healthz"):
        button(page, name).evaluate(TWICE)
    sent[0].continue_()
    expect(page.get_by_label("Campaign name")).to_have_count(0)

    assert len(sent) == 1
    assert len([cookie for cookie in page.context.cookies() if cookie["name"].startswith("concede-")]) == 1


@pytest.mark.parametrize("device", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_forgetting_a_campaign_and_coming_back_by_the_link(sit, http, device):
    page = sit(Campaign(http), "GM", device)
    page.goto("/")
    page.get_by_role("link", name="Forget The Road to Shallowford").click()
    link = page.get_by_label("GM's link").input_value()
    inspect(page)

    button(page, "Forget it on this device").click()

    expect(page.get_by_role("heading", name="Start a campaign")).to_be_visible()
    expect(page.get_by_text("Your campaigns")).to_be_hidden()
    page.goto(link)
    button(page, "seat on this device").click()
    expect(page.get_by_role("heading", name="Set the table")).to_be_visible()
