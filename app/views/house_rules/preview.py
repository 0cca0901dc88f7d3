"""What a change of house rules would do, found by trying its command and comparing the two states."""

from collections import Counter
from collections.abc import Iterable, Iterator
from hashlib import blake2s

from app.rules.core.campaign import UpdateCampaign
from app.rules.engine.command import Command
from app.rules.engine.deciding import try_command
from app.rules.rulesets import ruleset_of
from app.rules.state import State
from app.rules.values import Id, Value
from app.views.house_rules.seam import Facts, Question
from app.views.house_rules.settings import settings, settings_in_force
from app.views.part import Named
from app.views.rulesets import views_of
from app.views.viewer import Audience, Viewer


class Change(Value):
    what: str
    was: str  # empty for an addition
    now: str  # empty for a removal


class SheetEffects(Value):
    """What happens to each of some sheets."""

    characters: tuple[Named, ...]
    changes: tuple[Change, ...]
    kept: tuple[str, ...]  # no longer has a place, and is not erased
    back: tuple[str, ...]  # has a place again


class Preview(Value):
    changes: tuple[Change, ...]
    sheets: tuple[SheetEffects, ...]
    warnings: tuple[str, ...]
    question: Question | None

    @property
    def needs_a_look(self) -> bool:
        return bool(self.sheets or self.warnings or self.question)

    @property
    def digest(self) -> str:
        """A form sends it back, to show which preview its GM has seen."""
        return blake2s(repr(self).encode(), digest_size=8).hexdigest()


def preview(viewer: Viewer, command: Command) -> Preview:
    """Refuses whatever the command would be refused for."""
    viewer.require_gm()
    before, house = viewer.state, views_of(viewer.state).house
    after = try_command(before, viewer.seat, command).state
    changes = (*_changes(_campaign(before), _campaign(after)), *_templates_changed(before, after))
    return Preview(
        changes,
        _sheets(
            Viewer(Audience(before, gm=True), viewer.seat), Viewer(Audience(after, gm=True), viewer.seat)
        ),
        _only_in(house.warnings(after), house.warnings(before)),
        house.question(before, after) if isinstance(command, UpdateCampaign) else None,
    )


def _campaign(state: State) -> Facts:
    order = ruleset_of(state).order(state) if state.running else ()
    return {
        **{one.title: one.said for one in settings(state)},
        **views_of(state).house.campaign(state),
        "Who is quickest in this conflict": ", ".join(map(state.name, order)),
        "Templates": tuple(one.name for one in state.play.templates.values()),
    }


def _templates_changed(before: State, after: State) -> Iterator[Change]:
    held = before.play.templates
    if names := [one.name for one in after.play.templates.values() if held.get(one.id, one) != one]:
        yield Change("Templates that are rewritten", "", ", ".join(names))


def _sheets(before: Viewer, after: Viewer) -> tuple[SheetEffects, ...]:
    """Sheets that fare alike are listed together, and players' come first."""
    was, now = before.state, after.state
    if was.play == now.play and settings_in_force(was) == settings_in_force(now):
        return ()  # only a name or notes, which is not worth a second at 2,000 sheets
    alike: dict[SheetEffects, list[Named]] = {}
    for one in sorted(
        before.state.play.characters.values(), key=lambda one: (one.retired, not one.is_players)
    ):
        effects = _effects(before, after, one.id)
        if effects.changes or effects.kept or effects.back:
            alike.setdefault(effects, []).append(Named(one.id, one.name))
    return tuple(effects.but(characters=tuple(names)) for effects, names in alike.items())


def _effects(before: Viewer, after: Viewer, who: Id) -> SheetEffects:
    house = views_of(before.state).house
    was, now = (tuple(house.kept_aside(viewer.state, who)) for viewer in (before, after))
    changes = tuple(_changes(_sheet(before, who), _sheet(after, who)))
    return SheetEffects((), changes, kept=_only_in(now, was), back=_only_in(was, now))


def _sheet(viewer: Viewer, who: Id) -> Facts:
    views = views_of(viewer.state)
    return views.house.sheet(viewer.state, who, views.sheet_keys(viewer, viewer.character(who)))


def _changes(before: Facts, after: Facts) -> Iterator[Change]:
    for label in {**before, **after}:
        was, now = before.get(label, ()), after.get(label, ())
        old, new = ([one] if isinstance(one, str) else one for one in (was, now))
        change = Change(label, "; ".join(_only_in(old, new)), "; ".join(_only_in(new, old)))
        if change.was or change.now:
            yield change


def _only_in(these: Iterable[str], those: Iterable[str]) -> tuple[str, ...]:
    return tuple((Counter(these) - Counter(those)).elements())
