"""Asking for a seat in a `tests.api.Campaign`, and answering."""


def ask(campaign, name, address=None):
    reply = campaign.client.post(
        f"/api/invites/{campaign.invite}/seat-requests",
        json={"seat": campaign.seats[name]},
        headers={"From": address} if address else {},
    )
    return reply.raise_for_status().json()


def answer(campaign, asked, by="GM", let_in=True, **code):
    address = f"/api/campaigns/{campaign.id}/seat-requests/{asked['id']}"
    return campaign.client.post(address, json={"let_in": let_in, **code}, headers=campaign.headers(by))


def let_in(campaign, name):
    asked = ask(campaign, name)
    answer(campaign, asked, code=asked["code"]).raise_for_status()
    return asked


def waiting(campaign):
    return campaign.get("/seat-requests").json()["requests"]


def status(campaign, asked):
    return _get(campaign, "/seat-requests/mine", asked["token"])["status"]


def opens(campaign, token):
    """The seat, if any."""
    return _get(campaign, "", token).get("seat")


def _get(campaign, path, token):
    headers = {"Authorization": f"Bearer {token}"}
    return campaign.client.get(f"/api/campaigns/{campaign.id}{path}", headers=headers).json()
