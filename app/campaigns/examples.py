"""A ready-made campaign, with every seat in one browser."""

import asyncio

from app.campaigns import seating
from app.campaigns.campaign_cache import CampaignCache
from app.campaigns.pictures import drawings, keeping
from app.campaigns.seat_session import SeatSession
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
        return asyncio.run_coroutine_threadsafe(_illustrated(gm, type, fields), loop).result()

    # The example is written as plain calls, one after another, so it runs on a thread of its own.
    await asyncio.to_thread(example.stage, do, [player.seat for player in players])
    return [founded, *players]


async def _illustrated(gm: SeatSession, type: str, fields: dict[str, object]) -> str:
    """Give a command. A character or a scene that has a drawing under its name comes with it."""
    name = str(fields.get("name"))
    if type == "character.create" and (face := await asyncio.to_thread(drawings.portrait, name)):
        fields = fields | {"portrait": await keeping.keep(gm, face)}
    made = await _give(gm, type, fields)
    if type == "scene.start" and (ground := await asyncio.to_thread(drawings.background, name)):
        await _give(gm, "board.background", {"picture": await keeping.keep(gm, ground)})
    return made


async def _give(gm: SeatSession, type: str, fields: dict[str, object]) -> str:
    return (await gm.run(problems.read(gm.command_type(type), fields))).id or ""
