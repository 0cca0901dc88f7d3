from app.campaigns.recent import RECENT
from tests.api import blockade
from tests.archive import parsed


def push_after_undoing_a_pass(client, chatter):
    campaign = blockade(client)
    for number in range(RECENT):
        campaign.do("chat.say", text=f"Earlier talk {number}")
    campaign.do("turn.pass", character="Donna")
    for number in range(chatter):
        campaign.do("chat.say", text=f"Later talk {number}")
    with client.websocket_connect(f"/c/{campaign.id}/ws", headers=campaign.headers("El")) as socket:
        socket.receive_text()
        campaign.do("undo")
        return socket.receive_text()


def test_an_undo_sends_its_lines_again_struck_through(client):
    push = push_after_undoing_a_pass(client, chatter=3)

    assert "data-merge" in push
    assert "Donna passes." in push.partition("<s>")[2]
    assert "Later talk" not in push


def test_an_undo_from_before_the_recent_lines_replaces_the_pages_log(client):
    push = push_after_undoing_a_pass(client, chatter=RECENT)

    assert "data-merge" not in push
    assert "Later talk" in push


def test_the_first_push_has_only_what_changed_since_the_page_was_loaded(client):
    campaign = blockade(client)
    has = parsed(campaign.page("", "El").text).all("main")[0].attributes["data-has"].replace(" ", "+")
    campaign.do("character.adjust", character="Frank", stamina=-1)

    with client.websocket_connect(f"/c/{campaign.id}/ws?has={has}", headers=campaign.headers("El")) as socket:
        first = socket.receive_text()
        campaign.do("undo")
        second = socket.receive_text()

    assert 'id="order"' in first and 'id="my-sheets"' not in first
    assert f'id="gauge-{campaign.characters["Frank"]}"' in second
