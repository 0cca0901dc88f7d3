"""A download's file name, which may hold what a person wrote."""

import re
from urllib.parse import quote

from app.rules.values import match_key


def attachment(name: str, ending: str) -> dict[str, str]:
    """A plain name for old programs, and the name in its own script for the rest."""
    own = "-".join(re.findall(r"[^\x00-\x2f:-@\[-`{-\xa0\u2000-\u206f]+", name))[:60] or "campaign"
    plain = "-".join(re.findall("[a-z0-9]+", match_key(own))) or "campaign"
    own_script = "" if own == plain else f"; filename*=UTF-8''{quote(own + ending)}"
    return {"Content-Disposition": f'attachment; filename="{plain}{ending}"{own_script}'}
