"""A campaign played through the JSON API, by any httpx client. Seats and characters go by name."""

NAMING_FIELDS = frozenset({"character", "to", "target", "helps", "initiator", "next", "allies"})


class Campaign:
    def __init__(self, client, ruleset="pilgrims", name="The Road to Shallowford", **settings):
        self.client = client
        body = {"name": name, "gm_name": "GM", "ruleset": ruleset, "settings": settings}
        founded = client.post("/api/campaigns", json=body).raise_for_status().json()
        self.id, self.invite = founded["campaign"], founded["invite"]
        self.seats, self.tokens = {"GM": founded["seat"]}, {"GM": founded["token"]}
        self.characters = {}

    def join(self, name, role="player"):
        seated = self.client.post(f"/api/invites/{self.invite}", json={"name": name, "role": role})
        self.seats[name], self.tokens[name] = seated.raise_for_status().json()["seat"], seated.json()["token"]
        return self.seats[name]

    def headers(self, by="GM"):
        return {"Authorization": f"Bearer {self.tokens[by]}"}

    def get(self, path="", by="GM", **query):
        return self.client.get(f"/api/campaigns/{self.id}{path}", headers=self.headers(by), params=query)

    def page(self, path="", by="GM", **query):
        return self.client.get(f"/c/{self.id}{path}", headers=self.headers(by), params=query)

    def view(self, by="GM", **query):
        return self.get("", by, **query).raise_for_status().json()

    def character(self, name, by="GM"):
        return next(one for one in self.view(by)["characters"] if one["name"] == name)

    def send(self, type, by="GM", key=None, **fields):
        """The reply, whatever it is."""
        fields = {
            field: self.ids(value) if field in NAMING_FIELDS else value for field, value in fields.items()
        }
        headers = self.headers(by) | ({"Idempotency-Key": key} if key else {})
        return self.client.post(
            f"/api/campaigns/{self.id}/commands", json={"type": type, **fields}, headers=headers
        )

    def do(self, type, by="GM", **fields):
        """A command that must be accepted."""
        reply = self.send(type, by, **fields)
        assert reply.status_code == 200, reply.text
        if type == "character.create":
            self.characters[fields["name"]] = reply.json()["id"]
        return reply.json()

    def keep(self, name):
        """Keep a character as a template, and return the template's id."""
        address = f"/api/campaigns/{self.id}/characters/{self.ids(name)}/template"
        return self.client.post(address, headers=self.headers()).raise_for_status().json()["id"]

    def ids(self, name):
        return [self.ids(one) for one in name] if isinstance(name, list) else self.characters.get(name, name)


def blockade(client, start=True, **settings):
    """Donna, Frank and El, each with a seat of their name, against three Followers. Donna has the Turn."""
    campaign = Campaign(client, **settings)
    sheets = {
        "Donna": {"stamina": 9, "traits": [{"name": "Brawling", "grade": 1}]},
        "Frank": {"stamina": 8, "items": [{"name": "Armor", "grade": 0, "load": 1}]},
        "El": {
            "stamina": 7,
            "traits": [{"name": "Frail", "grade": -1}],
            "items": [{"name": "Walking stick", "grade": 2, "load": 2}],
        },
    }
    for name, sheet in sheets.items():
        campaign.join(name)
        campaign.do("character.create", by=name, name=name, **sheet)
    followers = ["Follower 1", "Follower 2", "Follower 3"]
    for name in followers:
        campaign.do(
            "character.create", name=name, stamina=6, items=[{"name": "Quarterstaff", "grade": 0, "load": 2}]
        )
    if start:
        parties = [
            {"name": "Pilgrims", "characters": campaign.ids(list(sheets))},
            {"name": "Followers", "characters": campaign.ids(followers)},
        ]
        campaign.do("conflict.start", objective="Get past the blockade", initiator="Donna", parties=parties)
    return campaign
