"""The tables. `command` and `event` are the log; the tables after them are derived from it."""

from typing import Any, ClassVar

from sqlalchemy import Double, Index, Table, text
from sqlmodel import Field, SQLModel


class Row(SQLModel):
    __table__: ClassVar[Table]


class Campaign(Row, table=True):
    id: str = Field(primary_key=True)
    ruleset: str
    name: str
    invite: str = Field(unique=True)
    deleted: bool = False  # and its rows are being removed


class OfCampaign(Row):
    campaign_id: str = Field(primary_key=True, foreign_key="campaign.id", ondelete="CASCADE")


class AtSeq(OfCampaign):
    __table_args__: ClassVar[Any] = {"sqlite_with_rowid": False}

    seq: int = Field(primary_key=True)


class Seat(OfCampaign, table=True):
    """A token that opens a seat. The log says whose seat it is."""

    id: str = Field(primary_key=True)
    token_hash: str = Field(primary_key=True, unique=True)
    added: int | None = None  # the `seq` at which a device was let in; the seat's first link has none


class SeatRequest(OfCampaign, table=True):
    """Someone with the invite asks for a seat. Their token opens nothing until a GM lets them in."""

    __tablename__ = "seat_request"

    id: str = Field(primary_key=True)
    seat: str
    code: str
    token_hash: str = Field(unique=True)
    caller: str  # a hash of the address that it came from
    at: float = Field(sa_type=Double)
    status: str


class Webhook(OfCampaign, table=True):
    path: str  # its id and token
    link: str  # to the table, for its messages
    refused: bool = False


class WebhookFailure(OfCampaign, table=True):
    """Kept until a post gets through, or the webhook is replaced."""

    __tablename__ = "webhook_failure"

    reason: str


class DiscordUser(OfCampaign, table=True):
    __tablename__ = "discord_user"

    seat: str = Field(primary_key=True)
    user: str


class PushKey(Row, table=True):
    """The one key that signs this server's pushes. Every subscription is bound to it."""

    __tablename__ = "push_key"

    id: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    private_key: str


class PushSubscription(OfCampaign, table=True):
    """Where one browser takes a seat's notifications. It ends with the token."""

    __tablename__ = "push_subscription"
    __table_args__: ClassVar[Any] = (Index("push_subscription_token", "token_hash"),)

    token_hash: str = Field(primary_key=True, foreign_key="seat.token_hash", ondelete="CASCADE")
    browser: str = Field(primary_key=True)  # since a seat's link can be opened in several
    seat: str
    endpoint: str
    p256dh: str
    auth: str
    site: str  # where the browser sees this server
    at: float = Field(sa_type=Double)
    unsent: str = ""  # the names of the waits that it has yet to be told of
    sent_at: int = 0  # the `seq` at which it was last told of one


class ReadMark(OfCampaign, table=True):
    """Each number is a `seq`."""

    __tablename__ = "read_mark"

    seat: str = Field(primary_key=True)
    read_to: int
    left_at: int
    back_at: int


class Picture(OfCampaign, table=True):
    """As WebP, at two sizes. The images come last, so that SQLite reads the rest without passing them."""

    id: str = Field(primary_key=True)
    seat: str  # that uploaded it
    at: float = Field(sa_type=Double)
    used: bool  # ever, by the log
    size: int
    small: bytes
    large: bytes


class DerivedVersion(OfCampaign, table=True):
    """A hash of the code that made the campaign's derived rows. Databases of 1.0.0 have none."""

    __tablename__ = "derived_version"

    version: str


class Command(AtSeq, table=True):
    __table_args__: ClassVar[Any] = (
        Index(
            "command_key",
            *("campaign_id", "seat", "key"),
            unique=True,
            sqlite_where=text("key IS NOT NULL"),
            postgresql_where=text("key IS NOT NULL"),
        ),
        {"sqlite_with_rowid": False},
    )

    last_seq: int
    type: str
    seat: str
    character: str | None
    at: float = Field(sa_type=Double)
    undoes: int | None
    key: str | None
    digest: str | None  # of the command, to tell a retry from another use of its key
    made: str | None


class Event(AtSeq, table=True):
    type: str
    data: str


class Line(AtSeq, table=True):
    """An event in words. The table's columns are null where it is the GM's secret, or a whisper."""

    type: str
    at: float = Field(sa_type=Double)
    tone: str
    speaker: str | None
    dice: str | None
    gm_text: str
    gm_folded: str
    table_text: str | None
    table_folded: str | None
    is_play: bool
    undone_by: int | None
    seat: str | None  # the one that also reads the GM's columns
    whisper: str | None
    voice: str | None


class Transfer(AtSeq, table=True):
    source: str
    target: str
    amount: int
    reason: str
    gm_reason: str | None
    audience: str
    at: float = Field(sa_type=Double)
    source_name: str
    target_name: str
    source_balance: int | None  # afterwards; the bank has none
    target_balance: int | None


class Ruling(AtSeq, table=True):
    at: float = Field(sa_type=Double)
    data: str
    note: str
    note_shared: bool


class Highlight(AtSeq, table=True):
    """What recaps are made of. Its text is one that anyone may read."""

    __table_args__: ClassVar[Any] = (
        Index("highlight_kind", "campaign_id", "kind", "seq"),
        Index("highlight_time", "campaign_id", "at", "seq"),
        {"sqlite_with_rowid": False},
    )

    at: float = Field(sa_type=Double)
    kind: str
    text: str
    weight: int
    detail: str | None


class Mention(AtSeq, table=True):
    """A line that belongs in a character's history."""

    __table_args__: ClassVar[Any] = (
        Index("mention_character", "campaign_id", "character", "seq"),
        {"sqlite_with_rowid": False},
    )

    character: str = Field(primary_key=True)


class Throw(AtSeq, table=True):
    """The sum of one roller's dice."""

    place: int = Field(primary_key=True)
    seat: str
    player: str
    total: int


class Showing(AtSeq, table=True):
    """A picture came into an audience's sight. An undo leaves the row, as the replay still shows it."""

    __table_args__: ClassVar[Any] = (
        Index("showing_picture", "campaign_id", "picture"),
        {"sqlite_with_rowid": False},
    )

    picture: str = Field(primary_key=True)
    audience: str = Field(primary_key=True)


class GameSession(AtSeq, table=True):
    __tablename__ = "game_session"

    at: float = Field(sa_type=Double)
    number: int
    title: str | None


class Conflict(AtSeq, table=True):
    id: str
    at: float = Field(sa_type=Double)
    objective: str
    last_seq: int | None
    winner: str | None
    rounds: int | None


class Character(OfCampaign, table=True):
    id: str = Field(primary_key=True)
    name: str
    sheet: str


class Alarm(OfCampaign, table=True):
    """When a reminder or a deadline next comes due. Only a campaign that has had a deadline has one."""

    __table_args__: ClassVar[Any] = (Index("alarm_time", "at"),)

    at: float | None = Field(sa_type=Double)


class Snapshot(OfCampaign, table=True):
    """The state after the command that ends at `seq`. Disposable: one from other code is ignored."""

    seq: int = Field(primary_key=True)
    version: str
    state: str


CAMPAIGN, COMMAND, EVENT, SNAPSHOT = (
    Campaign.__table__,
    Command.__table__,
    Event.__table__,
    Snapshot.__table__,
)
