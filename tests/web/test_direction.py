import pytest

from app.views.part import Choice, Move, Prompt
from app.web import render
from app.web.direction import isolated


@pytest.mark.parametrize(
    ("sentence", "html"),
    [
        ("<b>Donna</b> says: “Go”", "&lt;b&gt;Donna&lt;/b&gt; says: “Go”"),
        ("ليلى بنت الصحراء, +6 against +0.", "<bdi>ليلى بنت الصحراء</bdi>, +6 against +0."),
        ("שומר 2 adds هجوم 3 −1.", "<bdi>שומר 2</bdi> adds <bdi>هجوم 3</bdi> −1."),
        ("Round 1 begins: דנה, יואב.", "Round 1 begins: <bdi>דנה</bdi>, <bdi>יואב</bdi>."),
        ("<El> offers: “די, <b>נלך</b>!”", "&lt;El&gt; offers: “<bdi>די, &lt;b&gt;נלך&lt;/b&gt;!</bdi>”"),
    ],
)
def test_right_to_left_names_and_quotations_are_set_apart_and_stay_text(sentence, html):
    assert isolated(sentence) == html


def test_a_prompt_and_its_buttons_read_left_to_right_around_a_name():
    joins = Choice("דנה joins", Move("{}", (), None), "1 Stamina, with חרב +2.")

    html = render.part(Prompt("join", "Stand with יואב?", (joins,)))

    assert "Stand with <bdi>יואב</bdi>?" in html
    assert "<span><bdi>דנה</bdi> joins</span> <small>1 Stamina, with <bdi>חרב</bdi> +2.</small>" in html
