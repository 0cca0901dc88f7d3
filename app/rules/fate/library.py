"""Templates in Fate, which can come in as a mob."""

from typing import Any, Literal

from pydantic import Field

from app.rules.core import library
from app.rules.core.template_state import Template
from app.rules.fate import nameless
from app.rules.fate.presets import in_force
from app.rules.fate.state import FateState


def unhurt_and_alone(fields: dict[str, Any]) -> dict[str, Any]:
    """Stress that a program wrote into a template might not fit the boxes that its character gets."""
    return {name: value for name, value in fields.items() if name not in ("mob", "mob_stress", "stress")}


class UseFateTemplate(library.UseTemplate):
    """Make characters, or a mob, from a template. A player makes one, from a template that is offered."""

    grouping: Literal["mob", "apart", "mooks"] | None = Field(
        None,
        description="For the GM: one mob of `count`, so many characters, or Accelerated's group of mooks. "
        "By default a mob if the template is one.",
    )

    def sheets(self, state: FateState, template: Template) -> tuple[dict[str, Any], int]:
        fields, mob = unhurt_and_alone(template.fields), template.fields.get("mob") or {}
        members = self.count or mob.get("count", nameless.USUAL_MOB)
        match self.grouping or ("mob" if mob else "apart"):
            case "mob":
                best = max(fields.get("skills", {}).values(), default=0)
                grade = min(max(best, nameless.Grade.AVERAGE), nameless.Grade.GOOD)
                return fields | {"mob": {"count": members, "boxes": mob.get("boxes", grade - 1)}}, 1
            case "mooks" if kind := nameless.READY_MADE.get(template.id):
                return kind.as_group(state, members), 1
            case "mooks":
                return fields | {"tracks": [nameless.group_track(members)]}, 1
        if mob:  # each has the boxes that one member had
            boxes = [1] * mob.get("boxes", 0)
            fields["tracks"] = [{"name": track.name, "boxes": boxes} for track in in_force(state).tracks]
        return fields, self.count or 1
