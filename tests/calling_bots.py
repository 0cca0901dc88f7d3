"""Bots whose GM keeps calling for rolls and changing the order."""

from tests.bots import Bots


class CallingBots(Bots):
    def __init__(self, table, seed=0):
        super().__init__(table, seed, mischief=0.3)

    def _meddling(self, view):
        return (
            self.chance.choice(self._calling(view)) if self.chance.random() < 0.4 else super()._meddling(view)
        )

    def _calling(self, view):
        pick, cast = self.chance.choice, [one["id"] for one in view["characters"]]

        def task():
            own = (
                {"skill": pick(["Fight", None])}
                if view["ruleset"] == "fate"
                else {"violent": pick([True, False])}
            )
            asked = {"characters": pick([None, [pick(cast)]]), "text": self._words()}
            return asked | own | {"difficulty": pick([0, 2, 6]), "secret": pick([True, False])}

        return [
            {"type": "turn.reorder", "character": pick(cast), "before": pick([None, *cast])},
            {"type": "call.roll", "call": pick([None, *(one["id"] for one in view["calls"])]), **task()},
            {"type": "call.challenge", "title": self._words(), "tasks": [task(), task()]},
        ]
