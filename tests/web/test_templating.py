"""Our Jinja writes what the stock one does. Run this after any upgrade of it."""

import pytest
from jinja2 import Environment
from markupsafe import Markup

from app.rules.state import Role
from app.web import render
from app.web.templating import Templates

SOURCE = (
    "{% macro boxed(a, b=1) %}[{{ a }}{{ b }}{{ varargs }}{{ kwargs }}{{ caller() }}]{% endmacro %}"
    "{{ it }}{{ it if false }}{{ it ~ '<' }}{{ '<' }}{{ same(it) }}{{ same(*[it]) }}{{ dict(a=it) }}"
    "{% set kept %}{{ it }}{% endset %}{{ kept }}{% filter upper %}{{ it }}{% endfilter %}"
    "{% call boxed(it, it, it, class=it) %}{{ it }}{% endcall %}"
    "{% for one in [it] %}{{ loop.cycle(one) }}{% endfor %}"
    "{% autoescape false %}{{ it }}{% endautoescape %}"
)


@pytest.mark.parametrize("it", ["plain", *"&<>'\"", Markup("<b>"), 3, True, None, 1.5, ["<"], Role.GM])
def test_it_renders_as_stock_jinja_does(it):
    ours, stock = (
        kind(autoescape=True).from_string(SOURCE).render(it=it, same=lambda one: one)
        for kind in (Templates, Environment)
    )

    assert ours == stock


def test_no_function_of_the_templates_asks_for_a_context():
    assert [name for name, one in render.templates.globals.items() if hasattr(one, "jinja_pass_arg")] == []
