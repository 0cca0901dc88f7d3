"""What a person does to a table page, and what they read off it."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.chromium import assert_accessible, button


def control(page, name):
    """The first button whose name begins so: in the dialog, if one is open."""
    scope = page.locator("dialog[open]")
    return button(scope if scope.count() else page, re.compile(rf"^\W*{re.escape(name)}")).first


def _answers_a_move(response):
    return response.request.method == "POST" and "/refresh" not in response.url


@contextmanager
def answered(page):
    """Waits for the reply to the command given inside it, so that people act in the order written."""
    with page.expect_response(_answers_a_move) as reply:
        yield reply


@contextmanager
def agreeing(page):
    """Says yes to the question that the page must ask inside it. Yields a list that is given the question."""
    asked = []
    page.once("dialog", lambda question: (asked.append(question.message), question.accept()))
    with page.expect_response(lambda response: _answers_a_move(response) and response.ok):
        yield asked
    assert asked


def press(page, name):
    """Give a command that must be accepted, with no question asked."""
    in_dialog = page.locator("#dialog[open]").count()
    stays = in_dialog and control(page, name).evaluate("button => !!button.closest('[data-stay]')")
    with answered(page) as reply:
        control(page, name).click()
    assert reply.value.ok, reply.value.text()
    if in_dialog and not stays and reply.value.status == 204:
        expect(page.locator("#dialog")).to_be_hidden()


def open_dialog(page, name):
    with page.expect_response(lambda response: response.request.resource_type == "fetch"):
        control(page, name).click()
    expect(page.locator("#dialog-title")).to_be_visible()
    return page.get_by_role("dialog")


def from_menu(page, name):
    button(page, "Menu").click()
    return open_dialog(page, name)


def close_dialog(page):
    button(page, "Close", exact=True).click()
    expect(page.locator("#dialog")).to_be_hidden()


def unfold(page, name):
    page.locator("summary", has_text=re.compile(rf"^\s*{re.escape(name)}")).first.click()


def throw(page, first, second):
    """Be ready, with real dice."""
    page.get_by_label("Real die").fill(str(first))
    page.get_by_label("and the other").fill(str(second))
    press(page, "Ready")


def row(page, name):
    return page.locator(".cast .row").filter(has=button(page, name, exact=True))


def stamina(page, name):
    return row(page, name).locator(".level b")


def points(page, name):
    return row(page, name).locator("[data-points]")


def order(page):
    return page.locator("#order .row-name")


def log(page):
    return page.locator("#lines")


def catch_up(campaign, *pages):
    """Returns once these pages have been pushed everything so far."""
    mark = f"Mark {campaign.view()['seq']}."
    campaign.do("chat.say", text=mark)
    for page in pages:
        expect(log(page)).to_contain_text(mark)


_OVERFLOW = """() => ({
  sideways: [document.documentElement, ...document.querySelectorAll(".panes, .pane, dialog[open]")]
    .some((box) => box.scrollWidth > box.clientWidth),
  down: document.body.matches(".table") && document.documentElement.scrollHeight > innerHeight,
})"""


def inspect(page):
    """Nothing scrolls sideways, the table fits its window, and axe is content."""
    assert page.evaluate(_OVERFLOW) == {"sideways": False, "down": False}
    assert_accessible(page)
