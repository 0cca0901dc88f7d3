import pytest
from markupsafe import escape

from app.web.emphasis import emphasised


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*Far* enough", "<em>Far</em> enough"),
        ("**Stop**, _now_", "<strong>Stop</strong>, <em>now</em>"),
        ("*<b>*\n& so", "<em>&lt;b&gt;</em>\n&amp; so"),
        ("彼は*本当に*来た", "彼は<em>本当に</em>来た"),
    ],
)
def test_emphasis(text, html):
    assert emphasised(text) == html


@pytest.mark.parametrize(
    "text",
    [
        *("2*3*4 and 2 * 3 * 4", "snake_case_name", r"¯\_(ツ)_/¯", "f**k th**s", "**** it ****", "*sighs"),
        *("* one\n* two", "# a_ `b` [c](d) ![e](f) <g> &amp; \\* https://h.example"),
    ],
)
def test_everything_else_stays_as_typed(text):
    assert emphasised(text) == escape(text)
