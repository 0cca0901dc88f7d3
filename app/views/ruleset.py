"""The seam in the views: what pages and the API ask of a ruleset."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from app.rules.engine.waiting import Wait
from app.rules.refusal import Unknown
from app.rules.state import Character, State
from app.rules.values import Id, Value
from app.views import orders as order_views
from app.views.advice import Remark
from app.views.calls.seam import CallViews
from app.views.document_types import AspectView
from app.views.house_rules.seam import HouseViews
from app.views.line import Line, public
from app.views.making import MakingViews
from app.views.part import Choice, Named, Part
from app.views.roll_stats import RollStats
from app.views.viewer import Audience, Viewer


class Example(Value):
    """A ready-made conflict, to try from the home page."""

    name: str
    blurb: str
    players: tuple[str, ...]
    # Called with `do(type, **fields)`, which gives a GM's command and returns its id, and the players' seats.
    stage: Callable[[Callable[..., Id], Sequence[Id]], None]
    hints: Mapping[str, str]  # what to try next, by what play is waiting for; {} is who


class RulesetViews(ABC):
    """A ruleset's templates are in the folder of its name, which must hold `_editor.html` (the sheet's
    fields), `_opening.html` (its part of a conflict's set-up) and `_glossary.html`. A `_settings.html`
    is added to the settings screen."""

    name: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    round_name: ClassVar[str] = "Round"
    encounter_name: ClassVar[str] = "encounter"  # what the GM's random check is for
    sample_dice: ClassVar[str] = "2d6"  # for the chat field's hint
    mild_words: ClassVar[Mapping[str, str]] = {}  # by a move's type, what follows "2 hours left, then"
    wait_words: ClassVar[Mapping[str, str]] = {}  # its own words for what play is waiting for
    opening_field: ClassVar[str] = ""  # of `conflict.start`, if a set-up keeps one as its `opening`
    ways_to_play: ClassVar[tuple[Named, ...]] = ()  # dialogs that the GM opens beside the one for a conflict
    between_scenes: ClassVar[tuple[Named, ...]] = ()  # dialogs that the GM needs less often
    growth_events: ClassVar[tuple[str, ...]] = ()  # the types whose lines tell how a character has grown
    example: ClassVar[Example]
    calls: ClassVar[CallViews | None] = None  # if it has called rolls
    orders: ClassVar[order_views.OrderViews[Any] | None] = None  # if it has standing orders
    making: ClassVar[MakingViews] = MakingViews()
    house: ClassVar[HouseViews] = HouseViews()  # for the preview of a change of house rules
    roll_stats: ClassVar[RollStats]
    credit: ClassVar[str] = ""  # what the rules' licence asks the home page to say, a paragraph a line

    def __init_subclass__(cls) -> None:
        if "annals" in vars(cls):  # its name in 1.0.0
            cls.roll_stats = vars(cls)["annals"]

    def round_title(self, number: int) -> str:
        return f"{self.round_name} {number}"

    def during(self, number: int) -> str:
        """The same, to follow "in"."""
        return self.round_title(number)

    def round_begins(self, number: int, order: str) -> Line:
        return public(f"{self.round_title(number)} begins: {order}.", "heading")

    @abstractmethod
    def gauge(self, audience: Audience, character: Character) -> Part:
        """How a character is faring, for their row in the order."""

    @abstractmethod
    def sheet(self, viewer: Viewer, character: Character) -> Part:
        """As much of the sheet as this seat may see."""

    @abstractmethod
    def sheet_keys(self, viewer: Viewer, character: Character) -> dict[str, object]:
        """The same for the API."""

    def outlooks(self, viewer: Viewer, character: Character) -> tuple[Part, ...]:
        """What the sheet says under each consequence, such as when it heals."""
        return ()

    def printed(self, viewer: Viewer, character: Character) -> Part:
        """The same for paper."""
        return self.sheet(viewer, character)

    def growth(self, viewer: Viewer, character: Character, editable: bool) -> Part | None:
        """What a character has earned so far, above the lines of its `growth_events`."""
        return None

    def advice(self, state: State, character: Character) -> tuple[Remark, ...]:
        """What on the sheet breaks the book. It is as secret as the sheet."""
        return ()

    def editor_fields(self, viewer: Viewer, character: Character | None) -> dict[str, object]:
        """What the editor opens with, in the shapes that `character.update` takes."""
        return self.sheet_keys(viewer, character) if character else {}

    @abstractmethod
    def board(self, audience: Audience) -> Part | None:
        """The open roll, or the last one."""

    @abstractmethod
    def board_keys(self, viewer: Viewer) -> dict[str, object]:
        """`roll`, `last_roll`, and anything else that the ruleset adds to the API's view."""

    @abstractmethod
    def prompts(self, viewer: Viewer, characters: Sequence[Id]) -> Iterable[Part]:
        """What this seat can do for these characters, while no concession is open."""

    @abstractmethod
    def gm_prompts(self, viewer: Viewer) -> Iterable[Part]:
        """What the GM can do as the GM, while no concession is open."""

    def edition(self, state: State) -> str:
        """Which of its books the campaign plays by, if it has several."""
        return ""

    def entry_aspects(self, viewer: Viewer, entry: Id) -> Sequence[AspectView]:
        """The aspects of an entry in the world that this seat knows of."""
        return ()

    def revealed(self, before: State, after: State) -> Iterable[str]:
        """The names of the ruleset's own secrets that a move shows to everyone, for the page to ask first."""
        return ()

    def in_zones(self, audience: Audience) -> Mapping[Id, Part]:
        """What lies in each zone of the board, besides its tokens."""
        return {}

    def zone_form(self, viewer: Viewer, zone: Id) -> Part | None:
        """For the GM to add to that."""
        return None

    def token_choices(self, viewer: Viewer, character: Id) -> Iterable[Choice]:
        """What this seat can do with a character's token, or to it, besides moving it freely."""
        return ()

    def head_counts(self, state: State) -> Mapping[Id, int] | None:
        """How many each crowd's token stands for. The same object, for as long as none changes."""
        return None

    def at_hand(self, audience: Audience) -> Part | None:
        """What the GM keeps in sight beside the stage, as the element `at-hand`."""
        return None

    def dialog(self, viewer: Viewer, name: str, character: Id | None) -> Part:
        """One of the ruleset's own dialogs, which its templates open with `ui.opens("tools/NAME")`."""
        if name == "orders" and self.orders:
            return order_views.dialog(viewer, self.orders, character)
        raise Unknown("dialog")

    def preview(self, viewer: Viewer, name: str, fields: Mapping[str, object]) -> Part:
        """What one of the ruleset's forms would come to, which its template fetches from `previews/NAME`."""
        raise Unknown("preview")

    def hint(self, gm: Viewer, wait: Wait) -> str | None:
        """What to try next in the example, of the things that the rules allow just now; {} is who."""
        return self.example.hints.get(wait.owes)

    def without_bargaining(self, state: State) -> str | None:
        """What conceding earns, in a campaign where it is not negotiated."""
        return None

    @abstractmethod
    def level(self, state: State, character: Id) -> tuple[int, int]:
        """How much a character has left and the most that they can have, for charts."""
