from app.views.part import Prompt
from app.web import render


def test_long_parts_cannot_fill_the_memory(monkeypatch):
    monkeypatch.setattr(render, "MOST_KEPT", 1_000_000)

    for number in range(50):
        assert "word " * 20_000 in render.part(Prompt(f"long-{number}", "Long", (), "word " * 20_000))

    assert 0 < render.part.cache_info().currsize <= 10
