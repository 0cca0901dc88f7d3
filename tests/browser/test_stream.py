from tests.api import blockade


def test_a_stray_key_on_the_gms_stream_opens_no_card(http, sit):
    campaign = blockade(http)
    campaign.do("character.update", character="Follower 1", gm_notes="A spy")
    page = sit(campaign, "GM")
    page.goto(f"/c/{campaign.id}/stream")
    asked = []
    page.on("request", lambda request: asked.append(request.url))

    page.locator(".row-name", has_text="Follower 1").press("Enter")
    campaign.do("chat.say", text="Still watching")
    page.locator("#lines").get_by_text("Still watching").wait_for()

    assert [url for url in asked if "/cards/" in url] == []
    assert "A spy" not in page.content()


def test_the_gms_stream_is_a_spectator_whatever_it_asks_for(http, sit):
    campaign = blockade(http)
    campaign.do("character.create", name="Thorn Warden", stamina=4, visibility="hidden")
    for number in range(80):
        campaign.do("chat.say", text=f"Line {number}")
    page = sit(campaign, "GM")
    page.goto(f"/c/{campaign.id}/stream")

    page.locator("#earlier button").dispatch_event("click")

    page.locator("#lines").get_by_text("Follower 3 enters").wait_for(state="attached")
    assert "Thorn Warden" not in page.content()
    assert campaign.page(f"/stream/cards/{campaign.characters['Thorn Warden']}").status_code == 404
