"""The table as an app on a home screen."""

import os
from contextlib import contextmanager
from io import BytesIO

import httpx
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.api import Campaign, blockade
from tests.browser.hands import from_menu, inspect
from tests.chromium import PATIENCE, PHONE, button, find_chromium
from tests.hosting.forked import Forked
from tests.hosting.nginx import nginx
from tests.pictures import upload
from tests.servers import free_port


@pytest.fixture
def page(browser, tmp_path):
    """In a browser with a profile, since a private window installs nothing."""
    context = browser.browser_type.launch_persistent_context(
        tmp_path / "profile",
        executable_path=find_chromium(),
        args=["--disable-gpu", "--ignore-certificate-errors"],
        env=os.environ | {"XDG_DATA_HOME": str(tmp_path)},  # where an app's launcher goes
        **PHONE,
    )
    context.set_default_timeout(PATIENCE)
    yield context.pages[0]
    context.close()


@contextmanager
def installed(page, url):
    """Installs the page's site, and yields the app's own window."""
    devtools, app = page.context.new_cdp_session(page), {"manifestId": f"{url}/"}
    assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
    devtools.send("PWA.install", app)
    try:
        devtools.send("PWA.changeAppUserSettings", app | {"displayMode": "standalone"})
        with page.context.expect_page() as launched:
            devtools.send("PWA.launch", app)
        yield launched.value
    finally:
        devtools.send("PWA.uninstall", app)


def take_seat(page, url, campaign, name):
    page.goto(f"{url}/seat/{campaign.tokens[name]}")
    button(page, "seat on this device").click()
    page.wait_for_selector("#sync", state="attached")


def test_it_can_be_installed_under_a_sub_path_and_opens_at_the_last_table(page, tmp_path):
    port = free_port()
    url = f"https://localhost:{port}/concede"
    with (
        Forked(f"sqlite:///{tmp_path}/concede.db", root_path="/concede") as server,
        nginx(tmp_path, port, [server]),
        httpx.Client(base_url=server.url, timeout=60) as client,
    ):
        campaigns = [Campaign(client, name=name) for name in ("Ashes", "Brine", "Cinders")]
        for campaign in campaigns:
            take_seat(page, url, campaign, "GM")
        page.goto(f"{url}/c/{campaigns[1].id}")

        assert page.evaluate("navigator.serviceWorker.ready.then((ready) => ready.scope)") == f"{url}/"
        devtools = page.context.new_cdp_session(page)
        assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        found = devtools.send("Page.getAppManifest")
        assert (found["errors"], found["manifest"]["scope"]) == ([], f"{url}/")
        page.goto(found["manifest"]["startUrl"])
        expect(page.get_by_role("heading", level=1)).to_have_text("Brine")


def test_each_icon_is_the_size_that_the_manifest_says(http):
    icons = http.get("/manifest.webmanifest").json()["icons"]

    sizes = [Image.open(BytesIO(http.get(icon["src"]).content)).size for icon in icons]

    assert ["{}x{}".format(*size) for size in sizes] == [icon["sizes"] for icon in icons]
    assert set(sizes) == {(192, 192), (512, 512)}


def test_the_menu_offers_to_install_when_the_browser_does(sit, http):
    page = sit(blockade(http), "Frank")
    button(page, "Menu").click()
    expect(button(page, "Install")).to_be_hidden()

    page.evaluate("""() => {
      const offer = new Event("beforeinstallprompt");
      dispatchEvent(Object.assign(offer, { prompt: () => (window.asked = true) }));
    }""")
    button(page, "Install").click()

    assert page.evaluate("asked")
    expect(button(page, "Install")).to_be_hidden()


def test_an_app_with_no_cookies_and_no_back_button_gets_everywhere(page, server, http, sit):
    campaign, other = blockade(http), blockade(http)
    campaign.do("character.update", character="Frank", portrait=upload(campaign))
    link = (
        from_menu(sit(campaign, "Frank"), "Move to another device").get_by_label("Link").first.input_value()
    )
    page.goto(server.url)
    expect(button(page, "Open the link")).to_be_hidden()

    with installed(page, server.url) as app:
        app.get_by_label("link").fill("the road")
        button(app, "Open the link").click()
        expect(app.get_by_role("alert")).to_contain_text("not an invite")
        inspect(app)
        app.get_by_label("link").fill(link)
        button(app, "Open the link").click()
        button(app, "seat on this device").click()
        expect(app.locator(".vitals")).to_contain_text("Frank")

        app.goto(f"{server.url}/c/{campaign.id}/archive/pictures")
        button(app, "Open picture 1").click()
        expect(app.get_by_role("dialog").locator("img")).to_be_visible()
        expect(app.get_by_role("link", name="Full size")).to_be_hidden()
        inspect(app)
        button(app, "Close").click()
        app.goto(f"{server.url}/c/{campaign.id}/stream")
        app.get_by_role("link", name="Back to the table").click()
        button(app, "Menu").click()
        app.get_by_role("link", name="All campaigns").click()
        app.get_by_label("link").fill(f"{server.url}/join/{other.invite}")
        inspect(app)
        button(app, "Open the link").click()
        expect(button(app, "Join as a player")).to_be_visible()


@pytest.mark.parametrize(
    ("width", "height", "insets"),
    [(360, 740, {"top": 47, "bottom": 34}), (844, 390, {"left": 47, "right": 47, "bottom": 21})],
    ids=["upright", "on its side"],
)
def test_nothing_to_press_is_under_a_notch_or_a_home_bar(sit, http, width, height, insets):
    page = sit(blockade(http), "GM", PHONE | {"viewport": {"width": width, "height": height}})
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})

    def assert_clear(selector):
        boxes = [one.bounding_box() for one in page.locator(selector).filter(visible=True).all()]
        assert min(box["x"] for box in boxes) >= insets.get("left", 0)
        assert min(box["y"] for box in boxes) >= insets.get("top", 0)
        assert max(box["x"] + box["width"] for box in boxes) <= width - insets.get("right", 0)
        assert max(box["y"] + box["height"] for box in boxes) <= height - insets["bottom"]

    button(page, "Menu").click()
    assert_clear(".topbar .button, .tabs button, #menu")
    button(page, "Prepare scenes").click()
    expect(page.locator("#dialog-title")).to_be_visible()
    assert_clear("#dialog")
