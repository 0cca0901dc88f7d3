import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.rules.refusal import Invalid
from app.web import edits, forms
from tests.api import blockade


def post(campaign, path, by="GM", command=None, **fields):
    data = fields | ({"command": json.dumps(command)} if command else {})
    headers = campaign.headers(by) | {"HX-Request": "true"}
    return campaign.client.post(f"/c/{campaign.id}/{path}", data=data, headers=headers)


def test_dotted_names_nest_and_empty_fields_and_unnamed_rows_are_left_out():
    flat = {
        "name": "St. Donna",
        "max_stamina": "",
        "notes": "",
        "items.0.name": " ",
        "items.0.load": "0",
        "items.1000.name": "Rope",
        "items.1000.load": "1",
        "traits.9999.name": "",
    }

    assert forms.nested(flat) == {
        "name": "St. Donna",
        "notes": "",
        "items": [{"name": "Rope", "load": "1"}],
        "traits": [],
    }


def test_a_field_cannot_be_both_a_value_and_a_list():
    with pytest.raises(Invalid, match="could not be read"):
        forms.nested({"items": "x", "items.0.name": "Rope"})


def test_an_edit_keeps_the_rows_that_someone_else_added_and_leaves_out_those_they_removed():
    knife, rope, sling = ({"id": name, "name": name, "load": 1} for name in ("Knife", "Rope", "Sling"))
    opened = {"stamina": 9, "items": [knife, rope]}
    typed = {"stamina": 9, "items": [knife | {"load": 2}, rope, {"name": "Lamp"}]}
    now = {"stamina": 4, "items": [knife | {"name": "Dirk"}, sling]}

    assert edits.changes(opened, typed, now) == {
        "items": [knife | {"name": "Dirk", "load": 2}, sling, {"name": "Lamp"}]
    }
    assert edits.changes(opened, opened, now) == {}


@pytest.mark.parametrize("path", ["commands", "setup", "notes", "editor", "editor?character={Donna}"])
@pytest.mark.parametrize(
    "fields",
    [
        {"command": "[1]", "opened": "[1]"},
        {"command": "{", "opened": "{", "side-x": "0"},
        {"command": '{"type": ["undo"]}', "opened": '{"traits": 3}', "traits.0.name": "x", "side-x": "9"},
        {"command": '{"type": "chat.say"}', "text.0": "x", "stamina": "nine", "key.0": "x"},
        {"command": '{"type": "chat.say"}', "a." * 50: "x", "player.a": "b", "name.a": "b"},
    ],
)
def test_a_garbled_form_gets_a_sentence_and_changes_nothing(client, path, fields):
    campaign = blockade(client, start=False)
    seq = campaign.view()["seq"]

    reply = client.post(
        f"/c/{campaign.id}/{path.format_map(campaign.characters)}",
        data=fields,
        headers=campaign.headers() | {"HX-Request": "true"},
    )

    assert (reply.status_code, 'class="refusal"' in reply.text) == (422, True)
    assert campaign.view()["seq"] == seq


def test_a_form_sent_again_with_its_key_is_done_once(client):
    campaign = blockade(client)
    command = {"type": "character.adjust", "character": campaign.characters["El"], "stamina": -1}

    replies = [post(campaign, "commands", command=command, key="once").status_code for _ in range(2)]

    assert (replies, campaign.character("El")["stamina"]) == ([204, 204], 6)


def add_trait(campaign, name, by="GM", key=None):
    """To Frank's sheet, in an editor that was opened when he had none."""
    fields = {"opened": '{"traits": []}', "traits.0.name": name, "traits.0.grade": "1", "key": key or name}
    return post(campaign, f"editor?character={campaign.characters['Frank']}", by, **fields).status_code


def test_a_sheet_saved_again_because_the_reply_was_lost_is_saved_once(client):
    campaign = blockade(client, start=False)

    replies = [add_trait(campaign, "Stubborn", key="once") for _ in range(2)]

    traits = [trait["name"] for trait in campaign.character("Frank")["traits"]]
    assert (replies, traits) == ([204, 204], ["Stubborn"])


def test_saves_of_one_sheet_at_the_same_moment_are_all_kept(client):
    campaign, names = blockade(client, start=False), ["Brave", "Kind", "Loud", "Quick", "Sly", "Tall"]

    with ThreadPoolExecutor(len(names)) as threads:
        replies = set(threads.map(lambda name: add_trait(campaign, name), names))

    traits = sorted(trait["name"] for trait in campaign.character("Frank")["traits"])
    assert (replies, traits) == ({204}, names)


def test_a_set_up_with_nobody_in_it_says_so(client):
    campaign = blockade(client, start=False)

    reply = post(campaign, "setup", command={"type": "conflict.start"}, objective="Win", **{"side-x": ""})

    assert "Put at least one character in a Party." in reply.text


@pytest.mark.parametrize(
    "path",
    [
        "/gm",
        "/setup",
        "/conflict",
        "/settings",
        "/notes",
        "/invite",
        "/acting/{El}",
        "/editor?character={El}",
    ],
)
def test_a_player_is_refused_the_gms_dialogs_and_anothers_editor(client, path):
    campaign = blockade(client)
    address = f"/c/{campaign.id}{path.format_map(campaign.characters)}"

    statuses = [client.get(address, headers=campaign.headers(by)).status_code for by in ("Donna", "GM")]

    assert statuses == [403, 200]


