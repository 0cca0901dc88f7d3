"""Something well-formed to send on each road that takes a body, so that the route gets to its work."""

import json
import os

from tests.api import Campaign
from tests.discord import STANDING_WEBHOOK
from tests.pictures import picture
from tests.push_service import Device

USER = "2" * 18


def parcels(campaign, by, signposts):
    """By each road's path, the arguments of the requests to make on it."""
    view = campaign.view(by)
    ruleset, anyone = view["ruleset"], view["characters"][0]["id"]
    sheet = {"name": "Stranger", **({"stamina": "5"} if ruleset == "pilgrims" else {"refresh": "2"})}
    roster = f"{','.join(sheet)}\n{','.join(sheet.values())}"
    row = {f"0.{field}": value for field, value in sheet.items()} | {"0.wanted": "true"}
    export = Campaign(campaign.client, ruleset).get("/export").content
    house_rules = Campaign(campaign.client, ruleset).get("/house-rules").content
    update = {"type": "campaign.update", "settings": {"real_dice": True}}
    founding = {"name": "Elsewhere", "gm_name": "Sam", "ruleset": ruleset}
    start = {"type": "conflict.prepare", "objective": "Cross"}
    start |= {"initiator": anyone} if ruleset == "pilgrims" else {}
    commands = [
        {"type": "chat.say", "text": "/roll 2d6"},
        {"type": "undo"},
        *(
            {"type": type, "character": character}
            for type in ("character.claim", "character.update", "turn.pass")
            for character in signposts["character"]
        ),
    ]

    on_templates = [
        {"type": type, "template": template}
        for type in ("template.use", "template.update")
        for template in signposts["template"]
    ]

    def forms(*bodies):
        return [{"data": body} for body in bodies]

    def documents(*bodies):
        return [{"json": body} for body in bodies]

    def upload(content):
        return [{"files": {"file": ("file", content)}}]

    page, api, nothing = "/c/{campaign}", "/api/campaigns/{campaign}", [{}]
    return {
        "/": forms(founding),
        "/examples/{ruleset}": nothing,
        "/import": upload(export),
        "/join/{invite}": forms({"name": "Newcomer"}),
        "/join/{invite}/ask": forms({"seat": campaign.seats["GM"]}),
        f"{page}/seat-requests/{{id}}": forms({"let_in": "true"}),
        "/owner": forms({"campaign": campaign.id}),
        "/seat/{token}": nothing,
        "/start": forms({"link": f"/seat/{campaign.tokens[by]}"}),
        f"{page}/archive/conflicts/{{seq}}/discord": nothing,
        f"{page}/archive/pictures/{{picture}}/erase": nothing,
        f"{page}/archive/rulings/{{seq}}/note": forms({"note": "Noted.", "shared": "true"}),
        f"{page}/archive/sessions/{{seq}}/discord": nothing,
        f"{page}/blank/{{seq}}": nothing,  # its fields are named by a page that only the GM can open
        f"{page}/characters/import": upload(roster),
        f"{page}/characters/import/preview": forms(*(row | {"action": one} for one in ("check", "save"))),
        f"{page}/commands": forms(*({"command": json.dumps(command)} for command in commands)),
        f"{page}/delete": forms({"sure": "on"}),
        f"{page}/discord/user": forms({"user_id": USER}),
        f"{page}/discord/webhook": forms({"url": STANDING_WEBHOOK}),
        f"{page}/editor": forms(sheet),
        f"{page}/forecast": nothing,
        f"{page}/forget": nothing,
        f"{page}/guide": forms(sheet),
        f"{page}/library": forms(*({"command": json.dumps(command)} for command in on_templates)),
        f"{page}/library/keep": nothing,
        f"{api}/characters/{{character}}/template": nothing,
        f"{page}/house-rules": forms({"command": json.dumps(update)}),
        f"{page}/house-rules/file": upload(house_rules),
        f"{page}/house-rules/adopt": forms({"text": house_rules.decode()}),
        f"{page}/invite": nothing,
        f"{page}/notes": forms({"gm_notes": "Noted."}),
        f"{page}/prep": forms({"name": "The ford"}),
        f"{page}/prep/refresh": nothing,
        f"{page}/scene": forms({"command": json.dumps({"type": "scene.start"}), "name": "The ford"}),
        f"{page}/world": forms({"command": json.dumps({"type": "world.put_away"})}),
        f"{page}/countdown": forms(
            {"command": json.dumps({"type": "countdown.add"}), "name": "Dusk", "boxes": "2"}
        ),
        f"{page}/seats/{{seat}}/link": nothing,
        f"{page}/settings": forms({"name": "Renamed"}),
        f"{page}/since": nothing,
        f"{page}/since/{{seq}}": nothing,
        f"{page}/setup/refresh": nothing,
        f"{page}/setup": forms({"command": json.dumps(start), f"side-{anyone}": "1", "party-1": "Us"}),
        "/api/campaigns": documents(founding),
        "/api/campaigns/import": upload(export),
        "/api/invites/{invite}": documents({"name": "Newcomer"}),
        "/api/invites/{invite}/seat-requests": documents({"seat": campaign.seats["GM"]}),
        f"{api}/seat-requests/{{id}}": documents({"let_in": True}),
        api: nothing,
        f"{api}/blank": documents(*({"seq": seq} for seq in signposts["seq"])),
        f"{api}/characters/import": upload(roster),
        f"{api}/commands": documents(*commands),
        f"{api}/discord/user": documents({"user_id": USER}),
        f"{api}/discord/webhook": documents({"url": STANDING_WEBHOOK}),
        f"{api}/house-rules": upload(house_rules),
        f"{api}/house-rules/preview": documents(update),
        f"{api}/invite": nothing,
        f"{api}/pictures": upload(picture()),
        f"{api}/pictures/{{picture}}": nothing,
        f"{api}/push": documents(Device(f"{os.environ['CONCEDE_PUSH_SERVICES']}/unknown", "").subscription),
        f"{api}/read-mark": documents({"seq": 1}),
        f"{api}/rulings/{{seq}}/note": documents({"note": "Noted.", "shared": True}),
        f"{api}/seats/{{seat}}/token": nothing,
    }
