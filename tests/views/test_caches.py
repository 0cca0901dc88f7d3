"""The cache behind the pages keeps what is new or in use, within its bound."""

from markupsafe import Markup, escape

from app.views import caches

QUARTER = 3_900_000  # characters: four such results fit in the cache, and five do not


def test_the_oldest_unused_results_make_room_and_an_emptied_cache_has_all_its_room_again():
    built = []

    @caches.cached
    def large(number):
        built.append(number)
        return str(number) * QUARTER

    for _ in range(2):
        caches.forget()
        built.clear()
        for number in (1, 2, 3, 4, 1, 5, 1, 3, 2):
            assert large(number)[0] == str(number)
        assert built == [1, 2, 3, 4, 5, 2]
    caches.forget()


def test_text_never_gets_the_result_of_markup_that_equals_it():
    shown = caches.cached_by_value(lambda label: escape(label))

    assert (shown(Markup("<b>")), shown("<b>")) == ("<b>", "&lt;b&gt;")
    assert (shown(label=Markup("<b>")), shown(label="<b>")) == ("<b>", "&lt;b&gt;")