@pytest.mark.parametrize("visibility", ["hidden", "veiled"])
@pytest.mark.parametrize("player", ["claimable", "Frank"])
def test_changing_only_who_plays_a_character_reveals_nothing(client, visibility, player):
    campaign = blockade(client, start=False)
    spy = campaign.do("character.create", name="Spy", stamina=5, visibility=visibility)["id"]
    opened = {"player": "gm", "visibility": visibility}
    typed = opened | {"player": campaign.seats.get(player, player)}

    post(campaign, f"editor?character={spy}", opened=json.dumps(opened), **typed).raise_for_status()

    saved = campaign.character("Spy")
    assert (saved["visibility"], saved["seat"]) == (visibility, campaign.seats.get(player))


def test_a_sheets_notes_saved_from_two_tabs_keep_both(client):
    campaign = blockade(client, start=False)
    editor = f"editor?character={campaign.characters['El']}"

    for by, notes in (("El", "Owes Frank a mule."), ("GM", "Afraid of geese.")):
        post(campaign, editor, by, opened='{"notes": ""}', notes=notes).raise_for_status()

    assert campaign.character("El")["notes"] == "Owes Frank a mule.\nAfraid of geese."


def test_the_second_of_two_renamings_is_refused_with_the_first(client):
    campaign = blockade(client, start=False)
    editor = f"editor?character={campaign.characters['El']}"

    first, second = (post(campaign, editor, opened='{"name": "El"}', name=name) for name in ("Ella", "Elle"))

    assert (first.status_code, second.status_code, "renamed “Ella”" in second.text) == (204, 409, True)
    assert campaign.character("Ella")


def test_the_gms_notes_saved_from_two_tabs_keep_both(client):
    campaign = blockade(client, start=False)
    campaign.do("campaign.update", gm_notes="The abbot lies.")

    for line in ("The ford floods.", "El has the key."):
        typed = f"The abbot lies.\n{line}"
        post(campaign, "notes", opened='{"gm_notes": "The abbot lies."}', gm_notes=typed).raise_for_status()

    assert campaign.view()["gm_notes"] == "The abbot lies.\nThe ford floods.\nEl has the key."


def test_settings_saved_from_two_tabs_each_change_only_their_own(client):
    campaign = blockade(client, start=False)
    opened = json.dumps({"name": "The Road to Shallowford", "settings": campaign.view()["settings"]})
    shown = {"name": "The Road to Shallowford", "settings.real_dice": "false", "settings.harm": "each"}

    for change in ({"name": "The Ford", "settings.real_dice": "true"}, {"settings.harm": "shared"}):
        post(campaign, "settings", opened=opened, **shown | change).raise_for_status()

    view = campaign.view()
    assert (view["name"], view["settings"]["real_dice"], view["settings"]["harm"]) == (
        "The Ford",
        True,
        "shared",
    )
    assert post(campaign, "settings", "El", opened=opened, **shown).status_code == 403


@pytest.mark.parametrize(
    ("named", "cost"),
    [
        ({}, "and be Taken Out"),
        ({"mild": "Bruised", "severe": " "}, "leaves 1 Stamina"),
        ({"moderate": "Cut", "severe": "Lame"}, "leaves 6 Stamina"),
        ({"mild": "x" * 121}, "The name of the first consequence is too long: the limit is 120 characters."),
    ],
)
def test_the_harm_button_is_told_its_cost_by_the_rules(client, named, cost):
    campaign = blockade(client, start=False, real_dice=True)
    parties = [{"name": "Pilgrims", "characters": campaign.ids(["El"])}]
    campaign.do("conflict.start", objective="Cross", initiator="El", parties=parties, situation="The flood")
    campaign.do("roll.declare", "El", character="El", stakes="Swim", contested=False, violent=True)
    campaign.do("roll.justify", "El", character="El", label="Cold", modifier=-3)
    campaign.do("roll.ready", "El", character="El", dice=[1, 2])  # 7 harm, against the 6 Stamina left
    address, form = "/previews/harm", {"character": campaign.characters["El"]}
    for row, (severity, name) in enumerate(named.items()):
        form |= {f"consequences.{row}.severity": severity, f"consequences.{row}.name": name}
    seq = campaign.view()["seq"]

    assert campaign.page(address, "El", **form).text == cost
    assert "Stamina" not in campaign.page(address, "Donna", **form).text
    assert campaign.view()["seq"] == seq


@pytest.mark.parametrize("side", ["0", "2", ""])
def test_a_copy_made_in_the_set_up_goes_beside_its_original(client, side):
    campaign = blockade(client, start=False)
    form = {f"side-{who}": "1" for who in campaign.characters.values()} | {"cast_size": "6"}
    form[f"side-{campaign.characters['Follower 2']}"] = side

    copy = campaign.do("character.copy", character="Follower 2", as_group=True)["id"]

    menu = re.search(
        f'<select id="side-{copy}".*?</select>', post(campaign, "setup/refresh", **form).text, re.S
    )
    assert re.findall(r'value="(\d)"[^>]* selected', menu[0]) == ([side] if side else [])
