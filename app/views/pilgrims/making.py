"""Making a pilgrim step by step, and this ruleset's templates."""

from app.views.making import MakingViews


class PilgrimsMaking(MakingViews):
    pass
