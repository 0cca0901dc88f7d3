"""Advice: what on a sheet breaks the book. It is named, and never refused."""

from typing import ClassVar

from app.rules.values import Value
from app.views.part import Part


class Remark(Value):
    is_a_breach: ClassVar[bool] = True

    code: str
    text: str


class Unfinished(Remark):
    """About what has yet to be filled in, which the books allow."""

    is_a_breach = False


class Advice(Part):
    template = "characters/_advice.html"

    remarks: tuple[Remark, ...]
