"""The server's key for Web Push, and browsers' subscriptions."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "push_key",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("private_key", sa.String, nullable=False),
    )
    op.create_table(
        "push_subscription",
        sa.Column(
            "campaign_id", sa.String, sa.ForeignKey("campaign.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column(
            "token_hash", sa.String, sa.ForeignKey("seat.token_hash", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("browser", sa.String, primary_key=True),
        sa.Column("seat", sa.String, nullable=False),
        sa.Column("endpoint", sa.String, nullable=False),
        sa.Column("p256dh", sa.String, nullable=False),
        sa.Column("auth", sa.String, nullable=False),
        sa.Column("site", sa.String, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("unsent", sa.String, nullable=False),
        sa.Column("sent_at", sa.Integer, nullable=False),
    )
    op.create_index("push_subscription_token", "push_subscription", ["token_hash"])
