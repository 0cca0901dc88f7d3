"""Bots for Fate whose GM sets up contests where others would start conflicts."""

from tests.bots import Bots


class RacingBots(Bots):
    def __init__(self, table, seed=0):
        super().__init__(table, seed)
        if table.view()["conflict"]:
            table.give("GM", {"type": "conflict.end"})

    def _another_conflict(self, view):
        pick, command = self.chance.choice, super()._another_conflict(view)
        if "situation" in command or self.chance.random() < 0.3:
            command["difficulty"] = pick([1, 3])
        return command | {"type": "contest.start", "victories": pick([2, 3])}

    def _meddling(self, view):
        running = view["conflict"] and view["conflict"]["status"] == "running"
        return {"type": "conflict.end"} if running else super()._meddling(view)
