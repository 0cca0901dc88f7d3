"""The bots play on while everyone talks, whispers and pauses."""

from collections import Counter

import pytest

from app.views.rulesets import VIEWS
from tests.bots import Bots, OverHttp, Refused
from tests.campaign_files import all_that_is_seen, between_secrets, exported, imported


class TalkingBots(Bots):
    """`readers` has who should read each thing that was said, worked out apart from the rules."""

    def talk(self, readers):
        pick, table, words = self.chance.choice, self.table, f"zq{len(readers)}."
        by, other = pick(["GM", pick(list(table.seats))]), pick(list(table.seats))
        everyone, pair = set(table.seats), {"GM", by, other}
        voice = pick([{}, {"narration": True}, {"character": pick(table.view()["characters"])["id"]}])
        line, to = pick(
            [
                ({"text": words}, everyone),
                ({"text": f"/w {other} {words}"}, pair),
                ({"text": words, "to": table.seats[other]}, pair),
                ({"text": f"/gmroll 2d6 # {words}"}, {"GM", by}),
            ]
        )
        readers[words] = to if self._attempt(by, {"type": "chat.say", **voice, **line}) else set()
        assert len(readers[words]) <= 2 or to is everyone

    def pause(self):
        table, players = self.table, self.names[1:]
        before = {name: table.view(name)["moves"] for name in players}
        table.give(self.chance.choice(list(table.seats)), {"type": "pause.call"})
        for name in players:
            for move in before[name]:
                if not move["reason"] and not move["command"]["type"].startswith("character."):
                    with pytest.raises(Refused, match="paused"):
                        table.give(name, self.filled_in(move))
        table.give("GM", {"type": "pause.lift"})
        assert {name: table.view(name)["moves"] for name in players} == before


@pytest.mark.parametrize("ruleset", VIEWS)
def test_each_line_is_read_by_those_it_was_for_and_a_pause_changes_nothing(client, ruleset):
    bots, readers = TalkingBots(OverHttp(client, ruleset), seed=5), {}
    for number, _ in enumerate(bots.play(120)):
        bots.talk(readers)
        if number % 20 == 0:
            bots.pause()
    table = between_secrets(bots)

    for game in (table, imported(client, exported(table))):
        seen = all_that_is_seen(game)
        texts = {name: " ".join(line["text"] for line in seen[name]["events"]) for name in seen}
        assert {words: {name for name in texts if words in texts[name]} for words in readers} == readers
    assert Counter(map(len, readers.values())).keys() >= {0, 2, len(table.seats)}
