"""Every route. They are tried in this order, so the busiest come first."""

from app.web import assets
from app.web.api import archive as api_archive
from app.web.api import campaigns, commands, lists
from app.web.api import discord as api_discord
from app.web.api import files as api_files
from app.web.api import forecast as api_forecast
from app.web.api import house_rules as api_house_rules
from app.web.api import pictures as api_pictures
from app.web.api import push as api_push
from app.web.api import rosters as api_rosters
from app.web.api import seat_requests as api_seat_requests
from app.web.api import socket as api_socket
from app.web.api import templates as api_templates
from app.web.api import unread as api_unread
from app.web.pages import (
    archive,
    board,
    calls,
    campaign,
    campaign_import,
    characters,
    conflicts,
    discord,
    example,
    files,
    forecast,
    home,
    house_rules,
    installing,
    joining,
    making,
    moves,
    owner,
    people,
    prep,
    previews,
    rosters,
    seat_requests,
    sheets,
    since,
    socket,
    table,
    world,
)

ROUTERS = [
    commands.router,
    moves.router,
    campaigns.router,
    lists.router,
    api_socket.router,
    table.router,
    socket.router,
    since.router,
    api_unread.router,
    api_pictures.router,
    characters.router,
    making.router,
    api_templates.router,
    board.router,
    rosters.router,
    api_rosters.router,
    conflicts.router,
    calls.router,
    prep.router,
    world.router,
    previews.router,
    sheets.router,
    forecast.router,
    api_forecast.router,
    campaign.router,
    house_rules.router,
    api_house_rules.router,
    people.router,
    discord.router,
    api_discord.router,
    api_push.router,
    campaign_import.router,
    files.router,
    api_files.router,
    *archive.ROUTERS,
    api_archive.router,
    example.router,
    home.router,
    joining.router,
    seat_requests.router,
    api_seat_requests.router,
    owner.router,
    installing.router,
    assets.router,
]
