"""The campaign and its seats."""

from app.rules.core import blanks, campaign, discord, orders, seats
from app.rules.engine import automatic, deciding
from app.rules.state import Role, State
from app.views.house_rules.settings import settings
from app.views.line import Line, about, public, secret, tells
from app.views.words import listed

_AS = {Role.GM: "the GM", Role.PLAYER: "a player", Role.SPECTATOR: "a spectator"}


@tells(campaign.CampaignFounded)
def _founded(event: campaign.CampaignFounded, before: State, after: State) -> Line:
    return public(f"{event.name} begins.", "heading")


@tells(campaign.CampaignChanged)
def _changed(event: campaign.CampaignChanged, before: State, after: State) -> Line:
    pairs = zip(settings(before), settings(after), strict=True)
    changes = [f"“{now.title}” is now {now.said}" for was, now in pairs if was != now]
    if event.name != before.table.name:
        changes.insert(0, f"the campaign is now called {event.name}")
    return public(f"Settings: {listed(changes)}." if changes else "The settings are saved.", "aside")


@tells(campaign.NotesWritten)
def _notes(event: campaign.NotesWritten, before: State, after: State) -> Line:
    return secret("The GM's notes are saved.", "silent")


@tells(campaign.SessionStarted)
def _session(event: campaign.SessionStarted, before: State, after: State) -> Line:
    return public(f"Session {event.number} begins" + (f": {event.title}." if event.title else "."), "heading")


@tells(blanks.TextBlanked)
def _blanked(event: blanks.TextBlanked, before: State, after: State) -> Line:
    return secret("The GM blanks a text.", "aside")


@tells(blanks.PictureErased)
def _erased(event: blanks.PictureErased, before: State, after: State) -> Line:
    return secret("The GM erases a picture.", "aside")


@tells(deciding.NothingChanged)
def _nothing(event: deciding.NothingChanged, before: State, after: State) -> Line:
    return secret("Nothing changed.", "silent")


@tells(automatic.MovedAutomatically)
def _automatic(event: automatic.MovedAutomatically, before: State, after: State) -> Line:
    """It is heard as a note on the first line of the move."""
    character = after.play.characters.get(event.character or "")
    if character is None:
        return public("By standing order." if event.reason == "orders" else "Time ran out.", "silent")
    text = f"{character.name}'s standing order." if event.reason == "orders" else "Time ran out."
    return about(character, text, "silent")


@tells(orders.OrdersHeld)
def _orders_held(event: orders.OrdersHeld, before: State, after: State) -> Line:
    text = (
        "The GM holds standing orders, so everyone is asked." if event.held else "Standing orders act again."
    )
    return public(text, "aside")


@tells(seats.SeatJoined)
def _joined(event: seats.SeatJoined, before: State, after: State) -> Line:
    return public(f"{event.seat.name} joins as {_AS[event.seat.role]}.", "aside")


@tells(seats.SeatChanged)
def _seat_changed(event: seats.SeatChanged, before: State, after: State) -> Line:
    was, now = before.table.seats[event.seat.id], event.seat
    news = [
        (was.name != now.name, f"is now called {now.name}"),
        (was.role != now.role, f"is now {_AS[now.role]}"),
        (was.away != now.away, "is away" if now.away else "is back"),
    ]
    if changes := [words for changed, words in news if changed]:
        return public(f"{was.name} {listed(changes)}.", "aside")
    return public(f"{was.name}'s seat is as it was.", "silent")


@tells(seats.SeatRemoved)
def _removed(event: seats.SeatRemoved, before: State, after: State) -> Line:
    return public(f"{before.table.seats[event.seat].name}'s seat is removed.", "aside")


@tells(seats.LinkReplaced)
def _link(event: seats.LinkReplaced, before: State, after: State) -> Line:
    return public(f"{before.table.seats[event.seat].name} has a new link.", "aside")


@tells(seats.DeviceAdded)
def _device(event: seats.DeviceAdded, before: State, after: State) -> Line:
    return public(f"{before.table.seats[event.seat].name} is let in on another device.", "aside")


@tells(seats.InviteReplaced)
def _invite(event: seats.InviteReplaced, before: State, after: State) -> Line:
    return public("The invite is replaced, and the old one no longer works.", "aside")


@tells(discord.DiscordSwitched)
def _discord(event: discord.DiscordSwitched, before: State, after: State) -> Line:
    return public(f"{after.table.name} is {'now' if event.on else 'no longer'} posted to Discord.", "aside")
