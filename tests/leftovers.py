"""Deleting a campaign, and looking for what is left."""

from pathlib import Path

import psycopg

from app.store import engine, rows

REGRET = "Zanzibar owes me money"


def stored(database_url):
    """Every byte of a SQLite database's files, or every row of a Postgres one, in lower case."""
    if database_url.startswith("sqlite"):
        file = Path(engine.parse_url(database_url).database)
        return b"".join(one.read_bytes() for one in file.parent.glob(f"{file.name}*")).lower()
    with psycopg.connect(database_url) as connection:
        found = [connection.execute(f'SELECT * FROM "{one.name}"').fetchall() for one in rows.every_table()]
    return repr(found).encode().lower()


def delete(game, by="GM"):
    return game.client.delete(f"/api/campaigns/{game.id}", headers=game.headers(by))
