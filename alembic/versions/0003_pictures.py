"""Pictures, and who has been shown each."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "picture",
        sa.Column(
            "campaign_id", sa.String, sa.ForeignKey("campaign.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("seat", sa.String, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("used", sa.Boolean, nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("small", sa.LargeBinary, nullable=False),
        sa.Column("large", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "showing",
        sa.Column(
            "campaign_id", sa.String, sa.ForeignKey("campaign.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("seq", sa.Integer, primary_key=True),
        sa.Column("picture", sa.String, primary_key=True),
        sa.Column("audience", sa.String, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_index("showing_picture", "showing", ["campaign_id", "picture"])
