"""Writing a sheet: aspects, skills, stunts, refresh, stress and consequences."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from app.rules import limits
from app.rules.core import ledger
from app.rules.core.characters import CreateCharacter, UpdateCharacter
from app.rules.core.consequences import ClearConsequence, consequence_of
from app.rules.core.rows import identify
from app.rules.engine.command import Command, Form
from app.rules.engine.event import Event
from app.rules.fate import (
    conditions,
    extremes,
    gear,
    lasting,
    milestones,
    mobs,
    points,
    presets,
    renaming,
    stress,
    stunts,
    unearned,
)
from app.rules.fate.aspects import AspectRemoved, forgetting
from app.rules.fate.gear import GearForms
from app.rules.fate.limits import BOXES, CONDITIONS, IN_SCENE, TRACKS
from app.rules.fate.presets import SlotForms, TrackForms, in_force
from app.rules.fate.recovery_state import Due
from app.rules.fate.state import (
    Aspect,
    AspectKind,
    FateGame,
    FateState,
    MemberBoxes,
    Sheet,
    Skill,
    Stunt,
    Tick,
)
from app.rules.fate.stunts import TieFields
from app.rules.refusal import Invalid
from app.rules.state import BANK, Character, Consequence
from app.rules.values import Amount, CharacterId, Id, Name, Number, OptionalText, except_for, without

STUNT_TITLE = 40  # how much of its text stands in for a stunt's name


class SheetWritten(Event, type="fate.sheet_written"):
    character: CharacterId
    sheet: Sheet

    def apply(self, state: FateState) -> FateState:
        if self.character not in state.own.sheets:
            state = state.with_own(arrivals={**state.own.arrivals, self.character: state.play.session})
        was = state.own.sheets.get(self.character, self.sheet)
        dropped = {aspect.id for aspect in was.aspects} - {aspect.id for aspect in self.sheet.aspects}
        return forgetting(state, dropped).with_own(sheets={**state.own.sheets, self.character: self.sheet})


class ConsequenceChanged(Event, type="fate.consequence_changed"):
    character: CharacterId
    consequence: Consequence

    def apply(self, state: FateState) -> FateState:
        now, held = self.consequence, state.play.characters[self.character].consequences
        state = state.with_character(
            self.character, consequences=tuple(now if one.id == now.id else one for one in held)
        )
        own, was = state.own, next((one for one in held if one.id == now.id), now)
        if now.name != was.name or (was.healing and not now.healing):
            state = state.with_own(to_rename=except_for(own.to_rename, now.id))
        recovery = own.recoveries.get(now.id)
        if was.healing and not now.healing and recovery and recovery.due is not Due.NEVER:
            state = state.with_own(recoveries=without(own.recoveries, now.id))
        if conflict := state.running:  # a later offer refers to it by the name that the table sees
            wounds = tuple(
                wound.but(name=now.name) if wound.id == now.id else wound for wound in conflict.wounds
            )
            return state.with_conflict(wounds=wounds)
        return state


class AspectForm(Form):
    id: Id | None = Field(None, description="In an update, the aspect that this is.")
    name: Name
    kind: Literal["character", "situation", "boost"] = Field(
        "character",
        description="The view lists the scene's aspects on a character too. They are passed over.",
    )
    free_invokes: Amount | None = Field(None, description="As in the view. It is not read.")
    holders: list[Id] | None = Field(None, description="As in the view. It is not read.")


AspectOrName = Annotated[
    AspectForm, BeforeValidator(presets.from_name, json_schema_input_type=Name | AspectForm)
]


class StuntForm(TieFields):
    id: Id | None = Field(None, description="In an update, the stunt that this is.")
    name: Name = Field(description="Left empty, the first words of its text.")
    text: OptionalText = ""
    bonus: Number | None = Field(None, description="What it adds to a roll on which it is ticked.")

    @model_validator(mode="before")
    @classmethod
    def _titled(cls, row: object) -> object:
        if not isinstance(row, dict) or str(row.get("name", "")).strip():
            return row
        if not (title := stunt_title(str(row.get("text") or ""))):
            raise ValueError("needs a name or a text")
        return row | {"name": title}


def stunt_title(text: str) -> str:
    line = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    return line if len(line) <= STUNT_TITLE else f"{line[:STUNT_TITLE].rsplit(' ', 1)[0]}…"


def _from_rows(skills: object) -> object:
    """A web form cannot make a key of a name, so it sends rows. One with no rating is an unlisted skill."""
    if not (isinstance(skills, list) and all(isinstance(row, dict) and row for row in skills)):
        return skills
    rated = [(str(row.get("name", "")).strip(), row["rating"]) for row in skills if "rating" in row]
    if not all(name for name, _ in rated):
        raise Invalid("A skill has a rating and no name. Name it, or remove its row.")
    if not all("name" in row for row in skills):
        return skills
    presets.require_distinct((name[: limits.NAME] for name, _ in rated), "skill")
    return dict(rated)


Ratings = Annotated[dict[Name, Number], Field(max_length=limits.ON_SHEET), BeforeValidator(_from_rows)]


class SheetFields(Form):
    refresh: Amount | None = None
    aspects: Annotated[list[AspectOrName], Field(max_length=limits.ON_SHEET + IN_SCENE)] | None = None
    skills: Ratings | None = None
    stunts: Annotated[list[StuntForm], Field(max_length=limits.ON_SHEET)] | None = None
    weapon: Amount | None = Field(None, description="Adds to every hit that they make, ties included.")
    armor: Amount | None = Field(None, description="Comes off every hit that they take.")
    gear: GearForms | None = Field(None, description="The best in use counts, if it beats the sheet's own.")
    ratings: dict[Literal["weapon", "armor"], Amount] | None = Field(
        None, description="As in the view. It is not read."
    )
    stress: Annotated[dict[Name, list[bool]], Field(max_length=TRACKS)] | None = Field(
        None, description="Which boxes are ticked, on the tracks that are named."
    )
    full_sheet: bool | None = Field(None, description="GM only. Gives a GM's character consequence slots.")
    tracks: TrackForms | None = Field(None, description="GM only. In place of the campaign's.")
    slots: SlotForms | None = Field(None, description="GM only. In place of the campaign's.")
    mob: mobs.MobForm | None = Field(
        None, description="GM only. Makes it a mob; `{}` makes it one character."
    )
    mob_stress: MemberBoxes | None = Field(None, description="GM only. On a mob's next member to fall.")
    growth: milestones.GrowthForm | None = Field(None, description="GM only. What milestones have brought.")
    extreme_used: bool | None = Field(
        None, description="Since the last major milestone. Only the GM clears it."
    )

    def written_over(self, game: FateGame, character: Id, sheet: Sheet) -> Sheet:
        if self.refresh is not None:
            sheet = sheet.but(refresh=self.refresh)
        if self.aspects is not None:
            sheet = sheet.updated(aspects=tuple(_aspects(game, character, self.aspects, sheet)))
        if self.skills is not None:
            presets.require_distinct(self.skills, "skill")
            sheet = sheet.updated(skills=tuple(Skill(name, rating) for name, rating in self.skills.items()))
        if self.stunts is not None:
            ids = identify(game, self.stunts, sheet.stunts)
            written = (Stunt(next(ids), form.name, form.text, form.bonus or 0) for form in self.stunts)
            sheet = sheet.updated(stunts=tuple(written))
        if sheet.size > limits.ON_SHEET:
            raise Invalid(f"A sheet holds at most {limits.ON_SHEET} aspects, skills and stunts.")
        return _ticked(game.state, self._with_the_gms_fields(game, character, sheet), self.stress or {})

    def write_arms(self, game: FateGame, character: Id) -> None:
        stunts.write(game, character, self.stunts)
        gear.write(game, character, self.weapon, self.armor, self.gear)

    def _with_the_gms_fields(self, game: FateGame, character: Id, sheet: Sheet) -> Sheet:
        if (self.full_sheet, self.tracks, self.slots) != (None, None, None):
            game.require_gm("set a character's tracks and slots")
        if self.full_sheet is not None:
            sheet = sheet.but(full=self.full_sheet or game.state.play.characters[character].is_players)
        if self.tracks is not None:
            sheet = sheet.but(tracks=presets.read_tracks(self.tracks))
        if self.slots is not None:
            sheet = sheet.but(slots=presets.read_slots(self.slots))
        return sheet


class Create(CreateCharacter, SheetFields):
    """Make a character."""

    type: Literal["character.create"] = "character.create"

    def write_sheet(self, game: FateGame, character: Character) -> None:
        blank = Sheet(full=character.is_players)
        game.record(SheetWritten(character.id, self.written_over(game, character.id, blank)))
        self.write_arms(game, character.id)
        mobs.write(game, character.id, self.mob, self.mob_stress)
        milestones.write(game, character.id, self.growth)
        extremes.write(game, character.id, self.extreme_used)
        if self.tracks is not None:
            before = lasting.tracks(game.state, None)
            lasting.write(game, character.id, lasting.among(self.tracks, before))
        points.count_newcomer(game, character.id)


class Update(UpdateCharacter, SheetFields):
    """Change the fields that are given. A list takes the place of the old one."""

    type: Literal["character.update"] = "character.update"
    usual_stress: bool = Field(False, description="GM only. Go back to the campaign's tracks and slots.")
    conditions: Annotated[list[object], Field(max_length=CONDITIONS)] | None = Field(
        None, description="As in the view. It is not read: `condition.mark` sets them."
    )

    def write_sheet(self, game: FateGame, character: Character) -> None:
        who, sheet = character.id, game.state.own.sheets[character.id]
        update = self._without_echoes(game.state, who)
        renamed = renaming.found(stress.tracks(in_force(game.state), sheet), update.tracks or ())
        lasted = lasting.tracks(game.state, None if self.usual_stress else who)
        lasts = self._lasting(game, who, lasted, renamed)
        if self.usual_stress:
            game.require_gm("set a character's tracks and slots")
            sheet = sheet.but(tracks=None, slots=None)
        sheet = update.written_over(game, who, renaming.in_sheet(sheet, renamed))
        if renamed:
            game.record(renaming.TracksRenamed(who, (who,), renamed))
            if update.slots is not None:
                sheet = sheet.but(slots=renaming.in_slots(sheet.slots or (), renamed))
        if sheet.tracks is None and set(lasts) != set(lasted):
            sheet = sheet.but(tracks=in_force(game.state).tracks)
        if sheet != (was := game.state.own.sheets[who]):
            game.record(SheetWritten(who, sheet))
            unearned.account_for(game, who, was)
        if sheet.tracks is not None:
            lasting.write(game, who, lasts)
        extremes.write(game, who, self.extreme_used)
        self.write_arms(game, who)
        mobs.write(game, who, self.mob, self.mob_stress)
        milestones.write(game, who, self.growth)

    def _lasting(
        self, game: FateGame, who: Id, before: tuple[str, ...], renamed: Sequence[renaming.Renaming]
    ) -> tuple[str, ...]:
        if self.tracks is None or self._tracks_are_stamped(who):
            return before
        now = lasting.among(self.tracks, before, renamed)
        if set(now) != set(before):
            game.require_gm("set a character's tracks and slots")
        return now

    def _tracks_are_stamped(self, who: Id) -> bool:
        forms = self.tracks or []
        stamp = stress.stamp(who, presets.read_tracks(forms), lasting.among(forms, ()))
        return bool(forms) and forms[0].stamp == stamp

    def _without_echoes(self, state: FateState, who: Id) -> Self:
        """Tracks and slots sent back as a view gave them, now or earlier, change nothing."""
        preset, sheet, echoes = in_force(state), state.own.sheets[who], []
        tracks, slots = presets.read_tracks(self.tracks or ()), presets.read_slots(self.slots or ())
        if tracks == stress.as_shown(preset, sheet) or self._tracks_are_stamped(who):
            echoes.append("tracks")
        if slots == stress.slots(preset, sheet) or (
            self.slots and self.slots[0].stamp == stress.stamp(who, slots)
        ):
            echoes.append("slots")
        return self.model_copy(update=dict.fromkeys(echoes))


class MarkStress(Command):
    """Tick one stress box, or clear it."""

    deed = "the change to {}'s stress"

    type: Literal["stress.mark"] = "stress.mark"
    character: Id
    track: Name
    box: Annotated[int, Field(ge=1, le=2 * BOXES)]
    checked: bool = True

    def run(self, game: FateGame) -> None:
        was = game.state.own.sheets[game.controlled(self.character).id]
        _require_box(game.state, was, self.track, self.box)
        tick = Tick(self.track, self.box)
        if self.checked != (tick in was.ticks):
            ticks = (*was.ticks, tick) if self.checked else tuple(t for t in was.ticks if t != tick)
            game.record(SheetWritten(self.character, was.but(ticks=ticks)))


class UpdateConsequence(Command):
    """Rename a consequence, or mark it as healing. It keeps its slot until it clears."""

    deed = "the change to {}'s consequence"

    type: Literal["consequence.update"] = "consequence.update"
    character: Id
    consequence: Id
    name: Name | None = None
    healing: bool | None = None

    def run(self, game: FateGame) -> None:
        was = consequence_of(game.controlled(self.character), self.consequence)
        if self.name not in (None, was.name) and conditions.of(game.state, was):
            raise Invalid(f"{was.name} is one of the campaign's conditions, and keeps its name.")
        now = was.but(
            name=self.name or was.name, healing=was.healing if self.healing is None else self.healing
        )
        if now != was:
            game.record(ConsequenceChanged(self.character, now))


class Clear(ClearConsequence):
    """Clear a consequence, which frees its slot and ends any free invokes on it."""

    def run(self, game: FateGame) -> None:
        super().run(game)
        game.record(AspectRemoved(self.consequence))


def copy(game: FateGame, original: Id, character: Id) -> None:
    sheet = game.state.own.sheets[original]
    fresh = sheet.but(
        aspects=tuple(aspect.but(id=game.new_id(), on=character, public=False) for aspect in sheet.aspects),
        stunts=tuple(stunt.but(id=game.new_id()) for stunt in sheet.stunts),
        ticks=(),
    )
    game.record(SheetWritten(character, fresh))
    lasting.write(game, character, lasting.tracks(game.state, original))
    stunts.copy(game, original, character)
    gear.copy(game, original, character)


def hand_to_player(game: FateGame, character: Id) -> None:
    """A character that was the GM's gets a full sheet, and fate points of its own."""
    sheet = game.state.own.sheets[character]
    if not sheet.full:
        game.record(SheetWritten(character, sheet.but(full=True)))
    if character not in game.state.play.points:
        ledger.pay(game, BANK, character, ledger.NEW_CHARACTER, sheet.refresh)
        points.count_newcomer(game, character)


