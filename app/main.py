"""The application, put together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.routing import iter_route_contexts
from starlette.middleware.gzip import GZipMiddleware

from app.campaigns import deleting, rederiving
from app.campaigns.campaign_cache import CampaignCache
from app.campaigns.forecasts.forecaster import Forecaster
from app.campaigns.notifying.notifier import DiscordNotifier
from app.campaigns.peer_sync import PeerSync
from app.campaigns.pushing import keys
from app.campaigns.pushing.notifier import PushNotifier
from app.campaigns.timekeeper import Timekeeper
from app.config import Config
from app.store.database import Database
from app.store.errors import Unavailable
from app.tunnel_address import TunnelAddress
from app.web import errors, routes
from app.web.api import schema
from app.web.head_requests import HeadAsGet
from app.web.security import SecurityHeaders
from app.web.throttle import Throttle


def create_app(
    config: Config | None = None, tunnel: TunnelAddress | None = None, owner_key: str | None = None
) -> FastAPI:
    """A shared server has a `tunnel`. With no `owner_key`, nobody is the owner."""
    config = config or Config()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        database = Database(config.database_url)
        notifier = DiscordNotifier(config.discord_api, config.public_url, tunnel)
        pushes = PushNotifier(config.push_services.split(","))
        app.state.library = CampaignCache(database, notifier, pushes)
        with suppress(Unavailable):  # then it is made when it is first needed
            await keys.private_key(database)
        app.state.forecaster = Forecaster()
        tasks = [
            asyncio.create_task(PeerSync(app.state.library).run()),
            asyncio.create_task(Timekeeper(app.state.library).run()),
            asyncio.create_task(deleting.clean_periodically(database)),
            asyncio.create_task(rederiving.keep_current(app.state.library)),
            asyncio.create_task(pushes.run(database, app.state.library.open)),
        ]
        try:
            yield
        finally:
            app.state.forecaster.close()
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            await app.state.library.notifier.close()
            await deleting.scrub(database, whoever_waits=True)
            database.close()

    app = FastAPI(
        title="Concede",
        version=version("concede"),
        summary="Conflicts, concessions and the table's vote.",
        lifespan=lifespan,
        docs_url=None,  # FastAPI's own pages load their scripts from a CDN
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # else every request looks for it
    )
    app.state.config = config
    app.state.tunnel = tunnel
    app.state.owner_key = owner_key
    app.state.throttle = Throttle(on=config.rate_limits)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(SecurityHeaders)
    app.add_middleware(HeadAsGet)
    errors.install(app)
    for router in routes.ROUTERS:
        app.include_router(router)
    # Build the routes before any thread starts. FastAPI would wait for the first request, and it hides a
    # false warning of pydantic's meanwhile with a filter that another thread can undo.
    list(iter_route_contexts(app.routes))
    schema.describe_commands(app)
    return app
