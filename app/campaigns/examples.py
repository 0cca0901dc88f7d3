"""A ready-made campaign, with every seat in one browser."""

import asyncio

from app.campaigns import seating
from app.campaigns.campaign_cache import CampaignCache
from app.rules.engine import problems
from app.rules.refusal import Unknown
from app.views.rulesets import VIEWS


async def create(library: CampaignCache, ruleset: str) -> list[seating.NewSeat]:
    """The GM's seat, then the players'."""
    if ruleset not in VIEWS:
        raise Unknown("example")
    example = VIEWS[ruleset].example
    founded = await seating.found(
        library, seating.NewCampaign(name=example.name, gm_name="GM", ruleset=ruleset)
    )
    players = [
        await seating.join(library, founded.invite, seating.Newcomer(name=name)) for name in example.players
    ]
    gm, loop = await library.visit(founded.campaign, [founded.token]), asyncio.get_running_loop()

    def do(type: str, **fields: object) -> str:
        command = problems.read(gm.command_type(type), fields)
        return asyncio.run_coroutine_threadsafe(gm.run(command), loop).result().id or ""

    # The example is written as plain calls, one after another, so it runs on a thread of its own.
    await asyncio.to_thread(example.stage, do, [player.seat for player in players])
    return [founded, *players]
