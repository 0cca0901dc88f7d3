from sqlalchemy import create_engine, insert

from app.store import archive
from app.store.derived import HIGHLIGHT, HighlightRow


def test_a_rare_kind_of_highlight_is_found_without_walking_the_common_ones():
    rows = [HighlightRow(seq, 0, "fall" if seq == 7 else "roll", "", 0, None) for seq in range(5000)]
    steps = []
    with create_engine("sqlite://").connect() as connection:
        HIGHLIGHT.create(connection)
        connection.execute(insert(HIGHLIGHT), [{"campaign_id": "c", **row._asdict()} for row in rows])
        connection.connection.set_progress_handler(lambda: steps.append(1), 1)

        assert archive.highlights_of_kind(connection, "c", "fall", 10, 0, 5000) == [rows[7]]
    assert 0 < len(steps) < 1000
