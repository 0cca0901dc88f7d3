"""The chronicle, as a page to print and as Markdown. Both are sent as they are read."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import StreamingResponse

from app.campaigns.archive import recaps
from app.campaigns.archive.chronicle import Chronicle
from app.rules.refusal import Unknown
from app.rules.values import END
from app.views.archive.chronicle import Item, heading, markdown
from app.web import render
from app.web.downloads import attachment
from app.web.reading import Reading, Until, page

router = APIRouter(prefix="/c/{campaign}/archive", include_in_schema=False)

_STORY = "<!-- the story -->"  # where the page's template leaves room for it


async def _chronicle(
    reader: Reading, session: Until = 0, chat: bool = True, secrets: bool = False
) -> Chronicle:
    if not session:
        return Chronicle(reader, 0, END, chat, secrets)
    told = await recaps.chapter(reader, session)
    if told is None:
        raise Unknown("game session")
    return Chronicle(reader, told.chapter.seq, told.chapter.last_seq, chat, secrets)


Asked = Annotated[Chronicle, Depends(_chronicle)]


@router.get("/chronicle")
async def for_print(request: Request, reader: Reading, chronicle: Asked, session: Until = 0) -> Response:
    frame = await page(request, reader, "chronicle.html", chronicle=chronicle, session=session or None)
    top, _, bottom = bytes(frame.body).decode().partition(_STORY)
    template = render.templates.get_template("archive/_item.html")

    def html(item: Item) -> str:
        return template.render(item=item, kind=type(item).__name__)

    return StreamingResponse(_between(top, chronicle.rendered(html), bottom), media_type="text/html")


@router.get("/chronicle.md")
async def as_markdown(reader: Reading, chronicle: Asked) -> Response:
    text = _between(heading(1, reader.visit.name), chronicle.rendered(markdown), "")
    return StreamingResponse(text, media_type="text/markdown", headers=attachment("chronicle", ".md"))


async def _between(top: str, story: AsyncIterator[str], bottom: str) -> AsyncIterator[str]:
    yield top
    async for batch in story:
        yield batch
    yield bottom
