import gc
import weakref

import pytest
from jinja2 import Environment, UndefinedError
from markupsafe import Markup

from app.rules.state import Role
from app.views.part import Prompt
from app.web import render


def test_long_parts_cannot_fill_the_memory():
    first = Prompt("long", "Long", (), "word " * 200_000)
    assert first.text in render.part(first)
    held = weakref.ref(first)
    del first

    for number in range(40):
        render.part(Prompt(f"long-{number}", "Long", (), "word " * 200_000))

    gc.collect()
    assert held() is None


def test_words_on_either_side_of_a_line_break_stay_apart():
    page = render.templates.from_string("<p>{% if true %}one{% endif %}\n    two\n    three</p>").render()

    assert page.split() == ["<p>one", "two", "three</p>"]


@pytest.mark.parametrize(
    "value", ["plain", "a & b", "<", ">", "'", '"', Markup("<b>"), -3, 0.5, True, None, Role.GM, ["<i>"]]
)
def test_a_value_is_written_as_jinja_would_write_it(value):
    source = """{% macro m(a, b=1) %}{{ a }}{{ b }}{{ caller() }}{% endmacro %}
{% call m(value, b=value ~ "<") %}{{ value if false }}{{ value if true }}{% endcall %}{{ value }}"""
    theirs = Environment(autoescape=True, trim_blocks=True).from_string(source).render(value=value)

    assert render.templates.from_string(source).render(value=value) == theirs


def test_an_unknown_name_is_an_error():
    with pytest.raises(UndefinedError):
        render.templates.from_string("{{ unknown }}").render()
