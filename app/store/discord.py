"""A campaign's webhook, and the Discord ids that its seats gave. Neither is in the log or an export."""

from sqlalchemy import Connection, delete, insert, update
from sqlmodel import Session, col, select

from app.store.tables import DiscordUser, Webhook, WebhookFailure

__all__ = ["Webhook"]


def webhook(connection: Connection, campaign: str) -> Webhook | None:
    with Session(connection) as session:
        return session.get(Webhook, campaign)


def set_webhook(connection: Connection, campaign: str, new: Webhook | None) -> None:
    connection.execute(delete(Webhook).where(col(Webhook.campaign_id) == campaign))
    set_failure(connection, campaign, None)
    if new:
        connection.execute(insert(Webhook).values(new.model_dump()))


def mark_refused(connection: Connection, campaign: str, path: str) -> None:
    its = (col(Webhook.campaign_id) == campaign, col(Webhook.path) == path)
    connection.execute(update(Webhook).where(*its).values(refused=True))


def set_path(connection: Connection, campaign: str, path: str) -> None:
    connection.execute(update(Webhook).where(col(Webhook.campaign_id) == campaign).values(path=path))


def failure(connection: Connection, campaign: str) -> str | None:
    return connection.scalar(select(WebhookFailure.reason).where(WebhookFailure.campaign_id == campaign))


def set_failure(connection: Connection, campaign: str, reason: str | None) -> None:
    connection.execute(delete(WebhookFailure).where(col(WebhookFailure.campaign_id) == campaign))
    if reason:
        connection.execute(insert(WebhookFailure).values(campaign_id=campaign, reason=reason))


def users(connection: Connection, campaign: str) -> dict[str, str]:
    """Discord ids, by seat."""
    given = select(DiscordUser.seat, DiscordUser.user).where(DiscordUser.campaign_id == campaign)
    return {row[0]: row[1] for row in connection.execute(given)}


def set_user(connection: Connection, campaign: str, seat: str, user: str | None) -> None:
    its = (col(DiscordUser.campaign_id) == campaign, col(DiscordUser.seat) == seat)
    connection.execute(delete(DiscordUser).where(*its))
    if user:
        connection.execute(insert(DiscordUser).values(campaign_id=campaign, seat=seat, user=user))
