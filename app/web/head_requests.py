"""HEAD works wherever GET does, as HTTP requires and as uptime monitors and link checkers expect."""

from starlette.types import ASGIApp, Receive, Scope, Send


class HeadAsGet:
    """The server leaves the body out, because its own copy of the scope still says HEAD."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self.app({**scope, "method": "GET"} if scope.get("method") == "HEAD" else scope, receive, send)
