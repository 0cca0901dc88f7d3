"""When each campaign's deadlines next need attention."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.create_table(
        "alarm",
        sa.Column(
            "campaign_id", sa.String, sa.ForeignKey("campaign.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("at", sa.Double),
    )
    op.create_index("alarm_time", "alarm", ["at"])
