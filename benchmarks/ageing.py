"""Making a campaign old: the script is played straight into its database, in one transaction."""

import time
from random import Random

from app.campaigns import commands
from app.campaigns.deriving import derive
from app.rules.engine.deciding import decide
from app.rules.engine.log import enter, entry_for
from app.rules.rulesets import ruleset_of
from app.rules.values import END
from app.store import engine, history, log
from benchmarks.script import ROLL, Campaign


def age(database_url: str, campaign: Campaign, moves: int = 0, events: int = 0) -> None:
    """Whole Rolls, until it has had so many more moves and has so many events."""
    database, dice, played = engine.connect(engine.parse_url(database_url)), Random(campaign.id), 0
    with database.begin() as connection:
        state = history.state_at(connection, campaign.id, "pilgrims", END)
        while played < moves or state.seq < events or played % ROLL:
            move = next(campaign.moves)
            seat = state.table.seats[campaign.seats[move.seat]]
            command = ruleset_of(state).commands[move.command["type"]].model_validate(move.command)
            happened = decide(state, seat, command, dice).events
            passage = enter(state, entry_for(state, seat.id, command, happened, time.time()))
            receipt = log.Receipt(dice.randbytes(16).hex(), dice.randbytes(16).hex())
            commands.store(connection, campaign.id, passage, derive(passage), receipt)
            state, played = passage.after, played + 1
    database.dispose()
