"""The dialog of standing orders."""

from playwright.sync_api import expect

from tests.browser.hands import control, open_dialog, press
from tests.chromium import button
from tests.ferry import crossing


def test_the_choices_keep_their_places_as_orders_are_set(sit, http):
    mara = sit(crossing(http), "Mara")
    button(mara, "Sheet", exact=True).click()
    open_dialog(mara, "Standing orders")
    mara.wait_for_function("!document.getAnimations().some((one) => one.playState === 'running')")
    places = [control(mara, name).bounding_box()["y"] for name in ("Ask me least", "Take the stress")]

    press(mara, "Ask me least")

    expect(control(mara, "Take the stress")).to_have_attribute("aria-pressed", "true")
    assert [control(mara, name).bounding_box()["y"] for name in ("Ask me least", "Take the stress")] == places
