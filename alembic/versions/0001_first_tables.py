"""The log, and what is derived from it."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "campaign",
        sa.Column("id", sa.String, primary_key=True),
        _text("ruleset"),
        _text("name"),
        _text("invite", unique=True),
        sa.Column("deleted", sa.Boolean, nullable=False),
    )
    op.create_table("seat", _campaign(), _text("id", primary_key=True), _text("token_hash", unique=True))
    op.create_table(
        "webhook", _campaign(), _text("path"), _text("link"), sa.Column("refused", sa.Boolean, nullable=False)
    )
    op.create_table("discord_user", _campaign(), _text("seat", primary_key=True), _text("user"))
    op.create_table("character", _campaign(), _text("id", primary_key=True), _text("name"), _text("sheet"))
    op.create_table(
        "snapshot", _campaign(), _number("seq", primary_key=True), _text("version"), _text("state")
    )
    _by_seq(
        "command",
        _number("last_seq"),
        _text("type"),
        _text("seat"),
        _text("character", nullable=True),
        _time(),
        _number("undoes", nullable=True),
        _text("key", nullable=True),
        _text("digest", nullable=True),
        _text("made", nullable=True),
    )
    keyed = sa.text("key IS NOT NULL")
    op.create_index(
        "command_key",
        "command",
        ["campaign_id", "seat", "key"],
        unique=True,
        sqlite_where=keyed,
        postgresql_where=keyed,
    )
    _by_seq("event", _text("type"), _text("data"))
    _by_seq(
        "line",
        _text("type"),
        _time(),
        _text("tone"),
        _text("speaker", nullable=True),
        _text("dice", nullable=True),
        _text("gm_text"),
        _text("gm_folded"),
        _text("table_text", nullable=True),
        _text("table_folded", nullable=True),
        sa.Column("is_play", sa.Boolean, nullable=False),
        _number("undone_by", nullable=True),
    )
    _by_seq(
        "transfer",
        _text("source"),
        _text("target"),
        _number("amount"),
        _text("reason"),
        _text("gm_reason", nullable=True),
        _text("audience"),
        _time(),
        _text("source_name"),
        _text("target_name"),
        _number("source_balance", nullable=True),
        _number("target_balance", nullable=True),
    )
    _by_seq(
        "ruling", _time(), _text("data"), _text("note"), sa.Column("note_shared", sa.Boolean, nullable=False)
    )
    _by_seq(
        "highlight", _time(), _text("kind"), _text("text"), _number("weight"), _text("detail", nullable=True)
    )
    op.create_index("highlight_kind", "highlight", ["campaign_id", "kind", "seq"])
    op.create_index("highlight_time", "highlight", ["campaign_id", "at", "seq"])
    _by_seq("mention", _text("character", primary_key=True))
    op.create_index("mention_character", "mention", ["campaign_id", "character", "seq"])
    _by_seq("throw", _number("place", primary_key=True), _text("seat"), _text("player"), _number("total"))
    _by_seq("game_session", _time(), _number("number"), _text("title", nullable=True))
    _by_seq(
        "conflict",
        _text("id"),
        _time(),
        _text("objective"),
        _number("last_seq", nullable=True),
        _text("winner", nullable=True),
        _number("rounds", nullable=True),
    )


def _by_seq(name: str, *columns: sa.Column) -> None:
    op.create_table(name, _campaign(), _number("seq", primary_key=True), *columns, sqlite_with_rowid=False)


def _campaign() -> sa.Column:
    return sa.Column(
        "campaign_id", sa.String, sa.ForeignKey("campaign.id", ondelete="CASCADE"), primary_key=True
    )


def _text(name: str, nullable: bool = False, **options: bool) -> sa.Column:
    return sa.Column(name, sa.String, nullable=nullable, **options)


def _number(name: str, nullable: bool = False, **options: bool) -> sa.Column:
    return sa.Column(name, sa.Integer, nullable=nullable, **options)


def _time() -> sa.Column:
    return sa.Column("at", sa.Double, nullable=False)
