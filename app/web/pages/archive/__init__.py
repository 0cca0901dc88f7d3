"""The archive's pages."""

from fastapi import APIRouter

from app.web.pages.archive import chronicle, gallery, records, replay, rulings, sessions

ROUTERS: list[APIRouter] = [
    sessions.router,
    replay.router,
    rulings.router,
    records.router,
    chronicle.router,
    gallery.router,
]
