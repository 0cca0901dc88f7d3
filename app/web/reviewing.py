"""A form that changes house rules is answered with a preview, until it is sent back with that preview."""

from typing import Self

from fastapi import Request, Response

from app.rules.engine.command import Command
from app.rules.values import Value
from app.views.house_rules.preview import Preview
from app.web import render


class Review(Value):
    """A form's fields that are about its preview."""

    seen: str | None  # the digest of the one on show. None from a form that asks for no preview
    refreshing: bool  # the form was edited, and not sent

    @classmethod
    def taken_from(cls, form: dict[str, str]) -> Self:
        return cls(form.pop("seen", None), bool(form.pop("refreshing", "")))

    def reply(self, request: Request, to: str, preview: Preview, command: Command) -> Response | None:
        """The preview, with 202 so that the page keeps its draft. None when the change may be made."""
        answer = preview.question and command.model_dump(exclude_unset=True).get(preview.question.field)
        unanswered = preview.question is not None and answer is None
        unseen = self.seen != preview.digest and preview.needs_a_look
        if not (self.refreshing or unanswered or unseen):
            return None
        again = bool(self.seen) and not (self.refreshing or unanswered)
        context = {"preview": preview, "to": to, "answer": answer, "again": again}
        return render.fragment(request, "house_rules/_review.html", 202, first=not self.refreshing, **context)
