import pytest

from app.views.rulesets import VIEWS
from tests.bots import Bots, OverHttp
from tests.browser.hands import catch_up

# Each element with its attributes, its text and what its field holds, less what a person's own hands change.
# "Last time" is no part of the table: a script fetches it, for a page that has just arrived.
_READ = """() => [...document.querySelectorAll(
  ":is(.topbar, .panes) :not(#last-time, #last-time *)"
)].map((element) => [
  element.tagName,
  ...[...element.attributes].filter(({ name }) => !["open", "data-htmx-powered"].includes(name))
    .map(({ name, value }) => `${name}=${value}`).sort(),
  [...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data)
    .join("").replace(/\\s+/g, " ").trim(),
  element.matches("input, textarea, select") ? [element.value, element.checked] : "",
].join(" "))"""


def read(page):
    """All but the log's earlier lines, of which a page that stayed open may hold more."""
    elements = page.evaluate(_READ)
    start = next(place for place, element in enumerate(elements) if "id=lines" in element)
    return [*elements[:start], *elements[start:][-60:]]


@pytest.mark.parametrize("ruleset", VIEWS)
def test_a_page_kept_up_by_pushes_equals_the_same_page_loaded_fresh(sit, http, ruleset):
    campaign = OverHttp(http, ruleset)
    bots = Bots(campaign, seed=3)
    pages = [sit(campaign, name, reduced_motion="reduce") for name in bots.names[:2]]
    twins = [page.context.new_page() for page in pages]

    for _ in range(5):
        bots.play_out(14)
        catch_up(campaign, *pages)
        for page, twin in zip(pages, twins, strict=True):
            twin.goto(page.url)
            assert read(page) == read(twin)
