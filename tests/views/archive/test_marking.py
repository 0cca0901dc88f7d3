import pytest

from app.views.archive.marking import marked, words_of


@pytest.mark.parametrize(
    ("text", "query", "marks"),
    [
        ("Die Straße, die STRASSE", "strasse", ["Straße", "STRASSE"]),
        ("un cafe\u0301 noir", "café", ["cafe\u0301"]),
        ("the ﬁnal word", "final WORD", ["ﬁnal", "word"]),
        ("橋の上でｶﾞｰﾄﾞする", "ガード", ["ｶﾞｰﾄﾞ"]),
        ("\u1112\u1161\u11ab글", "한", ["\u1112\u1161\u11ab"]),
        ("banana", "ban ana", ["bana"]),
    ],
)
def test_a_match_is_marked_as_it_was_typed(text, query, marks):
    runs = marked(text, words_of(query))

    assert [run.text for run in runs if run.marked] == marks
    assert "".join(run.text for run in runs) == text


def test_a_long_text_is_cut_short_around_its_match():
    before, match, after = marked(f"{'a' * 5000} needle {'z' * 4000}", ["needle"])

    assert (match.text, " … " in before.text, " … " in after.text) == ("needle", True, True)
    assert len(before.text + after.text) < 600
