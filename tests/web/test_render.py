import gc
import weakref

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
