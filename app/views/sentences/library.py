"""The library. A template is the GM's secret unless it is offered."""

from app.rules.core import library
from app.rules.state import State
from app.views.line import Line, public, secret, tells


def _on_offer(name: str) -> Line:
    return public(f"The GM offers {name} as a starting point for a character.", "aside")


@tells(library.TemplateWritten)
def _written(event: library.TemplateWritten, before: State, after: State) -> Line:
    template = event.template
    if template.offered:
        return _on_offer(template.name)
    kept = "is replaced" if template.id in before.play.templates else "is kept in the library"
    return secret(f"The template {template.name} {kept}.", "aside")


@tells(library.TemplateChanged)
def _changed(event: library.TemplateChanged, before: State, after: State) -> Line:
    was = before.play.templates[event.template]
    if event.offered and not was.offered:
        return _on_offer(event.name)
    if was.offered and not event.offered:
        return public(f"The template {was.name} is no longer offered.", "aside")
    return (public if event.offered else secret)(f"The template {was.name} is now {event.name}.", "aside")


@tells(library.TemplateRemoved)
def _removed(event: library.TemplateRemoved, before: State, after: State) -> Line:
    was = before.play.templates[event.template]
    return (public if was.offered else secret)(f"The template {was.name} leaves the library.", "aside")
