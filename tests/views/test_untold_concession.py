from tests.api import blockade


def lines_after_ending_during(client, *answers):
    campaign = blockade(client)
    campaign.do("concession.offer", by="El", character="El", to="Follower 1", terms="We turn back.")
    for answer in answers:
        campaign.do(answer, character="Follower 1")
    campaign.do("conflict.end")
    return [event["text"] for event in campaign.get("/events").json()["events"]]


def test_an_unanswered_offer_lapses_with_the_conflict(client):
    assert "El's concession lapses." in lines_after_ending_during(client)


def test_an_accepted_offer_stands_though_its_story_is_not_told(client):
    lines = lines_after_ending_during(client, "concession.accept")

    assert "El concedes." in lines
    assert "El's concession lapses." not in lines
