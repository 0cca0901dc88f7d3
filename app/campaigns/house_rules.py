"""Previewing a change of house rules, and taking them out and in as a file."""

import asyncio

from app.campaigns.commands import Reply
from app.campaigns.seat_session import SeatSession
from app.importers import house_rules as files
from app.rules.core.house_rules import Lists, Rulebook
from app.rules.engine.command import Command
from app.rules.refusal import Invalid
from app.rules.rulesets import RULESETS
from app.views.house_rules import preview as previews
from app.views.house_rules.preview import Preview
from app.views.rulesets import VIEWS


def command_type(visit: SeatSession, name: object) -> type[Command]:
    kind = visit.command_type(name)
    if not str(name).startswith("campaign."):
        raise Invalid("Only a command whose type begins with `campaign.` changes house rules.")
    return kind


async def preview(visit: SeatSession, command: Command) -> Preview:
    return await asyncio.to_thread(previews.preview, visit.viewer, command)


async def export(visit: SeatSession) -> bytes:
    visit.viewer.require_gm()
    return await asyncio.to_thread(files.write, visit.viewer.state)


async def decode(data: bytes) -> tuple[str, tuple[str, ...]]:
    """The file's text, and any doubt about it."""
    warnings: list[str] = []
    text = await asyncio.to_thread(files.text_of, data, warnings)
    return text, tuple(warnings)


async def read(visit: SeatSession, text: str) -> Rulebook[Lists]:
    titles = {name: views.title for name, views in VIEWS.items()}
    return await asyncio.to_thread(files.read, text, RULESETS[visit.ruleset], titles)


async def preview_file(visit: SeatSession, book: Rulebook[Lists]) -> Preview:
    viewer = visit.viewer  # here, since only the event loop may touch a campaign in memory
    return await asyncio.to_thread(lambda: previews.preview(viewer, files.command(book, viewer.state)))


async def adopt(visit: SeatSession, book: Rulebook[Lists], key: str | None) -> Reply:
    return await visit.run(lambda: files.command(book, visit.live.state), key)
