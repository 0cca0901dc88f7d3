"""How far each seat has read."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "read_mark",
        sa.Column(
            "campaign_id", sa.String, sa.ForeignKey("campaign.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("seat", sa.String, primary_key=True),
        sa.Column("read_to", sa.Integer, nullable=False),
        sa.Column("left_at", sa.Integer, nullable=False),
        sa.Column("back_at", sa.Integer, nullable=False),
    )
