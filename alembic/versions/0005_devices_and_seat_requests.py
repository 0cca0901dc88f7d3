"""Several tokens for one seat, and requests for a seat."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    with op.batch_alter_table("seat", naming_convention={"pk": "%(table_name)s_pkey"}) as seat:
        seat.add_column(sa.Column("added", sa.Integer))
        seat.drop_constraint("seat_pkey", type_="primary")
        seat.create_primary_key("seat_pkey", ["campaign_id", "id", "token_hash"])
    op.create_table(
        "seat_request",
        sa.Column(
            "campaign_id", sa.String, sa.ForeignKey("campaign.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("seat", sa.String, nullable=False),
        sa.Column("code", sa.String, nullable=False),
        sa.Column("token_hash", sa.String, nullable=False, unique=True),
        sa.Column("caller", sa.String, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("status", sa.String, nullable=False),
    )
