"""Advice: what on a sheet breaks the book. It is named, and never refused."""

from app.rules.values import Value
from app.views.part import Part


class Remark(Value):
    code: str
    text: str


class Unfinished(Remark):
    """About what has yet to be filled in."""


class Advice(Part):
    template = "characters/_advice.html"

    remarks: tuple[Remark, ...]
