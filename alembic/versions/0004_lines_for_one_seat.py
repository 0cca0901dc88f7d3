"""Lines that one seat reads besides the GM, and the voice that a line is spoken in."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for name in ("seat", "whisper", "voice"):
        op.add_column("line", sa.Column(name, sa.String))