def _aspects(game: FateGame, character: Id, forms: Sequence[AspectForm], sheet: Sheet) -> Iterator[Aspect]:
    own = [form for form in forms if form.kind == "character"]
    known = {aspect.id for aspect in sheet.aspects if aspect.public}
    for form, identity in zip(own, identify(game, own, sheet.aspects), strict=True):
        yield Aspect(identity, form.name, AspectKind.CHARACTER, character, public=identity in known)


def _ticked(state: FateState, sheet: Sheet, marks: Mapping[str, list[bool]]) -> Sheet:
    """A tick on a box that the sheet has lost is in no view, so it stays for when the box is back."""
    shown = {one.name: len(one.boxes) for one in stress.tracks(in_force(state), sheet) if one.name in marks}
    ticks = [tick for tick in sheet.ticks if tick.box > shown.get(tick.track, 0)]
    for track, boxes in marks.items():
        for box in (box for box, checked in enumerate(boxes, 1) if checked):
            _require_box(state, sheet, track, box)
            ticks.append(Tick(track, box))
    return sheet if set(ticks) == set(sheet.ticks) else sheet.but(ticks=tuple(ticks))


def _require_box(state: FateState, sheet: Sheet, track: str, box: int) -> None:
    if not any(
        held.name == track and box <= len(held.boxes) for held in stress.tracks(in_force(state), sheet)
    ):
        raise Invalid(f"This sheet has no box {box} on a track called {track}.")
