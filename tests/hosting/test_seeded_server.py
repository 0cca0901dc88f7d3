from tests.api import Campaign


def test_two_campaigns_on_the_shared_server_throw_the_same_dice(http):
    def throws():
        game = Campaign(http)
        for _ in range(2):
            game.do("chat.say", text="/roll 20d100")
        return [event["text"] for event in game.get("/events").json()["events"][-2:]]

    first, second = throws()

    assert first != second
    assert throws() == [first, second]
