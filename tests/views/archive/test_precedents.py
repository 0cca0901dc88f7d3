from types import SimpleNamespace

from app.views.archive.precedents import most_like


def closest(words, *earlier):
    return most_like(words, [SimpleNamespace(words=one) for one in earlier], 1)[0].words


def test_a_rare_word_counts_for_more_than_common_ones():
    earlier = [
        "we give up the gate",
        "we give up the road",
        "we give up the hill",
        "Our banner is surrendered",
    ]

    assert closest("We surrender the banner", *earlier) == "Our banner is surrendered"


def test_terms_with_no_spaces_are_compared_too():
    assert closest("荷車を置いて引き返す", "剣を捨てて降伏する", "荷車を渡して逃げる") == "荷車を渡して逃げる"


def test_with_nothing_in_common_the_latest_comes_first():
    assert closest("?", "latest", "oldest") == "latest"
