"""Every screen is whole at every size, and the check that says so can fail."""

import os

import pytest

from tests.api import blockade
from tests.archive import the_blockade_is_forced
from tests.browser.layout import SIZES, faults, faults_at, resize
from tests.browser.screens import LONG, SHORT, TOURS, Table

# A laptop comes last, because that is where a tour goes on from.
SIZES_FOR = {"short": ["small-phone", "phone", "large-tablet", "laptop"], "long": list(SIZES)}


@pytest.mark.parametrize("tour", TOURS, ids=lambda tour: tour.__name__)
@pytest.mark.parametrize("names", ["short", "long"])
@pytest.mark.parametrize("ruleset", ["pilgrims", "fate"])
def test_every_screen_is_whole(http, new_page, ruleset, names, tour):
    table = Table(http, new_page, ruleset, LONG if names == "long" else SHORT)

    sizes = os.environ["LAYOUT_SIZES"].split() if "LAYOUT_SIZES" in os.environ else SIZES_FOR[names]
    found = []
    for screen, page in tour(table):
        found += faults_at(sizes, page, f"{ruleset}-{names}-{screen}")

    assert not found, "\n".join(found)


def restyle(page, selector, css):
    page.locator(selector).evaluate_all("(all, css) => all.forEach((one) => one.style.cssText = css)", css)


def test_each_size_has_its_width_and_controls_to_suit_its_pointer(new_page):
    page = new_page()
    page.goto("/")

    for name, size in SIZES.items():
        resize(page, name)
        assert page.locator("body").bounding_box()["width"] == size.width
        assert (page.get_by_label("Campaign name").bounding_box()["height"] >= 44) == size.touch


def test_the_check_sees_overlaps_clipping_and_slivers(sit, http):
    page = sit(blockade(http), "GM")

    for selector, css, fault in [
        (".row .points", "position: relative; left: -70px", "overlap: "),
        (".row-name", "min-width: 600px", "spills out of li.row"),
        (".awaited", "height: 8px; overflow: hidden", "is cut off by div.awaited"),
        (
            ".row-name",
            "max-width: 30px; overflow: hidden; white-space: nowrap",
            "is cut off by button.row-name",
        ),
        (".tools", "position: relative; left: 200px", "clipped: button"),
        (".row .bar", "max-width: 4px", "sliver: svg.bar"),
        (".line", "width: 30px", "is broken in"),
    ]:
        assert faults(page) == []
        restyle(page, selector, css)
        assert any(fault in found for found in faults(page)), (css, faults(page))
        restyle(page, selector, "")


def test_the_check_sees_a_recap_pushed_into_the_column_for_the_contents(sit, http):
    campaign = the_blockade_is_forced(http)
    page = sit(campaign, "GM")
    page.goto(f"/c/{campaign.id}/archive")
    assert faults(page) == []

    restyle(page, "main > nav", "display: contents")

    assert "sliver: most of the page is in div.leaf, 256 px wide" in faults(page)
